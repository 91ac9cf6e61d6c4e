//! Rounds for the files that must have them, even from play that had none.

use jiff::civil::Date;

use crate::{
    chess::{ByeKind, Cell, Color, Crosstable},
    tournament::{Period, Tournament},
};

const FREE: Cell = Cell::Bye(ByeKind::ZeroPoint);

/// A crosstable whose rows line up.
pub struct Rounds {
    pub table: Crosstable,
    /// For drop-in play, the day of each round.
    pub days: Option<Vec<Date>>,
}

/// A tournament's games in rounds. A drop-in or knockout game goes into the first round, of those
/// for its day or its stage, in which both players are free.
pub fn of(tournament: &Tournament) -> Rounds {
    if !tournament.rules().counts_games() {
        return Rounds { table: tournament.crosstable(tournament.rounds_counted()), days: None };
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
    Rounds { table, days: (tournament.rules().period == Period::Day).then_some(days) }
}
