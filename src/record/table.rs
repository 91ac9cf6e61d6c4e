//! Derives the crosstable from the games and byes.

use std::collections::HashMap;

use super::Tournament;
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
        let seeds = self.seeds();
        let blank = vec![Cell::Bye(ByeKind::ZeroPoint); rounds];
        let row =
            |&id: &EntryId| Row { id, rating: self.entries[&id].rating, cells: blank.clone() };
        let mut rows: Vec<Row> = self.ranking.iter().map(row).collect();
        for game in self.games().filter(|game| game.round <= rounds) {
            for color in [Color::White, Color::Black] {
                let (player, opponent) = (seeds[&game.player(color)], seeds[&game.player(!color)]);
                rows[player.0].cells[game.round - 1] = Cell::of_game(opponent, color, game.result);
            }
        }
        for (&(round, player), bye) in self.byes.iter().filter(|((round, _), _)| *round <= rounds) {
            rows[seeds[&player].0].cells[round - 1] = Cell::Bye(bye.kind);
        }
        Crosstable { scoring: self.settings.scoring, rows }
    }

    /// `table` is this tournament's, which the standings borrow.
    pub fn standings<'a>(&self, table: &'a Crosstable) -> Standings<'a> {
        let settings = &self.settings;
        let system =
            if settings.format.is_scheduled() { System::RoundRobin } else { System::Swiss };
        Standings::new(table, &settings.tie_breaks, settings.working_scale(), system)
    }

    /// The rounds that the standings cover: all that are published, but for those of a schedule
    /// that nobody has reached.
    pub fn rounds_counted(&self) -> usize {
        if self.settings.format.is_scheduled() {
            let played = self.games().filter(|game| game.result.is_some());
            played.map(|game| game.round).max().unwrap_or(0)
        } else {
            self.published_rounds()
        }
    }
}
