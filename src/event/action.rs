//! What an operation on an event did, as its group's log keeps it, and why one cannot be done.

use serde::{Deserialize, Serialize};

use crate::{chess::MemberId, tournament::Refusal};

/// What an operation did. The log stores these by their serde names, so none may be renamed.
/// Each string is a section's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventAction {
    Created,
    Gathered,
    SettingsChanged,
    SectionAdded(String),
    SectionEdited(String),
    SectionSplit(String),
    SectionsMerged([String; 2]),
    SectionTakenOut(String),
    BoardsNumbered,
    RegisterSaved,
    /// So many sections were paired, drawn or started.
    Paired(usize),
    /// So many sections began a day of drop-in play, and none was paired.
    PlayStarted(usize),
    Paused,
    Resumed,
    Finished(usize),
    Moved {
        member: MemberId,
        to: String,
    },
    PrizesChanged,
    Shared,
    SharingStopped,
    HelperLinkMade,
    HelperLinkRevoked,
    Deleted,
    TakenOutOfBin,
}

impl EventAction {
    /// Whether Undo offers it. The bin is the way back from making or deleting an event, and
    /// revoking a link is for good.
    pub fn is_undoable(&self) -> bool {
        !matches!(
            self,
            Self::Created
                | Self::Deleted
                | Self::TakenOutOfBin
                | Self::SharingStopped
                | Self::HelperLinkRevoked
        )
    }
}

/// Why an operation on an event cannot be done as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventRefusal {
    SectionIsGone,
    /// A register named a child in a section that they have left since.
    TickIsLost,
    TooManySections,
    LastSection,
    NameIsTaken(String),
    TooFewForASection,
    HasStarted(String),
    TooSmallToSplit(String),
    InTwoSections {
        child: String,
        sections: [String; 2],
    },
    InAnotherEvent(String),
    DifferentGroups,
    Prize(Refusal),
}
