//! How a game ends, and the ways to go without one.

use serde::{Deserialize, Serialize};

use super::Color;

/// How a game ended. A colour names the side that scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Win(Color),
    Draw,
    ForfeitWin(Color),
    DoubleForfeit,
    /// ½–0 or 0–½, for the side that gets the half. This and the next are Double Swiss's only.
    HalfOnly(Color),
    /// A game that was played, and scored 0–0.
    DoubleLoss,
}

impl GameResult {
    /// Whether only a game in a Double Swiss match can end this way.
    pub fn needs_a_match(self) -> bool {
        matches!(self, Self::HalfOnly(_) | Self::DoubleLoss)
    }
}

/// A played game, as one of its players sees it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

/// Why a player had no opponent. What that is worth is the [`Scoring`](super::Scoring)'s business.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ByeKind {
    /// The odd one out: FIDE's pairing-allocated bye.
    Pairing,
    FullPoint,
    HalfPoint,
    /// Absent, withdrawn or not yet entered.
    ZeroPoint,
}
