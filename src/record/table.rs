//! Derives the crosstable from the games and byes.

use std::collections::HashMap;

use super::{Format, Tournament};
use crate::{
    standings::{Standings, System},
    tournament::{ByeKind, Cell, Color, Crosstable, EntryId, Row, Seed},
};

impl Tournament {
    pub fn seeds(&self) -> HashMap<EntryId, Seed> {
        self.ranking.iter().enumerate().map(|(place, &id)| (id, Seed(place))).collect()
    }

    /// The first `rounds` rounds, which must be published.
    pub fn crosstable(&self, rounds: usize) -> Crosstable {
        if self.counts_games_not_rounds() {
            return self.table_of_days(..=rounds);
        }
        let (seeds, mut table) = (self.seeds(), self.blank_table(rounds));
        for game in self.games().filter(|game| game.round <= rounds) {
            for color in [Color::White, Color::Black] {
                table.rows[seeds[&game.player(color)].0].cells[game.round - 1] =
                    game.cell(color, &seeds);
            }
        }
        for (&(round, player), bye) in self.byes.iter().filter(|((round, _), _)| *round <= rounds) {
            table.rows[seeds[&player].0].cells[round - 1] = Cell::Bye(bye.kind);
        }
        table
    }

    /// Whether a player can have several games in a round, so that tables list games instead.
    pub fn counts_games_not_rounds(&self) -> bool {
        self.is_drop_in() || self.is_knockout()
    }

    pub(super) fn blank_table(&self, rounds: usize) -> Crosstable {
        let cells = vec![Cell::Bye(ByeKind::ZeroPoint); rounds];
        let row =
            |&id: &EntryId| Row { id, rating: self.entries[&id].rating, cells: cells.clone() };
        Crosstable { scoring: self.settings.scoring, rows: self.ranking.iter().map(row).collect() }
    }

    /// `table` is this tournament's, which the standings borrow.
    pub fn standings<'a>(&self, table: &'a Crosstable) -> Standings<'a> {
        let settings = &self.settings;
        let system = match settings.format {
            Format::Swiss => System::Swiss,
            Format::RoundRobin | Format::DoubleRoundRobin => System::RoundRobin,
            Format::Knockout | Format::DoubleElimination => {
                return Standings::of_knockout(table, settings.working_scale(), self.exits());
            }
            Format::DropIn => System::DropIn(settings.drop_in.measure),
        };
        Standings::new(table, &settings.tie_breaks, settings.working_scale(), system)
    }

    /// The rounds that the standings cover: all that are published, but for those of a schedule
    /// that nobody has reached.
    pub fn rounds_counted(&self) -> usize {
        if self.settings.format.is_scheduled() && !self.is_knockout() {
            let played = self.games().filter(|game| game.result.is_some());
            played
                .map(|game| game.round)
                .chain(self.byes.keys().map(|&(round, _)| round))
                .max()
                .unwrap_or(0)
        } else {
            self.published_rounds()
        }
    }
}
