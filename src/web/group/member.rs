//! One member: their games in all the group's tournaments, and their details.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};
use uuid::Uuid;

use super::{Frame, Room, Tab, by_name};
use crate::{
    chess::limits,
    group::Member,
    tournament::NameStyle,
    web::{
        Site,
        error::{Page, PageError, redirect},
        extract::Item,
        form::{Form, shown_again},
        intake, urls,
        urls::Base,
        views,
        views::{Card, View, scale_name},
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/members/{item}", get(open).post(edit))
        .route("/members/{item}/archive", post(archive))
        .route("/members/{item}/remove", post(remove))
        .route("/members/{item}/merge", post(merge))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/member.html")]
struct MemberPage {
    frame: Frame,
    form: Form,
    here: String,
    member: Member,
    scale: &'static str,
    appearances: Vec<Appearance>,
    others: Vec<Member>,
}

struct Appearance {
    base: Base,
    name: String,
    card: Card,
}

impl Room {
    fn member_url(&self, id: Uuid) -> String {
        self.base.at(format_args!("members/{id}"))
    }
}

async fn page(room: &Room, id: Uuid, sent: Form) -> Result<MemberPage, PageError> {
    let member = room.group.member(id).map_err(|_| PageError::NotFound)?.clone();
    let entered_in = room.app.tournaments_of_member(&room.keeper, id).await?;
    let listed = room.tournaments().await?.into_iter().map(|summary| summary.version.id);
    let played: Vec<_> = listed.filter(|id| entered_in.contains(id)).collect();
    let mut appearances = Vec::new();
    for snapshot in room.app.snapshots(&played).await? {
        let (tournament, view) =
            (&snapshot.tournament, View::new(snapshot.digest(), NameStyle::Full));
        let card = tournament.entry_of_member(id).and_then(|entry| view.card(entry));
        let (base, name) =
            (urls::tournament(snapshot.version.id), tournament.settings.name.clone());
        appearances.extend(card.map(|card| Appearance { base, name, card }));
    }
    let filled = intake::details_form(&member.name, member.rating, member.codes)
        .with("labels", member.labels.join(", "));
    let others = by_name(room.group.members.iter().filter(|other| other.id != id));
    Ok(MemberPage {
        frame: room.frame(Tab::Roster),
        form: sent.over(filled),
        here: room.member_url(id),
        scale: scale_name(room.group.scale),
        appearances,
        others: others.into_iter().map(|(_, other)| other).collect(),
        member,
    })
}

async fn open(room: Room, Item(id): Item<Uuid>) -> Page {
    Ok(page(&room, id, Form::default()).await?.into_response())
}

async fn edit(room: Room, Item(id): Item<Uuid>, mut form: Form) -> Page {
    let was = room.group.member(id).map_err(|refusal| room.keeper.refused(refusal))?.rating;
    if form.text("labels").chars().count() > 5 * limits::NAME_CHARACTERS {
        form.reject("labels", "That is too long. Use a few short labels, with commas between.");
    }
    let Some((person, scale)) = intake::details(&mut form, was, room.group.scale) else {
        return Ok(shown_again(page(&room, id, form).await?));
    };
    let change = room.app.change_group(&room.keeper, |group| {
        group.scale = group.scale.or(scale);
        group.member_mut(id)?.labels.clear();
        let labels = group.labels_from(form.text("labels"));
        let member = group.member_mut(id)?;
        (member.name, member.rating, member.codes) = (person.name, person.rating, person.codes);
        member.add_labels(&labels);
        Ok(())
    });
    change.await?;
    redirect(room.base.at("roster"))
}

async fn archive(room: Room, Item(id): Item<Uuid>, form: Form) -> Page {
    let archived = form.require("archived")?;
    let change = room.app.change_group(&room.keeper, |group| {
        group.member_mut(id).map(|member| member.archived = archived)
    });
    change.await?;
    redirect(room.base.at("roster"))
}

async fn remove(room: Room, Item(id): Item<Uuid>) -> Page {
    room.app.remove_member(&room.keeper, id).await?;
    redirect(room.base.at("roster"))
}

async fn merge(room: Room, Item(id): Item<Uuid>, form: Form) -> Page {
    room.app.merge_members(&room.keeper, id, form.require("duplicate")?).await?;
    redirect(room.member_url(id))
}
