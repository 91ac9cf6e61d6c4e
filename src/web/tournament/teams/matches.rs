//! One match's page for organisers: why it was made, its line-ups, and the rulings on it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use crate::{
    chess::{EntryId, teams::TeamId},
    tournament::{Card, LineUp, Ruling, Teams},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, form},
        paths,
        paths::Param,
        tournament::context::{Frame, Tab, TournamentPage, TournamentPost},
        views::{MatchView, Player, TeamName, View},
    },
    wording::Sentence,
};

/// The routes for a match's page and its buttons.
pub fn routes() -> Router<Site> {
    let path = paths::TeamMatch::pattern();
    Router::new()
        .route(&path, get(open))
        .route(&path.line_up(), post(set_line_up))
        .route(&path.ruling(), post(rule))
        .route(&paths::Round::pattern().team_bye(), post(set_bye))
}

form! {
    /// One team's line-up, with a value for each board. A blank is an empty board.
    struct LineUpForm {
        team: Field<TeamId>,
        player: Field<EntryId>,
        /// What the page showed, so that a colleague's newer line-up is not lost.
        seen: Field<EntryId>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/match.html")]
struct MatchTemplate {
    frame: Frame,
    found: MatchView,
    squads: [Squad; 2],
    reasons: Vec<Sentence>,
    /// The round's page, or the draft's.
    back: String,
}

struct Squad {
    team: TeamName,
    /// Each board's player, and whether its game has been played.
    boards: Vec<(Option<EntryId>, bool)>,
    /// In squad order, each with whether they are marked away.
    players: Vec<(Player, bool)>,
}

async fn open(context: TournamentPage, Param(id): Param<paths::TeamMatch>) -> Page {
    let view = context.view();
    let Some((way, results)) = view.teams() else {
        return redirect(&context.base);
    };
    let Some(card) = results.cards.iter().find(|card| card.id == id) else {
        return redirect(&context.base);
    };
    let (record, found) = (&way.state().matches[&id], view.team_match(way, results, card));
    let mut reasons = view.reason(&record.reason);
    reasons.extend(
        record
            .colors_swapped
            .then(|| Sentence::plain("An organiser has since swapped the colours.".into())),
    );
    let is_draft = way.draft() == Some(card.round);
    let page = MatchTemplate {
        frame: context.frame(&view, Tab::Round, context.base.team_match(id)).without_refresh(),
        squads: [0, 1]
            .map(|side| squad(&view, way, card, side, &results.squads[&card.teams[side]])),
        found,
        reasons,
        back: if is_draft {
            context.base.to_string()
        } else {
            context.base.round(card.round).to_string()
        },
    };
    Ok(page.into_response())
}

fn squad(view: &View, way: &Teams, card: &Card, side: usize, players: &[EntryId]) -> Squad {
    let line_up = card.line_up(side);
    let can_sit = |it: &&EntryId| !way.entries()[it].withdrawn || line_up.contains(&Some(**it));
    let choice = |&player| (view.player(player), way.is_away((card.round, player)));
    Squad {
        team: view.team(card.teams[side]),
        boards: card.boards.iter().map(|board| (board.players[side], board.is_played())).collect(),
        players: players.iter().filter(can_sit).map(choice).collect(),
    }
}

async fn set_line_up(
    Param(id): Param<paths::TeamMatch>,
    context: TournamentPost<LineUpForm>,
) -> Page {
    let LineUpForm { team, player, seen } = &context.form;
    let read = |it: &Field<EntryId>| -> LineUp { it.texts().map(|it| it.parse().ok()).collect() };
    let (team, line_up, seen) = (team.require()?, read(player), seen.is_sent().then(|| read(seen)));
    context.change(|t| t.teams_mut()?.set_line_up(id, team, line_up, seen.as_ref())).await
}

async fn rule(
    Param(id): Param<paths::TeamMatch>,
    context: TournamentPost<buttons::RuleOnMatch>,
) -> Page {
    let ruling = match &context.form {
        form if form.put_off.is_sent() => Ruling::PutOff,
        form if form.both.is_sent() => Ruling::ForfeitedByBoth,
        form if form.arrived.is_sent() => Ruling::Arrived(form.arrived.require()?),
        form => Ruling::ForfeitedBy(form.team.require()?),
    };
    context.change(|t| t.teams_mut()?.rule_on(id, ruling)).await
}

async fn set_bye(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::SetTeamBye>,
) -> Page {
    let (team, kind) = (context.form.team.require()?, context.form.kind.require()?);
    context.change(|t| t.teams_mut()?.set_team_bye(round, team, kind)).await
}
