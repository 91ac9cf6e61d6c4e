//! The sheets that list players or games, to be filled in by hand.

use std::ops::RangeInclusive;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, Printing};
use crate::{
    tournament::{Cell, Color, Crosstable, Points, Seed, limits},
    web::{
        Site, urls,
        views::{BoardView, Player},
    },
};

/// More rounds than this go on a further sheet of the wall chart, and wait for a later register.
const ROUNDS_ACROSS: usize = 9;

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/print/wall-chart", get(wall_chart))
        .route("/print/register", get(register))
        .route("/print/owed", get(owed))
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/wall_chart.html")]
struct WallChart {
    unit: &'static str,
    /// The rounds on each sheet.
    sheets: Vec<RangeInclusive<usize>>,
    rows: Vec<(String, Vec<Square>)>,
    paper: Paper,
}

#[derive(Clone, Default)]
struct Square {
    against: String,
    /// After the round, once it has a result.
    total: String,
}

/// In ranking order, so that a player's number stays the same from round to round.
async fn wall_chart(printing: Printing) -> WallChart {
    let view = printing.view();
    let tournament = view.tournament;
    let table = tournament.crosstable(tournament.published_rounds());
    let (counted, rounds) = if tournament.counts_games_not_rounds() {
        let most_games = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        (most_games, most_games.max(1).next_multiple_of(ROUNDS_ACROSS))
    } else {
        let games = tournament.games_per_round();
        (
            tournament.rounds_counted() * games,
            tournament.planned_rounds().min(limits::SCHEDULED_ROUNDS) * games,
        )
    };
    let row = |seed| {
        let mut squares = squares(&table, seed, counted);
        squares.resize(rounds, Square::default());
        (view.names.of(table[seed].id).to_owned(), squares)
    };
    let firsts = (1..=rounds).step_by(ROUNDS_ACROSS);
    WallChart {
        unit: view.unit(),
        sheets: firsts.map(|first| first..=rounds.min(first + ROUNDS_ACROSS - 1)).collect(),
        rows: table.seeds().map(row).collect(),
        paper: printing.paper,
    }
}

fn squares(table: &Crosstable, player: Seed, counted: usize) -> Vec<Square> {
    let mut total = Points::ZERO;
    let square = |(&cell, round): (&Cell, usize)| {
        total += table.scoring.points(cell);
        let against = match cell.scheduled() {
            Some((opponent, Color::White)) => format!("{}W", opponent.0 + 1),
            Some((opponent, Color::Black)) => format!("{}B", opponent.0 + 1),
            None if table.scoring.points(cell) == Points::ZERO => "–".into(),
            None => "bye".into(),
        };
        let is_known = round <= counted && !matches!(cell, Cell::Open { .. });
        Square { against, total: if is_known { total.to_string() } else { String::new() } }
    };
    table[player].cells.iter().zip(1..).map(square).collect()
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/register.html")]
struct Register {
    columns: Vec<String>,
    players: Vec<Player>,
    paper: Paper,
}

async fn register(printing: Printing) -> Register {
    let view = printing.view();
    let tournament = view.tournament;
    let to_come = tournament.rounds_counted() + 1..=tournament.planned_rounds();
    let mut columns: Vec<_> = to_come.map(|round| format!("Round {round}")).collect();
    columns.resize(ROUNDS_ACROSS, String::new());
    Register {
        columns,
        players: view.alphabetical(tournament.active_players()),
        paper: printing.paper,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/owed.html")]
struct Owed {
    is_drop_in: bool,
    games: Vec<BoardView>,
    paper: Paper,
}

async fn owed(printing: Printing) -> Owed {
    let view = printing.view();
    let games = view.boards(view.tournament.owed_games());
    Owed { is_drop_in: view.tournament.is_drop_in(), games, paper: printing.paper }
}
