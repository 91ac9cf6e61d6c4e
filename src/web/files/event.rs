//! The event's dates, venue, arbiter and time control, which go into the files for rating.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};
use jiff::civil::Date;

use crate::{
    chess::{limits, tidy},
    tournament::{EventDetails, Settings},
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, Query, shown_again},
        paths,
        tournament::context::TournamentPage,
        views::or_blank,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_event(), get(open).post(save))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/event.html")]
struct EventTemplate {
    base: paths::Tournament,
    name: String,
    form: Form,
}

fn page(context: &TournamentPage, form: Form) -> EventTemplate {
    EventTemplate {
        base: context.base.clone(),
        name: context.tournament().settings.name.clone(),
        form,
    }
}

async fn open(context: TournamentPage, Query(query): Query) -> EventTemplate {
    let event = &context.tournament().settings.event;
    let form = Form::default()
        .with("back", query.all("back").next().unwrap_or(&context.base.export()))
        .with("first-day", or_blank(event.first_day))
        .with("last-day", or_blank(event.last_day))
        .with("venue", &event.venue)
        .with("arbiter", &event.arbiter)
        .with("time-control", &event.time_control);
    page(&context, form)
}

async fn save(context: TournamentPage, mut form: Form) -> Page {
    let Some(event) = read(&mut form) else { return Ok(shown_again(page(&context, form))) };
    let with_event = |settings: &Settings| Settings { event, ..settings.clone() };
    context.app.change(&context.arbiter, |t| t.change_settings(with_event(&t.settings))).await?;
    redirect(paths::within(&context.base, form.text("back")))
}

fn read(form: &mut Form) -> Option<EventDetails> {
    let [first_day, last_day] =
        ["first-day", "last-day"].map(|name| form.optional(name, day).flatten());
    if last_day.is_some() && last_day < first_day {
        form.reject("last-day", "The last day is before the first.");
    }
    let [venue, arbiter, time_control] = ["venue", "arbiter", "time-control"]
        .map(|name| form.optional(name, line).flatten().unwrap_or_default());
    let event = EventDetails { first_day, last_day, venue, arbiter, time_control };
    (!form.has_errors()).then_some(event)
}

fn day(typed: &str) -> Result<Date, &'static str> {
    let day = typed.parse().ok().filter(|day: &Date| day.year() >= 1000);
    day.ok_or("Type a date such as 2026-09-30.")
}

fn line(typed: &str) -> Result<String, String> {
    let line = Some(tidy(typed)).filter(|line| line.chars().count() <= limits::NAME_CHARACTERS);
    line.ok_or_else(|| format!("This can have at most {} characters.", limits::NAME_CHARACTERS))
}
