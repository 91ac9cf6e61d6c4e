//! Why a Keizer board or bye came about, as ids and codes that stay true when names change.
//!
//! These types are made to be stored. Variants and fields may be added, but never renamed.

use serde::{Deserialize, Serialize};

use super::ColorRule;
use crate::chess::EntryId;

/// One part of the answer to "Why?".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The two players' places in the whole ranking, from 1. The higher chose the other.
    Places {
        players: [EntryId; 2],
        places: [usize; 2],
    },
    /// The opponent was the next in the ranking of those still to be paired.
    Neighbor,
    /// Someone nearer in the ranking whom the player could not have.
    PassedOver {
        player: EntryId,
        other: EntryId,
        obstacle: Obstacle,
    },
    /// How many more were passed over.
    MorePassedOver {
        count: usize,
    },
    /// They last met in this round, which is longer ago than the gap.
    MetLongAgo {
        round: usize,
    },
    White {
        player: EntryId,
        rule: ColorRule,
    },
    /// The odd one out, who had had this many byes before.
    Bye {
        player: EntryId,
        earlier_byes: usize,
    },
    /// The bye passed over those who are yet to play a game.
    NewcomersPlay,
    /// The bye was due to someone without whom the rest could not be paired.
    ByeNeededElsewhere {
        due_to: EntryId,
    },
    /// Something that the organiser is also told before publishing.
    Note(Note),
    /// This and the rest answer "Why not these two?".
    NotHere {
        player: EntryId,
    },
    Paired {
        players: [EntryId; 2],
    },
    KeptApart {
        players: [EntryId; 2],
        obstacle: Obstacle,
    },
    HasTheBye {
        player: EntryId,
    },
    /// The player's opponent is higher in the ranking than the one who was asked about.
    Taken {
        player: EntryId,
        by: EntryId,
    },
}

/// What kept two players from meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Met {
        round: usize,
    },
    AvoidList,
    Schoolmates,
    /// The others could not then all be paired.
    Completion,
}

/// A wish that had to give way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// They meet again within the gap, having last met in this round.
    Rematch {
        players: [EntryId; 2],
        round: usize,
    },
    /// An "if possible" pair meets.
    GaveWay {
        players: [EntryId; 2],
        are_top_two: bool,
    },
    SchoolmatesMeet {
        players: [EntryId; 2],
        are_top_two: bool,
    },
    /// "Never" pairs leave no full pairing, so this player is one of several with a bye.
    NoOpponent {
        player: EntryId,
    },
}
