//! The History tab: every round, the crosstable and the log.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::{IntoResponse, Response},
    routing::get,
};

use super::desk::{Desk, Frame, Tab};
use crate::{
    tournament::{Report, Settlement},
    web::{
        Site,
        error::PageError,
        form::{Query, code},
        urls, views,
        views::{BoardView, CrosstableView, RoundView, moment},
    },
};

const LINES_ON_A_PAGE: usize = 100;

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/history", get(history))
        .route("/crosstable", get(crosstable))
        .route("/log", get(log))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/history.html")]
struct RoundsPage {
    frame: Frame,
    rounds: Vec<RoundView>,
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/games.html")]
struct GamesPage {
    frame: Frame,
    /// In the order called, each with its day.
    games: Vec<BoardView>,
    page: usize,
    pages: usize,
}

async fn history(desk: Desk, Query(query): Query) -> Response {
    if desk.tournament().is_drop_in() {
        games(&desk, query.get("page")).into_response()
    } else {
        rounds(&desk).into_response()
    }
}

/// The last page unless another is asked for.
fn games(desk: &Desk, wanted: Option<usize>) -> GamesPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let pages = tournament.pairings.len().div_ceil(LINES_ON_A_PAGE).max(1);
    let page = wanted.unwrap_or(pages).clamp(1, pages);
    let games =
        view.boards(view.digest.games_from((page - 1) * LINES_ON_A_PAGE).take(LINES_ON_A_PAGE));
    let here =
        desk.base.at(wanted.map_or("history".to_owned(), |_| format!("history?page={page}")));
    GamesPage { frame: desk.frame(&view, Tab::History, here), games, page, pages }
}

fn rounds(desk: &Desk) -> RoundsPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let numbers = 1..=tournament.published_rounds();
    let mut rounds: Vec<_> = numbers.map(|number| view.round(number)).collect();
    if !tournament.settings.format.is_scheduled() {
        rounds.reverse();
    }
    RoundsPage { frame: desk.frame(&view, Tab::History, desk.base.at("history")), rounds }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/crosstable.html")]
struct CrosstablePage {
    frame: Frame,
    crosstable: CrosstableView,
}

async fn crosstable(desk: Desk) -> CrosstablePage {
    let view = desk.view();
    let frame = desk.frame(&view, Tab::History, desk.base.at("crosstable"));
    CrosstablePage { frame, crosstable: view.crosstable() }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/log.html")]
struct LogPage {
    frame: Frame,
    lines: Vec<LogLine>,
    older: Option<String>,
}

struct LogLine {
    when: String,
    who: String,
    what: String,
}

async fn log(desk: Desk, Query(query): Query) -> Result<LogPage, PageError> {
    let before: Option<i64> = query.get("before");
    let one_more = LINES_ON_A_PAGE as u32 + 1;
    let mut changes = desk.app.log(&desk.arbiter, before.unwrap_or(i64::MAX), one_more).await?;
    let has_older = changes.len() > LINES_ON_A_PAGE;
    changes.truncate(LINES_ON_A_PAGE);
    let url = |before: i64| urls::with_query(&desk.base.at("log"), "before", &before.to_string());
    let older = changes.last().filter(|_| has_older).map(|last| url(last.number));
    let view = desk.view();
    let lines = changes.into_iter().map(|change| LogLine {
        when: moment(change.made_at),
        who: change.by.unwrap_or_else(|| "A former organiser".to_owned()),
        what: change.action.words(view.names),
    });
    let here = before.map_or_else(|| desk.base.at("log"), url);
    Ok(LogPage { lines: lines.collect(), frame: desk.frame(&view, Tab::History, here), older })
}
