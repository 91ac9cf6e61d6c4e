//! The ECF results file. The officials' addresses go into the file and are not kept.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{download::Download, event::EventForm};
use crate::{
    english::list,
    files::{
        ecf::{Entrant, Official, Submission},
        rounds,
        rounds::Rounds,
    },
    tournament::Tournament,
    web::{
        Site,
        error::Page,
        form::{Field, Form, form, shown_again},
        paths,
        tournament::context::TournamentPage,
    },
};

const MAX_MINUTES: u32 = 600;

/// The routes for the ECF results file.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_ecf(), get(open).post(write))
}

form! {
    /// What the file needs and the tournament does not hold.
    struct EcfForm {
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

#[derive(Template, WebTemplate)]
#[template(path = "files/ecf.html")]
struct EcfTemplate {
    base: paths::Tournament,
    name: String,
    form: EcfForm,
    missing: Vec<String>,
    without_a_code: String,
}

fn page(context: &TournamentPage, form: EcfForm, submission: &Submission) -> EcfTemplate {
    EcfTemplate {
        base: context.base.clone(),
        name: context.tournament().settings().name.clone(),
        form,
        missing: submission.missing().iter().map(ToString::to_string).collect(),
        without_a_code: list(submission.players_without_a_code()),
    }
}

async fn open(context: TournamentPage) -> EcfTemplate {
    let (tournament, mut form) = (context.tournament(), EcfForm::default());
    form.index.fill(1);
    form.seconds.fill(0);
    let rounds = rounds::of(tournament);
    let submission = submission(tournament, &rounds, &form);
    page(&context, form, &submission)
}

async fn write(context: TournamentPage, Form(mut form): Form<EcfForm>) -> Page {
    let tournament = context.tournament();
    form.index.number(1..=99);
    form.minutes.number(1..=MAX_MINUTES);
    form.seconds.number(0..=MAX_MINUTES);
    let rounds = rounds::of(tournament);
    let submission = submission(tournament, &rounds, &form);
    Ok(match submission.write() {
        Ok(text) if !form.has_errors() => {
            Download::new(&submission.file_stem(), "txt", text).into_response()
        }
        _ => shown_again(page(&context, form, &submission)),
    })
}

fn submission<'a>(tournament: &Tournament, rounds: &'a Rounds, form: &EcfForm) -> Submission<'a> {
    let official = |name: &Field, address: &Field| Official {
        name: name.text().into(),
        address: address.text().into(),
    };
    let players = rounds.table.rows.iter().map(|row| {
        let entry = &tournament.entries()[&row.id];
        Entrant { name: entry.name.clone(), ecf_code: entry.codes.ecf, fide_id: entry.codes.fide }
    });
    Submission {
        event_code: form.event_code.text().into(),
        index: form.index.get().unwrap_or(1),
        event_name: tournament.settings().name.clone(),
        first_day: tournament.settings().event.first_day,
        last_day: tournament.settings().event.last_day,
        results_officer: official(&form.officer, &form.officer_address),
        treasurer: official(&form.treasurer, &form.treasurer_address),
        minutes_for_game: form.minutes.get(),
        seconds_per_move: form.seconds.get().unwrap_or(0),
        club_code: form.club_code.text().into(),
        players: players.collect(),
        table: &rounds.table,
        days: rounds.days.as_deref(),
    }
}
