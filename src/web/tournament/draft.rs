//! A round that is paired but not yet published, and the ways to change it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    chess::ByeKind,
    pairing::swiss::club::{Note, Sentence},
    tournament::PairingOrder,
    web::{
        Site,
        error::Page,
        extract::Item,
        form::code,
        urls, views,
        views::{Player, RoundView},
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/rounds/{item}/publish", post(publish))
        .route("/rounds/{item}/again", post(pair_again))
        .route("/rounds/{item}/rest", post(pair_the_rest))
        .route("/rounds/{item}/bye", post(choose_bye))
        .route("/rounds/{item}/clear", post(clear))
        .route("/rounds/{item}/discard", post(discard))
        .route("/rounds/{item}/swap", post(swap_players))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/draft.html")]
pub struct DraftPage {
    frame: Frame,
    round: RoundView,
    dead_end: bool,
    involves_avoid_list: bool,
    notes: Vec<Sentence>,
    warnings: Vec<Sentence>,
    unseated: Vec<Player>,
    /// Everyone with a board or the bye.
    seated: Vec<Player>,
    has_a_bye: bool,
}

pub fn page(desk: &Desk, number: usize) -> DraftPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let name = |id| view.names.of(id).to_owned();
    let (draft, round) = (&tournament.rounds[&number], view.round(number));
    let with_the_bye: Vec<_> = round
        .byes
        .iter()
        .filter(|bye| bye.kind == Some(ByeKind::Pairing))
        .map(|bye| bye.id)
        .collect();
    let on_boards = round
        .boards
        .iter()
        .filter(|board| !board.is_return)
        .flat_map(|board| [board.white.id, board.black.id]);
    DraftPage {
        frame: desk.frame(&view, Tab::Round, desk.base.to_string()),
        dead_end: draft.dead_end,
        involves_avoid_list: (draft.notes.iter())
            .any(|note| matches!(note, Note::NeverPair { .. } | Note::GaveWay { .. })),
        notes: draft.notes.iter().flat_map(|note| note.sentences(&name)).collect(),
        warnings: tournament
            .draft_breaches()
            .iter()
            .flat_map(|breach| breach.sentences(&name))
            .collect(),
        unseated: view.alphabetical(tournament.unseated()),
        has_a_bye: !with_the_bye.is_empty(),
        seated: view.alphabetical(on_boards.chain(with_the_bye)),
        round,
    }
}

async fn publish(Item(round): Item<usize>, press: Press) -> Page {
    press.change(|t| t.publish(round)).await
}

async fn pair(press: Press, order: PairingOrder) -> Page {
    press.app.pair(&press.arbiter, &order).await?;
    press.go_back()
}

async fn pair_again(Item(round): Item<usize>, press: Press) -> Page {
    pair(press, PairingOrder::Again(round)).await
}

async fn pair_the_rest(Item(round): Item<usize>, press: Press) -> Page {
    pair(press, PairingOrder::Rest(round)).await
}

async fn choose_bye(Item(round): Item<usize>, press: Press) -> Page {
    let player = press.form.require("player")?;
    pair(press, PairingOrder::ByeTo(round, player)).await
}

async fn clear(Item(round): Item<usize>, press: Press) -> Page {
    press.change(|t| t.clear_draft(round)).await
}

async fn discard(Item(round): Item<usize>, press: Press) -> Page {
    press.change(|t| t.discard_draft(round)).await
}

async fn swap_players(Item(round): Item<usize>, press: Press) -> Page {
    let pair = [press.form.require("first")?, press.form.require("second")?];
    press.change(|t| t.swap_players(round, pair)).await
}
