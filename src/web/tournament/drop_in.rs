//! The Boards tab of a drop-in event, and its buttons.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    why::WhyQuery,
};
use crate::{
    chess::{EntryId, limits},
    tournament::{Activity, DropIn, GameView, Held, Report, Whereabouts},
    web::{
        Site, buttons,
        error::Page,
        form::Yes,
        name_entry::ArrivalFields,
        paths,
        paths::Param,
        views::{BoardView, DropInView, Player, RoomView, View},
    },
};

/// The routes for the buttons of drop-in play.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    let game_path = paths::Game::pattern();
    Router::new()
        .route(&tournament_path.pause(), post(pause))
        .route(&tournament_path.resume(), post(resume))
        .route(&tournament_path.boards(), post(set_boards))
        .route(&tournament_path.calls(), post(pair_by_hand))
        .route(&tournament_path.calls_dismiss(), post(dismiss))
        .route(&tournament_path.calls_cancel(), post(cancel_pair))
        .route(&game_path.put_back(), post(put_back))
        .route(&game_path.not_here(), post(not_here))
        .route(&game_path.abandon(), post(abandon))
        .route(&paths::Player::pattern().whereabouts(), post(set_whereabouts))
}

/// The Boards tab while a day is open.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/drop_in.html")]
pub struct DropInTemplate {
    frame: Frame,
    drop_in: DropInView,
    room: RoomView,
    /// `None` for no limit.
    board_count: Option<usize>,
    idle: Option<IdleBoards>,
    /// Pairs chosen by hand, waiting for a board.
    promised: Vec<[Player; 2]>,
    /// A player short of games, and one who has finished.
    extra_games: Vec<[Player; 2]>,
    /// Owed games whose players are both free.
    make_ups: Vec<[Player; 2]>,
    /// Each with what putting it back on its board would undo.
    recent: Vec<(BoardView, String)>,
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

/// The boards and the queue as they are now.
pub fn page(context: &TournamentPage, tournament: &DropIn) -> DropInTemplate {
    let view = context.view();
    let (now, drop_in) = (view.now, view.drop_in_for_coach());
    let activity = |id: &EntryId| view.derived.activity(*id, now);
    let those = |wanted: &dyn Fn(EntryId, Activity) -> bool| {
        let active = tournament.active_players();
        view.alphabetical(active.filter(|id| wanted(*id, activity(id))))
    };
    let is_free = |id: EntryId, activity| match activity {
        Activity::Waiting { .. } => true,
        Activity::Done => tournament.room().presence.contains_key(&id),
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
    let owed = view.derived.progress().owed.iter().map(|game| game.players());
    let done = those(&|_, activity| activity == Activity::Done);
    DropInTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()),
        room: view.room(tournament),
        board_count: tournament.options().boards,
        idle: idle_boards(&view, tournament),
        extra_games: named(
            tournament.extra_games(now).into_iter().filter(can_be_offered).collect(),
        ),
        make_ups: named(owed.filter(can_be_offered).collect()),
        promised: named(promised.clone()),
        recent: view
            .derived
            .progress()
            .latest_results
            .iter()
            .map(|&game| (view.board(game), cost_of_putting_back(&view, tournament, game)))
            .collect(),
        free: those(&is_free),
        everyone_is_done: !done.is_empty() && drop_in.boards.is_empty() && drop_in.queue.is_empty(),
        done,
        drop_in,
    }
}

fn cost_of_putting_back(view: &View, tournament: &DropIn, game: GameView) -> String {
    let calls =
        DropIn::calls_in_the_way_of(game, &view.games_in_progress()).into_iter().map(|call| {
            format!(
                " The call of {} to board {} is taken back.",
                view.names.list(&call.players()),
                tournament.hall_board(call.board)
            )
        });
    format!("The result is cleared.{}", calls.collect::<String>())
}

fn idle_boards(view: &View, tournament: &DropIn) -> Option<IdleBoards> {
    let settings = tournament.options();
    let held = tournament.why_held(view.now)?;
    let which = match (settings.boards, &tournament.free_board_numbers()[..]) {
        (None, _) if held == Held::NobodyWaiting => return None,
        (None, _) => "No new game yet".to_owned(),
        (Some(_), [board]) => format!("Board {} is free", tournament.hall_board(*board)),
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
        Held::NoOpponent => match &view.derived.queue(view.now)[..] {
            [(player, _)] => {
                format!("{} is waiting for an opponent to come free.", view.names.of(*player))
            }
            _ => "Those who are waiting never play each other, by the avoid list.".to_owned(),
        },
        Held::Pair(pair, obstacle) => {
            let name = |id| view.names.of(id).to_owned();
            obstacle.why_idle(pair, &name, view.names.school_word, settings.patience_minutes)
        }
    };
    Some(IdleBoards {
        which,
        why,
        pair: if let Held::Pair(pair, _) = held { Some(pair) } else { None },
    })
}

async fn pause(context: TournamentPost) -> Page {
    let now = context.app.now();
    context.change(|t| t.drop_in_mut()?.pause(now)).await
}

async fn resume(context: TournamentPost) -> Page {
    let now = context.app.now();
    context.change(|t| t.drop_in_mut()?.resume(now)).await
}

async fn set_boards(context: TournamentPost<buttons::SetBoards>) -> Page {
    let boards = context.form.boards.require()?;
    context.change(|t| t.drop_in_mut()?.set_boards(boards)).await
}

async fn pair_by_hand(context: TournamentPost<buttons::Pair>) -> Page {
    let pair = context.form.players()?;
    let now = context.app.now();
    context.change(|t| t.drop_in_mut()?.promise(pair, now)).await
}

async fn cancel_pair(context: TournamentPost<buttons::Pair>) -> Page {
    let pair = context.form.players()?;
    context.change(|t| t.drop_in_mut()?.cancel_promise(pair)).await
}

async fn put_back(
    Param(game): Param<paths::Game>,
    context: TournamentPost<buttons::ReportResult>,
) -> Page {
    let (seen, now) = (context.form.seen.require()?, context.app.now());
    context.change(|t| t.drop_in_mut()?.put_back(game, seen, now)).await
}

async fn dismiss(context: TournamentPost<buttons::DismissCalls>) -> Page {
    let games: Vec<_> = context.form.game.list();
    context.change(|t| t.drop_in_mut()?.dismiss_calls(&games)).await
}

async fn not_here(
    Param(game): Param<paths::Game>,
    context: TournamentPost<buttons::ChoosePlayer>,
) -> Page {
    let player = context.form.player.require()?;
    context.change(|t| t.drop_in_mut()?.not_here(game, player)).await
}

async fn abandon(Param(game): Param<paths::Game>, context: TournamentPost) -> Page {
    let now = context.app.now();
    context.change(|t| t.drop_in_mut()?.abandon(game, now)).await
}

async fn set_whereabouts(
    Param(player): Param<paths::Player>,
    context: TournamentPost<buttons::SetWhereabouts>,
) -> Page {
    let whereabouts = context.form.whereabouts.require()?;
    let now = context.app.now();
    context.change(|t| t.drop_in_mut()?.set_whereabouts(player, whereabouts, now)).await
}
