//! The list of make-up games.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    why::WhyQuery,
};
use crate::{
    tournament::{Period, Report, Settlement},
    web::{Site, buttons, error::Page, paths, views::BoardView},
};

/// The routes for make-up games.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().owed(), get(page).post(owe_unfinished))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/owed.html")]
struct OwedTemplate {
    frame: Frame,
    owed: Vec<BoardView>,
    played: Vec<BoardView>,
}

async fn page(context: TournamentPage) -> OwedTemplate {
    let view = context.view();
    let mut games: Vec<_> = context.tournament().games().filter(|game| game.owed).collect();
    games.sort_by_key(|game| (game.round, game.board));
    let boards = games.into_iter().map(|game| view.board(game));
    let (owed, played) = boards.partition(|board| board.state == Report::Owed);
    OwedTemplate { frame: context.frame(&view, Tab::Owed, context.base.owed()), owed, played }
}

async fn owe_unfinished(context: TournamentPost<buttons::OweGames>) -> Page {
    let last_round = context.form.round.require()?;
    let now = context.app.now();
    context.change(|t| t.owe_unfinished_games(last_round, now)).await
}
