//! The tournament's avoid list.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    pairing::club::Strength,
    record::{Avoid, AvoidKey},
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
        list: AvoidList::new(url, rows.collect(), people.collect(), form),
        is_drawn: tournament.settings.format.is_scheduled(),
    }
}

async fn open(desk: Desk) -> AvoidPage {
    page(&desk, Form::default())
}

async fn add(desk: Desk, mut form: Form) -> Page {
    let Some((players, strength)) = read_entry(&mut form) else {
        return Ok(shown_again(page(&desk, form)));
    };
    desk.app.change(&desk.arbiter, |t| t.add_avoid(Avoid { players, strength })).await?;
    redirect(desk.base.at("avoid"))
}

async fn adjust(Item(key): Item<AvoidKey>, press: Press) -> Page {
    let strength = press.form.choice("strength");
    press.change(|t| t.adjust_avoid(key, strength)).await
}
