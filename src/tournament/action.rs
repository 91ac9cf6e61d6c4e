//! What an operation did, as the log keeps it: ids and codes, worded with today's names.

use serde::{Deserialize, Serialize};

use super::{Names, Report, Settlement, Whereabouts};
use crate::{
    chess::{ByeKind, EntryId},
    english::count,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Created,
    Imported,
    Restored,
    ListImported,
    SettingsChanged,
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
    GamesPutOff(usize),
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
    CountdownSet {
        running: bool,
    },
    HelperLinkMade,
    HelperLinkRevoked,
    Undid(Box<Action>),
    /// Nobody's decision, or too slight for the log and for Undo.
    Unlogged,
}

impl Action {
    pub fn words(&self, names: &Names) -> String {
        match self {
            Self::Created => "Created the tournament".into(),
            Self::Imported => "Imported the tournament from a file".into(),
            Self::Restored => "Restored the tournament from a backup".into(),
            Self::ListImported => "Imported a list of players".into(),
            Self::SettingsChanged => "Changed the settings".into(),
            Self::RoundsSet(rounds) => format!("Set the number of rounds to {rounds}"),
            Self::PlayersAdded(players) if players.len() > 3 => {
                format!("Added {}", count(players.len(), "player"))
            }
            Self::PlayersAdded(players) => format!("Added {}", names.list(players)),
            Self::PlayerEdited(player) => format!("Changed the details of {}", names.of(*player)),
            Self::MemberRenamed(player) => {
                format!("Renamed {}, on the roster too", names.of(*player))
            }
            Self::PlayerRemoved => "Removed a player".into(),
            Self::PlayerErased => "Erased a player’s personal details".into(),
            Self::PlayersMerged(player) => format!("Merged two records of {}", names.of(*player)),
            Self::PlayerMoved { player, place } => {
                format!("Moved {} to number {place}", names.of(*player))
            }
            Self::RankedByRating => "Put the ranking back in order of strength".into(),
            Self::Withdrew(player) => format!("Withdrew {}", names.of(*player)),
            Self::CameBack(player) => format!("Brought {} back", names.of(*player)),
            Self::AvoidListChanged => "Changed the avoid list".into(),
            Self::RegisterSaved(round) => format!("Saved the register for round {round}"),
            Self::AbsencePlanned { round, player, away } => {
                let mark = if *away { "away" } else { "here" };
                format!("Marked {} {mark} for round {round}", names.of(*player))
            }
            Self::Drafted(round) => format!("Made a draft of round {round}"),
            Self::DraftCleared(round) => format!("Cleared the draft of round {round}"),
            Self::Published(round) => format!("Published round {round}"),
            Self::PairedAndPublished(round) => format!("Paired and published round {round}"),
            Self::Unpaired(round) => format!("Unpaired round {round}"),
            Self::ScheduleDrawn => "Made the draw".into(),
            Self::StartedAgain => "Cleared every game, to start again".into(),
            Self::PairedByHand { round, players } => {
                format!("Round {round}: paired {} by hand", names.list(players))
            }
            Self::PlayersSwapped { round, players } => {
                format!("Round {round}: swapped {}", names.list(players))
            }
            Self::ColorsSwapped { round, white, black } => {
                format!(
                    "Gave {} White against {}{}",
                    names.of(*white),
                    names.of(*black),
                    in_round(*round)
                )
            }
            Self::ByeSet { round, player, kind } => {
                format!("Round {round}: gave {} {}", names.of(*player), bye_words(*kind))
            }
            Self::Reported { round, board, players, was, now } => {
                let place =
                    round.map_or("Board".to_owned(), |round| format!("Round {round}, board"));
                let change = format!("{place} {board}: {}", now.words(*players, names));
                match was {
                    Report::Playing | Report::Owed => change,
                    _ => format!("{change} (was: {})", was.words(*players, names)),
                }
            }
            Self::GamesPutOff(games) => format!("Marked {} as owed", count(*games, "game")),
            Self::Settled { round, players, settlement } => {
                let how = match settlement {
                    Settlement::KeepOpen => "kept open",
                    Settlement::Forfeit => "forfeited",
                    Settlement::HalfEach => "settled as a half each",
                    Settlement::Void => "made void",
                };
                format!("The game between {}{} was {how}", names.list(players), in_round(*round))
            }
            Self::Finished => "Finished the tournament".into(),
            Self::Reopened => "Reopened the tournament".into(),
            Self::Shared => "Made a public link".into(),
            Self::SharingStopped => "Revoked the public link".into(),
            Self::MatchDecided { players, through } => match through {
                Some(player) => format!("Sent {} through after a draw", names.of(*player)),
                None => format!("Called a replay between {}", names.list(players)),
            },
            Self::DayOpened(day) => format!("Took the register and started day {day}"),
            Self::Paused => "Paused play".into(),
            Self::Resumed => "Resumed play".into(),
            Self::BoardsSet(boards) => format!("Set the number of boards to {boards}"),
            Self::WhereaboutsSet { player, whereabouts } => match whereabouts {
                Whereabouts::Here => format!("Checked {} in", names.of(*player)),
                Whereabouts::OnBreak => format!("Gave {} a break", names.of(*player)),
                Whereabouts::Gone => format!("Marked {} as gone", names.of(*player)),
            },
            Self::NotHere { player, board } => {
                format!("Board {board}: {} was not here", names.of(*player))
            }
            Self::Abandoned { board, players } => {
                format!("Board {board}: abandoned the game between {}", names.list(players))
            }
            Self::Promised(players) => format!("Paired {} by hand", names.list(players)),
            Self::CountdownSet { running: true } => "Started the countdown".into(),
            Self::CountdownSet { running: false } => "Stopped the countdown".into(),
            Self::HelperLinkMade => "Made a helper link".into(),
            Self::HelperLinkRevoked => "Revoked the helper link".into(),
            Self::Unlogged => String::new(),
            Self::Undid(action) => format!("Undid “{}”", action.words(names)),
        }
    }
}

fn bye_words(kind: ByeKind) -> &'static str {
    match kind {
        ByeKind::Pairing => "the bye",
        ByeKind::FullPoint => "a full-point bye",
        ByeKind::HalfPoint => "a half-point bye",
        ByeKind::ZeroPoint => "no points",
    }
}

fn in_round(round: Option<usize>) -> String {
    round.map(|round| format!(" in round {round}")).unwrap_or_default()
}
