//! The pages behind a helper link: results, with the public's names, and nothing else.

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::{DefaultBodyLimit, FromRequestParts},
    http::request::Parts,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    Site, buttons,
    buttons::Back,
    error::{Page, PageError, redirect},
    form::{Field, Form, SMALL_FORM_BYTES},
    live,
    notice::{Action, Notice},
    paths,
    paths::Param,
    views::{BoardView, View},
};
use crate::{
    app,
    app::{App, Helper, Snapshot},
    tournament::{GameView, Refusal, Report},
};

/// A helper cannot dismiss a call, so it shows for this long.
const CALL_SECONDS: i64 = 90;

/// The routes for a helper link.
pub fn routes() -> Router<Site> {
    let helper_path = paths::Helper::pattern();
    Router::new()
        .route(&helper_path, get(current))
        .route(&paths::HelperRound::pattern(), get(numbered))
        .route(&paths::HelperGame::pattern(), post(report))
        .route(&helper_path.undo(), post(undo))
        .layer(DefaultBodyLimit::max(SMALL_FORM_BYTES))
}

/// Someone who has the helper link, looking at a page or pressing a button.
struct HelperPage {
    app: App,
    helper: Helper,
    snapshot: Arc<Snapshot>,
    base: paths::Helper,
}

impl FromRequestParts<Site> for HelperPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let Param(token) = Param::<paths::Helper>::from_request_parts(parts, site).await?;
        let helper = site.app.helper(&token).await?;
        let snapshot = site.app.snapshot(helper.version()).await?;
        live::stop_if_current(&parts.headers, &snapshot)?;
        Ok(Self { app: site.app.clone(), helper, snapshot, base: paths::helper(&token) })
    }
}

struct Frame {
    base: paths::Helper,
    here: String,
    undo: Option<(i64, String)>,
}

#[derive(Template, WebTemplate)]
#[template(path = "helper.html")]
struct HelperTemplate {
    frame: Frame,
    tag: String,
    name: String,
    progress: String,
    finished: bool,
    /// The round shown and the number published; `None` in drop-in play.
    rounds: Option<(usize, usize)>,
    calls: Vec<BoardView>,
    waiting: String,
    boards: Vec<BoardView>,
    owed: Vec<BoardView>,
    recent: Vec<BoardView>,
}

impl HelperPage {
    fn view(&self) -> View<'_> {
        View::public(self.snapshot.digest())
    }

    async fn page(&self, round: usize, here: String) -> Page {
        let last = self.app.helpers_last_undoable(&self.helper).await?;
        let (tournament, view) = (&self.snapshot.tournament, self.view());
        let undo = last.map(|change| (change.number, change.action.words(view.names)));
        let is_drop_in = tournament.is_drop_in();
        let is_fresh = |game: &GameView| {
            game.sitting.is_some_and(|s| view.now.seconds - s.started_at < CALL_SECONDS)
        };
        let (drop_in, here_is_now) = (view.drop_in(), here == self.base.to_string());
        let owed = view
            .digest
            .play()
            .owed
            .iter()
            .copied()
            .filter(|game| is_drop_in || game.round != round);
        let page = HelperTemplate {
            frame: Frame { base: self.base.clone(), here, undo },
            tag: live::tag(&self.snapshot),
            name: tournament.settings.name.clone(),
            progress: view.progress(),
            finished: tournament.status.finished,
            rounds: (!is_drop_in).then(|| (round, tournament.published_rounds())),
            calls: view.boards(view.calls(is_fresh)),
            waiting: drop_in.who_is_waiting(),
            boards: if is_drop_in {
                drop_in.boards
            } else if tournament.is_knockout() && here_is_now {
                view.boards(view.digest.play().unfinished.clone())
            } else {
                view.boards(view.digest.boards(round))
            },
            owed: view.boards(owed),
            recent: if is_drop_in { view.recent_results() } else { Vec::new() },
        };
        Ok(page.into_response())
    }

    /// An organiser's notice has full names, and links to pages that a helper cannot open.
    fn answer(&self, outcome: app::Result<()>, back: &Field) -> Page {
        let back = paths::within(&self.base, back.text());
        let refusal = match outcome {
            Ok(()) => return redirect(&back),
            Err(app::Error::Refused { refusal, .. }) => *refusal,
            Err(other) => return Err(other.into()),
        };
        // The notice may be shown at this same address, where a link to a fragment would load nothing.
        let back = back.split('#').next().unwrap_or_default().to_owned();
        let notice = match refusal {
            Refusal::NewerResult { game, report, .. } => {
                let names = self.view().names;
                let message =
                    Refusal::NewerResult { game: game.clone(), report, names: names.clone() };
                Notice::new(message).keep_or_replace(
                    &self.base.game(game.id),
                    back,
                    *game,
                    report,
                    names,
                )
            }
            Refusal::UndoesGames { .. } => Notice::new(
                "Later games depend on that result, so only an organiser can change it.",
            )
            .action(Action::link("Back to the boards", back)),
            Refusal::StillADraft(_) => {
                Notice::new(Refusal::GameIsGone).action(Action::link("Back to the boards", back))
            }
            other => Notice::new(other).action(Action::link("Back to the boards", back)),
        };
        Err(PageError::Refused(Box::new(notice)))
    }
}

async fn current(context: HelperPage) -> Page {
    context.page(context.snapshot.digest().play().round, context.base.to_string()).await
}

async fn numbered(context: HelperPage, Param(round): Param<paths::HelperRound>) -> Page {
    if (1..=context.snapshot.tournament.published_rounds()).contains(&round) {
        context.page(round, context.base.round(round).to_string()).await
    } else {
        redirect(&context.base)
    }
}

async fn report(
    context: HelperPage,
    Param(game): Param<paths::HelperGame>,
    Form((form, Back { back })): Form<(buttons::ReportResult, Back)>,
) -> Page {
    let (report, seen) = (form.result.require()?, form.seen.require()?);
    context.answer(context.app.helper_report(&context.helper, game, report, seen).await, &back)
}

async fn undo(
    context: HelperPage,
    Form((form, Back { back })): Form<(buttons::Undo, Back)>,
) -> Page {
    context.answer(context.app.helper_undo(&context.helper, form.change.require()?).await, &back)
}
