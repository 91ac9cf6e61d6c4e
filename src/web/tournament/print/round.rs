//! The sheets for one round: the main sheet, pairings by name and result slips.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, PrintPage};
use crate::{
    chess::{Color, EntryId},
    tournament::{Period, Report},
    web::{
        Site,
        chooser::Chooser,
        detail_filter::{DetailFilter, FilterLinks},
        form::Query,
        paths, views,
        views::{BoardView, BracketPart, MatchView, RoundView, StandingsView, sort_by_name},
    },
};

const SLIPS_TO_A_PAGE: usize = 10;

/// As many boards as half a page has room for.
const BOARDS_ON_HALF_A_PAGE: usize = 6;

/// The routes for a round's sheets.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.print(), get(main_sheet))
        .route(&tournament_path.print_names(), get(by_name))
        .route(&tournament_path.print_cards(), get(match_cards))
        .route(&tournament_path.print_slips(), get(slips))
}

/// The round that was chosen, or else the current one. In a knockout that is the games to play,
/// whatever their rounds, and in drop-in play the games in progress.
fn games(context: &PrintPage) -> Option<RoundView> {
    let view = context.view();
    let number = context.paper.round.unwrap_or(view.derived.progress().round);
    let round = (number > 0).then(|| {
        if is_for_open_games(context) {
            RoundView { number, boards: view.games_to_play(), byes: Vec::new(), teams: None }
        } else {
            view.round(number)
        }
    });
    round.filter(|round| !round.boards.is_empty() || !round.byes.is_empty())
}

fn is_for_open_games(context: &PrintPage) -> bool {
    context.paper.round.is_none() && context.snapshot.tournament.rules().has_bracket()
}

/// One game for each board: the first of a match, or of a game and its replays the latest.
fn seatings(round: &RoundView) -> impl Iterator<Item = &BoardView> {
    let is_replay = |first: &BoardView, next: &BoardView| {
        (first.round, first.white.id, first.black.id) == (next.round, next.black.id, next.white.id)
    };
    let pairings = round.boards.chunk_by(is_replay);
    pairings.filter_map(|games| games.iter().rfind(|game| !game.is_return))
}

fn title(context: &PrintPage) -> String {
    let view = context.view();
    if view.tournament.rules().period == Period::Day {
        format!("Being played at {}", view.now.local.strftime("%H:%M"))
    } else if is_for_open_games(context) {
        "Games to play".to_owned()
    } else {
        format!("Round {} pairings", context.paper.round.unwrap_or(view.derived.progress().round))
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/round.html", blocks = ["main"])]
pub(super) struct MainSheet {
    title: String,
    has_matches: bool,
    round: Option<RoundView>,
    /// A knockout prints this in place of the standings.
    bracket: Vec<BracketPart>,
    standings: Option<StandingsView>,
    paper: Paper,
}

pub(super) async fn main_sheet(context: PrintPage) -> MainSheet {
    let view = context.view();
    let (title, round) = (title(&context), games(&context));
    let bracket = view.bracket();
    let standings = bracket.is_empty().then(|| {
        let earlier = context.paper.round.and_then(|round| view.standings_after(round));
        earlier.unwrap_or_else(|| view.standings())
    });
    let has_matches = view.tournament.rules().has_matches();
    MainSheet { title, has_matches, round, bracket, standings, paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/names.html", blocks = ["main"])]
pub(super) struct ByName {
    title: String,
    has_matches: bool,
    lines: Vec<Line>,
    filters: FilterLinks,
    paper: Paper,
}

struct Line {
    id: EntryId,
    name: String,
    /// Empty unless they were asked for.
    details: String,
    seat: Option<(usize, Color)>,
    /// The opponent, or why there is none.
    against: String,
}

pub(super) async fn by_name(context: PrintPage, Query(query): Query<DetailFilter>) -> ByName {
    let view = context.view();
    let people = Chooser::of_players(view.tournament, view.tournament.ranking().iter().copied());
    let filter = query.among(&people);
    let details = |id: EntryId| &view.tournament.entries()[&id].details;
    let round = games(&context);
    let mut lines = Vec::new();
    for board in round.iter().flat_map(seatings) {
        let owed = if board.state == Report::Owed { " (make-up game owed)" } else { "" };
        lines.extend([[&board.white, &board.black], [&board.black, &board.white]].map(
            |[own, other]| Line {
                id: own.id,
                name: own.name.clone(),
                details: filter.shown(details(own.id)),
                seat: Some((board.number, own.color)),
                against: format!("{}{}{owed}", other.name, board.at_its_time()),
            },
        ));
    }
    let byes = round.iter().flat_map(|round| &round.byes).map(|bye| (bye.id, bye.label));
    let queue = view.derived.queue(view.now).into_iter().map(|(player, _)| (player, "Waiting"));
    lines.extend(byes.chain(queue).map(|(player, why)| Line {
        id: player,
        name: view.names.of(player).to_owned(),
        details: filter.shown(details(player)),
        seat: None,
        against: why.into(),
    }));
    lines.retain(|line| filter.passes(details(line.id)));
    sort_by_name(&mut lines, |line| &line.name);
    let has_matches = view.tournament.rules().has_matches();
    let filters = filter.links(&people, &context.paper.path, &context.paper.query);
    let title = filter.heading(&title(&context));
    ByName { title, has_matches, lines, filters, paper: Paper { filter, ..context.paper } }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/slips.html", blocks = ["main"])]
pub(super) struct Slips {
    slips: Vec<Slip>,
    /// Both games of a match go on one slip.
    has_matches: bool,
    paper: Paper,
}

#[derive(Clone, Default)]
struct Slip {
    board: String,
    round: String,
    /// White's and then Black's.
    names: [String; 2],
}

/// A page of blank ones where there are no pairings to print ahead.
pub(super) async fn slips(context: PrintPage) -> Slips {
    let view = context.view();
    let slip = |board: &BoardView| Slip {
        board: format!("{}{}", board.number, board.at_its_time()),
        round: format!("Round {} · ", board.round),
        names: board.sides().map(|side| side.name.clone()),
    };
    let slips = match games(&context).filter(|_| view.tournament.rules().period == Period::Round) {
        Some(round) => seatings(&round).map(slip).collect(),
        None => vec![Slip::default(); SLIPS_TO_A_PAGE],
    };
    Slips { slips, has_matches: view.tournament.rules().has_matches(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/match_cards.html", blocks = ["main"])]
pub(super) struct MatchCards {
    matches: Vec<MatchView>,
    to_a_page: usize,
    paper: Paper,
}

/// A card for each team match, for the captains to fill in and sign.
pub(super) async fn match_cards(context: PrintPage) -> MatchCards {
    let matches = games(&context).and_then(|it| it.teams).map(|it| it.matches).unwrap_or_default();
    let is_small = matches.iter().all(|found| found.boards.len() <= BOARDS_ON_HALF_A_PAGE);
    MatchCards { matches, to_a_page: if is_small { 2 } else { 1 }, paper: context.paper }
}
