//! The pages. Handlers extract, call one operation and answer; the rules live further down.

mod accounts;
pub mod address;
mod argument;
mod assets;
mod avoid_list;
mod bin;
mod buttons;
mod chooser;
pub mod connections;
mod detail_filter;
mod error;
mod event;
mod extract;
mod files;
mod form;
mod group;
mod helper;
mod home;
mod list_entry;
mod live;
mod markup;
mod name_entry;
mod notice;
mod page_cache;
pub mod paths;
mod plan;
mod privacy;
mod prizes;
mod projector;
mod public;
mod roll_call;
mod tournament;
mod undo;
mod views;

use std::{ops::Deref, sync::Arc};

use axum::{
    Router,
    extract::{DefaultBodyLimit, FromRef, State},
    http::{HeaderName, HeaderValue, Response, header},
    response::IntoResponse,
    routing::get,
};
use tower::ServiceBuilder;
use tower_http::{
    CompressionLevel, catch_panic::CatchPanicLayer, compression::CompressionLayer, csrf::CsrfLayer,
};

use self::{address::Address, error::PageError};
use crate::{app::App, chess::limits};
pub use accounts::{SignInForm, setup_link};

/// On every answer that does not set its own.
const HEADERS: [(HeaderName, HeaderValue); 5] = [
    fixed(
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    // Under `no-referrer` forms send `Origin: null`, which over plain HTTP fails the CSRF check.
    fixed(header::REFERRER_POLICY, "same-origin"),
    fixed(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    fixed(HeaderName::from_static("x-robots-tag"), "noindex, nofollow"),
    fixed(header::CACHE_CONTROL, "no-store"),
];

const fn fixed(name: HeaderName, value: &'static str) -> (HeaderName, HeaderValue) {
    (name, HeaderValue::from_static(value))
}

#[derive(Clone)]
struct Site(Arc<SiteState>);

struct SiteState {
    app: App,
    address: Address,
    pages: Arc<page_cache::PageCache>,
}

impl Deref for Site {
    type Target = SiteState;

    fn deref(&self) -> &SiteState {
        &self.0
    }
}

impl FromRef<Site> for App {
    fn from_ref(site: &Site) -> Self {
        site.app.clone()
    }
}

/// The whole site, with its security headers and limits.
pub fn router(app: App, address: Address) -> Router {
    let csrf = CsrfLayer::new().with_rejection_response(|_| PageError::CrossSite.into_response());
    let panics = CatchPanicLayer::custom(|_| {
        PageError::Internal(anyhow::anyhow!("a handler panicked")).into_response()
    });
    let layers = ServiceBuilder::new()
        .map_response(add_headers)
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .layer(panics)
        .layer(csrf)
        .layer(DefaultBodyLimit::max(limits::FILE_BYTES));
    routes().layer(layers).with_state(Site(Arc::new(SiteState {
        app,
        address,
        pages: Arc::default(),
    })))
}

fn routes() -> Router<Site> {
    Router::new()
        .route(paths::HEALTH, get(health))
        .merge(assets::routes())
        .merge(accounts::routes())
        .merge(home::routes())
        .merge(bin::routes())
        .merge(group::routes())
        .merge(tournament::routes())
        .merge(event::routes())
        .merge(files::routes())
        .merge(plan::routes())
        .merge(privacy::routes())
        .merge(public::routes())
        .merge(helper::routes())
        .fallback(async || PageError::NotFound)
        .method_not_allowed_fallback(async || PageError::NotAPage)
}

fn add_headers<B>(mut response: Response<B>) -> Response<B> {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

async fn health(State(app): State<App>) -> Result<impl IntoResponse, PageError> {
    app.check_health().await?;
    Ok(([(header::CONTENT_TYPE, "text/plain")], "ok\n"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    /// A router names its paths only when it is debugged. The test of access checks the methods.
    #[test]
    fn every_route_is_listed_with_who_may_use_it() {
        let described = format!("{:?}", super::routes());
        let quoted = described.split('"').skip(1).step_by(2);
        let mut served: BTreeSet<_> = quoted.filter(|text| text.starts_with('/')).collect();
        served.retain(|path| !path.contains("fallback"));
        let lines = include_str!("../../tests/web/routes.txt").lines();
        let rules = lines.filter(|line| !line.starts_with('#'));
        let listed: BTreeSet<_> = rules.filter_map(|line| line.split_whitespace().nth(1)).collect();
        let odd: Vec<_> = served.symmetric_difference(&listed).collect();
        assert!(odd.is_empty(), "the router and tests/web/routes.txt differ on {odd:?}");
    }
}
