//! Every player's rounds on one grid, with opponents named by their row.

use super::{Player, View, card::Turn, sort_by_name};
use crate::chess::{Color, Points, Seed};

/// What the crosstable's page and sheet show.
pub struct CrosstableView {
    /// "Round" or "Game".
    pub unit: &'static str,
    pub rounds: usize,
    pub rows: Vec<CrosstableRow>,
}

/// One player's rounds.
pub struct CrosstableRow {
    pub player: Player,
    pub points: Points,
    pub cells: Vec<CrosstableCell>,
}

/// One player's round.
pub struct CrosstableCell {
    /// "12W" for White against row 12, or "bye".
    pub against: String,
    pub turn: Turn,
}

impl View<'_> {
    /// The crosstable, in the order of the standings, or by name if that would give hidden places away.
    pub fn crosstable(&self) -> CrosstableView {
        let (table, standings) = (self.derived.table(), self.derived.standings());
        let mut lines: Vec<_> = standings.lines().iter().collect();
        if self.last_place.is_some() {
            let mut named: Vec<_> =
                lines.iter().map(|&line| (self.names.of(table[line.player].id), line)).collect();
            sort_by_name(&mut named, |(name, _)| *name);
            lines = named.into_iter().map(|(_, line)| line).collect();
        }
        let mut row_of = vec![0; table.rows.len()];
        for (line, number) in lines.iter().zip(1..) {
            row_of[line.player.0] = number;
        }
        let cell = |player: Seed, round: usize| {
            let cell = table[player].cells[round - 1];
            let against = match cell.scheduled() {
                Some((opponent, Color::White)) => format!("{}W", row_of[opponent.0]),
                Some((opponent, Color::Black)) => format!("{}B", row_of[opponent.0]),
                None if table.scoring.points(cell) == Points::ZERO => String::new(),
                None => "bye".to_owned(),
            };
            CrosstableCell { against, turn: self.turn(table, player, round) }
        };
        let rows = lines.iter().map(|line| CrosstableRow {
            player: self.player(table[line.player].id),
            points: line.points,
            cells: (1..=table[line.player].cells.len())
                .map(|round| cell(line.player, round))
                .collect(),
        });
        let rounds = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        CrosstableView { unit: self.unit(), rounds, rows: rows.collect() }
    }
}
