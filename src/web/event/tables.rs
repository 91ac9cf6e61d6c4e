//! The school table over all sections, the overall table, and their settings.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::context::{EventPage, EventPost, Frame, Tab};
use crate::{
    app::EventSnapshot,
    event::Event,
    pairing::swiss::club::Strength,
    standings::schools::Across,
    tournament::{Publicity, SchoolSettings, SchoolWord, Settings},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{self, EnumField, Field, Form, form, shown_again},
        paths,
        tournament::{
            print::event::SheetKind,
            schools::{ApartForm, TableForm},
        },
        views::{OverallRow, SchoolsView},
    },
};

/// The routes for the tables and their settings.
pub fn routes() -> Router<Site> {
    let path = paths::Event::pattern();
    Router::new()
        .route(&path.tables(), get(open).post(save))
        .route(&path.schools_apart(), post(keep_apart))
}

form! {
    /// Which tables there are, and what they count.
    struct TablesForm { schools: TableForm, across: EnumField<Across>, overall: Field<bool> }
}

impl TablesForm {
    /// Fills in the fields that were not sent.
    fn filled(mut self, event: &EventSnapshot) -> Self {
        self.across.fill(event.event.across);
        self.overall.fill(event.event.has_overall);
        Self { schools: self.schools.filled(event.shared_settings().schools), ..self }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/tables.html")]
struct TablesTemplate {
    frame: Frame,
    form: TablesForm,
    shown: String,
    settings: SchoolSettings,
    table: Option<SchoolsView>,
    overall: Option<Vec<OverallRow>>,
    sections: Vec<(paths::Tournament, String)>,
}

fn page(context: &EventPage, form: TablesForm) -> TablesTemplate {
    let (event, sections) = (&context.snapshot, context.sections());
    let links = event
        .sections
        .iter()
        .map(|it| (paths::tournament(it.version.id), it.tournament.settings().name.clone()));
    TablesTemplate {
        frame: context.frame(Tab::Tables, context.base.tables()).keeping_messages_of(&form),
        form: form.filled(event),
        shown: form::shown(&TablesForm::default().filled(event)),
        settings: event.shared_settings().schools,
        table: sections.schools(),
        overall: event.event.has_overall.then(|| sections.overall()),
        sections: links.collect(),
    }
}

async fn open(context: EventPage) -> TablesTemplate {
    page(&context, TablesForm::default())
}

async fn save(context: EventPage, Form(form): Form<TablesForm>) -> Page {
    let mut form = form.filled(&context.snapshot);
    let Some(edit) = form.schools.read()? else { return Ok(shown_again(page(&context, form))) };
    let own = (form.across.require()?, form.overall.require()?);
    let change = |event: &mut Event, shared: &mut Settings| {
        (event.across, event.has_overall) = own;
        edit(shared);
    };
    context.app.change_event_settings(&context.chief, change).await?;
    redirect(context.base.tables())
}

async fn keep_apart(context: EventPost<ApartForm>) -> Page {
    let strength = context.form.read()?;
    context
        .app
        .change_event_settings(&context.chief, |_, shared| shared.schools.apart = strength)
        .await?;
    context.go_back()
}
