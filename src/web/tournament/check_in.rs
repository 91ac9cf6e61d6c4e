//! The register that starts each day of a drop-in event.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    context::{Frame, Tab, TournamentPage},
    players,
};
use crate::{
    app::moment,
    chess::EntryId,
    tournament::{Leftovers, Tournament},
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, code, shown_again},
        name_entry::NAMES,
        paths,
        views::Player,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().days(), post(start_day))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/check_in.html")]
pub struct CheckInTemplate {
    frame: Frame,
    form: Form,
    day: usize,
    players: Vec<Player>,
    /// Games from an earlier day that still hold a board.
    unfinished: usize,
}

/// With no form `sent`, everyone is ticked.
pub fn page(context: &TournamentPage, sent: Option<Form>) -> CheckInTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let all_here = || {
        let form = players::blank_form().with("leftovers", code(Leftovers::Abandon));
        tournament.active_players().fold(form, |form, id| form.with("here", id))
    };
    CheckInTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()).without_refresh(),
        form: sent.unwrap_or_else(all_here),
        day: tournament.rounds.len() + 1,
        players: view.alphabetical(tournament.active_players()),
        unfinished: tournament.unfinished_games().count(),
    }
}

async fn start_day(context: TournamentPage, mut form: Form) -> Page {
    let here: Vec<EntryId> = form.list("here");
    let has_newcomers = !form.text(NAMES).trim().is_empty();
    if here.len() < 2 {
        form.reject("here", "Tick at least two players.");
    }
    let arrivals = has_newcomers.then(|| players::arrivals(&context, &mut form)).flatten();
    if !form.is_settled() {
        return Ok(shown_again(page(&context, Some(form))));
    }
    let (leftovers, now) = (form.choice("leftovers").unwrap_or(Leftovers::PlayOn), moment());
    let open_day = |tournament: &mut Tournament| {
        tournament.clear_leftovers(leftovers, now.local.date());
        tournament.open_day(&here, now)
    };
    context.app.change(&context.arbiter, open_day).await?;
    if let Some(arrivals) = arrivals {
        context.app.add_players(&context.arbiter, arrivals, None).await?;
    }
    redirect(&context.base)
}
