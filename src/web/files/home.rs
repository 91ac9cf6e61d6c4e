//! The Files page, and importing a tournament from it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};
use uuid::Uuid;

use super::{
    backup::Scope,
    upload::{Upload, UploadFields},
};
use crate::{
    app::{
        Account, App,
        files::{Caller, derived_id},
    },
    english::count,
    files::trf::import::{Imported, import_file},
    tournament::{DerivedCache, NameStyle},
    web::{
        Site, buttons,
        error::Page,
        form::{Field, Yes, form, shown_again},
        paths,
        views::View,
    },
};

/// The routes for the Files page and its import.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(
            paths::FILES,
            get(async |account: Account| FilesTemplate::new(&account, FilesForm::default())),
        )
        .route(paths::IMPORT, post(import_trf))
}

form! {
    /// The Files page's two forms. `backup` and `trf` tell their files' errors apart.
    pub struct FilesForm { backup: Field, trf: Field, visit: Field<Uuid> }
}

/// The Files page, to which a refused upload returns.
#[derive(Template, WebTemplate)]
#[template(path = "files/home.html")]
pub struct FilesTemplate {
    form: FilesForm,
    /// With the file, this makes the new tournament's id, so sending both twice makes only one.
    visit: Uuid,
    is_admin: bool,
}

impl FilesTemplate {
    /// The page with a fresh `visit`.
    pub fn new(account: &Account, form: FilesForm) -> Self {
        Self { form, visit: Uuid::new_v4(), is_admin: account.is_admin }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/imported.html")]
struct ImportedTemplate {
    base: paths::Tournament,
    name: String,
    state: String,
    notes: Vec<String>,
    /// The rounds of a Swiss that plans no more. Many files do not say how many are to come.
    may_go_on: Option<usize>,
}

async fn import_trf(State(app): State<App>, account: Account, upload: Upload<FilesForm>) -> Page {
    let Upload { mut form, file } = upload;
    let id = derived_id(&[form.visit.require()?.as_bytes(), &file]).into();
    let now = app.now();
    let read = app.work(move || import_file(&file, now.date()));
    let read = read.await?.map_err(|cause| format!("Nothing was imported: {cause}."));
    let Some(Imported { tournament, notes }) = form.trf.check(read) else {
        return Ok(shown_again(FilesTemplate::new(&account, form)));
    };
    app.import_tournament(Caller::Organiser(&account), id, &tournament, false).await?;
    let mut state =
        View::new(DerivedCache::default().of(&tournament), NameStyle::Full, now).progress();
    if tournament.current_round() > 0 {
        state = format!("{} · {state}", count(tournament.entries().len(), "player"));
    }
    let may_go_on = Some(tournament.rounds().len()).filter(|&played| {
        tournament.rules().has_chosen_length()
            && !tournament.status().finished
            && played == tournament.planned_rounds()
    });
    let (base, name) = (paths::tournament(id), tournament.settings().name.clone());
    Ok(ImportedTemplate { base, name, state, notes, may_go_on }.into_response())
}
