//! What players are ranked by before any tie-break, where they play different numbers of games.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Value;
use crate::{
    chess::{Cell, Crosstable, Points, Seed},
    pairing::keizer,
};

/// Enough to keep any two fractions of up to 20,000 games apart.
const PRECISION: u64 = 1 << 40;

/// What drop-in players are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Points,
    /// Players with fewer games rank after all the others.
    Percentage {
        fewest_games: usize,
    },
    /// The points from this many of a player's games.
    Best(usize),
}

/// A player's figure by a [`Measure`], for ranking and for showing. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub has_enough_games: bool,
    exact: u64,
    /// The points, a whole percentage or a Keizer score.
    pub shown: Value,
}

impl Score {
    /// Ranks by the round of going out instead. Those who are still in come first.
    pub(super) fn outlasting(self, exit: Option<usize>) -> Self {
        Self { exact: exit.map_or(u64::MAX, |round| round as u64), shown: Value::ZERO, ..self }
    }
}

impl From<keizer::Score> for Score {
    fn from(score: keizer::Score) -> Self {
        let sixths = score.sixths();
        Self { has_enough_games: true, exact: sixths.into(), shown: Value::of_sixths(sixths) }
    }
}

impl Measure {
    /// Measures one player's finished games.
    pub(super) fn score(self, table: &Crosstable, player: Seed) -> Score {
        let finished = table[player].cells.iter().filter(|cell| !matches!(cell, Cell::Open { .. }));
        let mut results: Vec<_> = finished.map(|&cell| table.scoring.points(cell)).collect();
        if let Self::Best(games) = self {
            results.sort_by_key(|&points| Reverse(points));
            results.truncate(games);
        }
        let (points, games): (Points, _) = (results.iter().copied().sum(), results.len());
        let Self::Percentage { fewest_games } = self else {
            return Score {
                has_enough_games: true,
                exact: points.tenths().into(),
                shown: points.into(),
            };
        };
        let (won, possible) =
            (u64::from(points.tenths()), u64::from(table.scoring.win.tenths()) * games as u64);
        Score {
            has_enough_games: games >= fewest_games.max(1),
            exact: (won * PRECISION).checked_div(possible).unwrap_or(0),
            shown: Value::whole(
                (200 * won + possible).checked_div(2 * possible).unwrap_or(0) as i64
            ),
        }
    }
}
