//! What an operation did, as the log keeps it: ids and codes, worded with today's names.

use serde::{Deserialize, Serialize};

use super::{Report, Ruling, Settlement, Whereabouts};
use crate::{
    chess::{ByeKind, EntryId, teams::TeamId},
    pairing::swiss::club::Strength,
};

/// What an operation did. The log stores these by their serde names, so none may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Created,
    Imported,
    Restored,
    ListImported,
    SettingsChanged,
    /// The names or the places that the public may see.
    PrivacyChanged,
    RoundsSet(usize),
    PlayersAdded(Vec<EntryId>),
    PlayerEdited(EntryId),
    /// On the group's roster as well.
    MemberRenamed(EntryId),
    PlayerRemoved,
    PlayerErased,
    PlayersMerged(EntryId),
    PlayerMoved {
        player: EntryId,
        place: usize,
    },
    RankedByRating,
    Withdrew(EntryId),
    CameBack(EntryId),
    AvoidListChanged,
    RegisterSaved(usize),
    AbsencePlanned {
        round: usize,
        player: EntryId,
        away: bool,
    },
    Drafted(usize),
    DraftCleared(usize),
    Published(usize),
    PairedAndPublished(usize),
    Unpaired(usize),
    ScheduleDrawn,
    StartedAgain,
    PairedByHand {
        round: usize,
        players: [EntryId; 2],
    },
    PlayersSwapped {
        round: usize,
        players: [EntryId; 2],
    },
    ColorsSwapped {
        round: Option<usize>,
        white: EntryId,
        black: EntryId,
    },
    ByeSet {
        round: usize,
        player: EntryId,
        kind: ByeKind,
    },
    Reported {
        round: Option<usize>,
        board: usize,
        players: [EntryId; 2],
        was: Report,
        now: Report,
    },
    MissedRoundsCredited(EntryId),
    /// What a round without a game counts as was changed, in a Keizer season.
    AttendanceSet {
        round: usize,
        player: EntryId,
        kind: ByeKind,
    },
    BecameKeizer,
    SchoolmatesApart(Option<Strength>),
    PrizesChanged,
    PrizeRuling {
        player: EntryId,
        is_in: bool,
        is_by_hand: bool,
    },
    GamesPutOff(usize),
    DatesCorrected(usize),
    Settled {
        round: Option<usize>,
        players: [EntryId; 2],
        settlement: Settlement,
    },
    Finished,
    Reopened,
    Shared,
    SharingStopped,
    /// With nobody `through`, a replay.
    MatchDecided {
        players: [EntryId; 2],
        through: Option<EntryId>,
    },
    DayOpened(usize),
    Paused,
    Resumed,
    BoardsSet(usize),
    WhereaboutsSet {
        player: EntryId,
        whereabouts: Whereabouts,
    },
    NotHere {
        player: EntryId,
        board: usize,
    },
    Abandoned {
        board: usize,
        players: [EntryId; 2],
    },
    Promised([EntryId; 2]),
    PromiseCancelled([EntryId; 2]),
    /// With the `calls` that were taken back for it: each board, and its players.
    PutBack {
        board: usize,
        players: [EntryId; 2],
        calls: Vec<(usize, [EntryId; 2])>,
    },
    CountdownSet {
        running: bool,
    },
    HelperLinkMade,
    HelperLinkRevoked,
    PlayoffStarted,
    KeptAsGroup,
    /// To or from the section of this name.
    MovedOut {
        player: Option<EntryId>,
        to: String,
    },
    MovedIn {
        player: EntryId,
        from: String,
    },
    AttendanceChanged,
    /// All of them afresh, so many.
    TeamsMade(usize),
    TeamAdded(TeamId),
    TeamRenamed(TeamId),
    TeamRemoved,
    TeamMoved {
        team: TeamId,
        place: usize,
    },
    TeamsOrderedByRating,
    TeamWithdrew {
        team: TeamId,
        is_out: bool,
    },
    SquadChanged {
        players: Vec<EntryId>,
        team: Option<TeamId>,
    },
    LineUpChanged {
        round: usize,
        team: TeamId,
    },
    MatchRuled {
        round: usize,
        teams: [TeamId; 2],
        ruling: Ruling,
    },
    TeamsSwapped {
        round: usize,
        teams: [TeamId; 2],
    },
    TeamByeSet {
        round: usize,
        team: TeamId,
        kind: ByeKind,
    },
    Deleted,
    TakenOutOfBin,
    Undid(Box<Action>),
    Redid(Box<Action>),
    /// Nobody's decision, or too slight for the log and for Undo.
    Unlogged,
}

impl Action {
    /// Whether it began a round or a day, or ended play, and so built on the results before it.
    pub fn moves_play_on(&self) -> bool {
        matches!(
            self,
            Self::Drafted(_)
                | Self::Published(_)
                | Self::PairedAndPublished(_)
                | Self::DayOpened(_)
                | Self::Finished
        )
    }

    /// Whether Undo offers it. The bin is the way back from making or deleting a tournament, and
    /// erasing a child or revoking a link is for good.
    pub fn is_undoable(&self) -> bool {
        !matches!(
            self,
            Self::Created
                | Self::Imported
                | Self::Deleted
                | Self::TakenOutOfBin
                | Self::PlayerErased
                | Self::SharingStopped
                | Self::HelperLinkRevoked
                | Self::Unlogged
        )
    }

    /// What reversing it is logged as.
    pub fn reversed(self) -> Self {
        match self {
            Self::Undid(action) => Self::Redid(action),
            Self::Redid(action) => Self::Undid(action),
            action => Self::Undid(Box::new(action)),
        }
    }

    /// Whether it entered a result, which any organiser may take back.
    pub fn is_result(&self) -> bool {
        match self {
            Self::Redid(action) => action.is_result(),
            action => matches!(action, Self::Reported { .. }),
        }
    }
}
