//! Results by board number, from the keyboard alone, as from a pile of slips.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::context::{EventPage, Frame, Tab};
use crate::{
    app,
    chess::{EntryId, TournamentId},
    event::EventRefusal,
    tournament::{GameId, Period, Report},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, Form, Query, form, shown_again},
        paths,
        views::{BoardView, View},
    },
};

/// The routes for opening a board's game and for its result.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Event::pattern().results(), get(open).post(enter))
}

form! {
    /// The board whose game is wanted.
    pub struct SlipQuery { board: Field<usize> }

    /// A result, with the game as the page showed it.
    struct SlipForm {
        query: SlipQuery,
        section: Field<TournamentId>,
        game: Field<GameId>,
        white: Field<EntryId>,
        black: Field<EntryId>,
        seen: Field<Report>,
        score: Field,
        /// The same from a button, which counts before anything typed.
        pressed: Field,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/slips.html")]
struct SlipsTemplate {
    frame: Frame,
    form: SlipForm,
    /// More than one only where sections' boards overlap.
    games: Vec<(TournamentId, String, BoardView)>,
    /// Each section's name, and its boards that have no result.
    playing: Vec<(String, Vec<usize>)>,
    /// The name and address of each knockout that an undecided match holds up.
    held_up: Vec<(String, paths::Tournament)>,
}

/// The game that is being played at a board, or else the round's game there, to be corrected.
fn game_at(view: &View, number: usize) -> Option<BoardView> {
    let has_rounds = view.tournament.rules().period == Period::Round;
    let round = Some(view.derived.progress().round).filter(|&round| has_rounds && round > 0);
    let games =
        view.games_now().chain(round.into_iter().flat_map(|round| view.derived.boards(round)));
    games.map(|game| view.board(game)).find(|board| board.number == number)
}

/// Reads a score as slips have it, with White's part first.
fn read_score(typed: &str, [white, black]: [EntryId; 2]) -> Option<Report> {
    let typed = typed.to_lowercase().replace([' ', '–', '-', ':'], "");
    match typed.as_str() {
        "1" | "10" | "w" => Some(Report::Win(white)),
        "0" | "01" | "b" => Some(Report::Win(black)),
        "=" | "5" | "55" | ".5" | "0.5" | "0.50.5" | "½" | "½½" | "1/2" | "1/21/2" | "d" => {
            Some(Report::Draw)
        }
        "1f" => Some(Report::ForfeitWin(white)),
        "0f" => Some(Report::ForfeitWin(black)),
        "ff" => Some(Report::DoubleForfeit),
        _ => None,
    }
}

fn page(context: &EventPage, form: SlipForm) -> SlipsTemplate {
    let in_play = || context.in_hall().filter(|(it, _)| !it.tournament.status().finished);
    let name = |view: &View| view.tournament.settings().name.clone();
    let games = in_play().filter_map(|(snapshot, view)| {
        Some((snapshot.version.id, name(&view), game_at(&view, form.query.board.get()?)?))
    });
    let held_up = in_play().filter(|(it, _)| {
        it.tournament.knockout().is_some_and(|way| !way.undecided_matches().is_empty())
    });
    let frame = context.frame(Tab::Desk, context.base.results());
    SlipsTemplate {
        // A refresh could put another game under the typist's fingers.
        frame: if form.query.board.is_sent() { frame.without_refresh() } else { frame },
        games: games.collect(),
        held_up: held_up
            .map(|(it, view)| (name(&view), paths::tournament(it.version.id)))
            .collect(),
        playing: in_play().map(|(_, view)| (name(&view), view.busy_boards())).collect(),
        form,
    }
}

async fn open(context: EventPage, Query(query): Query<SlipQuery>) -> SlipsTemplate {
    page(&context, SlipForm { query, ..SlipForm::default() })
}

async fn enter(context: EventPage, Form(mut form): Form<SlipForm>) -> Page {
    let (section, game, seen) =
        (form.section.require()?, form.game.require()?, form.seen.require()?);
    let typed = if form.pressed.is_sent() { form.pressed.text() } else { form.score.text() };
    let Some(report) = read_score(typed, [form.white.require()?, form.black.require()?]) else {
        form.score.reject("Type 1 if White won, 0 if Black won, or 5 for a draw.");
        return Ok(shown_again(page(&context, form)));
    };
    if context.in_hall().all(|(it, _)| it.version.id != section) {
        let (event, refusal) = (context.chief.id(), EventRefusal::SectionIsGone);
        return Err(app::Error::EventRefused { event, refusal }.into());
    }
    let arbiter = context.app.arbiter(context.chief.keeper.account.clone(), section).await?;
    context
        .app
        .change(&arbiter, |tournament| tournament.enter_result(game, report, seen, false))
        .await?;
    redirect(context.base.results())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_read_as_people_write_it() {
        let [white, black] = [EntryId(1), EntryId(2)];
        let read = |typed: [&str; 3]| typed.map(|typed| read_score(typed, [white, black]));
        assert_eq!(read(["1", "1-0", " W "]), [Some(Report::Win(white)); 3]);
        assert_eq!(read(["0", "0 – 1", "0:1"]), [Some(Report::Win(black)); 3]);
        assert_eq!(read(["5", "½-½", "1/2-1/2"]), [Some(Report::Draw); 3]);
        assert_eq!(read(["", "1-1", "12"]), [None; 3]);
    }
}
