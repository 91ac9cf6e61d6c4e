//! When each sitting starts. A round with more games than boards takes several sittings.

use std::{fmt, ops::RangeInclusive};

use jiff::{SignedDuration, civil::Time};
use serde::{Deserialize, Serialize};

/// The length of a day, which bounds a round or a break.
pub(super) const MINUTES_IN_A_DAY: usize = 24 * 60;

/// The boards and times from which a timetable is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// None if there are enough for everyone.
    pub boards: Option<usize>,
    pub start: Time,
    pub round_minutes: usize,
    pub break_minutes: usize,
    pub lunch: Option<Lunch>,
}

/// A break at a set time of day. It keeps its time: a sitting that would run into it starts when it
/// is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lunch {
    pub at: Time,
    pub minutes: usize,
}

/// A time on a timetable, which may run into later days. It is held as minutes from the midnight
/// before the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeOfDay(usize);

/// The games of one round that are played at the same time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    /// From 1.
    pub round: usize,
    /// The boards of the round's pairings that play now, from 1.
    pub boards: RangeInclusive<usize>,
    pub start: TimeOfDay,
    pub end: TimeOfDay,
}

/// When each round of an event is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timetable {
    timing: Timing,
    games: Vec<usize>,
}

/// The error for text that is not a time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct NotATime;

/// Reads 09:30, 9:30 or 9.30.
pub fn time_of_day(text: &str) -> Result<Time, NotATime> {
    let parts = text.trim().split_once([':', '.']).filter(|(_, minute)| minute.len() == 2);
    let read = |(hour, minute): (&str, &str)| {
        Time::new(hour.parse().ok()?, minute.parse().ok()?, 0, 0).ok()
    };
    parts.and_then(read).ok_or(NotATime)
}

/// Reads when lunch starts. "1:00" is in the afternoon, and "01:00" at night.
pub fn lunch_time(text: &str) -> Result<Time, NotATime> {
    time_after_noon(text, 6)
}

/// Reads when a day's play ends. "3:30" and "9:00" are after noon, and "09:00" is before it.
pub fn closing_time(text: &str) -> Result<Time, NotATime> {
    time_after_noon(text, 9)
}

/// Takes an hour from 1 to `last_hour` to be on the 12-hour clock, unless it has a leading zero.
fn time_after_noon(text: &str, last_hour: i8) -> Result<Time, NotATime> {
    let time = time_of_day(text)?;
    let is_after_noon = !text.trim().starts_with('0') && time.hour() <= last_hour;
    Ok(if is_after_noon { time.wrapping_add(SignedDuration::from_hours(12)) } else { time })
}

impl TimeOfDay {
    /// The time on the clock, if it is still the day of the start.
    pub fn on_first_day(self) -> Option<Time> {
        Time::new((self.0 / 60).try_into().ok()?, (self.0 % 60) as i8, 0, 0).ok()
    }
}

impl From<Time> for TimeOfDay {
    fn from(time: Time) -> Self {
        Self(time.hour() as usize * 60 + time.minute() as usize)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60 % 24, self.0 % 60)?;
        match self.0 / MINUTES_IN_A_DAY {
            0 => Ok(()),
            days => write!(f, " on day {}", days + 1),
        }
    }
}

impl Lunch {
    /// When lunch begins.
    pub fn start(self) -> TimeOfDay {
        self.at.into()
    }

    /// When lunch is over.
    pub fn end(self) -> TimeOfDay {
        TimeOfDay(self.start().0 + self.minutes)
    }
}

impl Timing {
    /// Lays out an event that has this number of games in each round.
    pub fn timetable(self, games: &[usize]) -> Timetable {
        Timetable { timing: self, games: games.to_vec() }
    }

    /// The time so many minutes after the start.
    pub fn after(self, minutes: usize) -> TimeOfDay {
        TimeOfDay(TimeOfDay::from(self.start).0 + minutes)
    }

    /// How much of the first `minutes` is not lunch.
    pub(super) fn playing_minutes(self, minutes: usize) -> usize {
        let eaten = |lunch: Lunch| {
            let (from, to) =
                (lunch.start().max(self.after(0)), lunch.end().min(self.after(minutes)));
            to.0.saturating_sub(from.0)
        };
        minutes - self.lunch.map_or(0, eaten)
    }

    fn seats(self, games: usize) -> usize {
        self.boards.unwrap_or(games).max(1)
    }

    fn sittings_for(self, games: usize) -> usize {
        games.div_ceil(self.seats(games))
    }

    /// Minutes from the start to the start of a sitting. The first is number 0.
    fn offset(self, sitting: usize) -> usize {
        let (start, cycle) = (self.after(0).0, (self.round_minutes + self.break_minutes).max(1));
        let wait = |lunch: Lunch| {
            let before_lunch = (lunch.start().0 + self.break_minutes).saturating_sub(start) / cycle;
            let wait = lunch.end().0.saturating_sub(start + before_lunch * cycle);
            if sitting < before_lunch { 0 } else { wait }
        };
        sitting * cycle + self.lunch.map_or(0, wait)
    }

    fn minutes_for(self, sittings: usize) -> usize {
        sittings.checked_sub(1).map_or(0, |last| self.offset(last) + self.round_minutes)
    }
}

impl Timetable {
    /// How many rounds the event has.
    pub fn rounds(&self) -> usize {
        self.games.len()
    }

    /// How many games the event has in all.
    pub fn games(&self) -> usize {
        self.games.iter().sum()
    }

    /// How many sittings the rounds take in all.
    pub fn sitting_count(&self) -> usize {
        self.games.iter().map(|&games| self.timing.sittings_for(games)).sum()
    }

    /// How long the event lasts from the start to the finish, with breaks and lunch.
    pub fn minutes(&self) -> usize {
        self.timing.minutes_for(self.sitting_count())
    }

    /// When the last sitting ends.
    pub fn finish(&self) -> TimeOfDay {
        self.timing.after(self.minutes())
    }

    /// The times for whatever is played straight afterwards, unless that is past midnight.
    pub fn following(&self) -> Option<Timing> {
        let start = self.timing.after(self.timing.offset(self.sitting_count()));
        let lunch = self.timing.lunch.filter(|lunch| lunch.end() > start);
        Some(Timing { start: start.on_first_day()?, lunch, ..self.timing })
    }

    /// Every sitting, in order of play.
    pub fn sittings(&self) -> impl Iterator<Item = Sitting> + '_ {
        let timing = self.timing;
        let parts = (1..).zip(&self.games).flat_map(move |(round, &games)| {
            let seats = timing.seats(games);
            (1..=games)
                .step_by(seats)
                .map(move |first| (round, first..=games.min(first + seats - 1)))
        });
        parts.enumerate().map(move |(number, (round, boards))| Sitting {
            round,
            boards,
            start: timing.after(timing.offset(number)),
            end: timing.after(timing.minutes_for(number + 1)),
        })
    }

    /// How many whole rounds are over within that many minutes.
    pub(super) fn rounds_within(&self, minutes: usize) -> usize {
        let mut sittings = 0;
        let ends_in_time = |games: &&usize| {
            sittings += self.timing.sittings_for(**games);
            self.timing.minutes_for(sittings) <= minutes
        };
        self.games.iter().take_while(ends_in_time).count()
    }

    /// The longest round with which the event is over within that many minutes, if any.
    pub(super) fn longest_round_within(&self, minutes: usize) -> Option<usize> {
        let sittings = self.sitting_count();
        let fits = |&round_minutes: &usize| {
            Timing { round_minutes, ..self.timing }.minutes_for(sittings) <= minutes
        };
        (1..=minutes.checked_div(sittings)?).rev().find(fits)
    }
}
