//! The group's avoid list, which its tournaments inherit.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};
use uuid::Uuid;

use super::{Frame, Room, Tab, by_name};
use crate::{
    english::list,
    pairing::swiss::club::Strength,
    tournament::GroupAvoid,
    web::{
        Site,
        avoid_list::{AvoidList, AvoidRow, read_entry},
        error::{Page, redirect},
        extract::Item,
        form::{Form, code, shown_again},
        urls,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route("/avoid", get(open).post(add)).route("/avoid/{item}", post(adjust))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/avoid.html")]
struct AvoidPage {
    frame: Frame,
    list: AvoidList,
}

fn page(room: &Room, form: Form) -> AvoidPage {
    let group = &room.group;
    let rows = group.avoids.iter().map(|avoid| AvoidRow {
        key: avoid.id.to_string(),
        names: list(avoid.members.iter().filter_map(|&id| group.member(id).ok()).map(|m| &m.name)),
        strength: Some(avoid.strength),
        is_inherited: false,
    });
    let people =
        by_name(group.current_members()).into_iter().map(|(name, m)| (m.id.to_string(), name));
    let list = AvoidList::new(room.base.at("avoid"), rows.collect(), people.collect(), form);
    AvoidPage { frame: room.frame(Tab::Avoid), list }
}

async fn open(room: Room) -> AvoidPage {
    page(&room, Form::default())
}

async fn add(room: Room, mut form: Form) -> Page {
    let Some((members, strength)) = read_entry(&mut form) else {
        return Ok(shown_again(page(&room, form)));
    };
    let avoid = GroupAvoid { id: Uuid::new_v4(), members, strength };
    room.app.change_group(&room.keeper, |group| group.add_avoid(avoid)).await?;
    redirect(room.base.at("avoid"))
}

async fn adjust(room: Room, Item(id): Item<Uuid>, form: Form) -> Page {
    let change = room.app.change_group(&room.keeper, |group| {
        group.adjust_avoid(id, form.choice("strength"));
        Ok(())
    });
    change.await?;
    redirect(room.base.at("avoid"))
}
