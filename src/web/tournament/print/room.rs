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
    let view = context.view();
    let in_use = tournament.games().map(|game| view.table_and_time(game.round, game.board).0);
    let timing = tournament.settings().timing.filter(|_| tournament.rules().has_timetable);
    let limit = timing.and_then(|timing| timing.boards).unwrap_or(usize::MAX);
    let needed = (tournament.active_players().count() / 2).min(limit);
    let set_out = tournament.drop_in().and_then(|way| way.options().boards);
    let boards = in_use.fold(set_out.unwrap_or(needed), usize::max);
    BoardNumbers { numbers: (1..=boards).collect(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/poster.html")]
struct Poster {
    paper: Paper,
}
