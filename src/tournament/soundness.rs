//! The invariants of a tournament's facts, checked after an undo and on loading.

use std::collections::BTreeSet;

use super::{Game, Pairing, Seat, Tournament};
use crate::chess::{EntryId, GameResult};

impl Tournament {
    /// Whether the facts fit together. Everything derived from them relies on this.
    pub fn is_sound(&self) -> bool {
        self.entries_are_sound() && self.rounds_are_sound() && self.seats_are_sound()
    }

    fn entries_are_sound(&self) -> bool {
        let is_entered = |player: &EntryId| self.entries.contains_key(player);
        let ranked: BTreeSet<_> = self.ranking.iter().collect();
        self.ranking.len() == self.entries.len()
            && ranked.into_iter().eq(self.entries.keys())
            && all_differ(self.entries.values().filter_map(|entry| entry.member))
            && self.absences.keys().all(|(_, player)| is_entered(player))
            && self.presence.keys().all(is_entered)
            && self.avoids.values().all(|avoid| avoid.players.iter().all(is_entered))
    }

    fn rounds_are_sound(&self) -> bool {
        let published = self.published_rounds();
        self.rounds.keys().copied().eq(1..=self.rounds.len())
            && self.rounds.values().take(published).all(|round| round.published)
            && self.rounds.len() <= self.planned_rounds()
            && !(self.status.finished && (self.draft().is_some() || published == 0))
            && self.boards(published + 1).iter().all(|game| game.result.is_none())
    }

    /// Nobody has two seats in a round, or in drop-in play at one time, and no board has two games.
    fn seats_are_sound(&self) -> bool {
        let seats =
            |pairing: &Pairing| [(pairing.round, pairing.white), (pairing.round, pairing.black)];
        let every_seat = || self.pairings.values().flat_map(seats).chain(self.byes.keys().copied());
        let exists = |(round, player): Seat| {
            self.rounds.contains_key(&round) && self.entries.contains_key(&player)
        };
        let is_uneven = |game: &Game| game.result.is_some_and(GameResult::needs_a_match);
        let fits_format = |pairing: &Pairing| {
            pairing.sitting.is_some() == self.is_drop_in()
                && (self.is_knockout() || pairing.games.len() == self.games_per_round())
                && (self.has_matches() || !pairing.games.iter().any(is_uneven))
        };
        if !every_seat().all(exists) || !self.pairings.values().all(fits_format) {
            return false;
        }
        if self.is_drop_in() {
            let playing = self.games_in_progress();
            self.byes.is_empty()
                && all_differ(playing.iter().flat_map(|game| game.players()))
                && all_differ(playing.iter().map(|game| game.board))
        } else {
            all_differ(every_seat())
                && all_differ(self.pairings.values().map(|p| (p.round, p.board)))
        }
    }
}

fn all_differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}
