//! The rating list and who has improved, the attendance sheet and who has been away.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{
    Frame, GroupPage, Tab,
    period::{Choice, Period, PeriodQuery},
    tables::{Source, Table},
};
use crate::{
    chess::TournamentId,
    group::{RatingOptions, ledger::Competition},
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{self, Field, Form, Query, form},
        paths,
    },
};

const DAYS_ON_SCREEN: usize = 12;
const MOST_IMPROVED_ON_SCREEN: usize = 3;

/// The routes for ratings and attendance.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.ratings(), get(ratings).post(choose))
        .route(&group_path.attendance(), get(attendance))
}

form! {
    /// What the group does with its ratings.
    struct RatingsForm {
        is_on as "ratings": Field<bool>,
        is_public as "public": Field<bool>,
        rated: Field<TournamentId>,
        /// How the page showed each tournament, so that only the ticks that were changed count.
        was_rated: Field<TournamentId>,
        was_unrated: Field<TournamentId>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/ratings.html")]
struct RatingsTemplate {
    frame: Frame,
    period: Period,
    periods: Vec<Choice>,
    options: RatingOptions,
    ratings: Table,
    improved: Table,
    form: RatingsForm,
    shown: String,
    /// The latest first.
    events: Vec<Competition>,
}

async fn ratings(
    context: GroupPage,
    Query(query): Query<PeriodQuery>,
) -> Result<RatingsTemplate, PageError> {
    let (group, ledger, period) = (&context.group, context.ledger().await?, context.period(&query));
    let source = Source::new(group, &ledger, &period, NameStyle::Full);
    let (ratings, mut improved) = (source.ratings(), source.improved());
    improved.rows.truncate(MOST_IMPROVED_ON_SCREEN);
    let (options, mut form) = (group.journal.ratings, RatingsForm::default());
    form.is_on.fill(options.is_on);
    form.is_public.fill(options.is_public);
    Ok(RatingsTemplate {
        frame: context.frame(Tab::Progress),
        periods: period.choices(group, &context.base.ratings()),
        shown: form::shown(&form),
        events: ledger.events().iter().rev().cloned().collect(),
        period,
        options,
        ratings,
        improved,
        form,
    })
}

async fn choose(context: GroupPage, Form(form): Form<RatingsForm>) -> Page {
    let shown_as = |field: &Field<TournamentId>, was_rated: bool| {
        field.list::<Vec<_>>().into_iter().map(move |id| (id, !was_rated))
    };
    let opposites = shown_as(&form.was_rated, true).chain(shown_as(&form.was_unrated, false));
    let choices: Vec<_> = opposites.filter(|&(id, rated)| form.rated.holds(id) == rated).collect();
    let edit = |options: &mut RatingOptions| {
        options.is_on = form.is_on.get().unwrap_or(options.is_on);
        options.is_public = form.is_public.get().unwrap_or(options.is_public);
    };
    context.app.choose_ratings(&context.keeper, edit, &choices).await?;
    redirect(context.base.ratings())
}

#[derive(Template, WebTemplate)]
#[template(path = "group/attendance.html")]
struct AttendanceTemplate {
    frame: Frame,
    period: Period,
    periods: Vec<Choice>,
    attendance: Table,
    away: Table,
}

async fn attendance(
    context: GroupPage,
    Query(query): Query<PeriodQuery>,
) -> Result<AttendanceTemplate, PageError> {
    let (group, ledger, period) = (&context.group, context.ledger().await?, context.period(&query));
    let source = Source::new(group, &ledger, &period, NameStyle::Full);
    Ok(AttendanceTemplate {
        frame: context.frame_at(Tab::Progress, context.base.attendance()),
        periods: period.choices(group, &context.base.attendance()),
        attendance: source.attendance(DAYS_ON_SCREEN),
        away: source.away(),
        period,
    })
}
