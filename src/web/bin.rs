//! Deleted groups and tournaments, and bringing them back.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::Redirect,
    routing::{get, post},
};
use uuid::Uuid;

use super::{Site, error::PageError, extract::Item, urls, views};
use crate::app::{Account, App, BIN_DAYS, Binned};

pub fn routes() -> Router<Site> {
    Router::new().route(urls::BIN, get(bin)).route("/bin/{item}/restore", post(restore))
}

#[derive(Template, WebTemplate)]
#[template(path = "bin.html")]
struct BinPage {
    contents: Vec<Binned>,
}

async fn bin(State(app): State<App>, account: Account) -> Result<BinPage, PageError> {
    Ok(BinPage { contents: app.bin(&account).await? })
}

async fn restore(
    State(app): State<App>,
    account: Account,
    Item(id): Item<Uuid>,
) -> Result<Redirect, PageError> {
    let restored = app.restore_from_bin(&account, id).await?;
    let base = if restored.is_group { urls::group(id) } else { urls::tournament(id) };
    Ok(Redirect::to(&base.to_string()))
}
