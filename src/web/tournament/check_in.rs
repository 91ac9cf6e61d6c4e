//! The register that starts each day of a drop-in event.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    desk::{Desk, Frame, Tab},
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
        intake::NAMES,
        urls,
        views::Player,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/days", post(start_day))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/check_in.html")]
pub struct CheckInPage {
    frame: Frame,
    form: Form,
    day: usize,
    players: Vec<Player>,
    /// Games from an earlier day that still hold a board.
    unfinished: usize,
}

/// With no form `sent`, everyone is ticked.
pub fn page(desk: &Desk, sent: Option<Form>) -> CheckInPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let all_here = || {
        let form = players::blank_form().with("leftovers", code(Leftovers::Abandon));
        tournament.active_players().fold(form, |form, id| form.with("here", id))
    };
    CheckInPage {
        frame: desk.frame(&view, Tab::Round, desk.base.to_string()).still(),
        form: sent.unwrap_or_else(all_here),
        day: tournament.rounds.len() + 1,
        players: view.alphabetical(tournament.active_players()),
        unfinished: tournament.unfinished_games().count(),
    }
}

async fn start_day(desk: Desk, mut form: Form) -> Page {
    let here: Vec<EntryId> = form.list("here");
    let has_newcomers = !form.text(NAMES).trim().is_empty();
    if here.len() < 2 {
        form.reject("here", "Tick at least two players.");
    }
    let arrivals = has_newcomers.then(|| players::arrivals(&desk, &mut form)).flatten();
    if !form.is_settled() {
        return Ok(shown_again(page(&desk, Some(form))));
    }
    let (leftovers, now) = (form.choice("leftovers").unwrap_or(Leftovers::PlayOn), moment());
    let open_day = |tournament: &mut Tournament| {
        tournament.clear_leftovers(leftovers, now.local.date());
        tournament.open_day(&here, now)
    };
    desk.app.change(&desk.arbiter, open_day).await?;
    if let Some(arrivals) = arrivals {
        desk.app.add_players(&desk.arbiter, arrivals, None).await?;
    }
    redirect(&desk.base)
}
