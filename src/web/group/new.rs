//! Making a group, from a list of names or from a tournament that was set up without one.

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use crate::{
    app::{Account, App, Snapshot},
    chess::{GroupId, MemberId},
    group::Group,
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, Query, shown_again},
        name_entry, paths,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route(paths::NEW_GROUP, get(page).post(create))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/new.html")]
struct NewTemplate {
    form: Form,
    source: Option<Arc<Snapshot>>,
}

async fn source(
    app: &App,
    account: &Account,
    form: &Form,
) -> Result<Option<Arc<Snapshot>>, PageError> {
    let Some(id) = form.get("from") else { return Ok(None) };
    let arbiter = app.arbiter(account.clone(), id).await?;
    Ok(Some(app.snapshot(arbiter.version()).await?))
}

async fn page(
    State(app): State<App>,
    account: Account,
    Query(query): Query,
) -> Result<NewTemplate, PageError> {
    let form = Form::default().with("id", GroupId::new_v4()).with("from", query.text("from"));
    Ok(NewTemplate { source: source(&app, &account, &form).await?, form })
}

async fn create(State(app): State<App>, account: Account, mut form: Form) -> Page {
    let (id, source) = (form.require("id")?, source(&app, &account, &form).await?);
    let (people, scale) = name_entry::people(&mut form, &[], None);
    let Some(name) = form.title("name").filter(|_| form.is_settled()) else {
        return Ok(shown_again(NewTemplate { form, source }));
    };
    app.create_group(&account, id, name, people, scale).await?;
    if let Some(source) = source {
        let keeper = app.group_keeper(account, id).await?;
        // The form may have been sent twice.
        let fill = |group: &mut Group| match group.members[..] {
            [] => group.take_from(&source.tournament, MemberId::new_v4),
            _ => Ok(()),
        };
        app.change_group(&keeper, fill).await?;
    }
    redirect(paths::group(id).roster())
}
