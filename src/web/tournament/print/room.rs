//! The sheets that dress the room: board numbers and the poster with the QR code.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, PrintPage};
use crate::web::{Site, paths};

const NUMBERS_TO_A_PAGE: usize = 4;

/// The routes for the board numbers and the poster.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new().route(&tournament_path.print_boards(), get(board_numbers)).route(
        &tournament_path.print_poster(),
        get(async |context: PrintPage| Poster { paper: context.paper }),
    )
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/boards.html", blocks = ["main"])]
pub(super) struct BoardNumbers {
    numbers: Vec<usize>,
    paper: Paper,
}

pub(super) async fn board_numbers(context: PrintPage) -> BoardNumbers {
    let tournament = &context.snapshot.tournament;
    let view = context.view();
    let in_use = tournament.games().map(|game| view.table_and_time(game.round, game.board).0);
    let last = in_use.fold(tournament.hall_board(tournament.boards_needed()), usize::max);
    BoardNumbers { numbers: (tournament.hall_board(1)..=last).collect(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/poster.html", blocks = ["main"])]
pub(super) struct Poster {
    pub(super) paper: Paper,
}
