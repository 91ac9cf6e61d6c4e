//! The projector, its countdown and the helper link.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::HeaderMap,
    response::{Html, IntoResponse},
    routing::{get, post},
};

use super::{
    desk::{Desk, Frame, Press, Tab},
    share::PublicLink,
};
use crate::{
    app::moment,
    web::{
        Site,
        error::{Page, PageError},
        form::Form,
        live,
        projector::Projector,
        urls,
        views::View,
    },
};

const LONGEST_COUNTDOWN_MINUTES: u16 = 600;
const LONGEST_HELPER_HOURS: u32 = 31 * 24;

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/projector", get(projector))
        .route("/countdown", post(set_countdown))
        .route("/helper", post(make_helper_link))
        .route("/helper/revoke", post(revoke_helper_link))
}

/// The whole room sees it, so it has the public's names.
async fn projector(State(site): State<Site>, desk: Desk, headers: HeaderMap) -> Page {
    let view = View::public(desk.snapshot.digest());
    let qr_code = PublicLink::of(&desk, &site, &headers).and_then(|link| link.qr_code());
    let page = Projector::new(&view, desk.base.at("projector"), live::tag(&desk.snapshot), qr_code);
    Ok(Html(page.render()?).into_response())
}

async fn set_countdown(press: Press) -> Page {
    let minutes = press.form.get::<u16>("minutes").filter(|_| !press.form.has("stop"));
    let seconds = minutes.map(|minutes| i64::from(minutes.min(LONGEST_COUNTDOWN_MINUTES)) * 60);
    press.change(|t| t.set_countdown(seconds.map(|seconds| moment().seconds + seconds))).await
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/helper_link.html")]
struct HelperLinkPage {
    frame: Frame,
    link: PublicLink,
}

/// Answers with the link itself, as only its hash is kept.
async fn make_helper_link(
    State(site): State<Site>,
    desk: Desk,
    headers: HeaderMap,
    form: Form,
) -> Result<HelperLinkPage, PageError> {
    let hours = form.require::<u32>("hours")?.clamp(1, LONGEST_HELPER_HOURS);
    let token = desk.app.make_helper_link(&desk.arbiter, hours).await?;
    Ok(HelperLinkPage {
        frame: desk.frame(&desk.view(), Tab::Share, desk.base.at("share")).still(),
        link: PublicLink::to(urls::helper(&token).to_string(), &site, &headers),
    })
}

async fn revoke_helper_link(press: Press) -> Page {
    press.app.revoke_helper_link(&press.arbiter).await?;
    press.go_back()
}
