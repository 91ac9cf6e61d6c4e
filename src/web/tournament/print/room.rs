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
#[template(path = "paper/boards.html")]
struct BoardNumbers {
    numbers: Vec<usize>,
    paper: Paper,
}

async fn board_numbers(context: PrintPage) -> BoardNumbers {
    let tournament = context.page.tournament();
    let in_use = tournament.games().map(|game| game.board);
    let set_out = tournament.drop_in().and_then(|way| way.options().boards);
    let boards =
        in_use.fold(set_out.unwrap_or(tournament.active_players().count() / 2), usize::max);
    BoardNumbers { numbers: (1..=boards).collect(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/poster.html")]
struct Poster {
    paper: Paper,
}
