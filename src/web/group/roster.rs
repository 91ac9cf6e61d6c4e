//! The roster: adding members, and labelling many at once.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};
use uuid::Uuid;

use super::{Frame, Room, Tab, by_name};
use crate::{
    group::Member,
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, shown_again},
        intake,
        intake::NAMES,
        urls,
        views::scale_name,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/roster", get(open).post(add)).route("/labels", post(label))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/roster.html")]
struct RosterPage {
    frame: Frame,
    form: Form,
    scale: &'static str,
    members: Vec<(String, Member)>,
    archived: Vec<(String, Member)>,
}

fn page(room: &Room, form: Form) -> RosterPage {
    let (archived, members) =
        by_name(room.group.members.iter()).into_iter().partition(|(_, member)| member.archived);
    RosterPage {
        frame: room.frame(Tab::Roster),
        form,
        scale: scale_name(room.group.scale),
        members,
        archived,
    }
}

async fn open(room: Room) -> RosterPage {
    page(&room, Form::default())
}

async fn add(room: Room, mut form: Form) -> Page {
    if form.text(NAMES).trim().is_empty() {
        form.reject(NAMES, "Type a name.");
    }
    let present: Vec<_> = room.group.members.iter().map(|member| &member.name).collect();
    let (people, scale) = intake::people(&mut form, &present, room.group.scale);
    if !form.is_settled() {
        return Ok(shown_again(page(&room, form)));
    }
    room.app.add_members(&room.keeper, people, scale).await?;
    redirect(room.base.at("roster"))
}

async fn label(room: Room, mut form: Form) -> Page {
    let ticked: HashSet<Uuid> = form.list("member");
    if ticked.is_empty() {
        form.reject("member", "Tick at least one name.");
    }
    let Some(label) = form.title("label").filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&room, form)));
    };
    let change = room.app.change_group(&room.keeper, |group| {
        let labels = group.labels_from(&label);
        for member in group.members.iter_mut().filter(|member| ticked.contains(&member.id)) {
            member.add_labels(&labels);
        }
        Ok(())
    });
    change.await?;
    redirect(room.base.at("roster"))
}
