//! The buttons on a board.

use axum::{Router, routing::post};

use super::context::TournamentPost;
use crate::web::{Site, error::Page, paths, paths::Param};

pub fn routes() -> Router<Site> {
    let game_path = paths::Game::pattern();
    Router::new()
        .route(&game_path, post(report))
        .route(&game_path.colors(), post(swap_colors))
        .route(&game_path.settle(), post(settle))
}

async fn report(Param(game): Param<paths::Game>, context: TournamentPost) -> Page {
    let (report, seen) = (context.form.require("result")?, context.form.require("seen")?);
    let insist = context.form.has("insist");
    context.change(|t| t.correct(game, report, seen, insist)).await
}

async fn swap_colors(Param(game): Param<paths::Game>, context: TournamentPost) -> Page {
    let white = context.form.require("white")?;
    context.change(|t| t.swap_colors(game, white)).await
}

async fn settle(Param(game): Param<paths::Game>, context: TournamentPost) -> Page {
    let settlement = context.form.require_choice("settlement")?;
    context.change(|t| t.settle_game(game, settlement)).await
}
