//! The big screen, its countdown and the helper link.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::HeaderMap,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    share::PublicLink,
};
use crate::web::{
    Site, buttons,
    error::{Page, PageError},
    form::{Form, Query},
    paths,
    projector::{self, Audience, ScreenQuery, Subject},
};

const LONGEST_COUNTDOWN_MINUTES: u16 = 600;

/// The routes for the big screen, the countdown and the helper link.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.big_screen(), get(big_screen))
        .route(&tournament_path.projector(), get(projector))
        .route(&tournament_path.countdown(), post(set_countdown))
        .route(&tournament_path.helper(), post(make_helper_link))
        .route(&tournament_path.helper_revoke(), post(revoke_helper_link))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/big_screen.html")]
struct BigScreenTemplate {
    frame: Frame,
    public: Option<paths::Public>,
    countdown_is_set: bool,
    has_podium: bool,
}

async fn big_screen(context: TournamentPage) -> BigScreenTemplate {
    let view = context.view();
    BigScreenTemplate {
        frame: context.frame(&view, Tab::BigScreen, context.base.big_screen()),
        public: context.snapshot.header.share_token.as_ref().map(paths::public),
        countdown_is_set: context.tournament().countdown(context.now).is_some(),
        has_podium: !view.prize_winners().is_empty(),
    }
}

async fn projector(
    State(site): State<Site>,
    context: TournamentPage,
    Query(query): Query<ScreenQuery>,
    headers: HeaderMap,
) -> Page {
    let qr_code = PublicLink::of(&context, &site, &headers).and_then(|link| link.qr_code());
    projector::page(
        Subject::Tournament(&context.snapshot),
        context.now,
        context.base.projector(),
        &query,
        qr_code,
        Audience::Organiser,
    )
}

async fn set_countdown(context: TournamentPost<buttons::Countdown>) -> Page {
    let minutes = context.form.minutes.get().filter(|_| !context.form.stop.is_sent());
    let seconds = minutes.map(|minutes| i64::from(minutes.min(LONGEST_COUNTDOWN_MINUTES)) * 60);
    let now = context.app.now();
    context.change(|t| t.set_countdown(seconds.map(|seconds| now.seconds + seconds))).await
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/helper_link.html")]
struct HelperLinkTemplate {
    frame: Frame,
    link: PublicLink,
}

/// Answers with the link itself, as only its hash is kept.
async fn make_helper_link(
    State(site): State<Site>,
    context: TournamentPage,
    headers: HeaderMap,
    Form(form): Form<buttons::HelperLink>,
) -> Result<HelperLinkTemplate, PageError> {
    let hours = form.hours.require()?;
    let token = context
        .app
        .make_helper_link(&context.arbiter, hours, form.room.is_sent(), form.seen.get())
        .await?;
    Ok(HelperLinkTemplate {
        frame: context.frame(&context.view(), Tab::Share, context.base.share()).without_refresh(),
        link: PublicLink::to(paths::helper(&token).to_string(), &site, &headers),
    })
}

async fn revoke_helper_link(context: TournamentPost) -> Page {
    context.app.revoke_helper_link(&context.arbiter).await?;
    context.go_back()
}
