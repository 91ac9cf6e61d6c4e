//! Reads what the organiser has typed.

use std::ops::RangeInclusive;

use crate::{
    planner::{self, Format, Lunch, Plan, Timing, time_of_day},
    web::form::Form,
};

#[derive(Clone, Copy)]
pub struct Question {
    pub plan: Plan,
    pub draw_percentage: usize,
    pub available_minutes: Option<usize>,
    /// The format whose timetable is shown.
    pub timetable: Format,
}

impl Question {
    pub fn defaults() -> Form {
        Form::default()
            .with("players", 24)
            .with("round-minutes", 60)
            .with("break-minutes", 10)
            .with("start", "09:00")
            .with("goal", "winner")
            .with("lunch-minutes", 45)
            .with("timetable", "swiss")
    }

    /// Every field is read before any is given up on, so that each mistake gets its message.
    pub fn read(form: &mut Form) -> Option<Self> {
        let players = form.number("players", planner::PLAYERS);
        let timing = timing(form);
        let goal = form.check("goal", form.choice("goal").ok_or("Choose an aim."));
        let draws = optional_number(form, "draws", 0..=100);
        let available = optional_number(form, "available", planner::ROUND_MINUTES);
        let mut plan = Plan { players: players?, goal: goal?, rounds: None, timing: timing? };
        plan.rounds = optional_number(form, "rounds", 1..=plan.most_rounds())?;
        Some(Self {
            plan,
            draw_percentage: draws?.unwrap_or(0),
            available_minutes: available?,
            timetable: form.choice("timetable").unwrap_or_default(),
        })
    }
}

fn timing(form: &mut Form) -> Option<Timing> {
    let boards = optional_number(form, "boards", planner::BOARDS);
    let start = form.check("start", time_of_day(form.text("start")));
    let round_minutes = form.number("round-minutes", planner::ROUND_MINUTES);
    let break_minutes = form.number("break-minutes", planner::BREAK_MINUTES);
    let lunch = match form.optional("lunch-at", time_of_day)? {
        Some(at) => {
            Some(Lunch { at, minutes: form.number("lunch-minutes", planner::ROUND_MINUTES)? })
        }
        None => None,
    };
    let (round_minutes, break_minutes) = (round_minutes?, break_minutes?);
    Some(Timing { boards: boards?, start: start?, round_minutes, break_minutes, lunch })
}

/// `Some(None)` for a field left blank.
fn optional_number(
    form: &mut Form,
    name: &'static str,
    range: RangeInclusive<usize>,
) -> Option<Option<usize>> {
    if form.text(name).trim().is_empty() { Some(None) } else { form.number(name, range).map(Some) }
}
