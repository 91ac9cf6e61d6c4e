//! Downloading a tournament as a TRF, having seen what the format cannot hold.

use crate::chess::Scale;
use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{download::Download, event::EventForm};
use crate::{
    files::trf::{
        Loss, Version,
        export::{Exported, Options, USUAL_FEDERATION, export, export_each},
    },
    pairing::swiss::club::Strength,
    web::{
        Site,
        form::{EnumField, Field, Flag, Query, Yes, form},
        paths,
        tournament::context::TournamentPage,
    },
};

/// The routes for the TRF download.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.export_trf(), get(page))
        .route(&tournament_path.export_trf_file(), get(file))
}

/// How games with no result are written.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum OpenGames {
    Draws,
    Blank,
}

form! {
    /// The choices for the file.
    struct TrfForm {
        /// 16 or 2026.
        version: Field<u16>,
        open: EnumField<OpenGames>,
        avoid: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/trf.html")]
struct TrfTemplate {
    base: paths::Tournament,
    name: String,
    form: TrfForm,
    has_open_games: bool,
    has_never_pairs: bool,
    federation: String,
    has_ratings: bool,
    has_fide_ratings: bool,
    /// What is done in either version.
    notes: Vec<String>,
    notes_of_2016: Vec<String>,
}

async fn page(context: TournamentPage) -> TrfTemplate {
    let tournament = context.tournament();
    let options = |version| Options { version, open_games_as_draws: true, with_avoid_list: true };
    let exported = export_each(tournament, [Version::Trf2026, Version::Trf16].map(options));
    let [notes, mut notes_of_2016] = exported.map(|Exported { mut notes, .. }| {
        // The form offers a choice about these, and explains it.
        notes.retain(|note| *note != Loss::OpenGames { as_draws: true }.to_string());
        notes
    });
    notes_of_2016.retain(|note| !notes.contains(note));
    let rounds = tournament.rounds_counted();
    let open: Vec<_> =
        tournament.games().filter(|game| game.round <= rounds && game.result.is_none()).collect();
    let are_all_owed = open.iter().all(|game| game.owed);
    let mut strengths = tournament.avoid_list().into_iter().map(|line| line.strength);
    let (mut form, event) = (TrfForm::default(), &tournament.settings().event);
    form.open.fill(if are_all_owed { OpenGames::Draws } else { OpenGames::Blank });
    form.avoid.fill(Yes);
    TrfTemplate {
        base: context.base.clone(),
        name: tournament.settings().name.clone(),
        form,
        has_open_games: !open.is_empty(),
        federation: event.federation.clone(),
        has_ratings: tournament.settings().scale == Some(Scale::Rating),
        has_fide_ratings: event.has_fide_ratings,
        has_never_pairs: strengths.any(|strength| strength == Some(Strength::Never)),
        notes,
        notes_of_2016,
    }
}

async fn file(context: TournamentPage, Query(query): Query<TrfForm>) -> Download {
    let options = Options {
        version: if query.version.holds(16) { Version::Trf16 } else { Version::Trf2026 },
        open_games_as_draws: query.open.holds(OpenGames::Draws),
        with_avoid_list: query.avoid.is_sent(),
    };
    Download::new(
        &context.tournament().settings().title(),
        "trf",
        export(context.tournament(), options).text,
    )
}
