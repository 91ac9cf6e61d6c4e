//! The tournament's avoid list.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};
use uuid::Uuid;

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    pairing::swiss::club::Strength,
    tournament::{Avoid, AvoidKey, GroupAvoid},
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
#[template(path = "tournament/avoid.html")]
struct AvoidPage {
    frame: Frame,
    list: AvoidList,
    is_drawn: bool,
}

fn page(desk: &Desk, form: Form) -> AvoidPage {
    let (tournament, view, url) = (desk.tournament(), desk.view(), desk.base.at("avoid"));
    let rows = tournament.avoid_list().into_iter().map(|line| AvoidRow {
        key: line.key.to_string(),
        names: view.names.list(&line.players),
        strength: line.strength,
        is_inherited: matches!(line.key, AvoidKey::Inherited(_)),
    });
    let people = view.everyone().into_iter().map(|player| (player.id.to_string(), player.name));
    AvoidPage {
        frame: desk.frame(&view, Tab::Players, url.clone()).holding(&form),
        list: AvoidList {
            can_reach_group: desk.snapshot.group.is_some(),
            ..AvoidList::new(url, rows.collect(), people.collect(), form)
        },
        is_drawn: tournament.settings.format.is_scheduled(),
    }
}

async fn open(desk: Desk) -> AvoidPage {
    page(&desk, Form::default().with("for-group", "yes"))
}

async fn add(desk: Desk, mut form: Form) -> Page {
    let Some((players, strength)) = read_entry(&mut form) else {
        return Ok(shown_again(page(&desk, form)));
    };
    let member_of = |player| desk.tournament().entries.get(player)?.member;
    let members: Option<Vec<_>> = players.iter().map(member_of).collect();
    match desk.snapshot.group.as_ref().zip(members).filter(|_| form.has("for-group")) {
        Some(((group, _), members)) => {
            let keeper = desk.app.group_keeper(desk.arbiter.account.clone(), *group).await?;
            let avoid = GroupAvoid { id: Uuid::new_v4(), members, strength };
            desk.app.change_group(&keeper, |group| group.add_avoid(avoid)).await?;
        }
        None => {
            desk.app.change(&desk.arbiter, |t| t.add_avoid(Avoid { players, strength })).await?
        }
    }
    redirect(desk.base.at("avoid"))
}

async fn adjust(Item(key): Item<AvoidKey>, press: Press) -> Page {
    let strength = press.form.choice("strength");
    press.change(|t| t.adjust_avoid(key, strength)).await
}
