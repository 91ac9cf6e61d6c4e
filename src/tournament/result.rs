//! How a game ends, and the ways to go without one.

use serde::{Deserialize, Serialize};

use super::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Win(Color),
    Draw,
    ForfeitWin(Color),
    DoubleForfeit,
}

/// A played game, as one of its players sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

/// Why a player had no opponent. What that is worth is the [`Scoring`](super::Scoring)'s business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ByeKind {
    /// The odd one out: FIDE's pairing-allocated bye.
    Pairing,
    FullPoint,
    HalfPoint,
    /// Absent, withdrawn or not yet entered.
    ZeroPoint,
}
