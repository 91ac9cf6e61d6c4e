//! Drop-in play as it stands: the boards, the calls and the queue.

use super::{BoardView, Player, View};
use crate::{
    chess::EntryId,
    english::count,
    tournament::{Activity, DropIn, GameView},
};

/// Who is playing and who is waiting.
pub struct DropInView {
    /// In progress, by board.
    pub boards: Vec<BoardView>,
    pub queue: Vec<QueuedPlayer>,
}

/// A player in the queue, and how long they have waited.
pub struct QueuedPlayer {
    pub player: Player,
    pub wait: String,
}

/// What it takes to run the room, for an organiser or an assistant.
pub struct RoomView {
    /// Not yet read out, the latest first.
    pub calls: Vec<BoardView>,
    pub is_paused: bool,
    /// At a board, but not to be called again.
    pub stopping: Vec<EntryId>,
    /// At a board, but withdrawn or moved, so that there is no more to say of them.
    pub leaving: Vec<EntryId>,
    pub on_break: Vec<Player>,
    pub away: Vec<Player>,
}

/// "6 min", "0 min" for the first minute, and "18 h" for a game that was left overnight.
pub fn minutes(seconds: i64) -> String {
    match seconds.max(0) / 60 {
        minutes @ ..180 => format!("{minutes} min"),
        minutes => format!("{} h", minutes / 60),
    }
}

impl DropInView {
    /// For when there is no call to read out.
    pub fn who_is_waiting(&self) -> String {
        const NAMED: usize = 3;
        let named = self.queue.iter().take(NAMED).map(|queued| queued.player.name.clone());
        let more = (self.queue.len() > NAMED).then(|| format!("{} more", self.queue.len() - NAMED));
        match self.queue.len() {
            0 => "Nobody is waiting.".to_owned(),
            1 => format!("{} is waiting.", crate::english::list(named)),
            _ => format!("{} are waiting.", crate::english::list(named.chain(more))),
        }
    }
}

impl View<'_> {
    /// The boards, and those who are waiting for a game that will come.
    pub fn drop_in(&self) -> DropInView {
        let mut drop_in = self.drop_in_for_coach();
        drop_in.queue.truncate(self.places_left_at_close().unwrap_or(usize::MAX));
        drop_in
    }

    /// The same with everyone who is free, as the coach can still pair them after the close.
    pub fn drop_in_for_coach(&self) -> DropInView {
        let queued =
            |(id, seconds)| QueuedPlayer { player: self.player(id), wait: minutes(seconds) };
        let queue = self.derived.queue(self.now).into_iter().map(queued).collect();
        DropInView { boards: self.boards(self.games_in_progress()), queue }
    }

    /// The calls, and who is out of the queue.
    pub fn room(&self, way: &DropIn) -> RoomView {
        let those = |wanted| {
            self.alphabetical(
                way.active_players().filter(|&id| self.derived.activity(id, self.now) == wanted),
            )
        };
        let seated = self.derived.progress().unfinished.iter().flat_map(GameView::players);
        RoomView {
            calls: self.boards(self.calls(|game| !way.room().dismissed_calls.contains(&game.id))),
            is_paused: way.is_paused(),
            leaving: seated.clone().filter(|id| way.entries()[id].withdrawn).collect(),
            stopping: seated
                .filter(|id| way.room().presence.get(id).is_none_or(|here| here.on_break))
                .collect(),
            on_break: those(Activity::OnBreak),
            away: those(Activity::Away),
        }
    }

    /// Says what a player is doing. Whoever will get no more games today counts as away.
    pub fn activities(&self) -> impl Fn(EntryId) -> Activity {
        let places_left = self.places_left_at_close();
        move |id| match (self.derived.activity(id, self.now), places_left) {
            (Activity::Waiting { place, .. }, Some(places)) if place > places => Activity::Away,
            (Activity::OnBreak, Some(_)) => Activity::Away,
            (activity, _) => activity,
        }
    }

    fn places_left_at_close(&self) -> Option<usize> {
        self.tournament.drop_in()?.places_left_at_close(self.now)
    }

    /// By board.
    pub fn games_in_progress(&self) -> Vec<GameView> {
        let mut games = self.derived.progress().unfinished.clone();
        games.sort_by_key(|game| game.board);
        games
    }

    /// The numbers of the boards at which a game is being played now, in order.
    pub fn busy_boards(&self) -> Vec<usize> {
        let mut numbers: Vec<_> =
            self.boards(self.games_now()).iter().map(|board| board.number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The games with no result, but for those of rounds that are drawn and still to come.
    pub fn games_now(&self) -> impl Iterator<Item = GameView> {
        let (progress, rules) = (self.derived.progress(), self.tournament.rules());
        let has_rounds_ahead = rules.is_drawn_at_start && !rules.has_bracket();
        progress
            .unfinished
            .iter()
            .copied()
            .filter(move |game| !has_rounds_ahead || game.round <= progress.round)
    }

    /// Each of `games`, ready to show.
    pub fn boards(&self, games: impl IntoIterator<Item = GameView>) -> Vec<BoardView> {
        games.into_iter().map(|game| self.board(game)).collect()
    }

    /// The games in progress that pass, the latest call first.
    pub fn calls(&self, passes: impl Fn(&GameView) -> bool) -> Vec<GameView> {
        let mut games: Vec<_> =
            self.derived.progress().unfinished.iter().copied().filter(passes).collect();
        games.sort_by_key(|game| {
            (std::cmp::Reverse(game.occupancy.map(|s| s.started_at)), game.board)
        });
        games
    }

    /// The last few games to end with a result, the latest first.
    pub fn recent_results(&self) -> Vec<BoardView> {
        self.boards(self.derived.progress().latest_results.iter().copied())
    }

    /// The line under the name of a drop-in event.
    pub(super) fn drop_in_progress(&self, tournament: &DropIn) -> String {
        let play = self.derived.progress();
        let played = count(play.results, "game");
        if tournament.status().finished {
            format!("Finished after {played}")
        } else if tournament.rounds().is_empty() {
            format!("Drop-in · not started · {}", count(tournament.entries().len(), "player"))
        } else if tournament.day_is_open(self.now.date()) {
            let busy = count(play.unfinished.len(), "board");
            let state = if tournament.is_paused() { "Paused" } else { "Drop-in" };
            match self.places_left_at_close() {
                Some(_) => format!("{state} · {busy} busy · no new games"),
                None => format!(
                    "{state} · {busy} busy · {} waiting",
                    self.derived.queue_length(self.now)
                ),
            }
        } else {
            format!("Drop-in · {played} so far")
        }
    }
}
