//! Each player's history, round by round: all that pairing and standings read.

use std::{fmt, num::ParseIntError, ops::Index, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{ByeKind, Color, GameResult, Outcome, Points, Rating, Scoring};

/// Names a player within one tournament for good, however the ranking changes. In a TRF it is the
/// start number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryId(pub u32);

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for EntryId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

/// A place in the ranking, from 0: FIDE's pairing number less one. It indexes one [`Crosstable`]
/// and is never stored, as a late entry shifts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(pub usize);

/// One round, as one player had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Played {
        opponent: Seed,
        color: Color,
        outcome: Outcome,
    },
    /// Not a meeting, and its colour does not count (C.04.2 articles 3.4 and 3.5).
    Forfeit {
        opponent: Seed,
        color: Color,
        won: bool,
    },
    /// Still being played, or owed. Already a meeting, with its colour.
    Open {
        opponent: Seed,
        color: Color,
    },
    Bye(ByeKind),
}

impl Cell {
    /// A game, as the player with `color` had it.
    pub fn of_game(opponent: Seed, color: Color, result: Option<GameResult>) -> Self {
        let played = |outcome| Self::Played { opponent, color, outcome };
        let forfeit = |won| Self::Forfeit { opponent, color, won };
        match result {
            None => Self::Open { opponent, color },
            Some(GameResult::Win(winner)) if winner == color => played(Outcome::Win),
            Some(GameResult::HalfOnly(side)) if side == color => played(Outcome::Draw),
            Some(GameResult::Win(_) | GameResult::HalfOnly(_) | GameResult::DoubleLoss) => {
                played(Outcome::Loss)
            }
            Some(GameResult::Draw) => played(Outcome::Draw),
            Some(GameResult::ForfeitWin(winner)) => forfeit(winner == color),
            Some(GameResult::DoubleForfeit) => forfeit(false),
        }
    }

    /// The scheduled opponent and colour, whether or not the game took place.
    pub fn scheduled(self) -> Option<(Seed, Color)> {
        match self {
            Self::Played { opponent, color, .. }
            | Self::Forfeit { opponent, color, .. }
            | Self::Open { opponent, color } => Some((opponent, color)),
            Self::Bye(_) => None,
        }
    }

    /// The opponent and colour of a game that bars a rematch and counts in the colour history.
    pub fn meeting(self) -> Option<(Seed, Color)> {
        self.scheduled().filter(|_| !matches!(self, Self::Forfeit { .. }))
    }
}

/// One player's line of a crosstable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub id: EntryId,
    pub rating: Option<Rating>,
    /// One for every round of the table, from round 1; in drop-in play, one for each own game.
    pub cells: Vec<Cell>,
}

/// Every player's rounds in seed order, with what each kind of round scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crosstable {
    pub scoring: Scoring,
    /// In ranking order.
    pub rows: Vec<Row>,
}

impl Crosstable {
    /// How many rounds the table covers.
    pub fn rounds(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len())
    }

    /// Every player, from the top seed down.
    pub fn seeds(&self) -> impl DoubleEndedIterator<Item = Seed> + ExactSizeIterator + use<> {
        (0..self.rows.len()).map(Seed)
    }

    /// Finds a player's place in the ranking.
    pub fn seed_of(&self, id: EntryId) -> Option<Seed> {
        self.rows.iter().position(|row| row.id == id).map(Seed)
    }

    /// A player's total, to which an open game adds nothing.
    pub fn points(&self, player: Seed) -> Points {
        self[player].cells.iter().map(|&cell| self.scoring.points(cell)).sum()
    }

    /// The score that a player is paired on: their points with each open game as a draw, and
    /// without virtual points.
    pub fn pairing_score(&self, player: Seed) -> Points {
        self[player].cells.iter().map(|&cell| self.scoring.pairing_points(cell)).sum()
    }
}

impl Index<Seed> for Crosstable {
    type Output = Row;

    fn index(&self, player: Seed) -> &Row {
        &self.rows[player.0]
    }
}
