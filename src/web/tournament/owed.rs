//! The list of make-up games.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    app::moment,
    tournament::{Report, Settlement, Tournament},
    web::{Site, error::Page, form::code, urls, views::BoardView},
};

pub fn routes() -> Router<Site> {
    Router::new().route("/owed", get(page).post(owe_unfinished))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/owed.html")]
struct OwedPage {
    frame: Frame,
    owed: Vec<BoardView>,
    played: Vec<BoardView>,
}

async fn page(desk: Desk) -> OwedPage {
    let view = desk.view();
    let mut games: Vec<_> = desk.tournament().games().filter(|game| game.owed).collect();
    games.sort_by_key(|game| (game.round, game.board));
    let boards = games.into_iter().map(|game| view.board(game));
    let (owed, played) = boards.partition(|board| board.state == Report::Owed);
    OwedPage { frame: desk.frame(&view, Tab::Owed, desk.base.at("owed")), owed, played }
}

async fn owe_unfinished(press: Press) -> Page {
    let last_round = press.form.require("round")?;
    let change = |t: &mut Tournament| {
        // Or the boards that this frees would fill again.
        if t.is_drop_in() {
            t.pause(moment())?;
        }
        t.owe_unfinished_games(last_round)
    };
    press.change(change).await
}
