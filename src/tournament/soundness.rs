//! The invariants of a tournament's facts, checked on every write and on loading.

use super::{Game, Pairing, Seat, Tournament};
use crate::chess::{EntryId, GameResult};

impl Tournament {
    /// Whether the facts fit together. Everything derived from them relies on this.
    pub fn is_sound(&self) -> bool {
        self.state.fits(self.settings.play.current())
            && self.entries_are_sound()
            && self.seats_are_sound()
            && self.way().is_sound()
            && self.rounds_are_sound()
    }

    fn entries_are_sound(&self) -> bool {
        let is_entered = |player: &EntryId| self.entries.contains_key(player);
        let is_team = |team| self.state.teams().is_some_and(|it| it.teams.contains_key(&team));
        let mut ranked = self.ranking.clone();
        ranked.sort_unstable();
        ranked.iter().eq(self.entries.keys())
            && all_differ(self.entries.values().filter_map(|entry| entry.member))
            && self
                .entries
                .values()
                .all(|it| it.withdrawn || it.exclusion.is_none() && !it.has_moved)
            && self.entries.values().filter_map(|entry| entry.team).all(is_team)
            && self.absences.keys().all(|(_, player)| is_entered(player))
            && self.avoids.values().all(|avoid| avoid.players.iter().all(is_entered))
    }

    fn rounds_are_sound(&self) -> bool {
        let published = self.published_rounds();
        self.rounds.keys().copied().eq(1..=self.rounds.len())
            && self.rounds.values().take(published).all(|round| round.published)
            && self.rounds.len() <= self.planned_rounds()
            && !(self.status.finished && (self.draft().is_some() || published == 0))
            && self
                .draft()
                .is_none_or(|draft| self.boards(draft).iter().all(|game| game.result.is_none()))
    }

    /// Every seat is a real player's in a real round, with a result that the format has.
    fn seats_are_sound(&self) -> bool {
        let players: Vec<_> = self.entries.keys().copied().collect();
        let exists = |(round, player): Seat| {
            (1..=self.rounds.len()).contains(&round) && players.binary_search(&player).is_ok()
        };
        let is_uneven = |game: &Game| game.result.is_some_and(GameResult::needs_a_match);
        let mut games = self.pairings.values().flat_map(|pairing| &pairing.games);
        self.seats().all(exists) && (self.rules().has_matches() || !games.any(is_uneven))
    }

    fn seats(&self) -> impl Iterator<Item = Seat> {
        let seats =
            |pairing: &Pairing| [(pairing.round, pairing.white), (pairing.round, pairing.black)];
        self.pairings.values().flat_map(seats).chain(self.byes.keys().copied())
    }

    /// For play in rounds: nobody has two seats in one, and no board has two pairings.
    pub(super) fn each_has_one_seat_a_round(&self) -> bool {
        let key = |round: usize, number: usize| (round as u64) << 32 | number as u64;
        self.pairings.values().all(|pairing| pairing.occupancy.is_none())
            && all_differ(self.seats().map(|(round, player)| key(round, player.0 as usize)))
            && all_differ(self.pairings.values().map(|pairing| key(pairing.round, pairing.board)))
    }
}

pub(super) fn all_differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut sorted: Vec<_> = items.into_iter().collect();
    sorted.sort_unstable();
    sorted.is_sorted_by(|a, b| a < b)
}
