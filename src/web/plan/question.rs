//! Reads what the organiser has typed.

use crate::{
    planner::{self, Format, Plan, Timing, time_of_day},
    web::{form::Form, tournament::timing::read_lunch},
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
        let draws = form.optional_number("draws", 0..=100);
        let available = form.optional_number("available", planner::ROUND_MINUTES);
        let mut plan = Plan { players: players?, goal: goal?, rounds: None, timing: timing? };
        plan.rounds = form.optional_number("rounds", 1..=plan.most_rounds())?;
        Some(Self {
            plan,
            draw_percentage: draws?.unwrap_or(0),
            available_minutes: available?,
            timetable: form.choice("timetable").unwrap_or_default(),
        })
    }
}

fn timing(form: &mut Form) -> Option<Timing> {
    let boards = form.optional_number("boards", planner::BOARDS);
    let start = form.check("start", time_of_day(form.text("start")));
    let round_minutes = form.number("round-minutes", planner::ROUND_MINUTES);
    let break_minutes = form.number("break-minutes", planner::BREAK_MINUTES);
    let lunch = read_lunch(form)?;
    let (round_minutes, break_minutes) = (round_minutes?, break_minutes?);
    Some(Timing { boards: boards?, start: start?, round_minutes, break_minutes, lunch })
}
