//! The buttons on a board.

use axum::{Router, routing::post};

use super::desk::Press;
use crate::{
    tournament::GameId,
    web::{Site, error::Page, extract::Item},
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/games/{item}", post(report))
        .route("/games/{item}/colors", post(swap_colors))
        .route("/games/{item}/settle", post(settle))
}

async fn report(Item(game): Item<u32>, press: Press) -> Page {
    let (report, seen) = (press.form.require("result")?, press.form.require("seen")?);
    let insist = press.form.has("insist");
    press.change(|t| t.correct(GameId(game), report, seen, insist)).await
}

async fn swap_colors(Item(game): Item<u32>, press: Press) -> Page {
    let white = press.form.require("white")?;
    press.change(|t| t.swap_colors(GameId(game), white)).await
}

async fn settle(Item(game): Item<u32>, press: Press) -> Page {
    let settlement = press.form.require_choice("settlement")?;
    press.change(|t| t.settle_game(GameId(game), settlement)).await
}
