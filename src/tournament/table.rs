//! Derives the crosstable from the games and byes.

use std::ops::RangeBounds;

use foldhash::HashMap;

use super::{Exclusion, GameView, Tournament};
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, Points, Row, Seed},
    standings::{RankingMethod, Standings},
};

impl Tournament {
    /// Each player's place in the ranking.
    pub fn seeds(&self) -> HashMap<EntryId, Seed> {
        self.ranking.iter().enumerate().map(|(place, &id)| (id, Seed(place))).collect()
    }

    /// The table of the first `rounds` rounds, which must be published.
    pub fn crosstable(&self, rounds: usize) -> Crosstable {
        if self.rules().counts_games() {
            return self.table_of_games(..=rounds);
        }
        let games = self.rules().games_per_round;
        let (seeds, mut table) = (self.seeds(), self.blank_table(rounds * games));
        for game in self.games().filter(|game| game.round <= rounds) {
            for color in [Color::White, Color::Black] {
                table.rows[seeds[&game.player(color)].0].cells[self.column_of(game)] =
                    game.cell(color, &seeds);
            }
        }
        for (&(round, player), bye) in self.byes.iter().filter(|((round, _), _)| *round <= rounds) {
            let cells = &mut table.rows[seeds[&player].0].cells[(round - 1) * games..round * games];
            cells.copy_from_slice(&self.bye_cells(bye.kind));
        }
        table
    }

    /// Where a game is in its players' rows, in the formats whose rows line up.
    pub fn column_of(&self, game: GameView) -> usize {
        (game.round - 1) * self.rules().games_per_round + game.place
    }

    /// The bye of a Double Swiss is worth a win and a draw (C.04.5 article 1.4).
    fn bye_cells(&self, kind: ByeKind) -> Vec<Cell> {
        let second = if kind == ByeKind::Pairing { ByeKind::HalfPoint } else { kind };
        [kind, second].into_iter().take(self.rules().games_per_round).map(Cell::Bye).collect()
    }

    /// What a bye is worth for a whole round.
    pub fn bye_points(&self, kind: ByeKind) -> Points {
        self.bye_cells(kind).into_iter().map(|cell| self.settings.scoring.points(cell)).sum()
    }

    /// The table that the standings read.
    pub fn standings_table(&self) -> Crosstable {
        let mut table = self.crosstable(self.rounds_counted());
        let annulled: Vec<_> = table
            .rows
            .iter()
            .map(|row| self.entries[&row.id].exclusion == Some(Exclusion::FromTable))
            .collect();
        if annulled.contains(&true) {
            for (row, &is_annulled) in table.rows.iter_mut().zip(&annulled) {
                let is_void = |cell: &&mut Cell| {
                    is_annulled || cell.scheduled().is_some_and(|(other, _)| annulled[other.0])
                };
                row.cells
                    .iter_mut()
                    .filter(is_void)
                    .for_each(|cell| *cell = Cell::Bye(ByeKind::ZeroPoint));
            }
        }
        table
    }

    /// The table of the games in some `rounds`, in which each row is one player's games in order.
    pub fn table_of_games(&self, rounds: impl RangeBounds<usize>) -> Crosstable {
        let (seeds, mut table) = (self.seeds(), self.blank_table(0));
        for game in self.games().filter(|game| rounds.contains(&game.round)) {
            for color in [Color::White, Color::Black] {
                let player = game.player(color);
                if game.counts_for(player) {
                    table.rows[seeds[&player].0].cells.push(game.cell(color, &seeds));
                }
            }
        }
        table
    }

    pub(super) fn blank_table(&self, rounds: usize) -> Crosstable {
        let cells = vec![Cell::Bye(ByeKind::ZeroPoint); rounds];
        let row =
            |&id: &EntryId| Row { id, rating: self.entries[&id].rating, cells: cells.clone() };
        Crosstable { scoring: self.settings.scoring, rows: self.ranking.iter().map(row).collect() }
    }

    /// Ranks the players of this tournament's table, or of one of its days'.
    pub fn standings(&self, table: &Crosstable) -> Standings {
        let moved: Vec<_> =
            table.seeds().filter(|&seed| self.entries[&table[seed].id].has_moved).collect();
        self.way().standings(table).without(&moved)
    }

    /// Whether the top of the standings is something that has been won. In a knockout it is not,
    /// until the final.
    pub fn has_places(&self) -> bool {
        self.way().has_places()
    }

    pub(super) fn standings_by(&self, method: RankingMethod, table: &Crosstable) -> Standings {
        Standings::new(table, &self.settings.tie_breaks, self.settings.working_scale(), method)
    }

    /// How many rounds the standings cover.
    pub fn rounds_counted(&self) -> usize {
        self.way().rounds_counted()
    }
}
