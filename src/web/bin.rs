//! Deleted groups, events and tournaments, and bringing them back.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::Redirect,
    routing::{get, post},
};

use super::{Site, error::PageError, paths, paths::Param, views};
use crate::{
    app::{Account, App, BIN_DAYS, Binned, Error, Log},
    chess::EventId,
};

/// The routes for the bin.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(paths::BIN, get(bin))
        .route(&paths::Binned::pattern().restore(), post(restore))
}

#[derive(Template, WebTemplate)]
#[template(path = "bin.html")]
struct BinTemplate {
    contents: Vec<Binned>,
}

async fn bin(State(app): State<App>, account: Account) -> Result<BinTemplate, PageError> {
    Ok(BinTemplate { contents: app.bin(&account).await? })
}

async fn restore(
    State(app): State<App>,
    account: Account,
    Param(id): Param<paths::Binned>,
) -> Result<Redirect, PageError> {
    let base = match app.restore_from_bin(&account, id).await {
        Ok(Log::Group(id)) => paths::group(id).to_string(),
        Ok(Log::Tournament(id)) => paths::tournament(id).to_string(),
        Err(Error::NotFound) => {
            app.restore_event(account, id.into()).await?;
            paths::event(EventId(id)).to_string()
        }
        Err(other) => return Err(other.into()),
    };
    Ok(Redirect::to(&base))
}
