//! What an operation on a group did, as its log keeps it, and why one cannot be done.

use serde::{Deserialize, Serialize};

use crate::{
    chess::{Color, EventId, MemberId, SeasonId},
    event::EventAction,
    patch::Conflict,
};

/// What an operation did. The log stores these by their serde names, so none may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupAction {
    Created,
    MembersAdded(Vec<MemberId>),
    ListImported,
    MemberEdited(MemberId),
    Archived {
        member: MemberId,
        archived: bool,
    },
    MemberRemoved,
    MemberErased,
    MembersMerged(MemberId),
    Labelled(Vec<MemberId>),
    Unlabelled(Vec<MemberId>),
    SchoolChanged(Vec<MemberId>),
    YearChanged(Vec<MemberId>),
    MembersArchived(Vec<MemberId>),
    LabelsMadeYears,
    /// This many went to another group.
    MovedOut(usize),
    MovedIn(Vec<MemberId>),
    AvoidListChanged,
    SettingsChanged,
    CertificatesChanged,
    SharingChanged,
    SeasonChosen,
    SeasonAdded(SeasonId),
    SeasonEdited(SeasonId),
    SeasonRemoved,
    YearStarted(SeasonId),
    RatingsChosen,
    FriendlyRecorded {
        players: [MemberId; 2],
        winner: Option<Color>,
    },
    FriendlyCorrected([MemberId; 2]),
    FriendlyRemoved,
    NotesWritten(Vec<MemberId>),
    CommentsWritten(Vec<MemberId>),
    LinkMade,
    LinkRevoked,
    Event(EventId, EventAction),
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
    HasFriendlies,
    FriendlyIsGone,
    TooManyFriendlies,
    SeasonIsGone,
    SeasonEndsFirst,
    SeasonExists,
    TooManySeasons,
    /// It is no longer as it was in the preview of a new year.
    RosterChanged,
    NotTheOwner,
    NotYourLastChange,
    ChangedSince,
}

impl GroupAction {
    /// Whether Undo offers it. The bin is the way back from making or deleting a group, and
    /// a move is undone from the group that it left.
    pub fn is_undoable(&self) -> bool {
        if let Self::Event(_, action) = self {
            return action.is_undoable();
        }
        !matches!(
            self,
            Self::Created
                | Self::MovedIn(_)
                | Self::MemberErased
                | Self::Deleted
                | Self::TakenOutOfBin
                | Self::LinkRevoked
        )
    }

    /// Whether it started a school year, or undid or redid that.
    pub fn turns_the_year(&self) -> bool {
        match self {
            Self::Undid(action) | Self::Redid(action) => action.turns_the_year(),
            action => matches!(action, Self::YearStarted(_)),
        }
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
