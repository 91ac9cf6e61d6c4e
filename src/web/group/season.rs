//! The season table.

use std::collections::HashMap;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Frame, GroupPage, Tab};
use crate::{
    app::Summary,
    chess::TournamentId,
    group::{season, season::SeasonRow},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, Form, form},
        paths, views,
        views::sort_by_name,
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
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/season.html")]
struct SeasonTemplate {
    frame: Frame,
    /// Oldest first, counted or not.
    tournaments: Vec<Summary>,
    rows: Vec<Line>,
    /// The make-up games still to be played in the tournaments that count.
    owed: usize,
}

struct Line {
    place: String,
    name: String,
    row: SeasonRow,
}

async fn page(context: GroupPage) -> Result<SeasonTemplate, PageError> {
    let mut tournaments = context.tournaments().await?;
    tournaments.reverse();
    let in_season = tournaments.iter().filter(|summary| summary.in_season);
    let ids: Vec<_> = in_season.map(|summary| summary.version.id).collect();
    let counted = context.app.snapshots(&ids).await?;
    let owed = counted.iter().map(|snapshot| snapshot.tournament.owed_games().len()).sum();
    let table =
        season::table(&counted.iter().map(|snapshot| &snapshot.tournament).collect::<Vec<_>>());
    let names: HashMap<_, _> =
        context.group.members.iter().map(|member| (member.id, &member.name)).collect();
    let mut rows = Vec::new();
    for level in table.chunk_by(|a, b| a.rank == b.rank) {
        let mut lines: Vec<_> = (level.iter())
            .map(|row| Line {
                place: format!("{}{}", row.rank, if level.len() > 1 { "=" } else { "" }),
                name: views::or_blank(names.get(&row.member)),
                row: row.clone(),
            })
            .collect();
        sort_by_name(&mut lines, |line| &line.name);
        rows.extend(lines);
    }
    Ok(SeasonTemplate { frame: context.frame(Tab::Season), tournaments, rows, owed })
}

async fn choose(context: GroupPage, Form(form): Form<SeasonForm>) -> Page {
    let listed: Vec<TournamentId> = form.listed.list();
    let is_edited = |&(id, counts): &(TournamentId, bool)| {
        !if counts { form.was_counted.holds(id) } else { form.was_not_counted.holds(id) }
    };
    let choices = listed.into_iter().map(|id| (id, form.counted.holds(id)));
    let choices: Vec<_> = choices.filter(is_edited).collect();
    context.app.choose_season(&context.keeper, &choices).await?;
    redirect(context.base.season())
}
