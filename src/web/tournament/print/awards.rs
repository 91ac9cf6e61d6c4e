//! The sheets for a prize-giving: the school table, and the prize list for the presenter.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::{Paper, PrintPage};
use crate::web::{
    Site, paths,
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
#[template(path = "paper/schools.html")]
struct Schools {
    table: Option<SchoolsView>,
    progress: String,
    paper: Paper,
}

async fn schools(context: PrintPage) -> Schools {
    let view = context.view();
    Schools { table: view.schools(), progress: view.progress(), paper: context.paper }
}

#[derive(Template, WebTemplate)]
#[template(path = "paper/prizes.html")]
struct Prizes {
    list: PrizesView,
    paper: Paper,
}

async fn prizes(context: PrintPage) -> Prizes {
    Prizes { list: context.view().prizes(), paper: context.paper }
}
