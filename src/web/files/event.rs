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
        form::{self, EnumField, Field, Form, Query, form, shown_again},
        paths,
        tournament::context::TournamentPage,
    },
};

/// The routes for the event's details.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_event(), get(open).post(save))
}

/// Whose ratings the players have.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RatingList {
    National,
    Fide,
}

form! {
    /// The event's details, and the export page to return to.
    pub struct EventForm {
        back: Field, details: Details }

    /// What is stored.
    pub struct Details {
        first_day: Field<Date>,
        last_day: Field<Date>,
        venue: Field,
        arbiter: Field,
        time_control: Field,
        federation: Field,
        ratings: EnumField<RatingList>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/event.html")]
struct EventTemplate {
    base: paths::Tournament,
    name: String,
    form: EventForm,
    shown: String,
}

impl Details {
    /// Gives each field that was not sent its stored value.
    fn fill(&mut self, event: &EventDetails) {
        self.first_day.fill_optional(event.first_day);
        self.last_day.fill_optional(event.last_day);
        self.venue.fill(&event.venue);
        self.arbiter.fill(&event.arbiter);
        self.time_control.fill(&event.time_control);
        self.federation.fill(&event.federation);
        self.ratings.fill(if event.has_fide_ratings {
            RatingList::Fide
        } else {
            RatingList::National
        });
    }

    /// Puts the fields that were sent into `event`, and any cause for refusing one beside it.
    fn read_into(&mut self, event: &mut EventDetails) {
        for (field, stored) in
            [(&mut self.first_day, &mut event.first_day), (&mut self.last_day, &mut event.last_day)]
        {
            if field.is_sent() {
                *stored = field.optional(day).flatten();
            }
        }
        if event.last_day.is_some() && event.last_day < event.first_day {
            self.last_day.reject("The last day is before the first.");
        }
        read_text(&mut self.venue, &mut event.venue, line);
        read_text(&mut self.arbiter, &mut event.arbiter, line);
        read_text(&mut self.time_control, &mut event.time_control, line);
        read_text(&mut self.federation, &mut event.federation, federation);
        if let Some(list) = self.ratings.get() {
            event.has_fide_ratings = list == RatingList::Fide;
        }
    }
}

fn page(context: &TournamentPage, mut form: EventForm) -> EventTemplate {
    let (settings, mut stored) = (context.tournament().settings(), Details::default());
    stored.fill(&settings.event);
    form.details.fill(&settings.event);
    form.back.fill(context.base.export());
    let shown = form::shown(&stored);
    EventTemplate { base: context.base.clone(), name: settings.name.clone(), form, shown }
}

async fn open(context: TournamentPage, Query(query): Query<EventForm>) -> EventTemplate {
    page(&context, EventForm { back: query.back, ..Default::default() })
}

async fn save(context: TournamentPage, Form(mut form): Form<EventForm>) -> Page {
    form.details.read_into(&mut context.tournament().settings().event.clone());
    if form.has_errors() {
        return Ok(shown_again(page(&context, form)));
    }
    let edit = |settings: &mut Settings| form.details.read_into(&mut settings.event);
    context.app.change(&context.arbiter, |t| t.edit_settings(edit)).await?;
    redirect(paths::within(&context.base, form.back.text()))
}

/// Stores a field's text if it was sent and `read` accepts it.
pub fn read_text(field: &mut Field, stored: &mut String, read: fn(&str) -> Result<String, String>) {
    if field.is_sent()
        && let Some(text) = field.optional(read)
    {
        *stored = text.unwrap_or_default();
    }
}

fn federation(typed: &str) -> Result<String, String> {
    let is_code = typed.len() == 3 && typed.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_code.then(|| typed.to_uppercase()).ok_or_else(|| "Type three letters, such as ENG.".into())
}

fn day(typed: &str) -> Result<Date, &'static str> {
    let day = typed.parse().ok().filter(|day: &Date| day.year() >= 1000);
    day.ok_or("Type a date such as 2026-09-30.")
}

/// One tidy line of text, no longer than a name.
pub fn line(typed: &str) -> Result<String, String> {
    let line = Some(tidy(typed)).filter(|line| line.chars().count() <= limits::NAME_CHARACTERS);
    line.ok_or_else(|| format!("This can have at most {} characters.", limits::NAME_CHARACTERS))
}
