//! The pairing order: by rating, unless the organiser has made one by hand.

use std::cmp::Reverse;

use super::{Action, Refusal, Tournament};
use crate::chess::EntryId;

/// Corrected ratings renumber players only until this round is paired (C.04.2 article 2.3).
const LAST_ROUND_TO_RENUMBER: usize = 4;

impl Tournament {
    /// Whether the draw has been made from the ranking, which fixes it.
    pub fn ranking_is_fixed(&self) -> bool {
        self.rules().is_drawn_at_start && !self.rounds.is_empty()
    }

    /// Finds a newcomer a fitting place and leaves everyone else in their order.
    pub(super) fn rank_newcomer(&mut self, id: EntryId) {
        let rating_of = |id: &EntryId| self.entries[id].rating;
        let rating = rating_of(&id);
        let place = if self.ranking_is_fixed() {
            self.ranking.len()
        } else if let Some(last) = self.ranking.iter().rposition(|id| rating_of(id) >= rating) {
            last + 1
        } else {
            self.ranking.iter().position(|id| rating_of(id).is_some()).unwrap_or(0)
        };
        self.ranking.insert(place, id);
    }

    pub(super) fn follow_ratings(&mut self) {
        let settled = self.ranking_is_fixed() || self.rounds.len() >= LAST_ROUND_TO_RENUMBER;
        if !self.status.ranked_by_hand && !settled {
            self.sort_by_rating();
        }
    }

    fn sort_by_rating(&mut self) {
        self.ranking.sort_by_key(|id| (Reverse(self.entries[id].rating), *id));
    }

    /// Orders the players by `key`, and leaves those who are level as they are. An order that this
    /// changes counts as made by hand, so that a corrected rating does not undo it.
    pub fn rank_by<Key: Ord>(&mut self, key: impl Fn(&super::Entry) -> Key) {
        let is_in_order = self.ranking.is_sorted_by_key(|id| key(&self.entries[id]));
        if !is_in_order && !self.ranking_is_fixed() {
            self.ranking.sort_by_key(|id| key(&self.entries[id]));
            self.status.ranked_by_hand = true;
        }
    }

    /// Drops an order made by hand.
    pub fn rank_by_rating(&mut self) -> Result<Action, Refusal> {
        if self.ranking_is_fixed() {
            return Err(Refusal::RankingIsFixed);
        }
        self.sort_by_rating();
        self.status.ranked_by_hand = false;
        Ok(Action::RankedByRating)
    }

    /// Moves a player to a `place` in the ranking, counted from 1.
    pub fn move_player(&mut self, id: EntryId, place: usize) -> Result<Action, Refusal> {
        self.entry(id)?;
        if self.ranking_is_fixed() {
            return Err(Refusal::RankingIsFixed);
        }
        let place = place.clamp(1, self.ranking.len());
        if self.ranking[place - 1] != id {
            self.ranking.retain(|&other| other != id);
            self.ranking.insert(place - 1, id);
            self.status.ranked_by_hand = true;
        }
        Ok(Action::PlayerMoved { player: id, place })
    }
}
