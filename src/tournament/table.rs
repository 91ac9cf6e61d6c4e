//! Derives the crosstable from the games and byes.

use std::collections::HashMap;

use super::{Course, GameView, Tournament};
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, Points, Row, Seed},
    standings::{Standings, System},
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
        let games = self.games_per_round();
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
        (game.round - 1) * self.games_per_round() + game.place
    }

    /// The bye of a Double Swiss is worth a win and a draw (C.04.5 article 1.4).
    fn bye_cells(&self, kind: ByeKind) -> Vec<Cell> {
        let second = if kind == ByeKind::Pairing { ByeKind::HalfPoint } else { kind };
        [kind, second].into_iter().take(self.games_per_round()).map(Cell::Bye).collect()
    }

    pub fn bye_points(&self, kind: ByeKind) -> Points {
        self.bye_cells(kind).into_iter().map(|cell| self.settings.scoring.points(cell)).sum()
    }

    /// What the standings read.
    pub fn standings_table(&self) -> Crosstable {
        self.crosstable(self.rounds_counted())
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

    /// `table` is this tournament's, or that of one of its days.
    pub fn standings(&self, table: &Crosstable) -> Standings {
        let settings = &self.settings;
        let system = match self.course() {
            Course::Swiss if self.has_matches() => System::DoubleSwiss,
            Course::Swiss => System::Swiss,
            Course::AllPlayAll { .. } => System::RoundRobin,
            Course::Bracket { .. } => {
                return Standings::of_knockout(table, settings.working_scale(), self.exits());
            }
            Course::Queue => System::DropIn(settings.drop_in.measure),
        };
        Standings::new(table, &settings.tie_breaks, settings.working_scale(), system)
    }

    /// The rounds that the standings cover: all that are published, but for those of a schedule
    /// that nobody has reached.
    pub fn rounds_counted(&self) -> usize {
        if self.is_all_play_all() {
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
