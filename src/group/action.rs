//! What an operation on a group did, as its log keeps it, and why one cannot be done.

use serde::{Deserialize, Serialize};

use crate::{chess::MemberId, patch::Conflict};

/// What an operation did. The log stores these by their serde names, so none may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupAction {
    Created,
    MembersAdded(Vec<MemberId>),
    ListImported,
    MemberEdited(MemberId),
    Archived { member: MemberId, archived: bool },
    MemberRemoved,
    MemberErased,
    MembersMerged(MemberId),
    Labelled(Vec<MemberId>),
    AvoidListChanged,
    SettingsChanged,
    SharingChanged,
    SeasonChosen,
    Deleted,
    TakenOutOfBin,
    Restored,
    Undid(Box<GroupAction>),
    Redid(Box<GroupAction>),
}

/// Why an operation on a group cannot be done as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GroupRefusal {
    MemberIsGone,
    TooFewMembers,
    TooManyMembers,
    /// Two members to be merged both play in the tournament of this name.
    BothEntered {
        tournament: String,
    },
    HasEntries,
    NotTheOwner,
    ChangedSince,
}

impl GroupAction {
    /// Whether Undo offers it. The bin is the way back from making or deleting a group.
    pub fn is_undoable(&self) -> bool {
        !matches!(self, Self::Created | Self::MemberErased | Self::Deleted | Self::TakenOutOfBin)
    }

    /// What reversing it is logged as.
    pub fn reversed(self) -> Self {
        match self {
            Self::Undid(action) => Self::Redid(action),
            Self::Redid(action) => Self::Undid(action),
            action => Self::Undid(Box::new(action)),
        }
    }
}

impl From<Conflict> for GroupRefusal {
    fn from(_: Conflict) -> Self {
        Self::ChangedSince
    }
}
