//! Drop-in play: boards and a queue. Each day is kept as a round, which holds that day's games.

mod by_hand;
mod calls;
mod queue;
mod table;

pub use calls::Held;
use jiff::civil::{Date, DateTime, Time};
pub use queue::{Activity, Whereabouts};
use serde::{Deserialize, Serialize};

use super::{Action, Refusal, Round, Tournament};
use crate::{
    chess::{EntryId, limits},
    standings::Measure,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DropInSettings {
    /// `None` for no limit, here and below.
    pub boards: Option<usize>,
    pub games_each: Option<usize>,
    pub day_ends_at: Option<Time>,
    /// No game starts this close to the end of the day.
    pub last_game_minutes: usize,
    pub patience_minutes: usize,
    pub wants_close_match: bool,
    pub measure: Measure,
}

impl Default for DropInSettings {
    fn default() -> Self {
        Self {
            boards: None,
            games_each: None,
            day_ends_at: None,
            last_game_minutes: 10,
            patience_minutes: 5,
            wants_close_match: false,
            measure: Measure::Points,
        }
    }
}

/// The time, as the caller's clock has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Unix seconds.
    pub seconds: i64,
    pub local: DateTime,
}

/// A clock for waits, which stands still while play is paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaitingClock {
    pub paused_at: Option<i64>,
    /// In the pauses that are over.
    pub seconds_paused: i64,
}

impl WaitingClock {
    fn read(self, now: Moment) -> i64 {
        self.paused_at.unwrap_or(now.seconds) - self.seconds_paused
    }

    fn start(&mut self, now: Moment) {
        self.seconds_paused += self.paused_at.take().map_or(0, |paused_at| now.seconds - paused_at);
    }
}

/// A player who is in the room. It is left alone while they play, so that a call which is taken
/// back returns them to the place they had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What a pairing has in drop-in play and not in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitting {
    /// Unix seconds.
    pub started_at: i64,
    /// When the board was freed.
    pub ended_at: Option<i64>,
    /// A player who had finished their games, and for whom this extra one does not count.
    pub guest: Option<EntryId>,
    /// An owed game that was agreed as a half each: it scores a draw, but was never played.
    pub unplayed: bool,
}

/// What becomes of the games that an earlier day ended without finishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leftovers {
    Abandon,
    Owe,
    PlayOn,
}

impl Tournament {
    /// Whether a register has been taken today.
    pub fn day_is_open(&self, today: Date) -> bool {
        let last = self.rounds.last_key_value();
        self.is_drop_in()
            && !self.status.finished
            && last.is_some_and(|(_, day)| day.paired_on == today)
    }

    pub fn is_paused(&self) -> bool {
        self.status.clock.paused_at.is_some()
    }

    /// Whether it is too near the end of the day to start a game.
    pub fn is_closing(&self, now: Moment) -> bool {
        let settings = self.settings.drop_in;
        let minutes = |time: Time| i64::from(time.hour()) * 60 + i64::from(time.minute());
        let last_start =
            settings.day_ends_at.map(|end| minutes(end) - settings.last_game_minutes as i64);
        last_start.is_some_and(|last_start| minutes(now.local.time()) >= last_start)
    }

    /// Only those who are `here` join the queue. A second register in one day changes nothing.
    pub fn open_day(&mut self, here: &[EntryId], now: Moment) -> Result<Action, Refusal> {
        self.require_drop_in()?;
        if !self.day_is_open(now.local.date()) {
            if self.rounds.len() >= limits::ROUNDS {
                return Err(Refusal::TooManyRounds);
            }
            self.rounds.insert(self.rounds.len() + 1, Round::published_on(now.local.date()));
            self.status.clock.start(now);
            self.presence.clear();
            self.join_queue(here, now);
            if self.presence.len() < 2 {
                return Err(Refusal::TooFewPlayers);
            }
        }
        Ok(Action::DayOpened(self.rounds.len()))
    }

    /// Frees the boards that an earlier day left in play. Today's games are never touched, so a
    /// register that is sent twice does no harm.
    pub fn clear_leftovers(&mut self, fate: Leftovers, today: Date) {
        if !self.is_drop_in() || self.day_is_open(today) {
            return;
        }
        for game in self.games_in_progress() {
            match fate {
                Leftovers::Abandon => self.take_back(game),
                Leftovers::Owe => self.update_game(game, |game| game.owed = true),
                Leftovers::PlayOn => {}
            }
        }
    }

    pub fn pause(&mut self, now: Moment) -> Result<Action, Refusal> {
        self.require_drop_in()?;
        self.status.clock.paused_at.get_or_insert(now.seconds);
        Ok(Action::Paused)
    }

    pub fn resume(&mut self, now: Moment) -> Result<Action, Refusal> {
        self.require_open_day(now)?;
        self.status.clock.start(now);
        Ok(Action::Resumed)
    }

    /// A game on a board that is taken away is played out.
    pub fn set_boards(&mut self, boards: usize) -> Result<Action, Refusal> {
        self.require_drop_in()?;
        let boards = boards.clamp(1, limits::BOARDS);
        self.settings.drop_in.boards = Some(boards);
        Ok(Action::BoardsSet(boards))
    }

    fn require_drop_in(&self) -> Result<(), Refusal> {
        if !self.is_drop_in() {
            return Err(Refusal::NotInThisFormat);
        }
        if self.status.finished { Err(Refusal::Finished) } else { Ok(()) }
    }

    fn require_open_day(&self, now: Moment) -> Result<(), Refusal> {
        self.require_drop_in()?;
        if self.day_is_open(now.local.date()) { Ok(()) } else { Err(Refusal::DayNotOpen) }
    }
}
