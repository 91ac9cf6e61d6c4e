//! The group's log, and its Undo.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab};
use crate::web::{
    Site,
    buttons::{self, Back, LogQuery},
    error::{Page, PageError, redirect},
    form::{Form, Query},
    paths,
    undo::{LINES_ON_A_PAGE, LogLine, cut_to_page},
};

/// The routes for the log and for Undo.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new().route(&group_path.log(), get(log)).route(&group_path.undo(), post(undo))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/log.html")]
struct LogTemplate {
    frame: Frame,
    lines: Vec<LogLine>,
    older: Option<String>,
}

async fn log(context: GroupPage, Query(query): Query<LogQuery>) -> Result<LogTemplate, PageError> {
    let before = query.before.get().unwrap_or(i64::MAX);
    let mut changes =
        context.app.group_log(&context.keeper, before, LINES_ON_A_PAGE as u32 + 1).await?;
    let older = cut_to_page(&mut changes).map(|last| query.before.link(context.base.log(), last));
    let lines =
        changes.iter().map(|change| LogLine::new(change, change.action.words(&context.group)));
    Ok(LogTemplate { frame: context.frame(Tab::Log), lines: lines.collect(), older })
}

async fn undo(
    context: GroupPage,
    Form((form, Back { back })): Form<(buttons::Undo, Back)>,
) -> Page {
    context.app.undo_on_group(&context.keeper, form.change.require()?).await?;
    redirect(paths::within(&context.base, back.text()))
}
