//! The sheets that list players or games, to be filled in by hand.

use std::ops::RangeInclusive;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, PrintPage};
use crate::{
    chess::{Cell, Color, Crosstable, Points, Seed, limits},
    tournament::Period,
    web::{
        Site, paths,
        views::{BoardView, Player},
    },
};

/// More rounds than this go on a further sheet of the wall chart, and wait for a later register.
const ROUNDS_ACROSS: usize = 9;

/// The routes for the sheets that are filled in by hand.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.print_wall_chart(), get(wall_chart))
        .route(&tournament_path.print_register(), get(register))
        .route(&tournament_path.print_owed(), get(owed))
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/wall_chart.html")]
struct WallChart {
    unit: &'static str,
    has_matches: bool,
    /// Its scores are too wide to stand beside the opponent.
    has_values: bool,
    /// The rounds on each sheet.
    sheets: Vec<RangeInclusive<usize>>,
    rows: Vec<(String, Vec<Square>)>,
    paper: Paper,
}

#[derive(Clone, Default)]
struct Square {
    against: String,
    /// In a match, the points from each game, such as "1+½".
    games: String,
    /// After the round, once it has a result.
    total: String,
}

/// In ranking order, so that a player's number stays the same from round to round.
async fn wall_chart(context: PrintPage) -> WallChart {
    let view = context.view();
    let tournament = view.tournament;
    let table = tournament.crosstable(tournament.published_rounds());
    let (counted, rounds) = if tournament.rules().counts_games() {
        let most_games = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        (most_games, most_games.max(1).next_multiple_of(ROUNDS_ACROSS))
    } else if tournament.rules().has_values() {
        let counted = tournament.rounds_counted();
        (counted, counted.max(1).next_multiple_of(ROUNDS_ACROSS))
    } else {
        (tournament.rounds_counted(), tournament.last_round_in_view().min(limits::SCHEDULED_ROUNDS))
    };
    let row = |seed| {
        let mut squares = squares(&table, seed, counted, tournament.rules().games_per_round);
        if let Some(season) = view.derived.standings().keizer() {
            for (square, round) in squares.iter_mut().zip(1..) {
                square.against = view.against(&table, seed, round, |opponent| opponent.0 + 1);
                if !square.total.is_empty() {
                    square.total = season.score_after(round, seed).to_string();
                }
            }
        }
        squares.resize(rounds, Square::default());
        (view.names.of(table[seed].id).to_owned(), squares)
    };
    let firsts = (1..=rounds).step_by(ROUNDS_ACROSS);
    WallChart {
        has_values: tournament.rules().has_values(),
        unit: if tournament.rules().has_matches() { "Round" } else { view.unit() },
        has_matches: tournament.rules().has_matches(),
        sheets: firsts.map(|first| first..=rounds.min(first + ROUNDS_ACROSS - 1)).collect(),
        rows: table.seeds().map(row).collect(),
        paper: context.paper,
    }
}

fn squares(table: &Crosstable, player: Seed, counted: usize, games: usize) -> Vec<Square> {
    let mut total = Points::ZERO;
    let is_open = |cell: &Cell| matches!(cell, Cell::Open { .. });
    let square = |(cells, round): (&[Cell], usize)| {
        let points: Points = cells.iter().map(|&cell| table.scoring.points(cell)).sum();
        total += points;
        let against = match cells[0].scheduled() {
            Some((opponent, Color::White)) => format!("{}W", opponent.0 + 1),
            Some((opponent, Color::Black)) => format!("{}B", opponent.0 + 1),
            None if points == Points::ZERO => "–".into(),
            None => "bye".into(),
        };
        let is_known = round <= counted && !cells.iter().any(is_open);
        let has_two_results = is_known && games > 1 && cells[0].scheduled().is_some();
        let each = cells.iter().filter(|_| has_two_results);
        let each: Vec<_> = each.map(|&cell| table.scoring.points(cell).to_string()).collect();
        let total = if is_known { total.to_string() } else { String::new() };
        Square { against, games: each.join("+"), total }
    };
    table[player].cells.chunks(games).zip(1..).map(square).collect()
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/register.html")]
struct Register {
    columns: Vec<String>,
    players: Vec<Player>,
    paper: Paper,
}

async fn register(context: PrintPage) -> Register {
    let view = context.view();
    let tournament = view.tournament;
    let to_come = tournament.rounds_counted() + 1..=tournament.planned_rounds();
    let mut columns: Vec<_> = to_come.map(|round| format!("Round {round}")).collect();
    columns.resize(ROUNDS_ACROSS, String::new());
    Register {
        columns,
        players: view.alphabetical(tournament.active_players()),
        paper: context.paper,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/owed.html")]
struct Owed {
    period: Period,
    games: Vec<BoardView>,
    paper: Paper,
}

async fn owed(context: PrintPage) -> Owed {
    let view = context.view();
    let games = view.boards(view.tournament.owed_games());
    Owed { period: view.tournament.rules().period, games, paper: context.paper }
}
