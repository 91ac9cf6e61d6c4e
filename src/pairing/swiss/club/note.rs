//! What the organiser should know before publishing a round. Notes are stored with it.

use serde::{Deserialize, Serialize};

use super::{Concession, Sentence};
use crate::{
    chess::EntryId,
    pairing::swiss::{
        System,
        explain::{Names, Reason, both, list},
    },
};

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
    Concession(Concession),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GaveWay {
    JointLeaders,
    MoreThanAPoint,
    EarlierEntry,
}

impl Note {
    /// The note that a board's or a bye's reason calls for, if any.
    pub(super) fn of(reason: &Reason) -> Option<Self> {
        match *reason {
            Reason::Concession(concession) => Some(Self::Concession(concession)),
            Reason::LeftOver { player } => Some(Self::LeftOver { player }),
            _ => None,
        }
    }

    pub fn sentences(&self, name: Names) -> Vec<Sentence> {
        vec![match *self {
            Self::GaveWay { players, cause } => Sentence::plain(format!(
                "{} play each other despite the avoid list, because {}.",
                both(players, name),
                cause.clause()
            )),
            Self::LeftOver { player } => {
                Reason::LeftOver { player }.sentence(name, System::default())
            }
            Self::NeverPair { ref players } => Sentence::plain(format!(
                "The avoid list says that {} never play each other, which stands in the way of a \
                 legal pairing.",
                list(players, name)
            )),
            Self::Concession(concession) => concession.sentence(name),
        }]
    }
}

impl GaveWay {
    fn clause(self) -> &'static str {
        match self {
            Self::JointLeaders => {
                "they are joint leaders, and could otherwise share first place without having met"
            }
            Self::MoreThanAPoint => {
                "there is no other legal pairing that moves games by a point at most and keeps the \
                 bye on the same score"
            }
            Self::EarlierEntry => "keeping them apart would break an entry higher on the list",
        }
    }
}
