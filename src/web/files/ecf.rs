//! The ECF results file. The officials' addresses go into the file and are not kept.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::download::Download;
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
        form::{Form, shown_again},
        paths,
        tournament::context::TournamentPage,
    },
};

const MAX_MINUTES: usize = 600;

pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().export_ecf(), get(open).post(write))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/ecf.html")]
struct EcfTemplate {
    base: paths::Tournament,
    name: String,
    form: Form,
    missing: Vec<String>,
    without_a_code: String,
}

fn page(context: &TournamentPage, form: Form, submission: &Submission) -> EcfTemplate {
    EcfTemplate {
        base: context.base.clone(),
        name: context.tournament().settings.name.clone(),
        form,
        missing: submission.missing().iter().map(ToString::to_string).collect(),
        without_a_code: list(submission.players_without_a_code()),
    }
}

async fn open(context: TournamentPage) -> EcfTemplate {
    let (tournament, form) =
        (context.tournament(), Form::default().with("index", 1).with("seconds", 0));
    let rounds = rounds::of(tournament);
    let submission = submission(tournament, &rounds, &form);
    page(&context, form, &submission)
}

async fn write(context: TournamentPage, mut form: Form) -> Page {
    let tournament = context.tournament();
    form.number("index", 1..=99);
    form.number("minutes", 1..=MAX_MINUTES);
    form.number("seconds", 0..=MAX_MINUTES);
    let rounds = rounds::of(tournament);
    let submission = submission(tournament, &rounds, &form);
    Ok(match submission.write() {
        Ok(text) if !form.has_errors() => {
            Download::new(&submission.file_stem(), "txt", text).into_response()
        }
        _ => shown_again(page(&context, form, &submission)),
    })
}

fn submission<'a>(tournament: &Tournament, rounds: &'a Rounds, form: &Form) -> Submission<'a> {
    let official = |office: &str| Official {
        name: form.text(office).into(),
        address: form.text(&format!("{office}-address")).into(),
    };
    let players = rounds.table.rows.iter().map(|row| {
        let entry = &tournament.entries[&row.id];
        Entrant { name: entry.name.clone(), ecf_code: entry.codes.ecf, fide_id: entry.codes.fide }
    });
    Submission {
        event_code: form.text("event-code").into(),
        index: form.get("index").unwrap_or(1),
        event_name: tournament.settings.name.clone(),
        first_day: tournament.settings.event.first_day,
        last_day: tournament.settings.event.last_day,
        results_officer: official("officer"),
        treasurer: official("treasurer"),
        minutes_for_game: form.get("minutes"),
        seconds_per_move: form.get("seconds").unwrap_or(0),
        club_code: form.text("club-code").into(),
        players: players.collect(),
        table: &rounds.table,
        days: rounds.days.as_deref(),
    }
}
