//! Correcting the days on which a round's games were played.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};
use jiff::civil::Date;

use super::context::{Frame, Tab, TournamentPage};
use crate::{
    tournament::GameId,
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, FieldFamily, Form, Query, form, shown_again},
        paths,
    },
};

/// The route for the dates of games.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().dates(), get(open).post(save))
}

form! {
    /// The days of one round's games.
    struct DatesForm {
        round: Field<usize>,
        /// For every game that is not a make-up game, and was not given a day of its own.
        all: Field<Date>,
        on as "on-": FieldFamily<GameId, Field<Date>>,
        /// What the page showed, so that only the days that were edited count.
        was as "was-": FieldFamily<GameId, Field<Date>>,
    }
}

/// The address of the dates of one round's games.
pub fn link(base: &paths::Tournament, round: usize) -> String {
    DatesForm::round().link(base.dates(), round)
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/dates.html")]
struct DatesTemplate {
    frame: Frame,
    /// "Round" or "Day".
    unit: &'static str,
    round: usize,
    rounds: usize,
    all: Field<Date>,
    games: Vec<DatedGame>,
}

struct DatedGame {
    id: GameId,
    words: String,
    is_make_up: bool,
    on: Field<Date>,
    was: Field<Date>,
}

fn page(context: &TournamentPage, form: DatesForm) -> DatesTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let rounds = tournament.published_rounds();
    let round = form.round.get().unwrap_or(tournament.current_round()).min(rounds);
    let played = view.derived.boards(round).into_iter().filter(|game| game.result.is_some());
    let games = played.map(|game| {
        let (mut on, mut was) = (form.on.of(game.id), form.was.of(game.id));
        on.fill(tournament.played_on(game));
        was.fill(tournament.played_on(game));
        let words = game.state().words(game.players(), view.names);
        DatedGame { id: game.id, words, is_make_up: game.owed, on, was }
    });
    DatesTemplate {
        frame: context.frame(&view, Tab::History, link(&context.base, round)).without_refresh(),
        unit: tournament.rules().period.name(),
        games: games.collect(),
        round,
        rounds,
        all: form.all,
    }
}

async fn open(context: TournamentPage, Query(query): Query<DatesForm>) -> Page {
    let form = DatesForm { round: query.round, ..Default::default() };
    Ok(page(&context, form).into_response())
}

async fn save(context: TournamentPage, Form(form): Form<DatesForm>) -> Page {
    let (today, sent) = (context.now.date(), form.on.clone());
    let mut page = page(&context, form);
    let all = if page.all.is_blank() { None } else { page.all.day_up_to(today) };
    let mut days = Vec::new();
    for game in page.games.iter_mut().filter(|game| sent.of(game.id).is_sent()) {
        let day = match game.on.text() == game.was.text() {
            true => all.filter(|_| !game.is_make_up),
            false => game.on.day_up_to(today),
        };
        days.extend(day.map(|day| (game.id, day)));
    }
    if page.all.error().is_some() || page.games.iter().any(|game| game.on.error().is_some()) {
        return Ok(shown_again(page));
    }
    context.app.change(&context.arbiter, |t| t.correct_dates(&days)).await?;
    redirect(page.frame.here)
}
