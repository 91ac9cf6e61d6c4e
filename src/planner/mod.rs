//! How many rounds an event needs, what scores to expect and when it will finish.

mod records;
mod rounds;
mod timetable;

use std::ops::RangeInclusive;

pub use records::{Prospect, Record, expected_records, expected_unbeaten};
pub use rounds::{Goal, PlannedFormat, knockout_byes};
pub use timetable::{
    Lunch, NotATime, Sitting, TimeOfDay, Timetable, Timing, closing_time, lunch_time, time_of_day,
};

use crate::{chess::limits, pairing::round_robin};

/// The sizes of field that can be planned for.
pub const PLAYERS: RangeInclusive<usize> = 2..=limits::PLAYERS;
/// The numbers of boards that can be planned for.
pub const BOARDS: RangeInclusive<usize> = 1..=limits::PLAYERS;
/// The lengths that a round may have.
pub const ROUND_MINUTES: RangeInclusive<usize> = 1..=timetable::MINUTES_IN_A_DAY;
/// The lengths that a break between sittings may have.
pub const BREAK_MINUTES: RangeInclusive<usize> = 0..=timetable::MINUTES_IN_A_DAY;

/// An event that is being thought about. Its numbers must be within this module's ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub players: usize,
    pub goal: Goal,
    /// The organiser's own number of Swiss rounds.
    pub rounds: Option<usize>,
    pub timing: Timing,
}

/// What a limited time allows one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// How many of its rounds can be finished.
    pub rounds: usize,
    /// The longest round with which they all can be.
    pub round_minutes: Option<usize>,
}

impl Plan {
    /// How many Swiss rounds to play: the organiser's number, or else what the goal needs. That is
    /// zero for a field so small that it should go straight to its playoff.
    pub fn swiss_rounds(&self) -> usize {
        self.rounds.unwrap_or_else(|| self.goal.swiss_rounds(self.players))
    }

    /// The most Swiss rounds that can be asked for.
    pub fn most_rounds(&self) -> usize {
        round_robin::rounds(self.players).min(limits::ROUNDS)
    }

    /// The number of games in each round.
    pub fn games(&self, format: PlannedFormat) -> Vec<usize> {
        let players = self.players;
        match format {
            PlannedFormat::Swiss => vec![players / 2; self.swiss_rounds()],
            PlannedFormat::Knockout => rounds::knockout(players),
            PlannedFormat::DoubleElimination => rounds::double_elimination(players),
            PlannedFormat::RoundRobin => vec![players / 2; round_robin::rounds(players)],
        }
    }

    /// When the event's games would be played in this format.
    pub fn timetable(&self, format: PlannedFormat) -> Timetable {
        self.timing.timetable(&self.games(format))
    }

    /// The Swiss and then the knockout of its top places, if that is the goal.
    pub fn with_playoff(&self) -> Option<Timetable> {
        let playoff = || rounds::knockout(self.goal.places().min(self.players));
        (self.goal == Goal::Playoff)
            .then(|| self.timing.timetable(&[self.games(PlannedFormat::Swiss), playoff()].concat()))
    }

    /// How much of a format can be played in that many minutes.
    pub fn fit(&self, format: PlannedFormat, minutes: usize) -> Fit {
        let timetable = self.timetable(format);
        Fit {
            rounds: timetable.rounds_within(minutes),
            round_minutes: timetable.longest_round_within(minutes),
        }
    }

    /// Estimates the games that drop-in play gets through in that many minutes. A round waits for
    /// its slowest game and drop-in play does not, so a game is taken to last two thirds of a
    /// round, with the next starting at once.
    pub fn drop_in_games(&self, minutes: usize) -> usize {
        let pairs = self.players / 2;
        let boards = self.timing.boards.map_or(pairs, |boards| boards.min(pairs));
        boards * (3 * self.timing.playing_minutes(minutes) / (2 * self.timing.round_minutes))
    }
}
