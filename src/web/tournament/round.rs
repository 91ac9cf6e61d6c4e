//! The Round tab: whatever is to be done now, and any published round's results.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    check_in,
    context::{Frame, Tab, TournamentPage, TournamentPost},
    draft, drop_in, knockout, register, teams,
    why::WhyQuery,
};
use crate::{
    chess::EntryId,
    tournament::{Format, Idle, NextStep, Period, Play, Report, Settlement},
    web::{
        Site, buttons,
        error::{Page, redirect},
        paths,
        paths::Param,
        views::{BoardView, Player, RoundView, StandingsView},
    },
    wording::Sentence,
};

/// The routes for the Round tab and its buttons.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    let round_path = paths::Round::pattern();
    Router::new()
        .route(&tournament_path, get(current))
        .route(&round_path, get(numbered))
        .route(&round_path.boards(), post(pair_by_hand))
        .route(&round_path.byes(), post(set_bye))
        .route(&round_path.unpair(), post(unpair))
        .route(&tournament_path.schedule(), post(draw_schedule))
        .route(&tournament_path.all_play_all(), post(make_all_play_all))
        .route(&tournament_path.length(), post(set_rounds))
        .route(&tournament_path.add_return(), post(add_return))
        .route(&tournament_path.finish(), post(finish))
        .route(&tournament_path.reopen(), post(reopen))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/start.html")]
struct StartTemplate {
    has_bracket: bool,
    frame: Frame,
    next: NextStep,
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/round.html")]
struct RoundTemplate {
    frame: Frame,
    next: NextStep,
    round: RoundView,
    rounds: usize,
    planned: usize,
    is_current: bool,
    playoff_is_out_of_date: bool,
    /// The first round with a result missing, if that is not this one.
    missing_in: Option<usize>,
    /// The teams have met once, and could meet again.
    can_add_return: bool,
    podium: Option<StandingsView>,
    /// What the pairer had to tell, and published the round without waiting to.
    notes: Vec<Sentence>,
    /// Here, with nobody to play.
    without_a_game: Vec<Player>,
    /// Could be given a game if they came.
    away: Vec<Player>,
    /// Owed from earlier rounds, between players who are both here.
    make_ups: Vec<BoardView>,
}

async fn current(context: TournamentPage) -> Page {
    let (tournament, here) = (context.tournament(), context.base.to_string());
    let (next, round) = (
        context.snapshot.derived().progress().next_step,
        context.snapshot.derived().progress().round,
    );
    let playoff_is_out_of_date = context.app.playoff_is_out_of_date(&context.snapshot).await?;
    Ok(match (tournament.play(), next) {
        (Play::DropIn(way), NextStep::TakeRegister(_) | NextStep::EnterResults) => {
            if way.day_is_open(context.now.date()) {
                drop_in::page(&context, way).into_response()
            } else {
                check_in::page(&context, None).into_response()
            }
        }
        (Play::Teams(way), NextStep::Publish(round)) => {
            teams::draft::page(&context, way, round).into_response()
        }
        (_, NextStep::Publish(round)) => draft::page(&context, round).into_response(),
        (_, NextStep::TakeRegister(1)) => register::page(&context, 1, None).into_response(),
        _ if tournament.rounds().is_empty() => StartTemplate {
            frame: context.frame(&context.view(), Tab::Round, here),
            next,
            has_bracket: tournament.rules().has_bracket(),
        }
        .into_response(),
        (Play::Knockout(way), _) => {
            knockout::page(&context, way, playoff_is_out_of_date).into_response()
        }
        (
            Play::Swiss(_)
            | Play::RoundRobin(_)
            | Play::DropIn(_)
            | Play::Keizer(_)
            | Play::Teams(_),
            _,
        ) => {
            RoundTemplate { playoff_is_out_of_date, ..page(&context, round, here) }.into_response()
        }
    })
}

async fn numbered(context: TournamentPage, Param(round): Param<paths::Round>) -> Page {
    if context.tournament().rules().period == Period::Round
        && (1..=context.tournament().published_rounds()).contains(&round)
    {
        Ok(page(&context, round, context.base.round(round).to_string()).into_response())
    } else {
        redirect(&context.base)
    }
}

fn page(context: &TournamentPage, number: usize, here: String) -> RoundTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let play = view.derived.progress();
    let is_current = number == play.round;
    let is_today = is_current && !tournament.status().finished;
    let idle =
        if tournament.rules().has_byes { tournament.idle_players(number) } else { Vec::new() };
    let idle = |wanted: bool| {
        let players = idle.iter().filter(|(_, why)| (*why == Idle::Away) == wanted);
        view.alphabetical(players.map(|&(id, _)| id))
    };
    let (without_a_game, away) = (idle(false), idle(true));
    let is_here =
        |id: &EntryId| !tournament.entries()[id].withdrawn && !away.iter().any(|a| a.id == *id);
    let make_ups = (play.owed.iter().copied())
        .filter(|game| is_today && game.round < number && game.players().iter().all(is_here))
        .map(|game| view.board(game))
        .collect();
    let first_missing = play.unfinished.iter().map(|game| game.round).min();
    let notes = tournament.rounds().get(&number).into_iter().flat_map(|round| &round.notes);
    let unread = notes.filter(|note| !note.holds_the_round());
    RoundTemplate {
        notes: unread.flat_map(|note| view.note(note)).collect(),
        frame: context.frame(&view, Tab::Round, here),
        next: play.next_step,
        round: view.round(number),
        rounds: tournament.published_rounds(),
        planned: play.planned_rounds,
        is_current,
        playoff_is_out_of_date: false,
        can_add_return: tournament
            .teams()
            .is_some_and(|way| !way.rules().has_chosen_length() && !way.options().has_return),
        missing_in: first_missing.filter(|&round| round != number),
        podium: (is_current && tournament.status().finished).then(|| view.podium()),
        without_a_game,
        away,
        make_ups,
    }
}

async fn pair_by_hand(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::Pair>,
) -> Page {
    let pair = context.form.players()?;
    let insist = context.form.insist.is_sent();
    context.app.change(&context.arbiter, |t| t.pair_by_hand(round, pair, insist)).await?;
    redirect(paths::tournament(context.arbiter.id()).round(round))
}

async fn set_bye(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::SetBye>,
) -> Page {
    let (player, kind) = (context.form.player.require()?, context.form.kind.require()?);
    context.change(|t| t.set_bye((round, player), kind)).await
}

async fn unpair(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    context.change(|t| t.unpair(round)).await
}

async fn draw_schedule(context: TournamentPost) -> Page {
    let now = context.app.now();
    context.change(|t| t.draw_schedule(now.date())).await
}

async fn make_all_play_all(context: TournamentPost) -> Page {
    context
        .change(|t| {
            t.edit_settings(|settings| {
                settings.play = settings.play.with_format(Format::RoundRobin)
            })
        })
        .await
}

async fn set_rounds(context: TournamentPost<buttons::SetRounds>) -> Page {
    let rounds = context.form.rounds.require_within(1..=usize::MAX)?;
    context.change(|t| t.set_rounds(rounds)).await
}

async fn add_return(context: TournamentPost) -> Page {
    context
        .change(|t| {
            t.teams_mut()?.edit_settings(|it| {
                it.play = it.play.with_options(|all| all.teams.has_return = true)
            })
        })
        .await
}

async fn finish(context: TournamentPost<buttons::Settle>) -> Page {
    let settlement = context.form.settlement.get();
    context.change(|t| t.finish(settlement)).await
}

async fn reopen(context: TournamentPost) -> Page {
    context.change(|t| t.reopen()).await
}
