//! The school table, its settings, and the one that keeps schoolmates apart.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    chess::limits,
    pairing::swiss::club::Strength,
    standings::schools::Counting,
    tournament::{Publicity, SchoolSettings, SchoolWord, Settings, Tournament},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{self, EnumField, Field, Form, form, shown_again},
        paths,
        views::SchoolsView,
    },
};

/// The routes for the school table and its settings.
pub fn routes() -> Router<Site> {
    let path = paths::Tournament::pattern();
    Router::new()
        .route(&path.schools(), get(open).post(save))
        .route(&path.schools_apart(), post(keep_apart))
}

form! {
    /// What the table counts, and who sees it.
    pub struct TableForm {
        best: Field<usize>,
        min_players: Field<usize>,
        word: EnumField<SchoolWord>,
        publicity: EnumField<Publicity>,
    }

    /// How firmly schoolmates are kept apart. With no strength, they are not.
    pub struct ApartForm { apart: EnumField<Strength> }
}

impl TableForm {
    /// Fills in the fields that were not sent.
    pub fn filled(mut self, settings: SchoolSettings) -> Self {
        self.best.fill(settings.counting.best);
        self.min_players.fill(settings.counting.min_players);
        self.word.fill(settings.word);
        self.publicity.fill(settings.publicity);
        self
    }

    /// What the form does to the settings, or `None` with the causes beside the fields.
    pub fn read(&mut self) -> Result<Option<impl FnOnce(&mut Settings) + use<>>, PageError> {
        let sizes =
            [&mut self.best, &mut self.min_players].map(|it| it.number(1..=limits::PLAYERS));
        let [Some(best), Some(min_players)] = sizes else { return Ok(None) };
        let (word, publicity, counting) =
            (self.word.require()?, self.publicity.require()?, Counting { best, min_players });
        Ok(Some(move |all: &mut Settings| {
            all.schools = SchoolSettings { word, counting, publicity, ..all.schools }
        }))
    }
}

impl ApartForm {
    /// The strength that was chosen, if any.
    pub fn read(&self) -> Result<Option<Strength>, PageError> {
        (!self.apart.is_blank()).then(|| self.apart.require()).transpose()
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/schools.html")]
struct SchoolsTemplate {
    frame: Frame,
    form: TableForm,
    shown: String,
    table: Option<SchoolsView>,
    schools: Option<SchoolSettings>,
}

/// The settings for schools, for a page that offers them only once a player has one.
pub fn settings_in_use(tournament: &Tournament) -> Option<SchoolSettings> {
    tournament.has_schools().then_some(tournament.settings().schools)
}

fn page(context: &TournamentPage, form: TableForm) -> SchoolsTemplate {
    let (view, settings) = (context.view(), context.tournament().settings().schools);
    SchoolsTemplate {
        frame: context
            .frame(&view, Tab::Standings, context.base.schools())
            .keeping_messages_of(&form),
        form: form.filled(settings),
        shown: form::shown(&TableForm::default().filled(settings)),
        table: view.schools(),
        schools: settings_in_use(context.tournament()),
    }
}

async fn open(context: TournamentPage) -> SchoolsTemplate {
    page(&context, TableForm::default())
}

async fn save(context: TournamentPage, Form(form): Form<TableForm>) -> Page {
    let mut form = form.filled(context.tournament().settings().schools);
    let Some(edit) = form.read()? else { return Ok(shown_again(page(&context, form))) };
    context.app.change(&context.arbiter, |t| t.edit_settings(edit)).await?;
    redirect(context.base.schools())
}

async fn keep_apart(context: TournamentPost<ApartForm>) -> Page {
    let strength = context.form.read()?;
    context.change(|t| t.keep_schoolmates_apart(strength)).await
}
