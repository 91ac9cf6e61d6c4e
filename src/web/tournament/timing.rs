//! The fields for a timetable, which the planner's link fills in.

use crate::{
    planner::{self, Lunch, Timing, time_of_day},
    web::{form::Form, views::or_blank},
};

const FIELDS: [&str; 5] = ["start", "round-minutes", "break-minutes", "lunch-at", "lunch-minutes"];

/// The part of the planner's link that a new tournament's form takes over.
pub fn from_plan(query: &Form) -> Form {
    let copied =
        FIELDS.into_iter().chain(["format", "rounds", "boards"]).filter(|field| query.has(field));
    let form = copied.fold(Form::default(), |form, field| form.with(field, query.text(field)));
    form.with("timetable-boards", query.text("boards"))
}

pub fn filled(form: Form, timing: Option<Timing>) -> Form {
    let lunch = timing.and_then(|timing| timing.lunch);
    form.with("start", or_blank(timing.map(|timing| timing.after(0))))
        .with("round-minutes", or_blank(timing.map(|timing| timing.round_minutes)))
        .with("break-minutes", or_blank(timing.map(|timing| timing.break_minutes)))
        .with("timetable-boards", or_blank(timing.and_then(|timing| timing.boards)))
        .with("lunch-at", or_blank(lunch.map(Lunch::start)))
        .with("lunch-minutes", or_blank(lunch.map(|lunch| lunch.minutes)))
}

/// `Some(None)` with no start time, which is no timetable.
pub fn read(form: &mut Form) -> Option<Option<Timing>> {
    let Some(start) = form.optional("start", time_of_day)? else { return Some(None) };
    let round_minutes = form.number("round-minutes", planner::ROUND_MINUTES);
    let break_minutes = form.optional_number("break-minutes", planner::BREAK_MINUTES);
    let boards = form.optional_number("timetable-boards", planner::BOARDS);
    let lunch = read_lunch(form)?;
    let (round_minutes, break_minutes) = (round_minutes?, break_minutes?.unwrap_or(0));
    Some(Some(Timing { boards: boards?, start, round_minutes, break_minutes, lunch }))
}

/// `Some(None)` with no time for it, which is no lunch.
pub fn read_lunch(form: &mut Form) -> Option<Option<Lunch>> {
    let Some(at) = form.optional("lunch-at", time_of_day)? else { return Some(None) };
    Some(Some(Lunch { at, minutes: form.number("lunch-minutes", planner::ROUND_MINUTES)? }))
}
