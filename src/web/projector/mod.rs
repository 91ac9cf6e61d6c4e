//! The view for the back of the room: no controls, and pages that turn themselves.

mod podium;
mod reveal;

use askama::Template;
use axum::response::{Html, IntoResponse};

use self::{podium::Podium, reveal::Reveal};
use super::{
    error::Page,
    form::{Field, Flag, Yes, form},
    live, paths,
    views::{BoardView, BracketPart, QueuedPlayer, SchoolsView, StandingsView, View, sort_by_name},
};
use crate::{
    app::Snapshot,
    chess::{Color, EntryId},
    english::ordinal,
    tournament::{Activity, Moment, Play, Report},
};

/// Two columns hold a full class, and can be read across its room on a screen 720 pixels high.
const ROWS_IN_A_COLUMN: usize = 16;
const LATEST_CALLS: usize = 3;
const NEXT_IN_QUEUE: usize = 4;

form! {
    /// What the big screen is to show.
    pub struct ScreenQuery {
        /// The prize-giving alone, after so many presses.
        reveal: Field<usize>,
        /// The final places, which are otherwise kept back for the prize-giving.
        revealed: Flag,
    }
}

/// Who has opened the big screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Organiser,
    Public,
}

/// The big screen at `here`, for organisers and for the public link alike. The whole room sees it,
/// so it has only the names and places that the public may see.
pub fn page(
    snapshot: &Snapshot,
    now: Moment,
    here: String,
    query: &ScreenQuery,
    qr_code: Option<String>,
    audience: Audience,
) -> Page {
    let (view, tag) = (View::public(snapshot.derived(), now), live::tag(snapshot, now));
    let html = match query.reveal.get() {
        Some(presses) => Reveal::new(&view, audience, &here, tag, presses).render()?,
        None if query.revealed.is_sent() => {
            let here = ScreenQuery::revealed().link(here, Yes);
            Projector::new(&view, here, tag, qr_code).render()?
        }
        None => Projector::new(&view, here, tag, qr_code).keeping_the_secret(&view).render()?,
    };
    Ok(Html(html).into_response())
}

#[derive(Template)]
#[template(path = "projector/screen.html")]
struct Projector {
    here: String,
    tag: String,
    name: String,
    progress: String,
    /// Changes when the room should be shown the first page again.
    subject: usize,
    heading: String,
    rows_on_a_page: usize,
    seats: Vec<Seat>,
    /// The parts of a knockout's bracket that are in play, or at the end its last.
    bracket: Vec<BracketPart>,
    /// Once it is over.
    podium: Option<Podium>,
    /// The final places are covered.
    is_secret: bool,
    is_paused: bool,
    standings: Option<StandingsView>,
    schools: Option<SchoolsView>,
    /// In drop-in play, the latest calls and who is next.
    side: Option<(Vec<BoardView>, Vec<QueuedPlayer>)>,
    qr_code: Option<String>,
    /// The time now and when the countdown ends, so that the screen's own clock can be wrong.
    countdown: Option<(i64, i64)>,
}

struct Seat {
    name: String,
    /// A board and colour, or else `words`.
    board: Option<(usize, Color)>,
    words: String,
}

impl Projector {
    /// The page for the present moment, which refreshes from `here`.
    fn new(view: &View, here: String, tag: String, qr_code: Option<String>) -> Self {
        let tournament = view.tournament;
        let (round, is_over) = (view.derived.progress().round, tournament.status().finished);
        let day_is_open = tournament.drop_in().is_some_and(|way| way.day_is_open(view.now.date()));
        let mut seats = match tournament.play() {
            Play::DropIn(_) if day_is_open => drop_in_seats(view),
            Play::Knockout(_) => seats_at(&view.games_to_play()).collect(),
            Play::Swiss(_) | Play::RoundRobin(_) | Play::Keizer(_) if round > 0 && !is_over => {
                round_seats(view, round)
            }
            Play::Swiss(_) | Play::RoundRobin(_) | Play::DropIn(_) | Play::Keizer(_) => Vec::new(),
        };
        sort_by_name(&mut seats, |seat| &seat.name);
        let side = day_is_open.then(|| {
            let calls = view.boards(view.calls(|_| true).into_iter().take(LATEST_CALLS));
            (calls, view.drop_in().queue.into_iter().take(NEXT_IN_QUEUE).collect())
        });
        let has_results = view.derived.progress().results > 0;
        Self {
            here,
            tag,
            name: tournament.settings().name.clone(),
            progress: view.progress(),
            subject: round,
            heading: if tournament.rules().counts_games() {
                "Where to sit".into()
            } else {
                format!("Round {round} pairings")
            },
            rows_on_a_page: ROWS_IN_A_COLUMN * if side.is_some() { 1 } else { 2 },
            seats,
            bracket: parts_in_play(view.bracket()),
            podium: is_over.then(|| Podium::of_standings(view)).filter(Podium::has_places),
            is_secret: false,
            is_paused: day_is_open && tournament.drop_in().is_some_and(|way| way.is_paused()),
            standings: (has_results && !tournament.rules().has_bracket()).then(|| view.standings()),
            schools: has_results.then(|| view.public_schools()).flatten(),
            side,
            qr_code,
            countdown: tournament.countdown(view.now).map(|end| (view.now.seconds, end)),
        }
    }

    /// From the last result on, covers the podium and leaves out the tables, so that the screen
    /// does not spoil the prize-giving. A bracket's winner is no secret.
    fn keeping_the_secret(self, view: &View) -> Self {
        if !view.is_played_out() || view.tournament.rules().has_bracket() {
            return self;
        }
        let mut podium = Podium::of_standings(view);
        podium.cover(0);
        if !podium.has_places() {
            return self;
        }
        let (podium, seats) = (Some(podium), Vec::new());
        Self {
            podium,
            seats,
            is_secret: true,
            standings: None,
            schools: None,
            qr_code: None,
            ..self
        }
    }
}

/// Of equal length, so that the last is never a name or two that the room must wait for.
fn pages<'a, T>(rows: &'a [T], most: &usize) -> Vec<&'a [T]> {
    let pages = rows.len().div_ceil(*most).max(1);
    rows.chunks(rows.len().div_ceil(pages).max(1)).collect()
}

fn parts_in_play(parts: Vec<BracketPart>) -> Vec<BracketPart> {
    let (in_play, mut rest): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(BracketPart::is_in_play);
    if in_play.is_empty() { rest.pop().into_iter().collect() } else { in_play }
}

fn seats_at<'a>(boards: impl IntoIterator<Item = &'a BoardView>) -> impl Iterator<Item = Seat> {
    boards.into_iter().flat_map(|board| {
        board.sides().map(|side| Seat {
            name: format!("{}{}", side.name, board.at_its_time()),
            board: board.takes_place().then_some((board.number, side.color)),
            words: "No game".to_owned(),
        })
    })
}

fn round_seats(view: &View, number: usize) -> Vec<Seat> {
    let round = view.round(number);
    // Of a match, the game that is on now.
    let boards = round.matches().filter_map(|games| {
        games.iter().min_by_key(|game| (game.state != Report::Playing, !game.takes_place()))
    });
    let on_byes = round.byes.iter().map(|bye| Seat {
        name: bye.name.clone(),
        board: None,
        words: bye.label.to_owned(),
    });
    seats_at(boards).chain(on_byes).collect()
}

fn drop_in_seats(view: &View) -> Vec<Seat> {
    let activity = view.activities();
    let seat = |&id: &EntryId| {
        let (board, words) = match activity(id) {
            Activity::Playing(game) => (Some((game.board, game.color_of(id))), String::new()),
            Activity::Waiting { place, .. } => (None, format!("{} in the queue", ordinal(place))),
            Activity::OnBreak => (None, "On a break".to_owned()),
            Activity::Done => (None, "Finished".to_owned()),
            Activity::Away => return None,
        };
        Some(Seat { name: view.names.of(id).to_owned(), board, words })
    };
    view.tournament.ranking().iter().filter_map(seat).collect()
}
