//! One player's card, and what the organiser can do about them.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    chess::EntryId,
    tournament::Absence,
    web::{
        Site,
        error::{Page, PageError, redirect},
        extract::Item,
        form::{Form, shown_again},
        intake, urls, views,
        views::{Card, Player, scale_name},
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/players/{item}", get(open).post(edit))
        .route("/players/{item}/move", post(move_in_ranking))
        .route("/players/{item}/absences", post(plan_absence))
        .route("/players/{item}/withdraw", post(withdraw))
        .route("/players/{item}/return", post(bring_back))
        .route("/players/{item}/remove", post(remove))
        .route("/players/{item}/merge", post(merge))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/player.html")]
struct PlayerPage {
    frame: Frame,
    form: Form,
    card: Card,
    scale: &'static str,
    /// The player's page in the group.
    member_url: Option<String>,
    withdrawn: bool,
    can_be_removed: bool,
    /// Each round still to be published, with any absence entered for it.
    rounds_ahead: Vec<(usize, Option<Absence>)>,
    others: Vec<Player>,
}

fn page(desk: &Desk, id: EntryId, sent: Form) -> Option<PlayerPage> {
    let (tournament, view) = (desk.tournament(), desk.view());
    let entry = tournament.entries.get(&id)?;
    let is_swiss = tournament.is_swiss();
    let ahead = (tournament.published_rounds() + 1..=tournament.settings.rounds)
        .filter(|_| is_swiss && !entry.withdrawn && !tournament.status.finished);
    let group = desk.snapshot.group.as_ref().map(|(group, _)| urls::group(*group));
    let mut form = intake::details_form(&entry.name, entry.rating, entry.codes);
    if !sent.has("given") {
        form = form.with("roster", "yes");
    }
    Some(PlayerPage {
        frame: desk.frame(&view, Tab::Players, desk.base.player(id)).holding(&sent),
        form: sent.over(form),
        card: view.card(id)?,
        scale: scale_name(tournament.settings.scale),
        member_url: group.zip(entry.member).map(|(group, id)| group.at(format!("members/{id}"))),
        withdrawn: entry.withdrawn,
        can_be_removed: !tournament.has_taken_part(id),
        rounds_ahead: ahead
            .map(|round| (round, tournament.absences.get(&(round, id)).copied()))
            .collect(),
        others: view.alphabetical(tournament.ranking.iter().copied().filter(|&other| other != id)),
    })
}

async fn open(desk: Desk, Item(id): Item<EntryId>) -> Page {
    match page(&desk, id, Form::default()) {
        Some(page) => Ok(page.into_response()),
        None => redirect(desk.base.at("players")),
    }
}

async fn edit(desk: Desk, Item(id): Item<EntryId>, mut form: Form) -> Page {
    let tournament = desk.tournament();
    let entry = tournament.entry(id).map_err(|refusal| desk.arbiter.refused(refusal))?;
    match intake::details(&mut form, entry.rating, tournament.settings.scale) {
        Some((person, scale)) => {
            desk.app.edit_player(&desk.arbiter, id, person, scale, form.has("roster")).await?;
            redirect(desk.base.player(id))
        }
        None => Ok(shown_again(page(&desk, id, form).ok_or(PageError::NotFound)?)),
    }
}

async fn move_in_ranking(Item(id): Item<EntryId>, press: Press) -> Page {
    let place = press.form.require("place")?;
    press.change(|t| t.move_player(id, place)).await
}

async fn plan_absence(Item(id): Item<EntryId>, press: Press) -> Page {
    let (round, kind) = (press.form.require::<u8>("round")?.into(), press.form.choice("kind"));
    let is_usual = press.form.is("kind", "usual");
    press
        .change(|t| {
            let absence = kind.or(is_usual.then(|| t.usual_absence((round, id))));
            t.plan_absence((round, id), absence)
        })
        .await
}

async fn withdraw(Item(id): Item<EntryId>, press: Press) -> Page {
    let settlement = press.form.choice("settlement");
    press.app.change(&press.arbiter, |t| t.withdraw(id, settlement)).await?;
    redirect(urls::tournament(press.arbiter.id()).at("players"))
}

async fn bring_back(Item(id): Item<EntryId>, press: Press) -> Page {
    press.change(|t| t.bring_back(id)).await
}

async fn remove(Item(id): Item<EntryId>, press: Press) -> Page {
    press.change(|t| t.remove_player(id)).await
}

async fn merge(Item(id): Item<EntryId>, press: Press) -> Page {
    let duplicate = press.form.require("duplicate")?;
    press.change(|t| t.merge_players(id, duplicate)).await
}
