//! Reads what the organiser has typed.

use crate::{
    planner::{self, Goal, Plan, PlannedFormat, Timing, time_of_day},
    web::{
        form::{EnumField, Field, form},
        tournament::timing::LunchFields,
    },
};

form! {
    /// The planner's question, as it was typed.
    pub struct PlanForm {
        players: Field<usize>,
        boards: Field<usize>,
        round_minutes: Field<usize>,
        break_minutes: Field<usize>,
        start: Field,
        available: Field<usize>,
        goal: EnumField<Goal>,
        lunch: LunchFields,
        rounds: Field<usize>,
        draws: Field<usize>,
        timetable: EnumField<PlannedFormat>,
    }
}

impl PlanForm {
    /// Fills in the fields that were not sent, so that the page opens with an answer.
    pub fn fill_usual(&mut self) {
        self.players.fill(24);
        self.round_minutes.fill(60);
        self.break_minutes.fill(10);
        self.start.fill("09:00");
        self.goal.fill(Goal::Winner);
        self.lunch.minutes.fill(45);
        self.timetable.fill(PlannedFormat::Swiss);
    }
}

/// What the planner is asked, once it is valid.
#[derive(Clone, Copy)]
pub struct Question {
    pub plan: Plan,
    pub draw_percentage: usize,
    pub available_minutes: Option<usize>,
    /// The format whose timetable is shown.
    pub timetable: PlannedFormat,
}

impl Question {
    /// Every field is read before any is given up on, so that each mistake gets its message.
    pub fn read(form: &mut PlanForm) -> Option<Self> {
        let players = form.players.number(planner::PLAYERS);
        let timing = timing(form);
        let goal = form.goal.check(form.goal.get().ok_or("Choose an aim."));
        let draws = form.draws.optional_number(0..=100);
        let available = form.available.optional_number(planner::ROUND_MINUTES);
        let mut plan = Plan { players: players?, goal: goal?, rounds: None, timing: timing? };
        plan.rounds = form.rounds.optional_number(1..=plan.most_rounds())?;
        Some(Self {
            plan,
            draw_percentage: draws?.unwrap_or(0),
            available_minutes: available?,
            timetable: form.timetable.get().unwrap_or_default(),
        })
    }
}

fn timing(form: &mut PlanForm) -> Option<Timing> {
    let boards = form.boards.optional_number(planner::BOARDS);
    let start = form.start.check(time_of_day(form.start.text()));
    let round_minutes = form.round_minutes.number(planner::ROUND_MINUTES);
    let break_minutes = form.break_minutes.number(planner::BREAK_MINUTES);
    let lunch = form.lunch.read()?;
    let (round_minutes, break_minutes) = (round_minutes?, break_minutes?);
    Some(Timing { boards: boards?, start: start?, round_minutes, break_minutes, lunch })
}
