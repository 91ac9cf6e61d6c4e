//! Making a group.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};
use uuid::Uuid;

use crate::{
    app::{Account, App},
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, shown_again},
        intake, urls,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/groups/new", get(page).post(create))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/new.html")]
struct NewPage {
    form: Form,
}

async fn page(_: Account) -> NewPage {
    NewPage { form: Form::default().with("id", Uuid::new_v4()) }
}

async fn create(State(app): State<App>, account: Account, mut form: Form) -> Page {
    let id = form.require("id")?;
    let (people, scale) = intake::people(&mut form, &[], None);
    match form.title("name").filter(|_| form.is_settled()) {
        Some(name) => {
            app.create_group(&account, id, name, people, scale).await?;
            redirect(urls::group(id).at("roster"))
        }
        None => Ok(shown_again(NewPage { form })),
    }
}
