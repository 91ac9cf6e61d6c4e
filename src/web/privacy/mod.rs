//! Finding a child, to hand over what is held about them or to erase it.
//!
//! The name is sent in a form's body, so that it reaches neither a proxy's log nor the browser's history.

mod report;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    Site,
    error::{Page, PageError},
    files::Download,
    paths,
    views::sort_by_name,
};
use crate::{
    app::{Account, App, PersonId, Place, Trace},
    chess::Name,
    english::list,
    files::spreadsheet,
    web::form::{Field, Flag, Form, form, shown_again},
};

/// The routes for finding, exporting and erasing a child's data.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(paths::PRIVACY, get(async |_: Account| FindTemplate::default()).post(find))
        .route(paths::PRIVACY_EXPORT, post(export))
        .route(paths::PRIVACY_ERASE, post(erase))
}

form! {
    /// A search, and the records that are ticked as one child's.
    struct FindForm {
        name: Field,
        person: Field<PersonId>,
        /// Confirms an erasure.
        sure: Flag,
    }
}

#[derive(Default, Template, WebTemplate)]
#[template(path = "privacy/find.html")]
struct FindTemplate {
    form: FindForm,
    /// `None` before a search.
    records: Option<Vec<Record>>,
}

#[derive(Template, WebTemplate)]
#[template(path = "privacy/confirm.html")]
struct ConfirmTemplate {
    records: Vec<Record>,
}

#[derive(Template, WebTemplate)]
#[template(path = "privacy/erased.html")]
struct ErasedTemplate {
    is_scrubbed: bool,
    /// Each file's name, and the day on which it goes.
    snapshots: Vec<(String, String)>,
}

struct Record {
    id: PersonId,
    name: String,
    places: String,
}

fn records(mut traces: Vec<Trace>) -> Vec<Record> {
    traces.sort_by_key(|trace| trace.person);
    let record = |traces: &[Trace]| {
        let is_current = |trace: &&Trace| !matches!(trace.place, Place::Undo(..));
        let mut places: Vec<_> = traces.iter().filter(is_current).map(report::place).collect();
        if places.is_empty() {
            places.push(report::place(&traces[0]));
        }
        Record { id: traces[0].person, name: traces[0].name.to_string(), places: list(places) }
    };
    let mut records: Vec<_> = traces.chunk_by(|a, b| a.person == b.person).map(record).collect();
    sort_by_name(&mut records, |record| &record.name);
    records
}

async fn search(app: &App, account: &Account, form: FindForm) -> Result<FindTemplate, PageError> {
    let records = records(app.find_people(account, form.name.text()).await?);
    Ok(FindTemplate { form, records: Some(records) })
}

/// Whoever has exactly the name that was typed starts ticked.
async fn find(State(app): State<App>, account: Account, Form(mut form): Form<FindForm>) -> Page {
    let Some(typed) = form.name.check(Name::guess(form.name.text())) else {
        return Ok(shown_again(FindTemplate { form, records: None }));
    };
    let FindTemplate { mut form, records } = search(&app, &account, form).await?;
    let exact = records.iter().flatten().filter(|record| typed.is_spelt(&record.name));
    form.person.fill_all(exact.map(|record| record.id));
    Ok(FindTemplate { form, records }.into_response())
}

async fn nobody_ticked(app: &App, account: &Account, mut form: FindForm) -> Page {
    form.person.reject("Tick at least one record.");
    Ok(shown_again(search(app, account, form).await?))
}

async fn export(State(app): State<App>, account: Account, Form(form): Form<FindForm>) -> Page {
    let people: Vec<_> = form.person.list();
    if people.is_empty() {
        return nobody_ticked(&app, &account, form).await;
    }
    let held = app.held_about(&account, &people).await?;
    let title = held.first().map(|(trace, _)| trace.name.to_string()).unwrap_or_default();
    let now = app.now();
    let workbook = app.work(move || spreadsheet::to_xlsx(&[report::sheet(&held, now)])).await?;
    Ok(Download::new(&title, "xlsx", workbook.map_err(anyhow::Error::from)?).into_response())
}

async fn erase(State(app): State<App>, account: Account, Form(form): Form<FindForm>) -> Page {
    let people: Vec<_> = form.person.list();
    if people.is_empty() {
        return nobody_ticked(&app, &account, form).await;
    }
    if !form.sure.is_sent() {
        let records = records(app.traces_of(&account, &people).await?);
        return Ok(ConfirmTemplate { records }.into_response());
    }
    let erased = app.erase(&account, &people).await?;
    let snapshots = erased.still_in.iter().map(|snapshot| {
        let name = snapshot.path.file_name().unwrap_or_default().display().to_string();
        (name, snapshot.deleted_on.strftime("%-d %b %Y").to_string())
    });
    Ok(ErasedTemplate { is_scrubbed: erased.is_scrubbed, snapshots: snapshots.collect() }
        .into_response())
}
