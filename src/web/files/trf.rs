//! Downloading a tournament as a TRF, having seen what the format cannot hold.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::download::Download;
use crate::{
    files::trf::{
        Loss, Version,
        export::{Options, export},
    },
    pairing::swiss::club::Strength,
    web::{
        Site,
        form::{Form, Query},
        paths,
        tournament::context::TournamentPage,
    },
};

pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.export_trf(), get(page))
        .route(&tournament_path.export_trf_file(), get(file))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/trf.html")]
struct TrfTemplate {
    base: paths::Tournament,
    name: String,
    form: Form,
    has_open_games: bool,
    has_never_pairs: bool,
    /// What is done in either version.
    notes: Vec<String>,
    notes_of_2016: Vec<String>,
}

async fn page(context: TournamentPage) -> TrfTemplate {
    let tournament = context.tournament();
    let notes = |version| {
        let options = Options { version, open_games_as_draws: true, with_avoid_list: true };
        let mut notes = export(tournament, options).notes;
        // The form offers a choice about these, and explains it.
        notes.retain(|note| *note != Loss::OpenGames { as_draws: true }.to_string());
        notes
    };
    let (notes, mut notes_of_2016) = (notes(Version::Trf2026), notes(Version::Trf16));
    notes_of_2016.retain(|note| !notes.contains(note));
    let rounds = tournament.rounds_counted();
    let open: Vec<_> =
        tournament.games().filter(|game| game.round <= rounds && game.result.is_none()).collect();
    let are_all_owed = open.iter().all(|game| game.owed);
    let mut strengths = tournament.avoid_list().into_iter().map(|line| line.strength);
    TrfTemplate {
        base: context.base.clone(),
        name: tournament.settings.name.clone(),
        form: Form::default()
            .with("open", if are_all_owed { "draws" } else { "blank" })
            .with("avoid", "yes"),
        has_open_games: !open.is_empty(),
        has_never_pairs: strengths.any(|strength| strength == Some(Strength::Never)),
        notes,
        notes_of_2016,
    }
}

async fn file(context: TournamentPage, Query(query): Query) -> Download {
    let options = Options {
        version: if query.is("version", 16) { Version::Trf16 } else { Version::Trf2026 },
        open_games_as_draws: query.is("open", "draws"),
        with_avoid_list: query.has("avoid"),
    };
    Download::new(
        &context.tournament().settings.name,
        "trf",
        export(context.tournament(), options).text,
    )
}
