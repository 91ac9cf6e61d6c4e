//! Points that count for pairing only: Baku's, or those that an imported file listed.

use super::Tournament;
use crate::{
    pairing::{VirtualPoints, baku},
    tournament::Seed,
};

impl Tournament {
    pub fn virtual_points(&self) -> VirtualPoints {
        let settings = &self.settings;
        if settings.is_accelerated && self.is_swiss() {
            let games = settings.rounds * self.games_per_round();
            return baku::virtual_points(self.group_a(), games, &settings.scoring, settings.system);
        }
        let mut listed = VirtualPoints::default();
        for (place, id) in self.ranking.iter().enumerate() {
            for (&points, round) in self.entries[id].virtual_points.iter().zip(1..) {
                listed.set(Seed(place), round, points);
            }
        }
        listed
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
