//! The stored facts of one tournament, and the rules for changing them.
//!
//! Scores, colours and ranks are never kept here: they are derived from the games, so a correction
//! cannot leave anything stale. Every operation is a method that either refuses or returns the
//! [`Action`] it took. The caller works on a copy, and saves the [`Patch`] between the two.

mod acceleration;
mod action;
mod avoid;
mod digest;
mod draft;
mod drop_in;
mod entries;
mod erase;
mod format;
mod games;
mod knockout;
mod merge;
mod names;
mod owed;
mod patch;
mod ranking;
mod refusal;
mod register;
mod report;
mod rounds;
mod schedule;
mod seating;
mod settings;
mod soundness;
mod table;
#[cfg(test)]
mod tests;
mod timetable;
mod top_cut;

use std::collections::{BTreeMap, BTreeSet};

pub use action::Action;
pub use avoid::{Adjustment, Avoid, AvoidId, AvoidKey, GroupAvoid};
pub use digest::{Digest, Memo};
pub use draft::PairingOrder;
pub use drop_in::{
    Activity, DropInSettings, Held, Leftovers, Moment, Presence, Sitting, WaitingClock, Whereabouts,
};
pub use entries::{Entry, MissedRounds, Newcomer};
pub use format::{Course, Format};
pub use games::{Game, GameId, GameView, Pairing, PairingId};
pub use names::{NameStyle, Names};
pub use owed::Settlement;
pub use patch::Patch;
pub use refusal::Refusal;
pub use register::{Absence, Register};
pub use report::Report;
pub use rounds::{Bye, NextStep, Reason, Round, Status};
pub use seating::Idle;
pub use settings::{EventDetails, Settings, most_safe_rounds, suggested_rounds};
pub use top_cut::CUT_SIZES;
use uuid::Uuid;

use crate::chess::EntryId;

/// A player's place in a round: the round's number, from 1, and the player.
pub type Seat = (usize, EntryId);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    pub settings: Settings,
    pub status: Status,
    pub entries: BTreeMap<EntryId, Entry>,
    /// Every entry, in pairing order.
    pub ranking: Vec<EntryId>,
    pub rounds: BTreeMap<usize, Round>,
    pub pairings: BTreeMap<PairingId, Pairing>,
    /// A player with neither a pairing nor a bye in a published round scored nothing in it.
    pub byes: BTreeMap<Seat, Bye>,
    /// The registers, past and to come.
    pub absences: BTreeMap<Seat, Absence>,
    pub avoids: BTreeMap<AvoidId, Avoid>,
    pub adjusted_avoids: BTreeMap<Uuid, Adjustment>,
    /// Who is in the room, in drop-in play.
    pub presence: BTreeMap<EntryId, Presence>,
    /// The games whose calls the coach has read out.
    pub dismissed_calls: BTreeSet<GameId>,
    /// The group's list. It is read here but changed on the group.
    pub inherited_avoids: Vec<GroupAvoid>,
    /// Never goes down, even on undo, so that a stale form cannot name a newer game.
    pub last_id: u32,
}

impl Tournament {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            status: Status::default(),
            entries: BTreeMap::new(),
            ranking: Vec::new(),
            rounds: BTreeMap::new(),
            pairings: BTreeMap::new(),
            byes: BTreeMap::new(),
            absences: BTreeMap::new(),
            avoids: BTreeMap::new(),
            adjusted_avoids: BTreeMap::new(),
            presence: BTreeMap::new(),
            dismissed_calls: BTreeSet::new(),
            inherited_avoids: Vec::new(),
            last_id: 0,
        }
    }

    /// Follows every change, in the same transaction, and the passing of time: makes the games that
    /// have become possible, in the formats that do not wait to be asked.
    pub fn keep_play_moving(&mut self, after: &Action, now: Moment) {
        match self.course() {
            Course::Queue => self.fill_boards(after, now),
            Course::Bracket { .. } if !self.rounds.is_empty() => {
                self.advance_bracket(now.local.date())
            }
            Course::Swiss | Course::AllPlayAll { .. } | Course::Bracket { .. } => {}
        }
    }

    pub(crate) fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}
