//! Who is in the room, and in what order they wait.

use std::collections::HashSet;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{DropIn, Presence, Room};
use crate::{
    chess::EntryId,
    tournament::{Action, GameId, GameView, Moment, Refusal, Report},
};

/// With nobody joining the queue for this long, the room is taken to have gone home.
const DESERTED_AFTER_SECONDS: i64 = 2 * 60 * 60;

/// Where a player is, as the coach sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Whereabouts {
    Here,
    OnBreak,
    Gone,
}

/// What a player is doing, as the pages show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Playing(GameView),
    /// `place` counts from 1.
    Waiting {
        place: usize,
        seconds: i64,
    },
    OnBreak,
    /// Has played all their games.
    Done,
    Away,
}

impl DropIn {
    /// The games on the boards, in board order.
    pub fn games_in_progress(&self) -> Vec<GameView> {
        let mut games: Vec<_> = self.unfinished_games().collect();
        games.sort_by_key(|game| game.board);
        games
    }

    pub(super) fn players_at_boards(&self) -> HashSet<EntryId> {
        self.unfinished_games().flat_map(|game| game.players()).collect()
    }

    /// Those who have had their number of games, counting any still being played or owed.
    pub(super) fn players_done(&self) -> HashSet<EntryId> {
        let Some(quota) = self.options().games_each else { return HashSet::new() };
        let mut games: HashMap<EntryId, usize> = HashMap::new();
        for game in self.games() {
            for player in game.players().into_iter().filter(|&player| game.counts_for(player)) {
                *games.entry(player).or_default() += 1;
            }
        }
        games.into_iter().filter(|&(_, games)| games >= quota).map(|(player, _)| player).collect()
    }

    /// Those who are waiting, each with the seconds waited. Pairs chosen by hand are at the head.
    pub fn queue(&self, now: Moment) -> Vec<(EntryId, i64)> {
        if !self.day_is_open(now.date()) {
            return Vec::new();
        }
        let playing = self.players_at_boards();
        let done = self.players_done();
        let promised: HashMap<_, _> =
            self.promised_pairs(now).into_iter().flatten().zip(0..).collect();
        let is_free = |player: &EntryId| {
            promised.contains_key(player) || !(playing.contains(player) || done.contains(player))
        };
        let mut waiting: Vec<_> = self
            .room()
            .presence
            .iter()
            .filter(|(player, presence)| !presence.on_break && is_free(player))
            .collect();
        let seeds = self.seeds();
        waiting.sort_by_key(|(player, presence)| {
            (promised.get(player).copied().unwrap_or(usize::MAX), presence.ticket, seeds[player])
        });
        let clock = self.room().clock.read(now);
        waiting
            .into_iter()
            .map(|(&player, presence)| (player, (clock - presence.since).max(0)))
            .collect()
    }

    /// Once play has ended for the day, how many at the head of the queue will still get a game:
    /// those who were paired by hand. `None` while play goes on.
    pub fn places_left_at_close(&self, now: Moment) -> Option<usize> {
        let Room { clock, presence, .. } = self.room();
        let last_joined = presence.values().map(|here| here.since + clock.seconds_paused).max();
        if !self.day_is_open(now.date()) {
            None
        } else if last_joined.is_some_and(|at| now.seconds - at >= DESERTED_AFTER_SECONDS) {
            Some(0)
        } else {
            self.is_closing(now).then(|| 2 * self.promised_pairs(now).len())
        }
    }

    /// What every player is doing.
    pub fn activities(&self, now: Moment) -> HashMap<EntryId, Activity> {
        let (done, is_open) = (self.players_done(), self.day_is_open(now.date()));
        let at_rest = |player: &EntryId| match self.room().presence.get(player).filter(|_| is_open)
        {
            _ if done.contains(player) => Activity::Done,
            Some(_) => Activity::OnBreak,
            None => Activity::Away,
        };
        let mut all: HashMap<_, _> =
            self.ranking.iter().map(|player| (*player, at_rest(player))).collect();
        for ((player, seconds), place) in self.queue(now).into_iter().zip(1..) {
            all.insert(player, Activity::Waiting { place, seconds });
        }
        for game in self.unfinished_games() {
            all.extend(game.players().map(|player| (player, Activity::Playing(game))));
        }
        all
    }

    /// At the back, with one ticket between them.
    pub(super) fn join_queue(&mut self, players: &[EntryId], now: Moment) {
        let (joining, since) =
            (players.iter().collect::<HashSet<_>>(), self.room().clock.read(now));
        let arriving: Vec<_> =
            self.active_players().filter(|player| joining.contains(player)).collect();
        let ticket = self.new_id().into();
        for player in arriving {
            self.room_mut().presence.insert(
                player,
                Presence {
                    ticket,
                    since,
                    on_break: false,
                    promised_to: None,
                    abandoned_with: None,
                },
            );
        }
    }

    /// After a game, for those who have not since gone or asked for a break.
    pub(super) fn requeue(&mut self, players: [EntryId; 2], now: Moment) {
        let is_ready =
            |player: &EntryId| self.room().presence.get(player).is_some_and(|here| !here.on_break);
        self.join_queue(&players.into_iter().filter(is_ready).collect::<Vec<_>>(), now);
    }

    /// Checks a player in or out, or gives them a break. One who is at a board finishes the game
    /// first.
    pub fn set_whereabouts(
        &mut self,
        player: EntryId,
        whereabouts: Whereabouts,
        now: Moment,
    ) -> Result<Action, Refusal> {
        self.require_open_day(now)?;
        self.entry(player)?;
        match (whereabouts, self.room_mut().presence.get_mut(&player)) {
            (Whereabouts::Here, Some(presence)) if !presence.on_break => {}
            (Whereabouts::Here, _) => {
                let entry = self.entry_mut(player)?;
                (entry.withdrawn, entry.has_moved) = (false, false);
                self.join_queue(&[player], now);
            }
            (Whereabouts::OnBreak, Some(presence)) => presence.on_break = true,
            (Whereabouts::OnBreak, None) => {}
            (Whereabouts::Gone, _) => drop(self.room_mut().presence.remove(&player)),
        }
        Ok(Action::WhereaboutsSet { player, whereabouts })
    }

    /// Takes a call back. The missing player is put on a break, and the opponent goes to the head
    /// of the queue.
    pub fn not_here(&mut self, id: GameId, missing: EntryId) -> Result<Action, Refusal> {
        let game = self.game_in_progress(id)?;
        if !game.includes(missing) {
            return Err(Refusal::PlayerIsGone);
        }
        self.take_back(game);
        let head = self.room().presence.values().map(|presence| presence.ticket).min().unwrap_or(0);
        self.room_mut()
            .presence
            .entry(game.opponent_of(missing))
            .and_modify(|opponent| opponent.ticket = head - 1);
        self.room_mut().presence.entry(missing).and_modify(|missing| missing.on_break = true);
        Ok(Action::NotHere { player: missing, board: self.hall_board(game.board) })
    }

    /// Ends a game so that it never counts. Both go to the back of the queue, as having just played
    /// each other.
    pub fn abandon(&mut self, id: GameId, now: Moment) -> Result<Action, Refusal> {
        let game = self.game_in_progress(id)?;
        self.take_back(game);
        self.requeue(game.players(), now);
        for player in game.players() {
            let opponent = game.opponent_of(player);
            self.room_mut()
                .presence
                .entry(player)
                .and_modify(|presence| presence.abandoned_with = Some(opponent));
        }
        Ok(Action::Abandoned { board: self.hall_board(game.board), players: game.players() })
    }

    fn game_in_progress(&self, id: GameId) -> Result<GameView, Refusal> {
        self.require_unfinished()?;
        Some(self.game(id)?)
            .filter(|game| game.state() == Report::Playing)
            .ok_or(Refusal::GameIsOver)
    }
}
