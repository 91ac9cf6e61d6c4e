//! The sheets for one round: the main sheet, pairings by name and result slips.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, Printing};
use crate::{
    record::Report,
    tournament::Color,
    web::{
        Site, urls,
        views::{self, RoundView, StandingsView, View, sort_by_name},
    },
};

const SLIPS_TO_A_PAGE: usize = 10;

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/print", get(main_sheet))
        .route("/print/names", get(by_name))
        .route("/print/slips", get(slips))
}

fn current_round(view: &View) -> Option<RoundView> {
    let number = view.tournament.current_round();
    (number > 0).then(|| view.round(number, &view.running_totals()))
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/round.html")]
struct MainSheet {
    round: Option<RoundView>,
    standings: StandingsView,
    paper: Paper,
}

async fn main_sheet(printing: Printing) -> MainSheet {
    let view = printing.view();
    MainSheet { round: current_round(&view), standings: view.standings(), paper: printing.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/names.html")]
struct ByName {
    title: String,
    lines: Vec<Line>,
    paper: Paper,
}

struct Line {
    name: String,
    seat: Option<(usize, Color)>,
    /// The opponent, or why there is none.
    against: String,
}

async fn by_name(printing: Printing) -> ByName {
    let round = current_round(&printing.view());
    let mut lines = Vec::new();
    for board in round.iter().flat_map(|round| &round.boards) {
        let owed = if board.state == Report::Owed { " (make-up game owed)" } else { "" };
        lines.extend([[&board.white, &board.black], [&board.black, &board.white]].map(
            |[own, other]| Line {
                name: own.name.clone(),
                seat: Some((board.number, own.color)),
                against: format!("{}{owed}", other.name),
            },
        ));
    }
    let byes = round.iter().flat_map(|round| &round.byes);
    lines.extend(byes.map(|bye| Line {
        name: bye.name.clone(),
        seat: None,
        against: bye.label.into(),
    }));
    sort_by_name(&mut lines, |line| &line.name);
    let title = format!("Round {}: find your board", round.map_or(0, |round| round.number));
    ByName { title, lines, paper: printing.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/slips.html")]
struct Slips {
    round: Option<RoundView>,
    paper: Paper,
}

async fn slips(printing: Printing) -> Slips {
    Slips { round: current_round(&printing.view()), paper: printing.paper }
}
