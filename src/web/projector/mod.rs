//! The view for the back of the room: no controls, and pages that turn themselves.

mod podium;
mod reveal;

use std::cmp::Reverse;

use askama::Template;
use axum::response::{Html, IntoResponse};

use self::{podium::Podium, reveal::Reveal};
use super::{
    error::Page,
    form::{Field, Flag, Yes, form},
    live, paths,
    views::{
        BoardView, BracketPart, MatchView, QueuedPlayer, SchoolsView, SectionView, Sections,
        StandingsView, View, sort_by_name,
    },
};
use crate::{
    app::{EventSnapshot, Snapshot},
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

/// What the big screen is for.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Tournament(&'a Snapshot),
    /// It goes through the sections in turn.
    Event(&'a EventSnapshot),
}

/// The big screen at `here`, for organisers and for the public link alike. The whole room sees it,
/// so it has only the names and places that the public may see.
pub fn page(
    subject: Subject,
    now: Moment,
    here: String,
    query: &ScreenQuery,
    qr_code: Option<String>,
    audience: Audience,
) -> Page {
    let (sections, name, tag) = match subject {
        Subject::Tournament(it) => (
            View::public(it.derived(), now).with_playoff_of(it).alone(),
            it.tournament.settings().title(),
            live::tag(it, now),
        ),
        Subject::Event(it) => {
            (Sections::public(it, now), it.event.name.clone(), live::event_tag(it, now))
        }
    };
    let html = match query.reveal.get() {
        Some(presses) => Reveal::new(&sections, name, audience, &here, tag, presses).render()?,
        None if query.revealed.is_sent() => {
            let here = ScreenQuery::revealed().link(here, Yes);
            Projector::new(&sections, name, here, tag, qr_code).render()?
        }
        None => Projector::new(&sections, name, here, tag, qr_code)
            .keeping_the_secret(&sections)
            .render()?,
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
    rows_on_a_page: usize,
    sections: Vec<Slides>,
    /// The final places are covered.
    is_secret: bool,
    is_paused: bool,
    schools: Option<SchoolsView>,
    /// In drop-in play, the latest calls and who is next.
    side: Option<(Vec<BoardView>, Vec<QueuedPlayer>)>,
    qr_code: Option<String>,
    /// The time now and when the countdown ends, so that the screen's own clock can be wrong.
    countdown: Option<(i64, i64)>,
}

/// One section's turn on the screen.
#[derive(Default)]
struct Slides {
    /// What its headings and the ids of its slides start with. Empty for a tournament on its own.
    title: String,
    prefix: String,
    round: usize,
    heading: String,
    seats: Vec<Seat>,
    /// Where teams play, the round's matches with their running scores.
    matches: Vec<MatchView>,
    /// The parts of a knockout's bracket that are in play, or at the end its last.
    bracket: Vec<BracketPart>,
    /// Once it is over.
    podium: Option<Podium>,
    standings: Option<StandingsView>,
}

struct Seat {
    name: String,
    /// A board and colour, or else `words`.
    board: Option<(usize, Color)>,
    words: String,
}

impl Projector {
    /// The page for the present moment, which refreshes from `here`.
    fn new(
        sections: &Sections,
        name: String,
        here: String,
        tag: String,
        qr_code: Option<String>,
    ) -> Self {
        let views = || sections.all.iter().map(|section| &section.view);
        let queues: Vec<_> = views().filter(|view| has_queue_today(view)).collect();
        let side = (!queues.is_empty()).then(|| (latest_calls(&queues), next_in_queues(&queues)));
        let is_paused = |view: &&View| view.tournament.drop_in().is_some_and(|way| way.is_paused());
        let has_results = views().any(|view| view.derived.progress().results > 0);
        let ends = views()
            .filter_map(|view| Some((view.now.seconds, view.tournament.countdown(view.now)?)));
        Self {
            here,
            tag,
            name,
            progress: match &sections.all[..] {
                [only] => only.view.progress(),
                _ => sections.progress(),
            },
            rows_on_a_page: ROWS_IN_A_COLUMN * if side.is_some() { 1 } else { 2 },
            sections: sections.all.iter().map(Slides::of).collect(),
            is_secret: false,
            is_paused: !queues.is_empty() && queues.iter().all(is_paused),
            schools: has_results.then(|| sections.public_schools()).flatten(),
            side,
            qr_code,
            countdown: ends.max(),
        }
    }

    /// From a section's last result on, leaves out its tables, so that the screen does not spoil the
    /// prize-giving. Once all are played out it shows a covered podium. A bracket's winner is no secret.
    fn keeping_the_secret(mut self, sections: &Sections) -> Self {
        let mut covered = None;
        for (slides, SectionView { view, .. }) in self.sections.iter_mut().zip(&sections.all) {
            let is_secret = view.is_played_out() && !view.tournament.rules().has_bracket();
            if let Some(mut podium) =
                is_secret.then(|| Podium::of_standings(view)).filter(Podium::has_places)
            {
                podium.cover(0);
                (*slides, self.schools) =
                    (Slides { round: slides.round, ..Slides::default() }, None);
                covered = Some(podium);
            }
        }
        if covered.is_some() && sections.is_played_out() {
            self.sections = vec![Slides { podium: covered, ..Slides::default() }];
            (self.is_secret, self.qr_code) = (true, None);
        }
        self
    }

    fn has_no_slides(&self) -> bool {
        let is_blank = |it: &Slides| {
            it.seats.is_empty()
                && it.matches.is_empty()
                && it.standings.is_none()
                && it.bracket.is_empty()
        };
        !self.is_secret && self.sections.iter().all(is_blank)
    }
}

impl Slides {
    fn of(section: &SectionView) -> Self {
        let (view, tournament) = (&section.view, section.view.tournament);
        let (round, is_over) = (view.derived.progress().round, tournament.status().finished);
        let mut seats = match tournament.play() {
            Play::DropIn(_) if has_queue_today(view) => drop_in_seats(view),
            Play::Knockout(_) => seats_at(&view.games_to_play()).collect(),
            Play::Swiss(_) | Play::RoundRobin(_) | Play::Keizer(_) | Play::Teams(_)
                if round > 0 && !is_over =>
            {
                round_seats(view, round)
            }
            Play::Swiss(_)
            | Play::RoundRobin(_)
            | Play::DropIn(_)
            | Play::Keizer(_)
            | Play::Teams(_) => Vec::new(),
        };
        sort_by_name(&mut seats, |seat| &seat.name);
        let (has_results, is_alone) = (view.derived.progress().results > 0, section.number == 0);
        Self {
            title: if is_alone { String::new() } else { format!("{}: ", section.name()) },
            prefix: if is_alone { String::new() } else { format!("section-{}-", section.number) },
            round,
            heading: if tournament.rules().counts_games() {
                "Where to sit".into()
            } else {
                format!("Round {round} pairings")
            },
            seats,
            matches: view
                .team_round(round)
                .filter(|_| !is_over)
                .map(|it| it.matches)
                .unwrap_or_default(),
            bracket: parts_in_play(view.bracket()),
            podium: is_over.then(|| Podium::of_section(section)).filter(Podium::has_places),
            standings: (has_results && !tournament.rules().has_bracket()).then(|| view.standings()),
        }
    }
}

fn has_queue_today(view: &View) -> bool {
    view.tournament.drop_in().is_some_and(|way| way.day_is_open(view.now.date()))
}

fn latest_calls(queues: &[&View]) -> Vec<BoardView> {
    let calls = queues
        .iter()
        .flat_map(|view| view.calls(|_| true).into_iter().map(move |game| (view, game)));
    let mut calls: Vec<_> = calls.collect();
    calls.sort_by_key(|(_, game)| Reverse(game.occupancy.map(|it| it.started_at)));
    calls.into_iter().take(LATEST_CALLS).map(|(view, game)| view.board(game)).collect()
}

/// The head of each queue has an equal share of the room on the screen.
fn next_in_queues(queues: &[&View]) -> Vec<QueuedPlayer> {
    let share = NEXT_IN_QUEUE.div_ceil(queues.len());
    let heads = queues.iter().flat_map(|view| view.drop_in().queue.into_iter().take(share));
    heads.take(NEXT_IN_QUEUE).collect()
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
            Activity::Playing(game) => {
                (Some((view.tournament.hall_board(game.board), game.color_of(id))), String::new())
            }
            Activity::Waiting { place, .. } => (None, format!("{} in the queue", ordinal(place))),
            Activity::OnBreak => (None, "On a break".to_owned()),
            Activity::Done => (None, "Finished".to_owned()),
            Activity::Away => return None,
        };
        Some(Seat { name: view.names.of(id).to_owned(), board, words })
    };
    view.tournament.ranking().iter().filter_map(seat).collect()
}
