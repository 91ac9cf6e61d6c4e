//! The sheets for a prize-giving: the school table, and the prize list for the presenter.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{Paper, PrintPage, event::SheetKind};
use crate::web::{
    Site,
    error::{Page, redirect},
    paths,
    views::{PrizesView, SchoolsView},
};

/// The routes for the sheets for a prize-giving.
pub fn routes() -> Router<Site> {
    let path = paths::Tournament::pattern();
    Router::new()
        .route(&path.print_schools(), get(schools))
        .route(&path.print_prizes(), get(prizes))
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/schools.html", blocks = ["main"])]
pub(super) struct Schools {
    pub(super) table: Option<SchoolsView>,
    pub(super) progress: String,
    pub(super) paper: Paper,
}

async fn schools(context: PrintPage) -> Schools {
    let view = context.view();
    Schools { table: view.schools(), progress: view.progress(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/prizes.html", blocks = ["main"])]
pub(super) struct Prizes {
    pub(super) list: PrizesView,
    pub(super) paper: Paper,
}

async fn prizes(context: PrintPage) -> Page {
    match context.event_sheet(SheetKind::Prizes) {
        Some(sheet) => redirect(sheet),
        None => {
            Ok(Prizes { list: context.view().alone().prizes(), paper: context.paper }
                .into_response())
        }
    }
}
