//! The tournament's avoid list.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    schools::{ApartForm, settings_in_use},
};
use crate::{
    pairing::swiss::club::Strength,
    tournament::{Avoid, AvoidKey, SchoolSettings},
    web::{
        Site,
        avoid_list::{AvoidForm, AvoidList, AvoidRow, read_entry},
        buttons,
        chooser::Chooser,
        error::{Page, redirect},
        form::{Form, Yes, shown_again},
        paths,
        paths::Param,
    },
};

/// The routes for the tournament's avoid list.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Tournament::pattern().avoid(), get(open).post(add))
        .route(&paths::AvoidEntry::pattern(), post(adjust))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/avoid.html")]
struct AvoidTemplate {
    frame: Frame,
    list: AvoidList,
    is_drawn: bool,
    schools: Option<SchoolSettings>,
}

fn page(context: &TournamentPage, form: AvoidForm) -> AvoidTemplate {
    let (tournament, view, url) = (context.tournament(), context.view(), context.base.avoid());
    let rows = tournament.avoid_list().into_iter().map(|line| AvoidRow {
        key: line.key.to_string(),
        url: context.base.avoid_entry(line.key).to_string(),
        names: view.names.list(&line.players),
        strength: line.strength,
        is_inherited: matches!(line.key, AvoidKey::Inherited(_)),
    });
    let people = view.everyone().into_iter().map(|player| (player.id.to_string(), player.name));
    let chooser = Chooser::of_players(tournament, tournament.ranking().iter().copied());
    AvoidTemplate {
        frame: context.frame(&view, Tab::Players, url.clone()).keeping_messages_of(&form),
        list: AvoidList {
            can_reach_group: context.snapshot.group.is_some(),
            ..AvoidList::new(url, rows.collect(), people.collect(), chooser, form)
        },
        schools: settings_in_use(tournament),
        is_drawn: tournament.rules().is_drawn_at_start || tournament.rules().has_teams,
    }
}

async fn open(context: TournamentPage) -> AvoidTemplate {
    let mut form = AvoidForm::default();
    form.for_group.fill(Yes);
    page(&context, form)
}

async fn add(context: TournamentPage, Form(mut form): Form<AvoidForm>) -> Page {
    let Some((players, strength)) = read_entry(&mut form) else {
        return Ok(shown_again(page(&context, form)));
    };
    let (avoid, for_group) = (Avoid { players, strength }, form.for_group.is_sent());
    context.app.change_in_group(&context.arbiter, |both| both.add_avoid(avoid, for_group)).await?;
    redirect(context.base.avoid())
}

async fn adjust(Param(key): Param<paths::AvoidEntry>, context: TournamentPost<AvoidForm>) -> Page {
    let strength = context.form.strength.get();
    context.change(|t| t.adjust_avoid(key, strength)).await
}
