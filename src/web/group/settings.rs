//! A group's name and scale, who it is shared with, and deleting it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{Frame, Room, Tab};
use crate::{
    app::{Account, BIN_DAYS},
    chess::Scale,
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, Query, code, shown_again},
        intake, urls,
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/settings", get(open).post(save))
        .route("/sharing", post(share))
        .route("/delete", post(delete))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/settings.html")]
struct SettingsPage {
    frame: Frame,
    form: Form,
    is_owner: bool,
    is_admin: bool,
    colleagues: Vec<Account>,
}

async fn page(room: &Room, sent: Form) -> Result<SettingsPage, PageError> {
    let account = &room.keeper.account;
    let mut colleagues = room.app.accounts().await?;
    colleagues.retain(|other| other.id != account.id);
    let filled = Form::default()
        .with("name", &room.group.name)
        .with("scale", room.group.scale.map(code).unwrap_or_default());
    let shared_with = room.app.group_shared_with(&room.keeper).await?;
    let filled = shared_with.iter().fold(filled, |form, id| form.with("organiser", id));
    let (is_owner, is_admin) = (room.keeper.is_owner(), account.is_admin);
    Ok(SettingsPage {
        frame: room.frame(Tab::Settings),
        form: sent.over(filled),
        is_owner,
        is_admin,
        colleagues,
    })
}

async fn open(room: Room, Query(query): Query) -> Page {
    let form = if query.has("saved") { Form::default().with("saved", "") } else { Form::default() };
    Ok(page(&room, form).await?.into_response())
}

async fn save(room: Room, mut form: Form) -> Page {
    let new_scale: Option<Scale> =
        form.choice("scale").filter(|&scale| Some(scale) != room.group.scale);
    let typed: Vec<_> = room.group.members.iter().filter_map(|member| member.rating).collect();
    let converts = intake::wants_conversion(&mut form, typed, new_scale);
    let Some(name) = form.title("name").filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&room, form).await?));
    };
    let change = room.app.change_group(&room.keeper, |group| {
        (group.name, group.scale) = (name, new_scale.or(group.scale));
        if let Some(scale) = new_scale.filter(|_| converts) {
            let ratings = group.members.iter_mut().filter_map(|member| member.rating.as_mut());
            ratings.for_each(|rating| *rating = rating.put_on(scale));
        }
        Ok(())
    });
    change.await?;
    redirect(room.base.at("settings?saved"))
}

async fn share(room: Room, form: Form) -> Page {
    room.app.share_group(&room.keeper, &form.list::<i64, Vec<_>>("organiser")).await?;
    redirect(room.base.at("settings?saved"))
}

async fn delete(room: Room) -> Page {
    room.app.delete_group(&room.keeper).await?;
    redirect(urls::BIN)
}
