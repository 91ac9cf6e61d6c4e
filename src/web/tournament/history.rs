//! The History tab: every round, the crosstable and the log.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::{IntoResponse, Response},
    routing::get,
};

use super::{
    context::{Frame, Tab, TournamentPage},
    why::WhyQuery,
};
use crate::{
    app::Change,
    tournament::{Period, Report, Settlement},
    web::{
        Site, buttons,
        buttons::LogQuery,
        error::PageError,
        form::{Field, Flag, Query, Yes, form},
        paths,
        undo::{LINES_ON_A_PAGE, LogLine, cut_to_page},
        views::{BoardView, CrosstableView, RoundView},
    },
};

/// A page has as many whole rounds as come to this many boards, and at least one.
const BOARDS_ON_A_PAGE: usize = 300;

/// The routes for the History tab.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.history(), get(history))
        .route(&tournament_path.crosstable(), get(crosstable))
        .route(&tournament_path.log(), get(log))
}

form! {
    /// Which page of games to show.
    struct GamesQuery {
        page: Field<usize>,
        /// Every round on one page, to be printed.
        all: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/history.html")]
struct RoundsTemplate {
    frame: Frame,
    rounds: Vec<RoundView>,
    /// The rounds on each page, as "Rounds 5–8", with its number.
    contents: Vec<(String, usize)>,
    page: usize,
    pages: usize,
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/games.html")]
struct GamesTemplate {
    frame: Frame,
    /// In the order called, each with its day.
    games: Vec<BoardView>,
    page: usize,
    pages: usize,
    /// Only then can a game go back on its board.
    day_is_open: bool,
}

async fn history(context: TournamentPage, Query(query): Query<GamesQuery>) -> Response {
    if context.tournament().rules().period == Period::Day {
        games(&context, query.page.get()).into_response()
    } else {
        rounds(&context, &query).into_response()
    }
}

/// The last page unless another is asked for.
fn games(context: &TournamentPage, wanted: Option<usize>) -> GamesTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let pages = tournament.pairings().len().div_ceil(LINES_ON_A_PAGE).max(1);
    let page = wanted.unwrap_or(pages).clamp(1, pages);
    let games =
        view.boards(view.derived.games_from((page - 1) * LINES_ON_A_PAGE).take(LINES_ON_A_PAGE));
    let here = wanted
        .map_or(context.base.history(), |_| GamesQuery::page().link(context.base.history(), page));
    let day_is_open = tournament.drop_in().is_some_and(|way| way.day_is_open(context.now.date()));
    GamesTemplate {
        frame: context.frame(&view, Tab::History, here),
        games,
        page,
        pages,
        day_is_open,
    }
}

fn rounds(context: &TournamentPage, query: &GamesQuery) -> RoundsTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let mut numbers: Vec<_> = (1..=tournament.published_rounds()).collect();
    if !tournament.rules().is_drawn_at_start {
        numbers.reverse();
    }
    let in_a_round = tournament.pairings().len().div_ceil(numbers.len().max(1)).max(1);
    let on_a_page =
        if query.all.is_sent() { usize::MAX } else { (BOARDS_ON_A_PAGE / in_a_round).max(1) };
    let pages = numbers.len().div_ceil(on_a_page).max(1);
    let page = query.page.get().unwrap_or(1).clamp(1, pages);
    let shown = numbers.chunks(on_a_page).nth(page - 1).unwrap_or_default();
    let here = match page {
        _ if query.all.is_sent() => GamesQuery::all().link(context.base.history(), Yes),
        1 => context.base.history(),
        page => GamesQuery::page().link(context.base.history(), page),
    };
    let rounds = shown.iter().map(|&number| view.round(number)).collect();
    let label = |rounds: &[usize]| match rounds {
        [first, .., last] => format!("Rounds {}–{}", first.min(last), first.max(last)),
        _ => format!("Round {}", rounds[0]),
    };
    let contents = numbers.chunks(on_a_page).map(label).zip(1..).collect();
    RoundsTemplate {
        frame: context.frame(&view, Tab::History, here),
        rounds,
        contents,
        page,
        pages,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/crosstable.html")]
struct CrosstableTemplate {
    frame: Frame,
    crosstable: CrosstableView,
}

async fn crosstable(context: TournamentPage) -> CrosstableTemplate {
    let view = context.view();
    let frame = context.frame(&view, Tab::History, context.base.crosstable());
    CrosstableTemplate { frame, crosstable: view.crosstable() }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/log.html")]
struct LogTemplate {
    frame: Frame,
    lines: Vec<LogLine>,
    older: Option<String>,
}

async fn log(
    context: TournamentPage,
    Query(query): Query<LogQuery>,
) -> Result<LogTemplate, PageError> {
    let before: Option<i64> = query.before.get();
    let one_more = LINES_ON_A_PAGE as u32 + 1;
    let mut changes =
        context.app.log(&context.arbiter, before.unwrap_or(i64::MAX), one_more).await?;

    let url = |before: i64| query.before.link(context.base.log(), before);
    let older = cut_to_page(&mut changes).map(url);
    let view = context.view();
    // Results from before the latest round was paired are corrected on their own round's page.
    let is_built_on = |change: &Change| change.action.moves_play_on();
    let recent = if before.is_some() { Some(0) } else { changes.iter().position(is_built_on) };
    let lines = changes.iter().enumerate().map(|(age, change)| LogLine {
        take_back: (change.is_undoable
            && change.action.is_result()
            && recent.is_none_or(|recent| age < recent))
        .then_some(change.number),
        ..LogLine::new(change, change.action.words(view.names))
    });
    let here = before.map_or_else(|| context.base.log(), url);
    Ok(LogTemplate {
        lines: lines.collect(),
        // A line that arrived on top would move another result's button under the thumb.
        frame: context.frame(&view, Tab::History, here).without_refresh(),
        older,
    })
}
