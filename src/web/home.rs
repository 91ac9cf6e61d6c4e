//! An organiser's tournaments and groups.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use super::{
    Site,
    error::PageError,
    files::Receipt,
    form::Query,
    paths,
    views::{TournamentCard, sort_by_name},
};
use crate::app::{Account, App, GroupSummary};

/// The routes for the home page.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::HOME, get(home))
}

#[derive(Template, WebTemplate)]
#[template(path = "home.html")]
struct HomeTemplate {
    running: Vec<TournamentCard>,
    finished: Vec<TournamentCard>,
    groups: Vec<GroupSummary>,
    binned: usize,
    /// What a restore has just done.
    receipt: Option<String>,
}

async fn home(
    State(app): State<App>,
    account: Account,
    Query(receipt): Query<Receipt>,
) -> Result<HomeTemplate, PageError> {
    let cards = app.tournaments(&account, None).await?.into_iter().map(TournamentCard::from);
    let (finished, running) = cards.partition(|card| card.finished);
    let mut groups = app.groups(&account).await?;
    sort_by_name(&mut groups, |group| &group.name);
    Ok(HomeTemplate {
        running,
        finished,
        groups,
        binned: app.bin(&account).await?.len(),
        receipt: receipt.sentence(),
    })
}
