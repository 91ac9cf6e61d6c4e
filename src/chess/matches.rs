//! A Double Swiss table, in which each match fills two cells of a row (C.04.5).

use super::{ByeKind, Cell, Crosstable, Outcome, Seed};

impl Crosstable {
    /// The match that holds a player's cell. `index` counts cells from 0.
    pub fn match_at(&self, player: Seed, index: usize) -> &[Cell] {
        let (cells, first) = (&self[player].cells, index - index % 2);
        &cells[first..cells.len().min(first + 2)]
    }

    /// Whether a player forfeited both games of a match, which alone makes the match a forfeit.
    pub fn forfeits_both_games(&self, player: Seed, index: usize) -> bool {
        let lost_by_forfeit = |cell: &Cell| matches!(cell, Cell::Forfeit { won: false, .. });
        self.match_at(player, index).iter().all(lost_by_forfeit)
    }

    /// What kind of round a cell counts as, though it keeps its own points. A forfeit counts as
    /// played unless the match is one, and the draw in a pairing-allocated bye was not asked for.
    pub fn as_part_of_match(&self, player: Seed, index: usize) -> Cell {
        match self[player].cells[index] {
            Cell::Forfeit { opponent, color, won }
                if ![player, opponent].iter().any(|&p| self.forfeits_both_games(p, index)) =>
            {
                let outcome = if won { Outcome::Win } else { Outcome::Loss };
                Cell::Played { opponent, color, outcome }
            }
            Cell::Bye(_) if self.match_at(player, index)[0] == Cell::Bye(ByeKind::Pairing) => {
                Cell::Bye(ByeKind::Pairing)
            }
            cell => cell,
        }
    }
}
