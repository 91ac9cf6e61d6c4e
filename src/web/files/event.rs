//! The event's dates, venue, arbiter and time control, which go into the files for rating.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};
use jiff::civil::Date;

use crate::{
    chess::{limits, tidy},
    tournament::EventDetails,
    web::{
        Site,
        error::{Page, redirect},
        form::{Field, Form, Query, form, shown_again},
        paths,
        tournament::context::TournamentPage,
    },
};

/// The routes for the event's details.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_event(), get(open).post(save))
}

form! {
    /// The event's details, and the export page to return to.
    pub struct EventForm {
        back: Field,
        first_day: Field<Date>,
        last_day: Field<Date>,
        venue: Field,
        arbiter: Field,
        time_control: Field,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/event.html")]
struct EventTemplate {
    base: paths::Tournament,
    name: String,
    form: EventForm,
}

fn page(context: &TournamentPage, form: EventForm) -> EventTemplate {
    EventTemplate {
        base: context.base.clone(),
        name: context.tournament().settings().name.clone(),
        form,
    }
}

async fn open(context: TournamentPage, Query(query): Query<EventForm>) -> EventTemplate {
    let event = &context.tournament().settings().event;
    let mut form = EventForm { back: query.back, ..Default::default() };
    form.back.fill(context.base.export());
    form.first_day.fill_optional(event.first_day);
    form.last_day.fill_optional(event.last_day);
    form.venue.fill(&event.venue);
    form.arbiter.fill(&event.arbiter);
    form.time_control.fill(&event.time_control);
    page(&context, form)
}

async fn save(context: TournamentPage, Form(mut form): Form<EventForm>) -> Page {
    let Some(event) = read(&mut form) else { return Ok(shown_again(page(&context, form))) };
    context
        .app
        .change(&context.arbiter, |t| t.edit_settings(|settings| settings.event = event))
        .await?;
    redirect(paths::within(&context.base, form.back.text()))
}

fn read(form: &mut EventForm) -> Option<EventDetails> {
    let [first_day, last_day] =
        [&mut form.first_day, &mut form.last_day].map(|field| field.optional(day).flatten());
    if last_day.is_some() && last_day < first_day {
        form.last_day.reject("The last day is before the first.");
    }
    let [venue, arbiter, time_control] =
        [&mut form.venue, &mut form.arbiter, &mut form.time_control]
            .map(|field| field.optional(line).flatten().unwrap_or_default());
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
