//! One register for the hall, and pairing every section that is ready.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use super::context::{EventPage, EventPost, Frame, Tab};
use crate::{
    app::Call,
    web::{
        Site, buttons,
        error::Page,
        form::Yes,
        paths,
        roll_call::{self, Roll, RollForm},
    },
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
    let (event, pairs) = (context.app.event(&context.chief).await?, context.form.pair.is_sent());
    let calls = context.form.ticks().into_iter().filter_map(|(number, ticks)| {
        let mut sections = event.sections.iter();
        let section =
            sections.find(|it| it.header.section.is_some_and(|key| key.number == number))?;
        Some(Call { section: section.version.id, ticks, pairs })
    });
    let calls: Vec<_> = calls.collect();
    context.go_back_unless(context.app.call_sections(&context.chief, &calls).await?).await
}
