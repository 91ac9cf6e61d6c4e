//! Making an event of tournaments that are there already.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use crate::{
    app::{self, Account, App, Gathering, new_id},
    chess::{EventId, TournamentId},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Field, Form, form, shown_again},
        paths,
        views::{TournamentCard, sort_by_name},
    },
};

/// The routes for gathering tournaments.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::GATHER, get(open).post(gather))
}

form! {
    /// A name, and the tournaments that are to be its sections.
    struct GatherForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<EventId>,
        name: Field,
        tournament: Field<TournamentId>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/gather.html")]
struct GatherTemplate {
    form: GatherForm,
    /// Each with its name and a line about it.
    tournaments: Vec<(TournamentId, String, String)>,
}

async fn page(app: &App, account: &Account, form: GatherForm) -> Result<GatherTemplate, PageError> {
    let mut alone = app.tournaments(account, None).await?;
    alone.retain(|summary| summary.event.is_none());
    sort_by_name(&mut alone, |summary| &summary.settings.name);
    alone.sort_by_key(|summary| summary.finished);
    let lines = alone.into_iter().map(|summary| {
        let id = summary.version.id;
        let TournamentCard { name, group, state, details, .. } = summary.into();
        (id, name, group.into_iter().chain([details, state]).collect::<Vec<_>>().join(" · "))
    });
    Ok(GatherTemplate { form, tournaments: lines.collect() })
}

async fn open(State(app): State<App>, account: Account) -> Result<GatherTemplate, PageError> {
    let mut form = GatherForm::default();
    form.id.fill(new_id::<EventId>());
    page(&app, &account, form).await
}

async fn gather(
    State(app): State<App>,
    account: Account,
    Form(mut form): Form<GatherForm>,
) -> Page {
    let (id, tournaments) = (form.id.require()?, form.tournament.list::<Vec<_>>());
    if tournaments.len() < 2 {
        form.tournament.reject("Tick at least two tournaments.");
    }
    if let Some(name) = form.name.title().filter(|_| form.is_settled()) {
        match app.gather_event(&account, Gathering { id, name, tournaments }).await {
            Ok(()) => return redirect(paths::event(id)),
            Err(app::Error::EventRefused { refusal, .. }) => {
                form.tournament.reject(refusal.words())
            }
            Err(other) => return Err(other.into()),
        }
    }
    Ok(shown_again(page(&app, &account, form).await?))
}
