//! Games that the coach chooses: a pair for the next free board, a make-up game or an extra one.

use super::{DropIn, Whereabouts};
use crate::{
    chess::EntryId,
    pairing::drop_in::Obstacle,
    pairing::drop_in::Waiting,
    tournament::{Action, GameView, Moment, Reason, Refusal},
};

impl DropIn {
    /// The pairs that the coach has chosen and that are ready to sit down, longest wait first.
    pub fn promised_pairs(&self, now: Moment) -> Vec<[EntryId; 2]> {
        let playing = self.players_at_boards();
        let promise_of = |player| {
            let presence = self.room().presence.get(&player).filter(|presence| !presence.on_break);
            presence.filter(|_| !playing.contains(&player) && self.day_is_open(now.date()))
        };
        let mut pairs: Vec<_> = (self.room().presence.keys())
            .filter_map(|&player| {
                let ours = promise_of(player)?;
                let (opponent, theirs) = (ours.promised_to?, promise_of(ours.promised_to?)?);
                (theirs.promised_to == Some(player)
                    && (ours.ticket, player) < (theirs.ticket, opponent))
                    .then_some((ours.ticket, [player, opponent]))
            })
            .collect();
        pairs.sort();
        pairs.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Two who owe each other a game play that one, and it still belongs to its own day.
    pub(super) fn seat_promised(&mut self, pair: [EntryId; 2], board: usize, now: Moment) {
        for player in pair {
            self.room_mut()
                .presence
                .entry(player)
                .and_modify(|presence| presence.promised_to = None);
        }
        let is_theirs = |game: &GameView| pair.iter().all(|&player| game.includes(player));
        if let Some(owed) = self.owed_games().into_iter().find(is_theirs) {
            self.pairings.remove(&owed.pairing);
            let id = self.start_game(owed.players(), board, Reason::MakeUp, now);
            self.pairings.entry(id).and_modify(|pairing| pairing.round = owed.round);
            self.update_occupancy(id, |occupancy| {
                occupancy.guest = owed.occupancy.and_then(|old| old.guest)
            });
            return;
        }
        let (seeds, done) = (self.seeds(), self.players_done());
        let colors = self.hall(now).board_for(seeds[&pair[0]], seeds[&pair[1]]);
        let id = self.start_game(
            [colors.white, colors.black].map(|s| self.ranking[s.0]),
            board,
            Reason::ByHand,
            now,
        );
        self.update_occupancy(id, |occupancy| {
            occupancy.guest = pair.into_iter().find(|player| done.contains(player))
        });
    }

    /// The two get the next free board. If one has had all their games, it counts only for the other.
    pub fn promise(&mut self, pair: [EntryId; 2], now: Moment) -> Result<Action, Refusal> {
        self.require_open_day(now)?;
        self.require_two_players(pair)?;
        if let Some(game) =
            self.unfinished_games().find(|game| pair.iter().any(|&p| game.includes(p)))
        {
            let busy = if game.includes(pair[0]) { pair[0] } else { pair[1] };
            return Err(Refusal::AtABoard { player: busy, board: self.hall_board(game.board) });
        }
        let (seeds, done) = (self.seeds(), self.players_done());
        let owe_a_game =
            self.owed_games().iter().any(|game| pair.iter().all(|&p| game.includes(p)));
        if let Some(bar) = self.hall(now).bar(seeds[&pair[0]], seeds[&pair[1]]) {
            return Err(if bar == Obstacle::Never {
                Refusal::NeverPair
            } else {
                Refusal::NeverSchoolmates
            });
        } else if pair.iter().all(|player| done.contains(player)) && !owe_a_game {
            return Err(Refusal::BothDone);
        }
        for [player, opponent] in [pair, [pair[1], pair[0]]] {
            self.set_whereabouts(player, Whereabouts::Here, now)?;
            self.room_mut()
                .presence
                .entry(player)
                .and_modify(|presence| presence.promised_to = Some(opponent));
        }
        Ok(Action::Promised(pair))
    }

    /// Lets a pair who were chosen by hand go back to their own places in the queue.
    pub fn cancel_promise(&mut self, pair: [EntryId; 2]) -> Result<Action, Refusal> {
        self.require_unfinished()?;
        if let Some(game) =
            self.unfinished_games().find(|game| pair.iter().all(|&p| game.includes(p)))
        {
            return Err(Refusal::AtABoard { player: pair[0], board: self.hall_board(game.board) });
        }
        for [player, opponent] in [pair, [pair[1], pair[0]]] {
            if let Some(presence) = self.room_mut().presence.get_mut(&player) {
                presence.promised_to.take_if(|promised| *promised == opponent);
            }
        }
        Ok(Action::PromiseCancelled(pair))
    }

    /// For each player who is short of games and has nobody left to wait for, a player who has
    /// finished and could give them one.
    pub fn extra_games(&self, now: Moment) -> Vec<[EntryId; 2]> {
        let (done, playing) = (self.players_done(), self.players_at_boards());
        if done.is_empty() || playing.iter().any(|player| !done.contains(player)) {
            return Vec::new();
        }
        let (seeds, hall) = (self.seeds(), self.hall(now));
        if hall.next_call().is_some() {
            return Vec::new();
        }
        let is_free = |player: &&EntryId| {
            !playing.contains(player)
                && self.room().presence.get(player).is_some_and(|here| !here.on_break)
        };
        let offer = |waiting: &Waiting| {
            let guest =
                hall.best_among(waiting.player, done.iter().filter(is_free).map(|p| seeds[p]))?;
            Some([waiting.player, guest].map(|seed| self.ranking[seed.0]))
        };
        hall.queue.iter().filter_map(offer).collect()
    }
}
