//! The scores to expect from a Swiss between evenly matched players.

use crate::chess::Points;

/// Allows for rounding when a running total lands exactly on the cut.
const TOLERANCE: f64 = 1e-9;

/// A final score, and how many players can be expected to reach it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub score: Points,
    pub players: f64,
    /// The players on this score or a higher one.
    pub running_total: f64,
}

/// What a score is worth when only the top places count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Safe,
    TieBreaks,
    Out,
}

impl Record {
    /// Whether this score is enough for one of the top `places`.
    pub fn prospect(&self, places: usize) -> Prospect {
        let places = places as f64;
        if self.running_total <= places + TOLERANCE {
            Prospect::Safe
        } else if self.running_total - self.players < places - TOLERANCE {
            Prospect::TieBreaks
        } else {
            Prospect::Out
        }
    }
}

/// How many players to expect on each possible score, highest first. `draw_rate` is from 0 to 1.
pub fn expected_records(players: usize, rounds: usize, draw_rate: f64) -> Vec<Record> {
    let decisive = (1.0 - draw_rate) / 2.0;
    let mut by_half_points = vec![players as f64];
    for _ in 0..rounds {
        let mut next = vec![0.0; by_half_points.len() + 2];
        for (score, players) in by_half_points.iter().enumerate() {
            for (gain, chance) in [decisive, draw_rate, decisive].iter().enumerate() {
                next[score + gain] += players * chance;
            }
        }
        by_half_points = next;
    }
    let mut running_total = 0.0;
    let record = |(halves, players): (usize, f64)| {
        running_total += players;
        Record { score: Points::HALF * halves as u32, players, running_total }
    };
    let possible = by_half_points.into_iter().enumerate().filter(|&(_, players)| players > 0.0);
    possible.rev().map(record).collect()
}

/// How many players can be expected to finish without a loss.
pub fn expected_unbeaten(players: usize, rounds: usize, draw_rate: f64) -> f64 {
    players as f64 * f64::midpoint(1.0, draw_rate).powi(rounds as i32)
}
