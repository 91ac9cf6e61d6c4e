//! Puts a game back on its board, after a result that was tapped for the wrong one.

use super::DropIn;
use crate::tournament::{Action, GameId, GameView, Moment, Refusal, Report};

impl DropIn {
    /// Those of the games `in_progress` that have `game`'s board or one of its players.
    pub fn calls_in_the_way_of(game: GameView, in_progress: &[GameView]) -> Vec<GameView> {
        let clashes = |call: &GameView| {
            call.board == game.board || game.players().iter().any(|&player| call.includes(player))
        };
        in_progress.iter().copied().filter(clashes).collect()
    }

    /// Clears the result that the sender has `seen`, whoever entered it. The calls in its way are
    /// taken back, and their players keep the places that they had in the queue.
    pub fn put_back(&mut self, id: GameId, seen: Report, now: Moment) -> Result<Action, Refusal> {
        self.require_open_day(now)?;
        let game = self.game(id)?;
        if game.state() == Report::Playing {
            return Ok(Action::Unlogged);
        } else if game.state() != seen {
            return Err(Refusal::ChangedSince);
        }
        let calls = Self::calls_in_the_way_of(game, &self.games_in_progress());
        for &call in &calls {
            self.take_back(call);
        }
        self.update_game(game, |game| (game.result, game.owed) = (None, false));
        self.update_occupancy(game.pairing, |occupancy| {
            (occupancy.ended_at, occupancy.unplayed) = (None, false);
        });
        let calls =
            calls.iter().map(|call| (self.hall_board(call.board), call.players())).collect();
        Ok(Action::PutBack { board: self.hall_board(game.board), players: game.players(), calls })
    }
}
