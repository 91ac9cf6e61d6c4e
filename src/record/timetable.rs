//! When each round starts, for a tournament that was made from a plan.

use super::{Format, Tournament};
use crate::planner::Timetable;

impl Tournament {
    /// A Swiss round that is still to be paired is taken to have everyone in it.
    pub fn games_by_round(&self) -> Vec<usize> {
        let mut games = vec![0; self.planned_rounds()];
        if self.is_knockout() {
            for each in self.bracket().iter().filter(|each| each.board.is_some()) {
                games[each.round - 1] += 1;
            }
            return games;
        }
        games[self.rounds.len()..].fill(self.active_players().count() / 2);
        for pairing in self.pairings.values() {
            games[pairing.round - 1] = games[pairing.round - 1].max(pairing.board);
        }
        games
    }

    pub fn timetable(&self) -> Option<Timetable> {
        let timing = self.settings.timing.filter(|_| self.settings.format != Format::DropIn)?;
        Some(timing.timetable(&self.games_by_round()))
    }
}
