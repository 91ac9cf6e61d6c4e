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
    desk::{Desk, Frame, Press, Tab},
    draft, floor, knockout, register,
};
use crate::{
    app,
    chess::{ByeKind, EntryId},
    tournament::{Format, Idle, NextStep, Report, Settings, Settlement},
    web::{
        Site,
        error::{Page, redirect},
        extract::Item,
        form::code,
        urls, views,
        views::{BoardView, Player, RoundView, StandingsView},
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/", get(current))
        .route("/rounds/{item}", get(numbered))
        .route("/rounds/{item}/boards", post(pair_by_hand))
        .route("/rounds/{item}/byes", post(set_bye))
        .route("/rounds/{item}/unpair", post(unpair))
        .route("/schedule", post(draw_schedule))
        .route("/all-play-all", post(make_all_play_all))
        .route("/length", post(set_rounds))
        .route("/finish", post(finish))
        .route("/reopen", post(reopen))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/start.html")]
struct StartPage {
    frame: Frame,
    next: NextStep,
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/round.html")]
struct RoundPage {
    frame: Frame,
    next: NextStep,
    round: RoundView,
    rounds: usize,
    planned: usize,
    is_current: bool,
    is_swiss: bool,
    /// The first round with a result missing, if that is not this one.
    missing_in: Option<usize>,
    podium: Option<StandingsView>,
    /// Here, with nobody to play.
    without_a_game: Vec<Player>,
    /// Could be given a game if they came.
    away: Vec<Player>,
    /// Owed from earlier rounds, between players who are both here.
    make_ups: Vec<BoardView>,
}

async fn current(desk: Desk) -> Page {
    let (tournament, here) = (desk.tournament(), desk.base.to_string());
    Ok(match desk.snapshot.digest().play().next_step {
        NextStep::TakeRegister(_) | NextStep::EnterResults if tournament.is_drop_in() => {
            if tournament.day_is_open(app::today()) {
                floor::page(&desk).into_response()
            } else {
                check_in::page(&desk, None).into_response()
            }
        }
        NextStep::Publish(round) => draft::page(&desk, round).into_response(),
        NextStep::TakeRegister(1) => register::page(&desk, 1, None).into_response(),
        next if tournament.rounds.is_empty() => {
            StartPage { frame: desk.frame(&desk.view(), Tab::Round, here), next }.into_response()
        }
        _ if tournament.is_knockout() => knockout::page(&desk).into_response(),
        _ => page(&desk, desk.snapshot.digest().play().round, here).into_response(),
    })
}

async fn numbered(desk: Desk, Item(round): Item<usize>) -> Page {
    if !desk.tournament().is_drop_in()
        && (1..=desk.tournament().published_rounds()).contains(&round)
    {
        Ok(page(&desk, round, desk.base.round(round)).into_response())
    } else {
        redirect(&desk.base)
    }
}

fn page(desk: &Desk, number: usize, here: String) -> RoundPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let play = view.digest.play();
    let is_current = number == play.round;
    let is_today = is_current && !tournament.status.finished;
    let idle = if tournament.is_knockout() { Vec::new() } else { tournament.idle_players(number) };
    let idle = |wanted: bool| {
        let players = idle.iter().filter(|(_, why)| (*why == Idle::Away) == wanted);
        view.alphabetical(players.map(|&(id, _)| id))
    };
    let (without_a_game, away) = (idle(false), idle(true));
    let is_here =
        |id: &EntryId| !tournament.entries[id].withdrawn && !away.iter().any(|a| a.id == *id);
    let make_ups = (play.owed.iter().copied())
        .filter(|game| is_today && game.round < number && game.players().iter().all(is_here))
        .map(|game| view.board(game))
        .collect();
    let first_missing = play.unfinished.iter().map(|game| game.round).min();
    RoundPage {
        frame: desk.frame(&view, Tab::Round, here),
        next: play.next_step,
        round: view.round(number),
        rounds: tournament.published_rounds(),
        planned: play.planned_rounds,
        is_current,
        is_swiss: tournament.is_swiss(),
        missing_in: first_missing.filter(|&round| round != number),
        podium: (is_current && tournament.status.finished).then(|| view.podium()),
        without_a_game,
        away,
        make_ups,
    }
}

async fn pair_by_hand(Item(round): Item<usize>, press: Press) -> Page {
    let pair = [press.form.require("first")?, press.form.require("second")?];
    let insist = press.form.has("insist");
    press.app.change(&press.arbiter, |t| t.pair_by_hand(round, pair, insist)).await?;
    redirect(urls::tournament(press.arbiter.id()).round(round))
}

async fn set_bye(Item(round): Item<usize>, press: Press) -> Page {
    let (player, kind) = (press.form.require("player")?, press.form.require_choice("kind")?);
    press.change(|t| t.set_bye((round, player), kind)).await
}

async fn unpair(Item(round): Item<usize>, press: Press) -> Page {
    press.change(|t| t.unpair(round)).await
}

async fn draw_schedule(press: Press) -> Page {
    press.change(|t| t.draw_schedule(app::today())).await
}

async fn make_all_play_all(press: Press) -> Page {
    press
        .change(|t| {
            t.change_settings(Settings { format: Format::RoundRobin, ..t.settings.clone() })
        })
        .await
}

async fn set_rounds(press: Press) -> Page {
    let rounds: std::num::NonZeroUsize = press.form.require("rounds")?;
    press
        .change(|t| t.change_settings(Settings { rounds: rounds.get(), ..t.settings.clone() }))
        .await
}

async fn finish(press: Press) -> Page {
    let settlement = press.form.choice("settlement");
    press.change(|t| t.finish(settlement)).await
}

async fn reopen(press: Press) -> Page {
    press.change(|t| t.reopen()).await
}
