//! A player's run of results, and what there is in it to be proud of.

use super::View;
use crate::{
    chess::{Cell, Crosstable, Outcome, Seed},
    english::count,
};

/// As many results as a row has room for.
const LONGEST_RUN: usize = 9;

/// A player's latest results, the oldest first.
pub struct Run {
    /// For each, "won", "drew", "lost", "open" or "unplayed". The stylesheet has a mark for each.
    pub marks: Vec<&'static str>,
}

impl Run {
    /// From a player's row of a crosstable.
    pub fn of(cells: &[Cell]) -> Self {
        let mark = |cell: &Cell| match cell {
            Cell::Played { outcome: Outcome::Win, .. } => "won",
            Cell::Played { outcome: Outcome::Draw, .. } => "drew",
            Cell::Played { outcome: Outcome::Loss, .. } => "lost",
            Cell::Open { .. } => "open",
            Cell::Forfeit { .. } | Cell::Bye(_) => "unplayed",
        };
        Self { marks: cells[cells.len().saturating_sub(LONGEST_RUN)..].iter().map(mark).collect() }
    }

    /// Each mark in words, for a screen reader.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.marks.iter().map(|&mark| match mark {
            "open" => "no result yet",
            "unplayed" => "no game",
            other => other,
        })
    }
}

impl View<'_> {
    /// The best true thing to say of a player's games. `None` until they have played one.
    pub(super) fn highlight(&self, table: &Crosstable, player: Seed) -> Option<String> {
        let played = |cell: &Cell| match *cell {
            Cell::Played { outcome, opponent, .. } => Some((outcome, opponent)),
            Cell::Open { .. } | Cell::Forfeit { .. } | Cell::Bye(_) => None,
        };
        let games: Vec<_> = table[player].cells.iter().filter_map(played).collect();
        let opponents = |wanted: Outcome| -> Vec<_> {
            let with_outcome = games.iter().filter(|(outcome, _)| *outcome == wanted);
            with_outcome.map(|&(_, opponent)| self.names.of(table[opponent].id)).collect()
        };
        let (beaten, held) = (opponents(Outcome::Win), opponents(Outcome::Draw));
        let streak = games.iter().rev().take_while(|(outcome, _)| *outcome == Outcome::Win).count();
        let is_unbeaten = games.len() > 1 && beaten.len() + held.len() == games.len();
        Some(match (&beaten[..], &held[..]) {
            _ if games.is_empty() => return None,
            _ if streak > 1 => format!("{streak} wins running"),
            _ if is_unbeaten => format!("Unbeaten in {} games", games.len()),
            ([only], _) => format!("A win against {only}"),
            ([_, _, ..], _) => format!("{} wins", beaten.len()),
            ([], [.., latest]) => format!("A draw with {latest}"),
            ([], []) => format!("{} played", count(games.len(), "game")),
        })
    }
}
