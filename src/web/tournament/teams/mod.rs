//! The Teams tab: every team, and the ways to make them.

pub mod draft;
pub mod fields;
mod matches;
mod team;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    players,
    schools::ApartForm,
};
use crate::{
    chess::{limits, teams::MAX_TEAMS},
    english::count,
    group::InGroup,
    pairing::swiss::club::Strength,
    tournament::{Refusal, TeamFormat},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, Form, form, shown_again},
        name_entry::ArrivalFields,
        paths,
        views::{Fixture, Player, TeamName, or_blank, scale_name},
    },
};

/// The routes for teams and their matches.
pub fn routes() -> Router<Site> {
    let path = paths::Tournament::pattern();
    Router::new()
        .route(&path.teams(), get(open).post(add))
        .route(&path.teams_from_schools(), post(from_schools))
        .route(&path.teams_deal(), post(deal))
        .route(&path.teams_order(), post(order_by_rating))
        .merge(draft::routes())
        .merge(matches::routes())
        .merge(team::routes())
}

form! {
    /// The Teams tab's three forms.
    struct TeamsForm {
        name: Field,
        arrivals: ArrivalFields,
        /// How many players each of a school's teams has.
        size: Field<usize>,
        /// How many teams to deal the players into.
        teams: Field<usize>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/teams.html")]
struct TeamsTemplate {
    frame: Frame,
    form: TeamsForm,
    lines: Vec<Line>,
    teamless: Vec<Player>,
    fixtures: Vec<Fixture>,
    scale: &'static str,
    is_one_match: bool,
    /// No round is published, so the teams can be made afresh and put in another order.
    is_open: bool,
    can_add: bool,
    is_by_rating: bool,
    has_schools: bool,
    /// In a Swiss where players have schools, how firmly a school's teams are kept apart.
    apart: Option<Option<Strength>>,
    /// Why round 1 cannot be paired yet, if it cannot.
    obstacle: Option<String>,
}

struct Line {
    team: TeamName,
    players: Vec<Player>,
    rating: String,
    /// "2 players short", "withdrawn" or empty.
    remark: String,
}

fn page(context: &TournamentPage, mut form: TeamsForm) -> Option<TeamsTemplate> {
    let view = context.view();
    let (way, results) = view.teams()?;
    let settings = way.options();
    let line = |id| {
        let squad = &results.squads[&id];
        let active = squad.iter().filter(|player| !way.entries()[player].withdrawn);
        let players: Vec<_> = active.map(|&player| view.player(player)).collect();
        let remark = match settings.boards.saturating_sub(players.len()) {
            _ if way.has_left(squad) => "withdrawn".to_owned(),
            0 => String::new(),
            missing => format!("{} short", count(missing, "player")),
        };
        Line { team: view.team(id), players, rating: or_blank(way.mean_rating(squad)), remark }
    };
    form.arrivals.fill_usual();
    form.size.fill(settings.boards);
    form.teams.fill(
        (way.active_players().count() / settings.boards).clamp(2, settings.format.most_teams()),
    );
    let has_room = results.squads.len() < settings.format.most_teams();
    let can_keep_apart = settings.format == TeamFormat::Swiss && way.has_schools();
    Some(TeamsTemplate {
        frame: context.frame(&view, Tab::Teams, context.base.teams()).keeping_messages_of(&form),
        form,
        lines: results.table.rows.iter().map(|row| line(row.id)).collect(),
        teamless: way.teamless().into_iter().map(|player| view.player(player)).collect(),
        fixtures: view.fixtures(),
        scale: scale_name(way.settings().scale),
        is_one_match: settings.format == TeamFormat::Match,
        is_open: !way.order_is_fixed(),
        can_add: has_room && !way.field_is_fixed() && !way.status().finished,
        is_by_rating: way.is_in_order_of_rating(),
        has_schools: way.has_schools(),
        apart: can_keep_apart.then_some(way.settings().schools.apart),
        obstacle: way.require_teams().err().map(|refusal| match refusal {
            Refusal::TooFewTeams => "It takes two teams to start.".to_owned(),
            refusal => refusal.words(view.names),
        }),
    })
}

async fn open(context: TournamentPage) -> Page {
    match page(&context, TeamsForm::default()) {
        Some(page) => Ok(page.into_response()),
        None => redirect(&context.base),
    }
}

fn again(context: &TournamentPage, form: TeamsForm) -> Page {
    page(context, form).map_or_else(|| redirect(&context.base), |page| Ok(shown_again(page)))
}

async fn add(context: TournamentPage, Form(mut form): Form<TeamsForm>) -> Page {
    let has_names = !form.arrivals.names.is_blank();
    let arrivals =
        if has_names { players::arrivals(&context, &mut form.arrivals).await? } else { None };
    let Some(name) = form.name.title().filter(|_| form.is_settled()) else {
        return again(&context, form);
    };
    let change = |both: &mut InGroup| both.add_team(name, arrivals);
    context.app.change_in_group(&context.arbiter, change).await?;
    redirect(context.base.teams())
}

async fn from_schools(context: TournamentPage, Form(mut form): Form<TeamsForm>) -> Page {
    let boards = context.tournament().teams().map_or(1, |way| way.options().boards);
    form.size.fill(boards);
    let Some(size) = form.size.number(boards..=limits::PLAYERS) else {
        return again(&context, form);
    };
    context.app.change(&context.arbiter, |t| t.teams_mut()?.make_teams_from_schools(size)).await?;
    redirect(context.base.teams())
}

async fn deal(context: TournamentPage, Form(mut form): Form<TeamsForm>) -> Page {
    let Some(teams) = form.teams.number(2..=MAX_TEAMS) else { return again(&context, form) };
    let names = (1..=teams).map(|number| format!("Team {number}")).collect();
    context.app.change(&context.arbiter, |t| t.teams_mut()?.deal_teams(names)).await?;
    redirect(context.base.teams())
}

async fn order_by_rating(context: TournamentPost) -> Page {
    context.change(|t| t.teams_mut()?.order_teams_by_rating()).await
}
