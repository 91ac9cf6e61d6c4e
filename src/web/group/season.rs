//! A season's table, and which tournaments count in it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{
    Frame, GroupPage, Tab,
    period::{Choice, Period, PeriodQuery},
    tables::{Filter, FilterQuery, Source, Table},
};
use crate::{
    chess::TournamentId,
    group::ledger::Competition,
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, Form, Query, form},
        paths,
    },
};

/// The routes for the season table.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Group::pattern().season(), get(page).post(choose))
}

form! {
    /// Which of the tournaments that the page listed count.
    struct SeasonForm {
        listed: Field<TournamentId>,
        counted: Field<TournamentId>,
        /// How the page showed each, so that only the ticks that were changed count.
        was_counted: Field<TournamentId>,
        was_not_counted: Field<TournamentId>,
        back: buttons::Back,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/season.html")]
struct SeasonTemplate {
    frame: Frame,
    period: Period,
    periods: Vec<Choice>,
    filter: Filter,
    filters: Vec<Choice>,
    table: Table,
    /// Those of the period, earliest first, counted or not.
    events: Vec<Competition>,
    /// The make-up games still to be played in the tournaments that count.
    owed: usize,
}

async fn page(
    context: GroupPage,
    Query((period, filter)): Query<(PeriodQuery, FilterQuery)>,
) -> Result<SeasonTemplate, PageError> {
    let (group, ledger) = (&context.group, context.ledger().await?);
    let (period, filter) = (context.period(&period), Filter::of(&filter));
    let source = Source::new(group, &ledger, &period, NameStyle::Full);
    let here = period.link(context.base.season());
    let filters = source.filters().into_iter().map(|other| Choice {
        url: other.link(here.clone()),
        is_current: other.name() == filter.name(),
        text: other.name(),
    });
    Ok(SeasonTemplate {
        filters: filters.collect(),
        frame: context.frame_at(Tab::Season, here),
        periods: period.choices(group, &context.base.season()),
        table: source.season(&filter),
        owed: source.counted().iter().map(|digest| digest.owed).sum(),
        events: ledger.events_in(&period.days).cloned().collect(),
        period,
        filter,
    })
}

async fn choose(context: GroupPage, Form(form): Form<SeasonForm>) -> Page {
    let listed: Vec<TournamentId> = form.listed.list();
    let is_edited = |&(id, counts): &(TournamentId, bool)| {
        !if counts { form.was_counted.holds(id) } else { form.was_not_counted.holds(id) }
    };
    let choices = listed.into_iter().map(|id| (id, form.counted.holds(id)));
    let choices: Vec<_> = choices.filter(is_edited).collect();
    context.app.choose_season(&context.keeper, &choices).await?;
    redirect(paths::within(&context.base.season(), form.back.back.text()))
}
