//! A round of matches that is paired but not yet published.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use crate::{
    pairing::swiss::teams,
    tournament::{Reason, Report, Teams},
    web::{
        Site, buttons,
        error::Page,
        paths,
        paths::Param,
        tournament::context::{Frame, Tab, TournamentPage, TournamentPost},
        views::{Player, RoundView, TeamName, sort_by_name},
    },
    wording::Sentence,
};

/// The routes for the buttons that only a draft of matches has.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Round::pattern().swap_teams(), post(swap_teams))
}

/// The Round tab while a round of matches is a draft.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/team_draft.html")]
pub struct DraftTemplate {
    frame: Frame,
    round: RoundView,
    dead_end: bool,
    is_out_of_date: bool,
    /// The rules that were bent, by the pairer or by hand.
    warnings: Vec<Sentence>,
    teamless: Vec<Player>,
    /// Those that can be swapped, which in a league is none.
    teams: Vec<TeamName>,
}

/// The draft of round `number`.
pub fn page(context: &TournamentPage, way: &Teams, number: usize) -> DraftTemplate {
    let (view, state, draft) = (context.view(), way.state(), &way.rounds()[&number]);
    let is_paired_each_round = way.rules().has_chosen_length();
    let of_matches = state.matches_in(number).map(|(_, found)| &found.reason);
    let mut warnings = Vec::new();
    for reason in of_matches.chain(state.byes_in(number).map(|(_, bye)| &bye.reason)) {
        let Reason::Teams(reasons) = reason else { continue };
        let bent = reasons.iter().filter(|it| matches!(it, teams::Reason::Concession(_)));
        warnings.extend(bent.map(|it| it.sentence(&|id| view.names.team(id).to_owned())));
    }
    if let Some(results) = view.derived.teams().filter(|_| is_paired_each_round) {
        let is_by_hand = |id| state.matches[&id].reason == Reason::ByHand;
        for card in results.cards_in(number).iter().filter(|card| is_by_hand(card.id)) {
            let [first, second] = card.teams.map(|team| view.names.team(team));
            let met = results.earlier_meeting(card);
            warnings.extend(
                met.map(|it| Sentence::plain(format!("{first} and {second} met in round {it}."))),
            );
        }
    }
    let mut teams: Vec<_> =
        state.teams.keys().filter(|_| is_paired_each_round).map(|&id| view.team(id)).collect();
    sort_by_name(&mut teams, |team| &team.name);
    DraftTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()),
        round: view.round(number),
        dead_end: draft.dead_end,
        is_out_of_date: draft.is_out_of_date,
        warnings,
        teamless: view.alphabetical(way.teamless()),
        teams,
    }
}

async fn swap_teams(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::SwapTeams>,
) -> Page {
    let teams = [context.form.first.require()?, context.form.second.require()?];
    context.change(|t| t.teams_mut()?.swap_teams(round, teams)).await
}
