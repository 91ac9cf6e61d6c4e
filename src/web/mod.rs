//! The pages. Handlers extract, call one operation and answer; the rules live further down.

mod accounts;
pub mod address;
mod assets;
mod avoid_list;
mod bin;
mod error;
mod extract;
mod files;
mod form;
mod group;
mod helper;
mod home;
mod intake;
mod live;
mod notice;
mod plan;
mod projector;
mod public;
mod tournament;
mod urls;
mod views;

use std::sync::Arc;

use axum::{
    Router,
    extract::{DefaultBodyLimit, FromRef, State},
    http::{HeaderName, HeaderValue, header},
    response::IntoResponse,
    routing::get,
};
use tower_http::{
    CompressionLevel, catch_panic::CatchPanicLayer, compression::CompressionLayer, csrf::CsrfLayer,
    set_header::SetResponseHeaderLayer,
};

use self::{address::Address, error::PageError};
use crate::{app::App, tournament::limits};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    // Under `no-referrer` forms send `Origin: null`, which over plain HTTP fails the CSRF check.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex, nofollow"),
    ("cache-control", "no-store"),
];

#[derive(Clone)]
struct Site {
    app: App,
    address: Arc<Address>,
    pages: Arc<live::PageCache>,
}

impl FromRef<Site> for App {
    fn from_ref(site: &Site) -> Self {
        site.app.clone()
    }
}

pub fn router(app: App, address: Address) -> Router {
    let csrf = CsrfLayer::new().with_rejection_response(|_| PageError::CrossSite.into_response());
    let panics = CatchPanicLayer::custom(|_| {
        PageError::Internal(anyhow::anyhow!("a handler panicked")).into_response()
    });
    let mut router = Router::new()
        .route("/healthz", get(health))
        .merge(assets::routes())
        .merge(accounts::routes())
        .merge(home::routes())
        .merge(bin::routes())
        .merge(group::routes())
        .merge(tournament::routes())
        .merge(files::routes())
        .merge(plan::routes())
        .merge(public::routes())
        .merge(helper::routes())
        .fallback(async || PageError::NotFound)
        .method_not_allowed_fallback(async || PageError::NotAPage)
        .layer(DefaultBodyLimit::max(limits::FILE_BYTES))
        .layer(csrf)
        .layer(panics)
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
    for (name, value) in HEADERS {
        let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
        router = router.layer(SetResponseHeaderLayer::if_not_present(name, value));
    }
    router.with_state(Site { app, address: Arc::new(address), pages: Arc::default() })
}

async fn health(State(app): State<App>) -> Result<impl IntoResponse, PageError> {
    app.check_health().await?;
    Ok(([(header::CONTENT_TYPE, "text/plain")], "ok\n"))
}
