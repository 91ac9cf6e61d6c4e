//! One team's page for organisers: its squad, and the changes to it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use crate::{
    chess::{EntryId, teams::TeamId},
    group::InGroup,
    tournament::Refusal,
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, Form, form, shown_again},
        name_entry::ArrivalFields,
        paths,
        paths::Param,
        tournament::{
            context::{Frame, Tab, TournamentPage, TournamentPost},
            players,
        },
        views::{Player, TeamView},
    },
};

/// The routes for a team's page and its buttons.
pub fn routes() -> Router<Site> {
    let path = paths::Team::pattern();
    Router::new()
        .route(&path, get(open).post(rename))
        .route(&path.players(), post(add_players))
        .route(&path.players_move(), post(move_player))
        .route(&path.players_remove(), post(remove_player))
        .route(&path.move_in_order(), post(move_team))
        .route(&path.withdraw(), post(withdraw))
        .route(&path.bring_back(), post(bring_back))
        .route(&path.remove(), post(remove))
}

form! {
    /// The page's two forms: the team's name, and players for its squad.
    struct TeamForm { name: Field, player: Field<EntryId>, arrivals: ArrivalFields }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/team.html")]
struct TeamTemplate {
    frame: Frame,
    form: TeamForm,
    url: paths::Team,
    team: TeamView,
    teamless: Vec<Player>,
    /// In other teams, but free to change as they have had no board.
    others: Vec<Player>,
    /// Those of its own players who have had no board.
    free: Vec<EntryId>,
    has_left: bool,
    can_remove: bool,
}

fn page(context: &TournamentPage, id: TeamId, mut form: TeamForm) -> Option<TeamTemplate> {
    let view = context.view();
    let (way, results) = view.teams()?;
    let (team, url) = (view.team_page(id)?, context.base.team(id));
    form.name.fill(&team.team.name);
    form.arrivals.fill_usual();
    let is_free = |player: &EntryId| !results.fielded.contains(player);
    let is_elsewhere = |player: &EntryId| way.entries()[player].team.is_some_and(|it| it != id);
    Some(TeamTemplate {
        frame: context.frame(&view, Tab::Teams, &url).keeping_messages_of(&form),
        form,
        url,
        team,
        teamless: view.alphabetical(way.teamless()),
        others: view.alphabetical(way.active_players().filter(is_elsewhere).filter(is_free)),
        free: results.squads[&id].iter().copied().filter(is_free).collect(),
        has_left: way.has_left(&results.squads[&id]),
        can_remove: !way.team_has_taken_part(id),
    })
}

async fn open(context: TournamentPage, Param(id): Param<paths::Team>) -> Page {
    match page(&context, id, TeamForm::default()) {
        Some(page) => Ok(page.into_response()),
        None => redirect(context.base.teams()),
    }
}

fn again(context: &TournamentPage, id: TeamId, form: TeamForm) -> Page {
    page(context, id, form).map_or_else(|| redirect(context.base.teams()), |it| Ok(shown_again(it)))
}

async fn rename(
    context: TournamentPage,
    Param(id): Param<paths::Team>,
    Form(mut form): Form<TeamForm>,
) -> Page {
    let Some(name) = form.name.title() else { return again(&context, id, form) };
    let namesake = context.tournament().teams().and_then(|way| way.team_called(&name));
    if let Some(other) = namesake.filter(|&other| other != id) {
        form.name.reject(Refusal::TeamNameTaken(other).words(context.view().names));
        return again(&context, id, form);
    }
    context.app.change(&context.arbiter, |t| t.teams_mut()?.rename_team(id, name)).await?;
    redirect(context.base.team(id))
}

async fn add_players(
    context: TournamentPage,
    Param(id): Param<paths::Team>,
    Form(mut form): Form<TeamForm>,
) -> Page {
    let chosen: Vec<EntryId> = form.player.list();
    let wants_names = chosen.is_empty() || !form.arrivals.names.is_blank();
    let arrivals =
        if wants_names { players::arrivals(&context, &mut form.arrivals).await? } else { None };
    if !form.is_settled() {
        return again(&context, id, form);
    }
    let change = |both: &mut InGroup| both.add_to_squad(id, chosen, arrivals);
    context.app.change_in_group(&context.arbiter, change).await?;
    redirect(context.base.team(id))
}

async fn move_player(
    Param(id): Param<paths::Team>,
    context: TournamentPost<(buttons::ChoosePlayer, buttons::MovePlayer)>,
) -> Page {
    let (player, place) = (context.form.0.player.require()?, context.form.1.place.require()?);
    context.change(|t| t.teams_mut()?.move_in_squad(id, player, place)).await
}

async fn remove_player(
    Param(id): Param<paths::Team>,
    context: TournamentPost<buttons::ChoosePlayer>,
) -> Page {
    let player = context.form.player.require()?;
    context.change(|t| t.teams_mut()?.leave_squad(id, player)).await
}

async fn move_team(
    Param(id): Param<paths::Team>,
    context: TournamentPost<buttons::MovePlayer>,
) -> Page {
    let place = context.form.place.require()?;
    context.change(|t| t.teams_mut()?.move_team(id, place)).await
}

async fn withdraw(Param(id): Param<paths::Team>, context: TournamentPost) -> Page {
    context.change(|t| t.teams_mut()?.withdraw_team(id, true)).await
}

async fn bring_back(Param(id): Param<paths::Team>, context: TournamentPost) -> Page {
    context.change(|t| t.teams_mut()?.withdraw_team(id, false)).await
}

async fn remove(Param(id): Param<paths::Team>, context: TournamentPost) -> Page {
    context.change(|t| t.teams_mut()?.remove_team(id)).await
}
