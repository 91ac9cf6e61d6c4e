//! The sheets for one round: the main sheet, pairings by name and result slips.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, PrintPage};
use crate::{
    chess::Color,
    tournament::{Period, Report},
    web::{
        Site, paths, views,
        views::{BoardView, BracketPart, RoundView, StandingsView, View, sort_by_name},
    },
};

const SLIPS_TO_A_PAGE: usize = 10;

/// The routes for a round's sheets.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.print(), get(main_sheet))
        .route(&tournament_path.print_names(), get(by_name))
        .route(&tournament_path.print_slips(), get(slips))
}

/// In drop-in play, the games in progress.
fn current_round(view: &View) -> Option<RoundView> {
    let number = view.tournament.current_round();
    let round = (number > 0).then(|| view.round(number));
    round.filter(|round| !round.boards.is_empty() || !round.byes.is_empty())
}

fn title(view: &View) -> String {
    if view.tournament.rules().period == Period::Day {
        format!("Being played at {}", view.now.local.strftime("%H:%M"))
    } else {
        format!("Round {} pairings", view.tournament.current_round())
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/round.html")]
struct MainSheet {
    title: String,
    has_matches: bool,
    round: Option<RoundView>,
    /// A knockout prints this in place of the standings.
    bracket: Vec<BracketPart>,
    standings: StandingsView,
    paper: Paper,
}

async fn main_sheet(context: PrintPage) -> MainSheet {
    let view = context.view();
    let (title, round, standings) = (title(&view), current_round(&view), view.standings());
    let has_matches = view.tournament.rules().has_matches();
    MainSheet {
        title,
        has_matches,
        round,
        bracket: view.bracket(),
        standings,
        paper: context.paper,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/names.html")]
struct ByName {
    title: String,
    has_matches: bool,
    lines: Vec<Line>,
    paper: Paper,
}

struct Line {
    name: String,
    seat: Option<(usize, Color)>,
    /// The opponent, or why there is none.
    against: String,
}

async fn by_name(context: PrintPage) -> ByName {
    let view = context.view();
    let round = current_round(&view);
    let mut lines = Vec::new();
    for board in round.iter().flat_map(RoundView::matches).map(|games| &games[0]) {
        let owed = if board.state == Report::Owed { " (make-up game owed)" } else { "" };
        lines.extend([[&board.white, &board.black], [&board.black, &board.white]].map(
            |[own, other]| Line {
                name: own.name.clone(),
                seat: Some((board.number, own.color)),
                against: format!("{}{}{owed}", other.name, board.at_its_time()),
            },
        ));
    }
    let byes = round.iter().flat_map(|round| &round.byes).map(|bye| (bye.id, bye.label));
    let queue = view.derived.queue(view.now).into_iter().map(|(player, _)| (player, "Waiting"));
    lines.extend(byes.chain(queue).map(|(player, why)| Line {
        name: view.names.of(player).to_owned(),
        seat: None,
        against: why.into(),
    }));
    sort_by_name(&mut lines, |line| &line.name);
    let has_matches = view.tournament.rules().has_matches();
    ByName { title: title(&view), has_matches, lines, paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/slips.html")]
struct Slips {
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
async fn slips(context: PrintPage) -> Slips {
    let view = context.view();
    let slip = |board: BoardView| Slip {
        board: format!("{}{}", board.number, board.at_its_time()),
        round: format!("Round {} · ", board.round),
        names: [board.white.name, board.black.name],
    };
    let slips =
        match current_round(&view).filter(|_| view.tournament.rules().period == Period::Round) {
            Some(round) => {
                round.boards.into_iter().filter(|board| !board.is_return).map(slip).collect()
            }
            None => vec![Slip::default(); SLIPS_TO_A_PAGE],
        };
    Slips { slips, has_matches: view.tournament.rules().has_matches(), paper: context.paper }
}
