//! The view for the back of the room: no controls, and pages that turn themselves.

use askama::Template;

use super::{
    paths,
    views::{BoardView, BracketPart, QueuedPlayer, StandingsView, View, sort_by_name},
};
use crate::{
    chess::{Color, EntryId},
    english::ordinal,
    tournament::{Activity, Play, Report},
};

/// Two columns hold a full class, and can be read across its room on a screen 720 pixels high.
const ROWS_IN_A_COLUMN: usize = 16;
const MATCHES_ON_A_SCREEN: usize = 8;
const COLUMNS_ON_A_SCREEN: usize = 4;
const LATEST_CALLS: usize = 3;
const NEXT_IN_QUEUE: usize = 4;

/// The projector's page, for organisers and for the public link alike.
#[derive(Template)]
#[template(path = "projector.html")]
pub struct Projector {
    here: String,
    tag: String,
    name: String,
    progress: String,
    /// Changes when the room should be shown the first page again.
    subject: usize,
    heading: String,
    rows_on_a_page: usize,
    seats: Vec<Seat>,
    /// Each part of a knockout's bracket, from the first column that fits on a screen.
    bracket: Vec<(BracketPart, usize)>,
    standings: Option<StandingsView>,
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
    pub fn new(view: &View, here: String, tag: String, qr_code: Option<String>) -> Self {
        let tournament = view.tournament;
        let (round, is_over) = (view.derived.progress().round, tournament.status().finished);
        let day_is_open = tournament.drop_in().is_some_and(|way| way.day_is_open(view.now.date()));
        let mut seats = match tournament.play() {
            Play::DropIn(_) if day_is_open => drop_in_seats(view),
            Play::Knockout(_) => seats_at(&view.games_to_play()).collect(),
            Play::Swiss(_) | Play::RoundRobin(_) if round > 0 && !is_over => {
                round_seats(view, round)
            }
            Play::Swiss(_) | Play::RoundRobin(_) | Play::DropIn(_) => Vec::new(),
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
            bracket: view
                .bracket()
                .into_iter()
                .map(|part| {
                    let first = first_column_to_fit(&part);
                    (part, first)
                })
                .collect(),
            standings: (has_results && tournament.knockout().is_none()).then(|| view.standings()),
            side,
            qr_code,
            countdown: tournament.countdown(view.now).map(|end| (view.now.seconds, end)),
        }
    }
}

/// Of equal length, so that the last is never a name or two that the room must wait for.
fn pages<'a, T>(rows: &'a [T], most: &usize) -> Vec<&'a [T]> {
    let pages = rows.len().div_ceil(*most).max(1);
    rows.chunks(rows.len().div_ceil(pages).max(1)).collect()
}

fn first_column_to_fit(part: &BracketPart) -> usize {
    let too_tall =
        part.columns.iter().filter(|column| column.matches.len() > MATCHES_ON_A_SCREEN).count();
    let decided = part.columns.iter().take_while(|column| column.is_decided()).count();
    too_tall.max(decided.min(part.columns.len().saturating_sub(COLUMNS_ON_A_SCREEN)))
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
