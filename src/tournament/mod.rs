//! The stored facts of one tournament, and the rules for changing them.
//!
//! Scores, colours and ranks are never kept here: they are derived from the games, so a correction
//! cannot leave anything stale. Every operation is a method that either refuses or returns the
//! [`Action`] it took. The caller works on a copy, and saves the [`Patch`] between the two.
//!
//! What differs between formats is in [`play`]. Everything else here is shared by all of them.

mod action;
mod avoid;
mod by_hand;
mod dates;
mod derived;
mod draft;
mod draw;
mod entries;
mod erase;
mod facts;
mod games;
mod leaving;
mod merge;
mod moving;
mod names;
mod owed;
mod patch;
pub mod play;
mod playoff;
mod prizes;
mod ranking;
mod refusal;
mod register;
mod results;
mod roll_call;
mod rounds;
mod schools;
mod seats;
mod section;
mod settings;
mod soundness;
mod table;
#[cfg(test)]
mod tests;
mod timetable;

use std::collections::BTreeMap;

pub use action::Action;
pub use avoid::{Adjustment, Avoid, AvoidId, AvoidKey, GroupAvoid};
pub use derived::{Derived, DerivedCache};
pub use draft::PairingOrder;
pub use entries::{Entry, Exclusion, MissedRounds, Newcomer};
pub use erase::is_erased_name;
pub use facts::{Facts, Unsound};
pub use games::{Game, GameId, GameView, Pairing, PairingId};
use jiff::civil::{Date, DateTime};
pub use moving::{Carry, Mover};
pub use names::{NameStyle, Names};
pub use owed::Settlement;
pub use patch::{Patch, RoomPatch, Stage};
pub use play::{
    Answer, Columns, Format, Length, Note, Period, Play, PlayOptions, PlaySettings, PlaySetup,
    PlayState, Question, RanksBy, Rules,
    drop_in::{
        Activity, DropIn, DropInSettings, Held, Leftovers, Occupancy, Presence, Room, WaitingClock,
        Whereabouts,
    },
    keizer::KeizerSettings,
    knockout::Knockout,
    swiss::{Swiss, SwissSettings, most_safe_rounds, suggested_rounds},
    teams::{
        BoardScore, Card, CardBoard, LineUp, Match, MatchId, Ruling, Squads, Team, TeamFormat,
        TeamPatch, TeamResults, TeamSettings, TeamState, Teams, WrongOrder,
    },
};
pub use playoff::TopCut;
pub use prizes::PrizeEdit;
pub use refusal::Refusal;
pub use register::{Absence, Register};
pub use results::Report;
pub use roll_call::{RollCall, Ticks};
pub use rounds::{Bye, NextStep, Reason, Round, Status};
pub use schools::{Publicity, SchoolSettings, SchoolWord};
pub use seats::Idle;
pub use settings::{EcfDetails, EventDetails, Settings};

use crate::chess::{EntryId, GroupAvoidId};

/// A player's place in a round: the round's number, from 1, and the player.
pub type Seat = (usize, EntryId);

/// The time, as the caller's clock has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Unix seconds.
    pub seconds: i64,
    pub local: DateTime,
}

impl Moment {
    /// The day in the server's time zone.
    pub fn date(self) -> Date {
        self.local.date()
    }
}

/// One tournament. Only its operations can change it, and [`Facts`] describes each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    settings: Settings,
    status: Status,
    entries: BTreeMap<EntryId, Entry>,
    ranking: Vec<EntryId>,
    rounds: BTreeMap<usize, Round>,
    pairings: BTreeMap<PairingId, Pairing>,
    byes: BTreeMap<Seat, Bye>,
    absences: BTreeMap<Seat, Absence>,
    avoids: BTreeMap<AvoidId, Avoid>,
    adjusted_avoids: BTreeMap<GroupAvoidId, Adjustment>,
    state: PlayState,
    last_id: u32,
    /// The group's list. It is read here but changed on the group.
    inherited_avoids: Vec<GroupAvoid>,
}

impl Tournament {
    /// A tournament with nobody in it yet.
    pub fn new(settings: Settings) -> Self {
        Self::unchecked(Facts::new(settings))
    }

    /// What the organiser chose.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether it has finished, and the like.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The players, in the order added.
    pub fn entries(&self) -> &BTreeMap<EntryId, Entry> {
        &self.entries
    }

    /// Every player, in pairing order.
    pub fn ranking(&self) -> &[EntryId] {
        &self.ranking
    }

    /// The rounds by number, a draft included.
    pub fn rounds(&self) -> &BTreeMap<usize, Round> {
        &self.rounds
    }

    /// Every pairing, in the order made, those of a draft included.
    pub fn pairings(&self) -> &BTreeMap<PairingId, Pairing> {
        &self.pairings
    }

    /// Every bye, those of a draft included.
    pub fn byes(&self) -> &BTreeMap<Seat, Bye> {
        &self.byes
    }

    /// The registers, past and to come.
    pub fn absences(&self) -> &BTreeMap<Seat, Absence> {
        &self.absences
    }

    /// The tournament's own avoid list, without its group's.
    pub fn avoids(&self) -> &BTreeMap<AvoidId, Avoid> {
        &self.avoids
    }

    /// How it departs from its group's avoid list.
    pub fn adjusted_avoids(&self) -> &BTreeMap<GroupAvoidId, Adjustment> {
        &self.adjusted_avoids
    }

    /// The highest id that has been given to anything in it.
    pub fn last_id(&self) -> u32 {
        self.last_id
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}
