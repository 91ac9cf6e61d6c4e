//! The planner's page. It needs no sign-in and stores nothing: its address holds the question.

mod chart;
mod comparison;
mod question;
mod schedule;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::{IntoResponse, Response},
    routing::get,
};

use self::{
    chart::Chart,
    comparison::Row,
    question::{PlanForm, Question},
    schedule::Schedule,
};
use super::{Site, paths};
use crate::{
    english::count,
    planner,
    planner::{Goal, Plan, PlannedFormat, Prospect, Record, Timetable},
    web::form::{Query, shown_again},
};

/// The routes for the planner.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::PLAN, get(show))
}

#[derive(Template, WebTemplate)]
#[template(path = "plan/page.html")]
struct Page {
    form: PlanForm,
    answer: Option<Answer>,
}

struct Answer {
    question: Question,
    /// The Swiss, or the knockout for a field that should go straight to one.
    advice: Timetable,
    rows: Vec<Row>,
    records: Vec<Record>,
    chart: Chart,
    unbeaten: f64,
    schedule: Schedule,
}

async fn show(Query(mut form): Query<PlanForm>) -> Response {
    form.fill_usual();
    match Question::read(&mut form) {
        Some(question) => Page { form, answer: Some(Answer::new(question)) }.into_response(),
        None => shown_again(Page { form, answer: None }),
    }
}

impl Answer {
    fn new(question: Question) -> Self {
        let (plan, draw_rate) = (question.plan, question.draw_percentage as f64 / 100.0);
        let records = planner::expected_records(plan.players, plan.swiss_rounds(), draw_rate);
        Self {
            advice: plan.timetable(playable(&plan, PlannedFormat::Swiss)),
            rows: comparison::rows(&question),
            chart: Chart::new(&records, plan.goal.places()),
            records,
            unbeaten: planner::expected_unbeaten(plan.players, plan.swiss_rounds(), draw_rate),
            schedule: Schedule::new(&plan, playable(&plan, question.timetable)),
            question,
        }
    }
}

/// A Swiss of no rounds is only its playoff.
fn playable(plan: &Plan, format: PlannedFormat) -> PlannedFormat {
    if plan.games(format).is_empty() { PlannedFormat::Knockout } else { format }
}

/// "5 h 40 min".
fn duration(minutes: usize) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

fn prospect_class(prospect: Prospect) -> &'static str {
    match prospect {
        Prospect::Safe => "safe",
        Prospect::TieBreaks => "on-the-line",
        Prospect::Out => "out",
    }
}
