//! The ways of playing. Each has a module, with its own settings, state and operations.
//!
//! A way's type, such as [`Swiss`], is a [`Tournament`] that is known to be played in that way, so
//! its operations cannot be called on any other. Shared code never asks which way it has: it reads
//! the [`Rules`], or calls a method of [`WayOfPlaying`].

/// Declares a way of playing's type, with the accessors for its settings.
macro_rules! way_of_playing {
    ($(#[$doc:meta])* $way:ident, $settings:ty) => {
        $(#[$doc])*
        #[derive(ref_cast::RefCastCustom)]
        #[repr(transparent)]
        pub struct $way($crate::tournament::Tournament);

        impl $way {
            #[ref_cast::ref_cast_custom]
            pub(super) fn of(tournament: &$crate::tournament::Tournament) -> &Self;

            #[ref_cast::ref_cast_custom]
            pub(super) fn of_mut(tournament: &mut $crate::tournament::Tournament) -> &mut Self;

            /// The settings that only this way of playing has.
            pub fn options(&self) -> $settings {
                match *self.0.settings.play.current() {
                    super::PlaySettings::$way(settings) => settings,
                    _ => unreachable!("the format changed during one of its own operations"),
                }
            }
        }

        impl std::ops::Deref for $way {
            type Target = $crate::tournament::Tournament;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl std::ops::DerefMut for $way {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }
    };
}

pub mod drop_in;
mod format;
pub mod keizer;
pub mod knockout;
mod pairer;
pub mod round_robin;
mod rules;
pub mod swiss;
pub mod teams;

pub use format::{Format, PlayOptions, PlaySetup};
use jiff::civil::Date;
pub use pairer::{Answer, Note, Question};
pub(super) use pairer::{Judge, Pairer};
pub use rules::{Columns, Length, Period, RanksBy, Rules, Unpair};

use self::{
    drop_in::{DropIn, DropInSettings, Room},
    keizer::{Keizer, KeizerSettings},
    knockout::{Knockout, KnockoutSettings},
    round_robin::{RoundRobin, RoundRobinSettings},
    swiss::{Swiss, SwissSettings},
    teams::{TeamSettings, TeamState, Teams},
};
use super::{Action, GameView, MissedRounds, Moment, NextStep, Refusal, Tournament};
use crate::{
    chess::{Crosstable, EntryId, Scoring},
    standings::Standings,
};

/// A tournament by its way of playing. A page matches on this once, to choose what to show.
#[derive(Clone, Copy)]
pub enum Play<'a> {
    Swiss(&'a Swiss),
    RoundRobin(&'a RoundRobin),
    Knockout(&'a Knockout),
    DropIn(&'a DropIn),
    Keizer(&'a Keizer),
    Teams(&'a Teams),
}

/// The settings that belong to one way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaySettings {
    Swiss(SwissSettings),
    RoundRobin(RoundRobinSettings),
    Knockout(KnockoutSettings),
    DropIn(DropInSettings),
    Keizer(KeizerSettings),
    Teams(TeamSettings),
}

/// What one way of playing keeps besides the games. Most derive all that they need from those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayState {
    None,
    DropIn(Room),
    Teams(TeamState),
}

/// The steps of shared operations that differ between ways of playing. None has a default, so the
/// compiler names each one that a new way has not answered.
pub(super) trait WayOfPlaying {
    /// What pairs each round from its register, if it has one.
    fn pairer(&self) -> Option<&dyn Pairer>;

    /// How many rounds there are, with those still to come. With no set length, the most allowed.
    fn planned_rounds(&self) -> usize;

    /// How many rounds the standings cover.
    fn rounds_counted(&self) -> usize;

    /// How many boards each planned round needs.
    fn games_by_round(&self) -> Vec<usize>;

    /// What the organiser is to do now, if it has not finished.
    fn next_step(&self) -> NextStep;

    /// Ranks the players of the tournament's table, or of part of it.
    fn standings(&self, table: &Crosstable) -> Standings;

    /// Whether the top of the standings is something that has been won.
    fn has_places(&self) -> bool;

    /// Refuses while any game holds up the next round or the finish.
    fn require_all_results(&self) -> Result<(), Refusal>;

    /// The games that the results before them no longer lead to.
    fn overtaken_games(&self) -> Vec<GameView>;

    /// Whether the pairings, byes and own state are ones that this way could have made.
    fn is_sound(&self) -> bool;

    /// Makes the draw, or makes it again for a field that has changed.
    fn draw(&mut self, today: Date) -> Result<(), Refusal>;

    /// Does what is due to players who have just been entered.
    fn admit(&mut self, newcomers: &[EntryId], missed: MissedRounds);

    /// Gives a player who had withdrawn, and is back, whatever games they lost by leaving.
    fn readmit(&mut self, player: EntryId) -> Result<(), Refusal>;

    /// Gives `kept` the games of `duplicate`, which is about to go.
    fn merge_games(&mut self, kept: EntryId, duplicate: EntryId) -> Result<(), Refusal>;

    /// Keeps new games from starting by themselves.
    fn hold_play(&mut self, now: Moment) -> Result<(), Refusal>;

    /// Takes back whatever was made by itself and stands in the way of what Undo has put back.
    fn make_room_after_undo(&mut self);

    /// Makes the games that have become possible, where that needs nobody to ask.
    fn move_on(&mut self, after: &Action, now: Moment);
}

impl PlaySettings {
    /// What this way of playing allows.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Swiss(settings) => settings.rules(),
            Self::RoundRobin(_) => round_robin::RULES,
            Self::Knockout(_) => knockout::RULES,
            Self::DropIn(_) => drop_in::RULES,
            Self::Keizer(_) => keizer::RULES,
            Self::Teams(settings) => settings.rules(),
        }
    }

    /// Refuses settings that cannot follow `old` once that many rounds are `paired`.
    pub(super) fn check(
        &self,
        old: &PlayOptions,
        scoring: &Scoring,
        paired: usize,
    ) -> Result<(), Refusal> {
        match self {
            Self::Swiss(swiss) => swiss.check(&old.swiss, scoring, paired),
            Self::Teams(teams) => teams.check(&old.teams, paired),
            Self::RoundRobin(_) | Self::Knockout(_) | Self::DropIn(_) | Self::Keizer(_) => Ok(()),
        }
    }
}

impl PlayState {
    /// The state before anything has happened.
    pub fn new(settings: &PlaySettings) -> Self {
        match settings {
            PlaySettings::Swiss(_)
            | PlaySettings::RoundRobin(_)
            | PlaySettings::Knockout(_)
            | PlaySettings::Keizer(_) => Self::None,
            PlaySettings::DropIn(_) => Self::DropIn(Room::default()),
            PlaySettings::Teams(_) => Self::Teams(TeamState::default()),
        }
    }

    /// The room of drop-in play, for those who store it.
    pub fn room(&self) -> Option<&Room> {
        match self {
            Self::DropIn(room) => Some(room),
            Self::None | Self::Teams(_) => None,
        }
    }

    /// The room of drop-in play, for those who load it.
    pub fn room_mut(&mut self) -> Option<&mut Room> {
        match self {
            Self::DropIn(room) => Some(room),
            Self::None | Self::Teams(_) => None,
        }
    }

    /// The teams and their matches, for those who store them.
    pub fn teams(&self) -> Option<&TeamState> {
        if let Self::Teams(teams) = self { Some(teams) } else { None }
    }

    /// The teams and their matches, for those who load them.
    pub fn teams_mut(&mut self) -> Option<&mut TeamState> {
        if let Self::Teams(teams) = self { Some(teams) } else { None }
    }

    pub(super) fn fits(&self, settings: &PlaySettings) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(&Self::new(settings))
    }

    /// Drops whatever is held about the players who are `gone`.
    pub(super) fn forget(&mut self, gone: impl Fn(EntryId) -> bool) {
        match self {
            Self::DropIn(room) => room.presence.retain(|&player, _| !gone(player)),
            Self::None | Self::Teams(_) => {}
        }
    }
}

/// Declares the accessors for operations and pages that belong to one way of playing.
macro_rules! accessors {
    ($($way:ident: $get:ident, $get_mut:ident;)*) => {$(
        #[doc = concat!("The tournament as a [`", stringify!($way), "`], if it is one.")]
        pub fn $get(&self) -> Option<&$way> {
            if let Play::$way(way) = self.play() { Some(way) } else { None }
        }

        #[doc = concat!("The tournament as a [`", stringify!($way), "`] to change, or a refusal.")]
        pub fn $get_mut(&mut self) -> Result<&mut $way, Refusal> {
            self.$get().ok_or(Refusal::NotInThisFormat)?;
            Ok($way::of_mut(self))
        }
    )*};
}

impl Tournament {
    accessors! {
        Swiss: swiss, swiss_mut;
        Knockout: knockout, knockout_mut;
        DropIn: drop_in, drop_in_mut;
        Teams: teams, teams_mut;
    }

    /// The tournament by its way of playing.
    pub fn play(&self) -> Play<'_> {
        match self.settings.play.current() {
            PlaySettings::Swiss(_) => Play::Swiss(Swiss::of(self)),
            PlaySettings::RoundRobin(_) => Play::RoundRobin(RoundRobin::of(self)),
            PlaySettings::Knockout(_) => Play::Knockout(Knockout::of(self)),
            PlaySettings::DropIn(_) => Play::DropIn(DropIn::of(self)),
            PlaySettings::Keizer(_) => Play::Keizer(Keizer::of(self)),
            PlaySettings::Teams(_) => Play::Teams(Teams::of(self)),
        }
    }

    pub(super) fn way(&self) -> &dyn WayOfPlaying {
        match self.play() {
            Play::Swiss(way) => way,
            Play::RoundRobin(way) => way,
            Play::Knockout(way) => way,
            Play::DropIn(way) => way,
            Play::Keizer(way) => way,
            Play::Teams(way) => way,
        }
    }

    pub(super) fn pairer(&self) -> Result<&dyn Pairer, Refusal> {
        self.way().pairer().ok_or(Refusal::NotInThisFormat)
    }

    pub(super) fn judge(&self) -> Result<&dyn Judge, Refusal> {
        self.pairer()?.judge().ok_or(Refusal::NotInThisFormat)
    }

    pub(super) fn way_mut(&mut self) -> &mut dyn WayOfPlaying {
        match self.settings.play.current() {
            PlaySettings::Swiss(_) => Swiss::of_mut(self),
            PlaySettings::RoundRobin(_) => RoundRobin::of_mut(self),
            PlaySettings::Knockout(_) => Knockout::of_mut(self),
            PlaySettings::DropIn(_) => DropIn::of_mut(self),
            PlaySettings::Keizer(_) => Keizer::of_mut(self),
            PlaySettings::Teams(_) => Teams::of_mut(self),
        }
    }

    /// What its way of playing allows.
    pub fn rules(&self) -> Rules {
        self.settings.play.current().rules()
    }

    /// What only its way of playing keeps, for those who store it.
    pub fn play_state(&self) -> &PlayState {
        &self.state
    }

    /// Follows every change, in the same transaction, and the passing of time: makes the games that
    /// have become possible, in the formats that do not wait to be asked.
    pub fn keep_play_moving(&mut self, after: &Action, now: Moment) {
        self.way_mut().move_on(after, now);
    }
}
