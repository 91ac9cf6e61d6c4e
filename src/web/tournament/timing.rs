//! The fields for a timetable, which the planner's link fills in.

use crate::{
    planner::{self, Lunch, Timing, lunch_time, time_of_day},
    web::{
        form::{Field, Flag, form},
        views::or_blank,
    },
};

form! {
    /// A timetable. With no start time there is none.
    pub struct TimingFields {
        start: Field,
        round_minutes: Field<usize>,
        break_minutes: Field<usize>,
        timetable_boards: Field<usize>,
        lunch: LunchFields,
        /// Sent by our pages, which ask about minutes or boards that come with no start.
        timetable_shown: Flag,
    }

    /// A break for lunch. With no time for it there is none.
    pub struct LunchFields { at as "lunch-at": Field, minutes as "lunch-minutes": Field<usize> }
}

impl TimingFields {
    /// Refuses minutes or boards that were typed with no start time, as they would not be kept.
    pub fn require_start(&mut self) {
        let is_blank = self.round_minutes.is_blank()
            && self.timetable_boards.is_blank()
            && self.lunch.at.is_blank();
        let has_more = !is_blank || self.break_minutes.get().is_some_and(|minutes| minutes > 0);
        if self.timetable_shown.is_sent() && self.start.is_blank() && has_more {
            self.start.reject("Type a start time, or clear the rest of the timetable.");
        }
    }

    /// Fills in the fields that were not sent.
    pub fn fill(&mut self, timing: Option<Timing>) {
        let lunch = timing.and_then(|timing| timing.lunch);
        self.start.fill(or_blank(timing.map(|timing| timing.after(0))));
        self.round_minutes.fill_optional(timing.map(|timing| timing.round_minutes));
        self.break_minutes.fill_optional(timing.map(|timing| timing.break_minutes));
        self.timetable_boards.fill_optional(timing.and_then(|timing| timing.boards));
        self.lunch.at.fill(or_blank(lunch.map(Lunch::start)));
        self.lunch.minutes.fill_optional(lunch.map(|lunch| lunch.minutes));
    }

    /// `Some(None)` with no start time, which is no timetable.
    pub fn read(&mut self) -> Option<Option<Timing>> {
        let Some(start) = self.start.optional(time_of_day)? else { return Some(None) };
        let round_minutes = self.round_minutes.number(planner::ROUND_MINUTES);
        let break_minutes = self.break_minutes.optional_number(planner::BREAK_MINUTES);
        let boards = self.timetable_boards.optional_number(planner::BOARDS);
        let lunch = self.lunch.read()?;
        let (round_minutes, break_minutes) = (round_minutes?, break_minutes?.unwrap_or(0));
        Some(Some(Timing { boards: boards?, start, round_minutes, break_minutes, lunch }))
    }
}

impl LunchFields {
    /// `Some(None)` with no time for it, which is no lunch.
    pub fn read(&mut self) -> Option<Option<Lunch>> {
        let Some(at) = self.at.optional(lunch_time)? else { return Some(None) };
        Some(Some(Lunch { at, minutes: self.minutes.number(planner::ROUND_MINUTES)? }))
    }
}
