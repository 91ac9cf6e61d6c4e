//! What drop-in play keeps besides its games: who is here, and how long they have waited.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    chess::EntryId,
    tournament::{GameId, Moment},
};

/// The state of the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub clock: WaitingClock,
    pub presence: BTreeMap<EntryId, Presence>,
    /// The games whose calls the coach has read out.
    pub dismissed_calls: BTreeSet<GameId>,
}

/// A clock for waits, which stands still while play is paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaitingClock {
    pub paused_at: Option<i64>,
    /// In the pauses that are over.
    pub seconds_paused: i64,
}

impl WaitingClock {
    pub(super) fn read(self, now: Moment) -> i64 {
        self.paused_at.unwrap_or(now.seconds) - self.seconds_paused
    }

    pub(super) fn start(&mut self, now: Moment) {
        self.seconds_paused += self.paused_at.take().map_or(0, |paused_at| now.seconds - paused_at);
    }
}

/// A player who is in the room. It is left alone while they play, so that a call which is taken
/// back returns them to the place they had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presence {
    /// The lowest is at the head of the queue. Those who came together share one, and go by ranking.
    pub ticket: i64,
    /// By the [`WaitingClock`].
    pub since: i64,
    pub on_break: bool,
    /// The opponent whom the coach has chosen for them, at the next free board.
    pub promised_to: Option<EntryId>,
    /// The opponent in a game just abandoned, of which there is no other record.
    pub abandoned_with: Option<EntryId>,
}

/// A game's time at its board. Only drop-in play records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    /// Unix seconds.
    pub started_at: i64,
    /// When the board was freed.
    pub ended_at: Option<i64>,
    /// A player who had finished their games, and for whom this extra one does not count.
    pub guest: Option<EntryId>,
    /// An owed game that was agreed as a half each: it scores a draw, but was never played.
    pub unplayed: bool,
}
