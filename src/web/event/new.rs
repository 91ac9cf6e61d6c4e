//! The first step of an event: its name and its entry list, which becomes a group's roster.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use crate::{
    app::{Account, App, NewGroup, new_id},
    chess::GroupId,
    group::{Arrivals, Destination, Group},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, form, shown_again},
        list_entry::{ListPost, Listed},
        name_entry::ArrivalFields,
        paths,
        views::sort_by_name,
    },
};

/// The routes for starting an event from a list.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::NEW_EVENT, get(open).post(take_list))
}

form! {
    /// An event's name and its entries.
    struct EntryForm {
        /// The group's, chosen by the page so that sending it twice makes only one.
        id: Field<GroupId>,
        name: Field,
        arrivals: ArrivalFields,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "event/new.html")]
struct NewTemplate {
    form: EntryForm,
    groups: Vec<(GroupId, String)>,
}

async fn page(app: &App, account: &Account, form: EntryForm) -> Result<NewTemplate, PageError> {
    let mut groups = app.group_names(account).await?;
    sort_by_name(&mut groups, |(_, name)| name);
    Ok(NewTemplate { form, groups })
}

async fn open(State(app): State<App>, account: Account) -> Result<NewTemplate, PageError> {
    let mut form = EntryForm::default();
    form.id.fill(new_id::<GroupId>());
    form.name.fill_text(app.now().date().strftime("Chess day, %-d %B %Y"));
    page(&app, &account, form).await
}

async fn take_list(
    State(app): State<App>,
    account: Account,
    ListPost { mut form, list }: ListPost<EntryForm>,
) -> Page {
    let (id, destination) = (form.id.require()?, Destination::roster(&Group::new(String::new())));
    let listed = list.read(&app, &mut form.arrivals, destination).await?;
    match (form.name.title(), listed) {
        (_, Listed::Ready(Arrivals { people, .. })) if people.is_empty() => {
            form.arrivals.names.reject("Paste the entries, or choose the file that has them.");
        }
        (Some(name), Listed::Ready(Arrivals { people, scale, .. })) => {
            app.create_group(&account, NewGroup { id, name, people, scale }, None).await?;
            return redirect(paths::group(id).new_event());
        }
        (Some(name), Listed::Preview(preview)) => {
            return Ok(preview.page(&name, paths::NEW_EVENT, &form));
        }
        _ => {}
    }
    Ok(shown_again(page(&app, &account, form).await?))
}
