//! The pages behind a helper link. They have the public's names, and no reasons or settings.

mod arrival;
mod room;

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::{DefaultBodyLimit, FromRequestParts},
    http::{header, request::Parts},
    response::IntoResponse,
    routing::{get, post},
};
use uuid::Uuid;

use self::arrival::{NameForm, Visitor};
use super::{
    Site, buttons,
    buttons::Back,
    error::{Page, PageError, redirect},
    form::{Field, Form, SMALL_FORM_BYTES},
    live,
    notice::{Action, Notice},
    paths,
    paths::Param,
    views::{BoardView, DropInView, RoomView, TeamRoundView, View},
};
use crate::{
    app,
    app::{App, Helper, HelperToken, Refused, Snapshot},
    tournament::{GameView, Moment, Period, Play, Refusal, Report, Whereabouts},
    web::undo::UndoBar,
};

/// A helper who only enters results cannot dismiss a call, so it shows for this long.
const CALL_SECONDS: i64 = 90;
/// A random number that tells apart the phones that share a link, so that each has its own Undo.
const BROWSER_COOKIE: &str = "nextboard-helper";

/// The routes for a helper link.
pub fn routes() -> Router<Site> {
    let helper_path = paths::Helper::pattern();
    Router::new()
        .route(&helper_path, get(current))
        .route(&paths::HelperRound::pattern(), get(numbered))
        .route(&paths::HelperGame::pattern(), post(report))
        .route(&helper_path.undo(), post(undo))
        .route(&helper_path.name(), post(arrival::give_name))
        .merge(room::buttons())
        .layer(DefaultBodyLimit::max(SMALL_FORM_BYTES))
        .merge(room::register())
}

/// Someone who has the helper link, looking at a page or pressing a button.
struct HelperPage {
    now: Moment,
    app: App,
    helper: Helper,
    is_new_browser: bool,
    snapshot: Arc<Snapshot>,
    base: paths::Helper,
    /// With an event's link, the list of its sections.
    hall: Option<paths::Helper>,
}

impl FromRequestParts<Site> for HelperPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let visitor = Visitor::from_request_parts(parts, site).await?;
        let (token, browser) = (HelperToken::parse(&visitor.token), visitor.cookie(BROWSER_COOKIE));
        let mut helper = site.app.helper(token, browser.unwrap_or_default()).await?;
        helper.name = visitor.name();
        let snapshot = site.app.snapshot(helper.version()).await?;
        let now = site.app.now();
        live::stop_if_current(&parts.headers, || live::tag(&snapshot, now))?;
        Ok(Self {
            is_new_browser: browser.is_none(),
            now,
            app: site.app.clone(),
            helper,
            snapshot,
            base: paths::helper(&visitor.token),
            hall: token.section.map(|_| paths::helper(token.secret.to_owned())),
        })
    }
}

struct Frame {
    base: paths::Helper,
    hall: Option<paths::Helper>,
    here: String,
    name: String,
    progress: String,
    /// What the log calls them.
    helper: Option<String>,
    undo: UndoBar,
}

#[derive(Template, WebTemplate)]
#[template(path = "helper/boards.html")]
struct HelperTemplate {
    frame: Frame,
    tag: String,
    finished: bool,
    /// The round shown and the number published; `None` in drop-in play.
    rounds: Option<(usize, usize)>,
    calls: Vec<BoardView>,
    drop_in: DropInView,
    /// For a helper who runs the room, while a day of drop-in play is open.
    room: Option<RoomView>,
    /// For such a helper, what the register that is due is called.
    register: Option<String>,
    boards: Vec<BoardView>,
    teams: Option<TeamRoundView>,
    owed: Vec<BoardView>,
    recent: Vec<BoardView>,
}

impl HelperPage {
    fn view(&self) -> View<'_> {
        View::public(self.snapshot.derived(), self.now)
    }

    async fn frame(&self, here: String) -> Result<Frame, PageError> {
        let state = self.app.helper_undo_state(&self.helper).await?;
        Ok(Frame {
            base: self.base.clone(),
            hall: self.hall.clone(),
            here,
            name: self.snapshot.tournament.settings().name.clone(),
            progress: self.view().progress(),
            helper: self.helper.name.clone(),
            undo: UndoBar::of_tournament(&state, &self.view()),
        })
    }

    async fn page(&self, round: usize, here: String) -> Page {
        if self.helper.name.is_none() && (self.hall.is_some() || self.helper.runs_room()) {
            return Ok(arrival::ask_name(self.base.clone(), NameForm::default()));
        }
        let frame = self.frame(here.clone()).await?;
        let (tournament, view) = (&self.snapshot.tournament, self.view());
        let (today, runs_room) = (self.now.date(), self.helper.runs_room());
        let queue = tournament.drop_in().filter(|way| runs_room && way.day_is_open(today));
        let has_rounds = tournament.rules().period == Period::Round;
        let is_fresh = |game: &GameView| {
            game.occupancy.is_some_and(|s| view.now.seconds - s.started_at < CALL_SECONDS)
        };
        let (mut drop_in, here_is_now) = (view.drop_in(), here == self.base.to_string());
        let owed = view
            .derived
            .progress()
            .owed
            .iter()
            .copied()
            .filter(|game| !has_rounds || game.round != round);
        let page = HelperTemplate {
            frame,
            tag: live::tag(&self.snapshot, self.now),
            finished: tournament.status().finished,
            rounds: has_rounds.then(|| (round, tournament.published_rounds())),
            calls: view.boards(view.calls(is_fresh)),
            room: queue.map(|way| view.room(way)),
            register: (runs_room && queue.is_none())
                .then(|| room::register_name(tournament, today))
                .flatten(),
            boards: match tournament.play() {
                Play::DropIn(_) => std::mem::take(&mut drop_in.boards),
                Play::Knockout(_) if here_is_now => {
                    view.boards(view.derived.progress().unfinished.clone())
                }
                Play::Knockout(_)
                | Play::Swiss(_)
                | Play::RoundRobin(_)
                | Play::Keizer(_)
                | Play::Teams(_) => view.boards(view.derived.boards(round)),
            },
            teams: view.team_round(round),
            owed: view.boards(owed),
            recent: if has_rounds { Vec::new() } else { view.recent_results() },
            drop_in,
        };
        let cookie = self.is_new_browser.then(|| {
            let cookie = format!(
                "{BROWSER_COOKIE}={}; Path={}; HttpOnly; SameSite=Lax",
                Uuid::new_v4(),
                self.base
            );
            [(header::SET_COOKIE, cookie)]
        });
        Ok((cookie, page).into_response())
    }

    /// An organiser's notice has full names, and links to pages that a helper cannot open.
    fn answer(&self, outcome: app::Result<()>, back: &Field) -> Page {
        let back = paths::within(&self.base, back.text());
        let Refused { refusal, public_names: names, .. } = match outcome {
            Ok(()) => return redirect(&back),
            Err(app::Error::Refused(refused)) => *refused,
            Err(other) => return Err(other.into()),
        };
        // The notice may be shown at this same address, where a link to a fragment would load nothing.
        let back = back.split('#').next().unwrap_or_default().to_owned();
        let cause = refusal.words(&names);
        let notice = match refusal {
            Refusal::NewerResult { game, report, .. } => Notice::new(cause).keep_or_replace(
                &self.base.game(game.id),
                back,
                *game,
                report,
                &names,
            ),
            Refusal::UndoesGames { .. } => Notice::new(
                "Later games depend on that result, so only an organiser can change it.",
            )
            .action(Action::link("Back to the boards", back)),
            Refusal::StillADraft(_) => Notice::new(Refusal::GameIsGone.words(&names))
                .action(Action::link("Back to the boards", back)),
            _ => Notice::new(cause).action(Action::link("Back to the boards", back)),
        };
        Err(PageError::Refused(Box::new(notice)))
    }
}

async fn current(visitor: Visitor, context: Result<HelperPage, PageError>) -> Page {
    let context = match context {
        Err(PageError::NotFound) => return visitor.hall().await,
        context => context?,
    };
    context.page(context.snapshot.derived().progress().round, context.base.to_string()).await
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
