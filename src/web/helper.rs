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
    Site,
    error::{Page, PageError, redirect},
    extract::{Item, path_part},
    form::{Form, SMALL_FORM_BYTES},
    live,
    notice::{Notice, Way},
    urls::{self, Base},
    views::{BoardView, View},
};
use crate::{
    app,
    app::{App, Helper, Snapshot},
    tournament::{GameId, GameView, Refusal, Report},
};

/// A helper cannot dismiss a call, so it shows for this long.
const CALL_SECONDS: i64 = 90;

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/h/{token}", get(current))
        .route("/h/{token}/rounds/{item}", get(numbered))
        .route("/h/{token}/games/{item}", post(report))
        .route("/h/{token}/undo", post(undo))
        .layer(DefaultBodyLimit::max(SMALL_FORM_BYTES))
}

struct Shift {
    app: App,
    helper: Helper,
    snapshot: Arc<Snapshot>,
    base: Base,
}

impl FromRequestParts<Site> for Shift {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let token: String = path_part(parts, "token").await?;
        let helper = site.app.helper(&token).await?;
        let snapshot = site.app.snapshot(helper.version()).await?;
        live::stop_if_current(&parts.headers, &snapshot)?;
        Ok(Self { app: site.app.clone(), helper, snapshot, base: urls::helper(&token) })
    }
}

struct Frame {
    base: Base,
    here: String,
    undo: Option<(i64, String)>,
}

#[derive(Template, WebTemplate)]
#[template(path = "helper.html")]
struct HelperPage {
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

impl Shift {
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
        let (floor, here_is_now) = (view.floor(), here == self.base.to_string());
        let owed = view
            .digest
            .play()
            .owed
            .iter()
            .copied()
            .filter(|game| is_drop_in || game.round != round);
        let page = HelperPage {
            frame: Frame { base: self.base.clone(), here, undo },
            tag: live::tag(&self.snapshot),
            name: tournament.settings.name.clone(),
            progress: view.progress(),
            finished: tournament.status.finished,
            rounds: (!is_drop_in).then(|| (round, tournament.published_rounds())),
            calls: view.boards(view.calls(is_fresh)),
            waiting: floor.who_is_waiting(),
            boards: if is_drop_in {
                floor.boards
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
    fn answer(&self, outcome: app::Result<()>, form: &Form) -> Page {
        let back = self.base.within(form.text("back"));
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
                Notice::new(message).keep_or_replace(&self.base, back, *game, report, names)
            }
            Refusal::UndoesGames { .. } => Notice::new(
                "Later games depend on that result, so only an organiser can change it.",
            )
            .way(Way::link("Back to the boards", back)),
            Refusal::StillADraft(_) => {
                Notice::new(Refusal::GameIsGone).way(Way::link("Back to the boards", back))
            }
            other => Notice::new(other).way(Way::link("Back to the boards", back)),
        };
        Err(PageError::Refused(Box::new(notice)))
    }
}

async fn current(shift: Shift) -> Page {
    shift.page(shift.snapshot.digest().play().round, shift.base.to_string()).await
}

async fn numbered(shift: Shift, Item(round): Item<usize>) -> Page {
    if (1..=shift.snapshot.tournament.published_rounds()).contains(&round) {
        shift.page(round, shift.base.round(round)).await
    } else {
        redirect(&shift.base)
    }
}

async fn report(shift: Shift, Item(game): Item<u32>, form: Form) -> Page {
    let (report, seen) = (form.require("result")?, form.require("seen")?);
    shift.answer(shift.app.helper_report(&shift.helper, GameId(game), report, seen).await, &form)
}

async fn undo(shift: Shift, form: Form) -> Page {
    shift.answer(shift.app.helper_undo(&shift.helper, form.require("change")?).await, &form)
}
