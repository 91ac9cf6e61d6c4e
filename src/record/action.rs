//! What an operation did, as the log keeps it: ids and codes, worded with today's names.

use serde::{Deserialize, Serialize};

use super::{Names, Report, Settlement};
use crate::{
    tournament::{ByeKind, EntryId},
    words::count,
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
    PlayerRemoved,
    PlayersMerged(EntryId),
    PlayerMoved { player: EntryId, place: usize },
    RankedByRating,
    Withdrew(EntryId),
    CameBack(EntryId),
    AvoidListChanged,
    RegisterSaved(usize),
    AbsencePlanned { round: usize, player: EntryId, away: bool },
    Drafted(usize),
    DraftCleared(usize),
    Published(usize),
    PairedAndPublished(usize),
    Unpaired(usize),
    ScheduleDrawn,
    ScheduleCleared,
    PairedByHand { round: usize, players: [EntryId; 2] },
    PlayersSwapped { round: usize, players: [EntryId; 2] },
    ColorsSwapped { round: usize, white: EntryId, black: EntryId },
    ByeSet { round: usize, player: EntryId, kind: ByeKind },
    Reported { round: usize, board: usize, players: [EntryId; 2], was: Report, now: Report },
    GamesPutOff(usize),
    Settled { round: usize, players: [EntryId; 2], settlement: Settlement },
    Finished,
    Reopened,
    Shared,
    SharingStopped,
    Undid(Box<Action>),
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
            Self::PlayerRemoved => "Removed a player".into(),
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
            Self::ScheduleDrawn => "Drew the schedule".into(),
            Self::ScheduleCleared => "Cleared the schedule".into(),
            Self::PairedByHand { round, players } => {
                format!("Round {round}: paired {} by hand", names.list(players))
            }
            Self::PlayersSwapped { round, players } => {
                format!("Round {round}: swapped {}", names.list(players))
            }
            Self::ColorsSwapped { round, white, black } => {
                format!(
                    "Round {round}: gave {} White against {}",
                    names.of(*white),
                    names.of(*black)
                )
            }
            Self::ByeSet { round, player, kind } => {
                format!("Round {round}: gave {} {}", names.of(*player), bye_words(*kind))
            }
            Self::Reported { round, board, players, was, now } => {
                let change =
                    format!("Round {round}, board {board}: {}", now.words(*players, names));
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
                format!("Round {round}: the game between {} was {how}", names.list(players))
            }
            Self::Finished => "Finished the tournament".into(),
            Self::Reopened => "Reopened the tournament".into(),
            Self::Shared => "Made a public link".into(),
            Self::SharingStopped => "Revoked the public link".into(),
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
