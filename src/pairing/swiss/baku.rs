//! Baku acceleration (C.04.7): virtual points for the top of the field in the early rounds.

use super::{System, VirtualPoints};
use crate::chess::{Points, Scoring, Seed};

/// Whether a win is worth two draws and a loss nothing (article 1.1).
pub fn suits(scoring: &Scoring) -> bool {
    scoring.win == scoring.draw * 2 && scoring.loss == Points::ZERO
}

/// How many of the field are in group A before round 1 (article 1.2). After a late entry the group
/// still ends with the same person, so it may grow (article 1.3).
pub fn group_a_size(players: usize) -> usize {
    players.min(2 * players.div_ceil(4))
}

/// The bonuses of the top `group_a` seeds (article 1.4). Rounds are counted as a
/// [`Position`](super::Position) counts them, so in Double Swiss both games of a match carry the
/// match's bonus.
pub fn virtual_points(
    group_a: usize,
    total_rounds: usize,
    scoring: &Scoring,
    system: System,
) -> VirtualPoints {
    let games = system.games_per_round();
    let accelerated = (total_rounds / games).div_ceil(2);
    let mut virtual_points = VirtualPoints::default();
    for round in 1..=accelerated * games {
        let is_early = round <= accelerated.div_ceil(2) * games;
        let bonus = if is_early { scoring.win } else { scoring.draw } * games as u32;
        (0..group_a).for_each(|player| virtual_points.set(Seed(player), round, bonus));
    }
    virtual_points
}
