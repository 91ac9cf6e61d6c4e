//! What the organiser should know before publishing a round. Notes are stored with it.

use serde::{Deserialize, Serialize};

use super::Concession;
use crate::{chess::EntryId, pairing::swiss::explain::Ground};

/// Something unusual about a round, to be shown before it is published.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// An "if possible" pair meets.
    GaveWay {
        players: [EntryId; 2],
        cause: GaveWay,
    },
    /// An absentee has a half-point bye in place of a make-up game.
    LeftOver {
        player: EntryId,
    },
    /// A "never" pair, or a family of them, that is in the way at a dead end.
    NeverPair {
        players: Vec<EntryId>,
    },
    /// The rule that schoolmates never meet is in the way at a dead end.
    NeverSchoolmates,
    Concession(Concession),
}

/// Why an "if possible" pair could not be kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GaveWay {
    JointLeaders,
    MoreThanAPoint,
    EarlierEntry,
}

impl Note {
    /// The note that a board's or a bye's reason calls for, if any.
    pub(super) fn of(reason: &Ground) -> Option<Self> {
        match *reason {
            Ground::Concession(concession) => Some(Self::Concession(concession)),
            Ground::LeftOver { player } => Some(Self::LeftOver { player }),
            _ => None,
        }
    }
}
