//! One register for the hall, and pairing every section that is ready.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::context::{EventPage, EventPost, Frame, Tab};
use crate::web::{
    Site, buttons,
    error::Page,
    form::Yes,
    paths,
    roll_call::{self, Roll, RollForm},
};

/// The routes for the register.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Event::pattern().register(), get(page).post(take))
}

#[derive(Template, WebTemplate)]
#[template(path = "event/register.html")]
struct RegisterTemplate {
    frame: Frame,
    roll: Roll,
    /// The sections that can be paired now. One that is drawn at the start has no register.
    ready: Vec<(usize, usize)>,
}

async fn page(context: EventPage) -> RegisterTemplate {
    let sections = context.sections();
    RegisterTemplate {
        frame: context.frame(Tab::Register, context.base.register()).without_refresh(),
        roll: Roll::new(&sections, true),
        ready: roll_call::ready(&sections),
    }
}

async fn take(context: EventPost<RollForm>) -> Page {
    let (ticks, pairs) = (context.form.ticks(), context.form.pair.is_sent());
    context.go_back_unless(context.app.call_sections(&context.chief, ticks, pairs).await?).await
}
