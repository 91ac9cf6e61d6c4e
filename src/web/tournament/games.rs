//! The buttons on a board.

use axum::{Router, routing::post};

use super::context::TournamentPost;
use crate::web::{Site, buttons, error::Page, paths, paths::Param};

/// The routes for a board's buttons.
pub fn routes() -> Router<Site> {
    let game_path = paths::Game::pattern();
    Router::new()
        .route(&game_path, post(report))
        .route(&game_path.colors(), post(swap_colors))
        .route(&game_path.settle(), post(settle))
}

async fn report(
    Param(game): Param<paths::Game>,
    context: TournamentPost<buttons::ReportResult>,
) -> Page {
    let (report, seen) = (context.form.result.require()?, context.form.seen.require()?);
    let insist = context.form.insist.is_sent();
    context.change(|t| t.enter_result(game, report, seen, insist)).await
}

async fn swap_colors(
    Param(game): Param<paths::Game>,
    context: TournamentPost<buttons::SwapColors>,
) -> Page {
    let white = context.form.white.require()?;
    context.change(|t| t.swap_colors(game, white)).await
}

async fn settle(Param(game): Param<paths::Game>, context: TournamentPost<buttons::Settle>) -> Page {
    let settlement = context.form.settlement.require()?;
    context.change(|t| t.settle_game(game, settlement)).await
}
