//! Points that count for pairing only: Baku's, or those that an imported file listed.

use std::collections::BTreeSet;

use super::Swiss;
use crate::{
    chess::{EntryId, Seed},
    pairing::swiss::{System, VirtualPoints, baku, seeding_rounds},
    tournament::{Pairing, Reason},
};

impl Swiss {
    /// Each player's virtual points in each round.
    pub fn virtual_points(&self) -> VirtualPoints {
        let settings = self.options();
        if settings.is_accelerated {
            let games = settings.rounds * self.rules().games_per_round;
            return baku::virtual_points(
                self.group_a(),
                games,
                &self.settings.scoring,
                settings.system,
            );
        }
        let mut listed = VirtualPoints::default();
        for (place, id) in self.ranking.iter().enumerate() {
            for (&points, round) in self.entries[id].virtual_points.iter().zip(1..) {
                listed.set(Seed(place), round, points);
            }
        }
        listed
    }

    /// The published rounds that were paired with other virtual points, or on the other side of
    /// Burstein's seeding rounds, than an event of `total_rounds` with today's ranking has.
    pub fn shifted_rounds(&self, total_rounds: usize) -> BTreeSet<usize> {
        let (seeds, virtual_points) = (self.seeds(), self.virtual_points());
        let is_burstein = self.options().system == System::Burstein;
        let has_shifted = |pairing: &&Pairing| {
            let Reason::Pairer(why) = &pairing.reason else { return false };
            let first_game = (pairing.round - 1) * self.rules().games_per_round + 1;
            let bonus = |id| Some(virtual_points.get(*seeds.get(&id)?, first_game));
            !why.agrees_with(bonus, is_burstein && pairing.round <= seeding_rounds(total_rounds))
        };
        let published = self.published_rounds();
        let boards = self.pairings.values().filter(|pairing| pairing.round <= published);
        boards.filter(has_shifted).map(|pairing| pairing.round).collect()
    }

    /// Where a file gave one bonus to the top of the ranking, as Baku does, a newcomer who is ranked
    /// inside that group shares it (C.04.7 article 1.3). Other lists do not say what they are due.
    pub(super) fn accelerate_newcomers(&mut self, newcomers: &[EntryId]) {
        let listed = |id: &EntryId| &self.entries[id].virtual_points;
        let Some(last) = self.ranking.iter().rposition(|id| !listed(id).is_empty()) else { return };
        let (group, bonus) = (&self.ranking[..last], listed(&self.ranking[last]));
        let (inside, others): (Vec<_>, Vec<_>) =
            group.iter().partition(|id| newcomers.contains(id));
        if others.iter().all(|id| listed(id) == bonus) {
            let bonus = bonus.clone();
            for newcomer in inside {
                self.entries
                    .entry(newcomer)
                    .and_modify(|entry| entry.virtual_points.clone_from(&bonus));
            }
        }
    }

    /// How many of the top seeds are accelerated. The group ends with the same person however many
    /// enter late (C.04.7 article 1.3), and ids rise, so a starter's is below those of round 1.
    fn group_a(&self) -> usize {
        let first_pairing = self.pairings.iter().find(|(_, pairing)| pairing.round == 1);
        let started_at = first_pairing.map_or(u32::MAX, |(id, _)| id.0);
        let starters: Vec<_> =
            (0..self.ranking.len()).filter(|&place| self.ranking[place].0 < started_at).collect();
        starters[..baku::group_a_size(starters.len())].last().map_or(0, |last| last + 1)
    }
}
