//! Making a group, from a list of names or from a tournament that was set up without one.

use std::sync::Arc;

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use crate::{
    app::{Account, App, NewGroup, Snapshot, new_id},
    chess::{GroupId, TournamentId},
    group::{Arrivals, Destination, Group},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, Flag, Query, form, shown_again},
        list_entry::{ListPost, Listed},
        name_entry::ArrivalFields,
        paths,
    },
};

/// The routes for making a group.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::NEW_GROUP, get(page).post(create))
}

form! {
    /// A new group.
    pub struct NewGroupForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<GroupId>,
        /// A tournament whose players it starts with.
        from: Field<TournamentId>,
        /// Sent if that tournament had no group when the page was made.
        ungrouped: Flag,
        name: Field,
        arrivals: ArrivalFields,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/new.html")]
struct NewTemplate {
    form: NewGroupForm,
    source: Option<Arc<Snapshot>>,
}

async fn source(
    app: &App,
    account: &Account,
    form: &NewGroupForm,
) -> Result<Option<Arc<Snapshot>>, PageError> {
    let Some(id) = form.from.get() else { return Ok(None) };
    let arbiter = app.arbiter(account.clone(), id).await?;
    Ok(Some(app.snapshot(arbiter.version()).await?))
}

async fn page(
    State(app): State<App>,
    account: Account,
    Query(query): Query<NewGroupForm>,
) -> Result<NewTemplate, PageError> {
    let mut form = NewGroupForm { from: query.from, ..Default::default() };
    form.id.fill(new_id::<GroupId>());
    Ok(NewTemplate { source: source(&app, &account, &form).await?, form })
}

async fn create(
    State(app): State<App>,
    account: Account,
    ListPost { mut form, list }: ListPost<NewGroupForm>,
) -> Page {
    let (id, source) = (form.id.require()?, source(&app, &account, &form).await?);
    if let Some(group) = source.as_ref().and_then(|it| it.header.group)
        && form.ungrouped.is_sent()
    {
        return redirect(paths::group(group).roster());
    }
    let destination = Destination::roster(&Group::new(String::new()));
    let listed = list.read(&app, &mut form.arrivals, destination).await?;
    let (name, Arrivals { people, scale, .. }) = match (form.name.title(), listed) {
        (Some(name), Listed::Ready(arrivals)) => (name, arrivals),
        (Some(name), Listed::Preview(it)) => return Ok(it.page(&name, paths::NEW_GROUP, &form)),
        _ => return Ok(shown_again(NewTemplate { form, source })),
    };
    let source = match source {
        Some(source) => Some(app.arbiter(account.clone(), source.version.id).await?),
        None => None,
    };
    app.create_group(&account, NewGroup { id, name, people, scale }, source.as_ref()).await?;
    redirect(paths::group(id).roster())
}
