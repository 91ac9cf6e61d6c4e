//! Drop-in play: boards and a queue. Each day is kept as a round, which holds that day's games.

mod by_hand;
mod calls;
mod put_back;
mod queue;
mod room;

pub use calls::Held;
use jiff::civil::{Date, Time};
pub use queue::{Activity, Whereabouts};
pub use room::{Occupancy, Presence, Room, WaitingClock};
use strum::{EnumString, IntoStaticStr};

use super::{Columns, Length, Pairer, Period, PlaySettings, RanksBy, Rules, Unpair, WayOfPlaying};
use crate::{
    chess::{Crosstable, EntryId, limits},
    standings::{Measure, RankingMethod, Standings, TieBreak},
    tournament::{
        Action, GameView, MissedRounds, Moment, NextStep, Pairing, Refusal, Round,
        soundness::all_differ,
    },
};

way_of_playing! {
    /// A tournament that is played as drop-in.
    DropIn, DropInSettings
}

pub(super) const RULES: Rules = Rules {
    period: Period::Day,
    games_per_round: 1,
    length: Length::Open,
    ranks_by: RanksBy::Points,
    has_teams: false,
    has_register: false,
    absences: &[],
    asks_about_missed_rounds: false,
    is_drawn_at_start: false,
    has_byes: false,
    has_free_rounds: false,
    allows_owed_games: true,
    can_clear_results: false,
    leaver_has_games: false,
    has_timetable: false,
    offers_playoff: true,
    tie_breaks: &TieBreak::DEFAULT,
    columns: Columns::Games,
    unpair: Unpair::Everything,
};

/// About as long as it takes to go through a register.
const FRESH_CALL_SECONDS: i64 = 3 * 60;

/// What the organiser chooses for drop-in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What becomes of the games that an earlier day ended without finishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Leftovers {
    Abandon,
    Owe,
    PlayOn,
}

impl WayOfPlaying for DropIn {
    fn pairer(&self) -> Option<&dyn Pairer> {
        None
    }

    fn planned_rounds(&self) -> usize {
        self.rounds.len()
    }

    fn rounds_counted(&self) -> usize {
        self.rounds.len()
    }

    fn games_by_round(&self) -> Vec<usize> {
        self.boards_by_round()
    }

    fn next_step(&self) -> NextStep {
        if !self.rounds.is_empty() {
            NextStep::EnterResults
        } else if self.active_players().count() < 2 {
            NextStep::AddPlayers
        } else {
            NextStep::TakeRegister(1)
        }
    }

    fn standings(&self, table: &Crosstable) -> Standings {
        self.standings_by(RankingMethod::DropIn(self.options().measure), table)
    }

    fn has_places(&self) -> bool {
        true
    }

    fn require_all_results(&self) -> Result<(), Refusal> {
        match self.unfinished_games().count() {
            0 => Ok(()),
            games => Err(Refusal::StillPlaying { games, day: self.rounds.len() }),
        }
    }

    fn overtaken_games(&self) -> Vec<GameView> {
        Vec::new()
    }

    /// Nobody has two games at one time, and nor does any board.
    fn is_sound(&self) -> bool {
        let is_one_game =
            |pairing: &Pairing| pairing.occupancy.is_some() && pairing.games.len() == 1;
        let playing = self.games_in_progress();
        self.byes.is_empty()
            && self.pairings.values().all(is_one_game)
            && self.room().presence.keys().all(|player| self.entries.contains_key(player))
            && all_differ(playing.iter().flat_map(|game| game.players()))
            && all_differ(playing.iter().map(|game| game.board))
    }

    fn draw(&mut self, _: Date) -> Result<(), Refusal> {
        Err(Refusal::NotInThisFormat)
    }

    /// They join the queue as play moves on, which knows the time.
    fn admit(&mut self, _: &[EntryId], _: MissedRounds) {}

    fn readmit(&mut self, _: EntryId) -> Result<(), Refusal> {
        Ok(())
    }

    fn merge_games(&mut self, kept: EntryId, duplicate: EntryId) -> Result<(), Refusal> {
        let is_playing = |player| self.unfinished_games().any(|game| game.includes(player));
        let have_met = self.games().any(|game| game.includes(kept) && game.includes(duplicate));
        if have_met || (is_playing(kept) && is_playing(duplicate)) {
            return Err(Refusal::BothAtOnce);
        }
        for pairing in self.pairings.values_mut().filter(|pairing| pairing.includes(duplicate)) {
            pairing.replace(duplicate, kept);
        }
        if let Some(presence) = self.room_mut().presence.remove(&duplicate) {
            self.room_mut().presence.entry(kept).or_insert(presence);
        }
        Ok(())
    }

    fn hold_play(&mut self, now: Moment) -> Result<(), Refusal> {
        self.pause(now).map(drop)
    }

    fn make_room_after_undo(&mut self) {
        self.take_back_clashing_calls();
    }

    fn move_on(&mut self, after: &Action, now: Moment) {
        self.fill_boards(after, now);
    }
}

impl DropIn {
    /// Who is here, and the clock of their waits.
    pub fn room(&self) -> &Room {
        self.state.room().expect("drop-in play has a room")
    }

    fn room_mut(&mut self) -> &mut Room {
        self.state.room_mut().expect("drop-in play has a room")
    }

    /// Whether a register has been taken today.
    pub fn day_is_open(&self, today: Date) -> bool {
        let last = self.rounds.last_key_value();
        !self.status.finished && last.is_some_and(|(_, day)| day.paired_on == today)
    }

    /// Whether new games are being held back.
    pub fn is_paused(&self) -> bool {
        self.room().clock.paused_at.is_some()
    }

    /// Whether it is too near the end of the day to start a game.
    pub fn is_closing(&self, now: Moment) -> bool {
        let settings = self.options();
        let minutes = |time: Time| i64::from(time.hour()) * 60 + i64::from(time.minute());
        let last_start =
            settings.day_ends_at.map(|end| minutes(end) - settings.last_game_minutes as i64);
        last_start.is_some_and(|last_start| minutes(now.local.time()) >= last_start)
    }

    /// Starts a day, with those who are `here` in the queue. A second register in one day changes
    /// nothing, and is refused if it differs.
    pub fn open_day(
        &mut self,
        here: &[EntryId],
        leftovers: Leftovers,
        now: Moment,
    ) -> Result<Action, Refusal> {
        self.require_unfinished()?;
        if !self.day_is_open(now.date()) {
            self.clear_leftovers(leftovers, here);
            if self.rounds.len() >= limits::ROUNDS {
                return Err(Refusal::TooManyRounds);
            }
            let day = self.rounds.len() + 1;
            self.rounds.insert(day, Round::published_on(now.date()));
            self.room_mut().clock.start(now);
            self.room_mut().presence.clear();
            self.join_queue(here, now);
            if self.room().presence.len() < 2 {
                return Err(Refusal::TooFewPlayers);
            }
        } else {
            let differs = |player: &EntryId| {
                here.contains(player) != self.room().presence.contains_key(player)
            };
            let players: Vec<_> = self.active_players().filter(differs).collect();
            if !players.is_empty() {
                return Err(Refusal::RegisterTooLate {
                    round: self.rounds.len(),
                    period: Period::Day,
                    players,
                });
            }
        }
        Ok(Action::DayOpened(self.rounds.len()))
    }

    /// Frees the boards that an earlier day left in play. A game cannot go on without its players.
    fn clear_leftovers(&mut self, fate: Leftovers, here: &[EntryId]) {
        for game in self.games_in_progress() {
            match fate {
                Leftovers::Abandon => self.take_back(game),
                Leftovers::PlayOn if game.players().iter().all(|player| here.contains(player)) => {}
                Leftovers::Owe | Leftovers::PlayOn => {
                    self.update_game(game, |game| game.owed = true)
                }
            }
        }
    }

    /// For a player whom a second register has away. A call that is only just made is taken back,
    /// and an earlier day's game is owed. Any other game is under way, and is played out.
    pub(in crate::tournament) fn free_board_of(
        &mut self,
        player: EntryId,
        now: Moment,
    ) -> Result<(), Refusal> {
        let Some(game) = self.unfinished_games().find(|game| game.includes(player)) else {
            return Ok(());
        };
        if game.round < self.rounds.len() {
            self.update_game(game, |game| game.owed = true);
        } else if game.occupancy.is_some_and(|it| now.seconds - it.started_at < FRESH_CALL_SECONDS)
        {
            self.not_here(game.id, player)?;
        }
        Ok(())
    }

    /// Holds back new games, and stops the clock of waits.
    pub fn pause(&mut self, now: Moment) -> Result<Action, Refusal> {
        self.require_unfinished()?;
        self.room_mut().clock.paused_at.get_or_insert(now.seconds);
        Ok(Action::Paused)
    }

    /// Lets games start again.
    pub fn resume(&mut self, now: Moment) -> Result<Action, Refusal> {
        self.require_open_day(now)?;
        self.room_mut().clock.start(now);
        Ok(Action::Resumed)
    }

    /// Changes the number of boards. A game on a board that is taken away is played out.
    pub fn set_boards(&mut self, boards: usize) -> Result<Action, Refusal> {
        self.require_unfinished()?;
        let boards = boards.clamp(1, limits::BOARDS);
        if let PlaySettings::DropIn(settings) = self.settings.play.current_mut() {
            settings.boards = Some(boards);
        }
        Ok(Action::BoardsSet(boards))
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        if self.status.finished { Err(Refusal::Finished) } else { Ok(()) }
    }

    fn require_open_day(&self, now: Moment) -> Result<(), Refusal> {
        self.require_unfinished()?;
        if self.day_is_open(now.date()) { Ok(()) } else { Err(Refusal::DayNotOpen) }
    }
}
