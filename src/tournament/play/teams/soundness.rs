//! The invariants of teams and matches.

use std::collections::HashMap;

use super::Teams;
use crate::{
    chess::{Color, EntryId, teams::MAX_TEAMS},
    tournament::{Pairing, Reason, soundness::all_differ},
};

impl Teams {
    pub(super) fn matches_are_sound(&self) -> bool {
        let state = self.state();
        let in_matches =
            state.matches.values().flat_map(|it| it.teams.map(|team| (it.round, team)));
        let places: Vec<_> = in_matches.chain(state.byes.keys().copied()).collect();
        let exists = |(round, team): &(usize, _)| {
            self.rounds.contains_key(round) && state.teams.contains_key(team)
        };
        self.options().is_in_range()
            && state.teams.len() <= MAX_TEAMS
            && places.iter().all(exists)
            && all_differ(places)
            && state.matches.values().all(|found| (1..=MAX_TEAMS).contains(&found.table))
            && all_differ(state.matches.values().map(|found| (found.round, found.table)))
            && self.line_ups_are_sound()
    }

    /// Everyone at a board plays for a team at its table, with that team's colour.
    fn line_ups_are_sound(&self) -> bool {
        let matches = self.state().matches.values();
        let teams_at: HashMap<_, _> = matches.map(|it| ((it.round, it.table), it.teams)).collect();
        let side_of = |round, board, player: EntryId| {
            let teams = teams_at.get(&(round, self.table_of(board).0)).filter(|_| board > 0)?;
            teams.iter().position(|&team| self.entries[&player].team == Some(team))
        };
        let fits = |&Pairing { round, board, white, black, .. }: &Pairing| {
            let first =
                usize::from(self.options().color_on(self.table_of(board).1) == Color::Black);
            [white, black].map(|it| side_of(round, board, it)) == [Some(first), Some(1 - first)]
        };
        let unopposed = || {
            self.byes.iter().filter_map(|(&(round, player), bye)| match bye.reason {
                Reason::Unopposed(board) => Some((round, board, player)),
                _ => None,
            })
        };
        let boards = self.pairings.values().map(|pairing| (pairing.round, pairing.board));
        self.pairings.values().all(fits)
            && unopposed().all(|(round, board, player)| side_of(round, board, player).is_some())
            && all_differ(boards.chain(unopposed().map(|(round, board, _)| (round, board))))
    }
}
