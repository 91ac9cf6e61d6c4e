//! Rounds for the files that must have them, even from play that had none.

use jiff::civil::Date;
use std::{collections::BTreeSet, iter::repeat_n};

use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId},
    tournament::{Period, Tournament},
};

const FREE: Cell = Cell::Bye(ByeKind::ZeroPoint);

/// A crosstable whose rows line up.
pub struct Rounds {
    pub table: Crosstable,
    /// For drop-in play, the day of each round.
    pub days: Option<Vec<Date>>,
    /// The day on which each round was paired.
    pub paired_on: Vec<Date>,
    /// Each side of the games that are not to be rated, with its round from 1.
    pub unrated: BTreeSet<(EntryId, usize)>,
}

/// A tournament's games in rounds. A drop-in or knockout game goes into the first round, of those
/// for its day or its stage, in which both players are free.
pub fn of(tournament: &Tournament) -> Rounds {
    if !tournament.rules().counts_games() {
        let (table, games) = (
            tournament.crosstable(tournament.rounds_counted()),
            tournament.rules().games_per_round,
        );
        let days = tournament.rounds().values().flat_map(|round| repeat_n(round.paired_on, games));
        let paired_on = days.take(table.rounds()).collect();
        return Rounds { table, days: None, paired_on, unrated: unrated(tournament) };
    }
    let (seeds, mut table, mut days) = (tournament.seeds(), tournament.crosstable(0), Vec::new());
    for (&number, day) in tournament.rounds() {
        let first = days.len();
        for game in tournament.games().filter(|game| game.round == number) {
            let rows = game.players().map(|player| seeds[&player].0);
            let is_free =
                |&round: &usize| rows.iter().all(|&row| table.rows[row].cells[round] == FREE);
            let round = (first..days.len()).find(is_free).unwrap_or(days.len());
            if round == days.len() {
                days.push(day.paired_on);
                table.rows.iter_mut().for_each(|row| row.cells.push(FREE));
            }
            for (row, color) in rows.into_iter().zip([Color::White, Color::Black]) {
                table.rows[row].cells[round] = game.cell(color, &seeds);
            }
        }
    }
    let has_no_rounds = tournament.rules().period == Period::Day;
    Rounds {
        table,
        days: has_no_rounds.then(|| days.clone()),
        paired_on: days,
        unrated: BTreeSet::new(),
    }
}

fn unrated(tournament: &Tournament) -> BTreeSet<(EntryId, usize)> {
    let games = tournament.games();
    let games =
        games.filter(|game| tournament.pairings()[&game.pairing].games[game.place].is_unrated);
    games
        .flat_map(|game| game.players().map(|player| (player, tournament.column_of(game) + 1)))
        .collect()
}
