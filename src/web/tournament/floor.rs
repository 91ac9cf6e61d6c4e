//! The Boards tab of a drop-in event, and its buttons.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    app::moment,
    chess::{EntryId, limits},
    english::count,
    pairing::drop_in::Obstacle,
    tournament::{Activity, GameId, Held, Report, Whereabouts},
    web::{
        Site,
        error::Page,
        extract::Item,
        form::code,
        urls,
        views::{BoardView, Floor, Player, View},
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/pause", post(pause))
        .route("/resume", post(resume))
        .route("/boards", post(set_boards))
        .route("/calls", post(pair_by_hand))
        .route("/calls/dismiss", post(dismiss))
        .route("/games/{item}/not-here", post(not_here))
        .route("/games/{item}/abandon", post(abandon))
        .route("/players/{item}/whereabouts", post(set_whereabouts))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/floor.html")]
pub struct FloorPage {
    frame: Frame,
    floor: Floor,
    calls: Vec<BoardView>,
    is_paused: bool,
    /// `None` for no limit.
    board_count: Option<usize>,
    idle: Option<IdleBoards>,
    /// Pairs chosen by hand, waiting for a board.
    promised: Vec<[Player; 2]>,
    /// A player short of games, and one who has finished.
    extra_games: Vec<[Player; 2]>,
    /// Owed games whose players are both free.
    make_ups: Vec<[Player; 2]>,
    recent: Vec<BoardView>,
    on_break: Vec<Player>,
    away: Vec<Player>,
    done: Vec<Player>,
    /// Everyone in the room who is not at a board.
    free: Vec<Player>,
    everyone_is_done: bool,
}

struct IdleBoards {
    which: String,
    why: String,
    /// Whom "Pair anyway" would seat.
    pair: Option<[EntryId; 2]>,
}

pub fn page(desk: &Desk) -> FloorPage {
    let (tournament, view) = (desk.tournament(), desk.view());
    let (now, floor) = (view.now, view.floor());
    let activity = |id: &EntryId| view.digest.activity(*id, now);
    let those = |wanted: &dyn Fn(EntryId, Activity) -> bool| {
        let active = tournament.active_players();
        view.alphabetical(active.filter(|id| wanted(*id, activity(id))))
    };
    let is_free = |id: EntryId, activity| match activity {
        Activity::Waiting { .. } => true,
        Activity::Done => tournament.presence.contains_key(&id),
        Activity::Playing(_) | Activity::OnBreak | Activity::Away => false,
    };
    let promised = tournament.promised_pairs(now);
    let named = |pairs: Vec<[EntryId; 2]>| {
        pairs.into_iter().map(|pair| pair.map(|id| view.player(id))).collect()
    };
    let can_be_offered = |pair: &[EntryId; 2]| {
        pair.iter().all(|id| {
            is_free(*id, activity(id)) && !promised.iter().any(|other| other.contains(id))
        })
    };
    let owed = view.digest.play().owed.iter().map(|game| game.players());
    let done = those(&|_, activity| activity == Activity::Done);
    FloorPage {
        frame: desk.frame(&view, Tab::Round, desk.base.to_string()),
        calls: view.boards(view.calls(|game| !tournament.dismissed_calls.contains(&game.id))),
        is_paused: tournament.is_paused(),
        board_count: tournament.settings.drop_in.boards,
        idle: idle_boards(&view),
        extra_games: named(
            tournament.extra_games(now).into_iter().filter(can_be_offered).collect(),
        ),
        make_ups: named(owed.filter(can_be_offered).collect()),
        promised: named(promised.clone()),
        recent: view.recent_results(),
        on_break: those(&|_, activity| activity == Activity::OnBreak),
        away: those(&|_, activity| activity == Activity::Away),
        free: those(&is_free),
        everyone_is_done: !done.is_empty() && floor.boards.is_empty() && floor.queue.is_empty(),
        done,
        floor,
    }
}

fn idle_boards(view: &View) -> Option<IdleBoards> {
    let (tournament, settings) = (view.tournament, view.tournament.settings.drop_in);
    let held = tournament.why_held(view.now)?;
    let which = match (settings.boards, &tournament.free_board_numbers()[..]) {
        (None, _) if held == Held::NobodyWaiting => return None,
        (None, _) => "No new game yet".to_owned(),
        (Some(_), [board]) => format!("Board {board} is free"),
        (Some(_), boards) => format!("{} boards are free", boards.len()),
    };
    let why = match held {
        Held::Paused => "Play is paused.".to_owned(),
        Held::Closing => {
            "It is too near the end of the day to start a game. You can still pair two by hand."
                .to_owned()
        }
        Held::Full => {
            format!("This tournament has reached its limit of {} games.", limits::DROP_IN_GAMES)
        }
        Held::NobodyWaiting => "Nobody is waiting.".to_owned(),
        Held::NoOpponent => match &view.digest.queue(view.now)[..] {
            [(player, _)] => {
                format!("{} is waiting for an opponent to come free.", view.names.of(*player))
            }
            _ => "Those who are waiting never play each other, by the avoid list.".to_owned(),
        },
        Held::Pair(pair, obstacle) => {
            let until = match obstacle {
                Obstacle::JustPlayed | Obstacle::Never => {
                    "They wait for someone else to come free".to_owned()
                }
                _ => format!(
                    "They play if nobody else is free after a wait of {}",
                    count(settings.patience_minutes, "minute")
                ),
            };
            format!("{} {}. {until}.", view.names.list(&pair), obstacle.clause())
        }
    };
    Some(IdleBoards {
        which,
        why,
        pair: if let Held::Pair(pair, _) = held { Some(pair) } else { None },
    })
}

async fn pause(press: Press) -> Page {
    press.change(|t| t.pause(moment())).await
}

async fn resume(press: Press) -> Page {
    press.change(|t| t.resume(moment())).await
}

async fn set_boards(press: Press) -> Page {
    let boards = press.form.require("boards")?;
    press.change(|t| t.set_boards(boards)).await
}

async fn pair_by_hand(press: Press) -> Page {
    let pair = [press.form.require("first")?, press.form.require("second")?];
    press.change(|t| t.promise(pair, moment())).await
}

async fn dismiss(press: Press) -> Page {
    let games: Vec<_> =
        press.form.all("game").filter_map(|id| id.parse().ok()).map(GameId).collect();
    press.change(|t| t.dismiss_calls(&games)).await
}

async fn not_here(Item(game): Item<u32>, press: Press) -> Page {
    let player = press.form.require("player")?;
    press.change(|t| t.not_here(GameId(game), player)).await
}

async fn abandon(Item(game): Item<u32>, press: Press) -> Page {
    press.change(|t| t.abandon(GameId(game), moment())).await
}

async fn set_whereabouts(Item(player): Item<EntryId>, press: Press) -> Page {
    let whereabouts = press.form.require_choice("whereabouts")?;
    press.change(|t| t.set_whereabouts(player, whereabouts, moment())).await
}
