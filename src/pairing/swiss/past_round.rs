//! One round of a player's past, whether it was a game or a two-game match.

use super::{Position, System};
use crate::chess::{ByeKind, Cell, Color, Seed};

/// What the pairing rules read from one round that a player has had.
#[derive(Clone, Copy, Debug)]
pub struct PastRound {
    /// None unless it was a meeting, which bars a rematch.
    pub opponent: Option<Seed>,
    /// In a match, the colour for game 1. None if nothing was played.
    pub color: Option<Color>,
    /// The pairing-allocated bye, or a win without play. Either bars the bye (C2).
    pub is_free_win: bool,
}

impl PastRound {
    /// Reads a player's round from the table. `round` counts from 0.
    pub fn new(position: &Position, player: Seed, round: usize) -> Self {
        if position.system == System::DoubleSwiss {
            return Self::of_match(position, player, round);
        }
        let (cell, scoring) = (position.table[player].cells[round], &position.table.scoring);
        let (opponent, color) = cell.meeting().unzip();
        let is_win = || cell == Cell::Bye(ByeKind::Pairing) || scoring.points(cell) >= scoring.win;
        Self { opponent, color, is_free_win: opponent.is_none() && is_win() }
    }

    /// A match is forfeited only if someone forfeits both games (C.04.5 articles 0 and 1.6).
    fn of_match(position: &Position, player: Seed, round: usize) -> Self {
        let [first, second] = [0, 1].map(|game| position.table[player].cells[2 * round + game]);
        let scheduled =
            first.scheduled().or(second.scheduled().map(|(other, color)| (other, !color)));
        let Some((opponent, color)) = scheduled else {
            let is_free_win = matches!(first, Cell::Bye(ByeKind::Pairing | ByeKind::FullPoint));
            return Self { opponent: None, color: None, is_free_win };
        };
        let [stayed_away, was_stood_up] =
            [player, opponent].map(|player| position.table.forfeits_both_games(player, 2 * round));
        Self {
            opponent: (!stayed_away && !was_stood_up).then_some(opponent),
            color: first.meeting().or(second.meeting()).map(|_| color),
            is_free_win: was_stood_up && !stayed_away,
        }
    }
}
