//! When each round starts, for a tournament that was made from a plan.

use super::{GameView, Knockout, Tournament};
use crate::planner::Timetable;

impl Tournament {
    /// How many boards each planned round needs.
    pub fn games_by_round(&self) -> Vec<usize> {
        self.way().games_by_round()
    }

    /// The boards of each round, taking one that is still to be paired to have everyone in it.
    pub(super) fn boards_by_round(&self) -> Vec<usize> {
        let mut games = vec![0; self.planned_rounds()];
        games[self.rounds.len()..].fill(self.active_players().count() / 2);
        for pairing in self.pairings.values() {
            games[pairing.round - 1] = games[pairing.round - 1].max(pairing.board);
        }
        games
    }

    /// The number on the board in the room. With too few boards, each sitting starts again at 1.
    pub(super) fn board_in_the_room(&self, game: GameView) -> usize {
        let in_bracket = self.knockout().map(Knockout::room_boards).unwrap_or_default();
        if let Some(&board) = in_bracket.get(&(game.round, game.board)) {
            return self.hall_board(board);
        }
        let boards = self.settings.timing.and_then(|timing| timing.boards);
        let boards = boards.filter(|_| self.rules().has_timetable);
        self.hall_board(boards.map_or(game.board, |boards| (game.board - 1) % boards + 1))
    }

    /// When each round starts, if the organiser has said when the first does.
    pub fn timetable(&self) -> Option<Timetable> {
        let timing = self.settings.timing.filter(|_| self.rules().has_timetable)?;
        Some(timing.timetable(&self.games_by_round()))
    }
}
