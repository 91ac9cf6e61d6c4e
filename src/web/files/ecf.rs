//! The ECF results file, and the details that are kept for it.

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{
    download::Download,
    event::{EventForm, line, read_text},
};
use crate::{
    app::Snapshot,
    files::ecf::{self, MAX_FILES, MAX_MINUTES, Submission},
    tournament::{EcfDetails, Settings},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{self, EnumField, Field, Form, form, shown_again},
        paths,
        tournament::context::TournamentPage,
    },
};

/// The routes for the ECF results file.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_ecf(), get(open).post(write))
}

/// Where to go in place of downloading, once what was typed is saved.
#[derive(Clone, Copy, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Detour {
    Dates,
    Players,
}

form! {
    /// The page's form.
    struct EcfForm {
        details: Details,
        detour: EnumField<Detour>,
        /// What the form showed. The file needs every field, so this is not sent as `shown`.
        was: Field,
    }

    /// What the file needs besides the event's details.
    struct Details {
        event_code: Field,
        club_code: Field,
        index: Field<u8>,
        minutes: Field<u32>,
        seconds: Field<u32>,
        officer: Field,
        officer_address: Field,
        treasurer: Field,
        treasurer_address: Field,
    }
}

impl Details {
    /// Gives each field that was not sent its stored value.
    fn fill(&mut self, stored: &EcfDetails) {
        self.event_code.fill(&stored.event_code);
        self.club_code.fill(&stored.club_code);
        self.index.fill(stored.corrections + 1);
        self.minutes.fill_optional(stored.minutes);
        self.seconds.fill(stored.seconds_per_move);
        self.officer.fill(&stored.officer);
        self.officer_address.fill(&stored.officer_address);
        self.treasurer.fill(&stored.treasurer);
        self.treasurer_address.fill(&stored.treasurer_address);
    }

    /// Puts the fields that were sent into `details`, and any cause for refusing one beside it.
    fn read_into(&mut self, details: &mut EcfDetails) {
        read_text(&mut self.event_code, &mut details.event_code, line);
        read_text(&mut self.club_code, &mut details.club_code, ecf::club_code);
        read_text(&mut self.officer, &mut details.officer, line);
        read_text(&mut self.officer_address, &mut details.officer_address, ecf::address);
        read_text(&mut self.treasurer, &mut details.treasurer, line);
        read_text(&mut self.treasurer_address, &mut details.treasurer_address, ecf::address);
        if self.index.is_sent()
            && let Some(index) = self.index.number(1..=MAX_FILES)
        {
            details.corrections = index - 1;
        }
        if self.minutes.is_sent()
            && let Some(minutes) = self.minutes.optional_number(1..=MAX_MINUTES)
        {
            details.minutes = minutes;
        }
        if self.seconds.is_sent()
            && let Some(seconds) = self.seconds.optional_number(0..=MAX_MINUTES)
        {
            details.seconds_per_move = seconds.unwrap_or(0);
        }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/ecf.html")]
struct EcfTemplate {
    base: paths::Tournament,
    name: String,
    is_for_event: bool,
    form: Details,
    was: String,
    missing: Vec<String>,
    warnings: Vec<String>,
}

/// What goes in the file: the tournament, or every section of its event.
async fn contents(context: &TournamentPage) -> Result<Vec<Arc<Snapshot>>, PageError> {
    Ok(context
        .event()
        .await?
        .map_or_else(|| vec![context.snapshot.clone()], |event| event.sections))
}

fn submission<'a>(contents: &'a [Arc<Snapshot>], details: &'a EcfDetails) -> Submission<'a> {
    Submission::new(&Vec::from_iter(contents.iter().map(|it| &it.tournament)), details)
}

fn page(
    context: &TournamentPage,
    submission: &Submission,
    mut form: Details,
    details: &EcfDetails,
) -> EcfTemplate {
    let mut was = Details::default();
    form.fill(details);
    was.fill(details);
    EcfTemplate {
        base: context.base.clone(),
        name: context.tournament().settings().name.clone(),
        is_for_event: context.snapshot.event().is_some(),
        form,
        was: form::shown(&was),
        missing: submission.missing().iter().map(ToString::to_string).collect(),
        warnings: submission.warnings(),
    }
}

async fn open(context: TournamentPage) -> Result<EcfTemplate, PageError> {
    let (contents, details) =
        (contents(&context).await?, &context.tournament().settings().event.ecf);
    Ok(page(&context, &submission(&contents, details), Details::default(), details))
}

/// Keeps whatever was edited and is acceptable, even if the file cannot be written yet.
async fn write(context: TournamentPage, Form(mut form): Form<EcfForm>) -> Page {
    let mut edited: Details = form::edited(&form.details, form.was.text());
    let edit = |settings: &mut Settings| edited.read_into(&mut settings.event.ecf);
    context.app.change(&context.arbiter, |t| t.edit_settings(edit)).await?;

    let (base, mut details) = (&context.base, context.tournament().settings().event.ecf.clone());
    form.details.read_into(&mut details);
    let contents = contents(&context).await?;
    let submission = submission(&contents, &details);
    match (form.has_errors(), form.detour.get(), submission.write()) {
        (false, Some(Detour::Dates), _) => {
            redirect(EventForm::back().link(base.export_event(), base.export_ecf()))
        }
        (false, Some(Detour::Players), _) => redirect(base.players()),
        (false, None, Ok(text)) => {
            Ok(Download::new(&submission.file_stem(), "txt", text).into_response())
        }
        (true, ..) | (_, None, Err(_)) => {
            Ok(shown_again(page(&context, &submission, form.details, &details)))
        }
    }
}
