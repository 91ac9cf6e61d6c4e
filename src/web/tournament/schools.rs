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
        error::{Page, redirect},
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
    struct TableForm {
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
    fn filled(mut self, settings: SchoolSettings) -> Self {
        self.best.fill(settings.counting.best);
        self.min_players.fill(settings.counting.min_players);
        self.word.fill(settings.word);
        self.publicity.fill(settings.publicity);
        self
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
    let sizes = [&mut form.best, &mut form.min_players].map(|it| it.number(1..=limits::PLAYERS));
    let [Some(best), Some(min_players)] = sizes else {
        return Ok(shown_again(page(&context, form)));
    };
    let (word, publicity) = (form.word.require()?, form.publicity.require()?);
    let counting = Counting { best, min_players };
    let edit = |all: &mut Settings| {
        all.schools = SchoolSettings { word, counting, publicity, ..all.schools }
    };
    context.app.change(&context.arbiter, |t| t.edit_settings(edit)).await?;
    redirect(context.base.schools())
}

async fn keep_apart(context: TournamentPost<ApartForm>) -> Page {
    let apart = &context.form.apart;
    let strength = (!apart.is_blank()).then(|| apart.require()).transpose()?;
    context.change(|t| t.keep_schoolmates_apart(strength)).await
}
