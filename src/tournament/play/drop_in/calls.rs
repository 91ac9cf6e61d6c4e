//! Fills free boards from the queue, and says why one stays empty.

use std::collections::{BTreeSet, HashSet};

use super::{DropIn, Occupancy};
use crate::{
    chess::{Cell, Color, EntryId, Seed, limits},
    pairing::{
        drop_in::{Hall, Obstacle, Played, Waiting},
        swiss::{Position, System, club, club::Request},
    },
    tournament::{Action, GameId, GameView, Moment, PairingId, Reason, Refusal, Report},
};

/// Why a free board has no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Paused,
    Closing,
    /// The event has all the games that it can hold.
    Full,
    NobodyWaiting,
    /// One player, or several who may never meet.
    NoOpponent,
    /// The likeliest pair, and what is in its way.
    Pair([EntryId; 2], Obstacle),
}

impl DropIn {
    /// Frees the boards of games that are over, and makes every pairing that is now possible.
    pub(super) fn fill_boards(&mut self, after: &Action, now: Moment) {
        self.free_boards(now);
        if self.day_is_open(now.date()) {
            match after {
                Action::PlayersAdded(players) => self.join_queue(players, now),
                Action::CameBack(player) if !self.room().presence.contains_key(player) => {
                    self.join_queue(&[*player], now)
                }
                _ => {}
            }
            self.call_games(now);
        }
    }

    fn free_boards(&mut self, now: Moment) {
        let is_at_board =
            |game: &GameView| game.occupancy.is_some_and(|occupancy| occupancy.ended_at.is_none());
        let over: Vec<_> = self
            .games()
            .filter(|game| is_at_board(game) && game.state() != Report::Playing)
            .collect();
        for game in over {
            self.update_occupancy(game.pairing, |occupancy| occupancy.ended_at = Some(now.seconds));
            self.requeue(game.players(), now);
        }
        let tournament = &mut self.0;
        tournament.state.forget(|player| tournament.entries[&player].withdrawn);
    }

    /// The boards with no game, lowest first. With no limit on boards there are enough for
    /// everyone.
    pub fn free_board_numbers(&self) -> Vec<usize> {
        let busy: HashSet<_> = self.unfinished_games().map(|game| game.board).collect();
        let boards =
            self.options().boards.unwrap_or(busy.len() + self.room().presence.len().div_ceil(2));
        (1..=boards).filter(|board| !busy.contains(board)).collect()
    }

    fn call_games(&mut self, now: Moment) {
        let room = limits::DROP_IN_GAMES.saturating_sub(self.pairings.len());
        let mut boards = self.free_board_numbers().into_iter().take(room).peekable();
        if self.is_paused() || boards.peek().is_none() {
            return;
        }
        // The coach's own choice is not held back by the end of the day.
        for (pair, board) in self.promised_pairs(now).into_iter().zip(&mut boards) {
            self.seat_promised(pair, board, now);
        }
        if self.is_closing(now) {
            return;
        }
        if self.pairings.is_empty() {
            self.call_opening_games(&mut boards, now);
        }
        let mut hall = self.hall(now);
        for board in boards {
            let Some(call) = hall.next_call() else { break };
            let pair = [call.board.white, call.board.black];
            hall.seat(pair);
            self.start_game(
                pair.map(|seed| self.ranking[seed.0]),
                board,
                Reason::Called(call.why.into()),
                now,
            );
        }
    }

    /// As many of the top of the ranking as there are seats, paired as in round 1 of a Swiss.
    fn call_opening_games(
        &mut self,
        boards: &mut impl ExactSizeIterator<Item = usize>,
        now: Moment,
    ) {
        let mut players: Vec<_> = self.queue(now).into_iter().map(|(player, _)| player).collect();
        players.truncate(2 * boards.len().min(players.len() / 2));
        let request = self.opening_request(&players);
        let Some(proposal) = club::apart::pair(&request, &self.schoolmates())
            .ok()
            .filter(|proposal| proposal.notes.is_empty())
        else {
            return;
        };
        for ((board, why), number) in proposal.boards.into_iter().zip(boards) {
            let pair = [board.white, board.black].map(|seed| self.ranking[seed.0]);
            self.start_game(pair, number, Reason::Pairer(why.into()), now);
        }
    }

    fn opening_request(&self, players: &[EntryId]) -> Request {
        let (table, playing) = (self.blank_table(0), players.iter().collect::<HashSet<_>>());
        let sitting_out =
            table.seeds().filter(|&seed| !playing.contains(&table[seed].id)).collect();
        let position = Position {
            system: System::Dutch,
            table,
            total_rounds: 1,
            initial_color: self.settings.initial_color,
            zero_point_byes: BTreeSet::new(),
            sitting_out,
            forbidden: Vec::new(),
            virtual_points: Default::default(),
        };
        Request { position, owing: Default::default(), avoid: self.avoid_entries() }
    }

    pub(super) fn start_game(
        &mut self,
        pair: [EntryId; 2],
        board: usize,
        reason: Reason,
        now: Moment,
    ) -> PairingId {
        let day = self.rounds.len();
        let id = self.seat_pair(day, board, pair, reason);
        let occupancy =
            Occupancy { started_at: now.seconds, ended_at: None, guest: None, unplayed: false };
        self.pairings.entry(id).and_modify(|pairing| pairing.occupancy = Some(occupancy));
        id
    }

    /// Stops showing calls at the top of the page. This is not a change that Undo or the log knows.
    pub fn dismiss_calls(&mut self, games: &[GameId]) -> Result<Action, Refusal> {
        let in_progress: BTreeSet<_> = self.unfinished_games().map(|game| game.id).collect();
        // Those of finished games stay, as Undo may bring the game back.
        self.room_mut()
            .dismissed_calls
            .extend(games.iter().filter(|game| in_progress.contains(game)));
        while self.room().dismissed_calls.len() > 2 * limits::BOARDS {
            let oldest_finished =
                self.room().dismissed_calls.difference(&in_progress).next().copied();
            self.room_mut().dismissed_calls.retain(|&game| Some(game) != oldest_finished);
        }
        Ok(Action::Unlogged)
    }

    /// After an undo has put a game back on its board: takes back the later calls that needed that
    /// board or either player.
    pub(super) fn take_back_clashing_calls(&mut self) {
        let (mut boards, mut players) = (HashSet::new(), HashSet::new());
        let at_boards: Vec<_> =
            self.unfinished_games().filter(|game| game.occupancy.is_some()).collect();
        for game in at_boards {
            if boards.contains(&game.board) || game.players().iter().any(|p| players.contains(p)) {
                self.take_back(game);
            } else {
                boards.insert(game.board);
                players.extend(game.players());
            }
        }
    }

    /// Unmakes a call. A make-up game goes back to being owed.
    pub(super) fn take_back(&mut self, game: GameView) {
        if self.pairings[&game.pairing].reason == Reason::MakeUp {
            self.update_game(game, |game| game.owed = true);
            self.update_occupancy(game.pairing, |occupancy| {
                occupancy.ended_at = Some(occupancy.started_at)
            });
        } else {
            self.pairings.remove(&game.pairing);
        }
    }

    /// The room as the chooser of games sees it.
    pub fn hall(&self, now: Moment) -> Hall {
        let (seeds, settings, done) = (self.seeds(), &self.settings, self.players_done());
        let is_today = |game: GameView| self.rounds[&game.round].paired_on == now.date();
        let sides =
            self.games().flat_map(|game| [Color::White, Color::Black].map(|color| (game, color)));
        let history = sides.filter_map(|(game, color)| {
            let (player, cell) = (game.player(color), game.cell(color, &seeds));
            let scores = game.counts_for(player) && !matches!(cell, Cell::Open { .. });
            let points = scores.then(|| settings.scoring.points(cell));
            let (opponent, _) = cell.meeting()?;
            Some(Played { player: seeds[&player], opponent, color, points, today: is_today(game) })
        });
        let mut hall = Hall::new(settings.scoring, &self.ranking, history, &self.avoid_entries());
        for (player, presence) in &self.room().presence {
            if let Some(opponent) =
                presence.abandoned_with.and_then(|opponent| seeds.get(&opponent))
            {
                hall.just_left(seeds[player], *opponent);
            }
        }
        let waiting = self.queue(now).into_iter();
        hall.queue = waiting
            .map(|(player, seconds)| Waiting {
                player: seeds[&player],
                seconds,
                ticket: self.room().presence[&player].ticket,
            })
            .collect();
        hall.here = self
            .room()
            .presence
            .keys()
            .filter(|player| !done.contains(player))
            .map(|p| seeds[p])
            .collect();
        hall.schoolmates = self.schoolmates();
        hall.games_in_progress = self.unfinished_games().count();
        hall.patience = self.options().patience_minutes as i64 * 60;
        hall.wants_close_match = self.options().wants_close_match;
        hall
    }

    /// Why a free board has no game, or `None` if no board is free.
    pub fn why_held(&self, now: Moment) -> Option<Held> {
        let id = |seed: Seed| self.ranking[seed.0];
        self.free_board_numbers().first()?;
        let hall = self.hall(now);
        Some(match hall.held_pair() {
            _ if self.is_paused() => Held::Paused,
            _ if self.pairings.len() >= limits::DROP_IN_GAMES => Held::Full,
            _ if self.is_closing(now) => Held::Closing,
            Some((pair, obstacle)) => Held::Pair(pair.map(id), obstacle),
            None if hall.queue.is_empty() => Held::NobodyWaiting,
            None => Held::NoOpponent,
        })
    }

    /// The seconds until waiting alone could start a game: when the next patience runs out.
    pub fn seconds_to_next_call(&self, now: Moment) -> Option<i64> {
        let patience = self.options().patience_minutes as i64 * 60;
        let left = self.queue(now).into_iter().map(|(_, waited)| patience - waited);
        left.filter(|&left| left > 0).min()
    }
}
