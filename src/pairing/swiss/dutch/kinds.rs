//! A window's vertices, grouped by all that some criteria can tell about them.

use std::collections::BTreeMap;

use super::criteria::{Profile, Role};
use crate::pairing::matching::VertexSet;

/// Groups the vertices that have the same profile. Even a large bracket has few kinds, so a
/// criterion is worked out for each pair of kinds and not for each pair of players.
#[derive(Clone)]
pub struct Kinds {
    /// By vertex.
    of: Vec<usize>,
    profiles: Vec<Profile>,
    members: Vec<VertexSet>,
}

impl Kinds {
    /// Sorts `order` vertices into kinds by their profiles.
    pub fn new(order: usize, profile: impl Fn(usize) -> Profile) -> Self {
        let mut kinds = Self { of: Vec::new(), profiles: Vec::new(), members: Vec::new() };
        for vertex in 0..order {
            let profile = profile(vertex);
            let kind = kinds.profiles.iter().rposition(|known| *known == profile);
            let kind = kind.unwrap_or_else(|| {
                kinds.profiles.push(profile);
                kinds.members.push(VertexSet::empty(order));
                kinds.profiles.len() - 1
            });
            kinds.of.push(kind);
            kinds.members[kind].insert(vertex);
        }
        kinds
    }

    /// The number of a vertex's kind.
    pub fn of(&self, vertex: usize) -> usize {
        self.of[vertex]
    }

    /// The profile that a vertex shares with its kind.
    pub fn profile(&self, vertex: usize) -> &Profile {
        &self.profiles[self.of[vertex]]
    }

    /// The pairs of kinds that may meet, each with the higher-ranked first.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        // Kinds are in rank order, and moved-down players never meet each other.
        let lows =
            (0..self.profiles.len()).filter(|&low| self.profiles[low].role != Role::MovedDown);
        lows.flat_map(|low| (0..=low).map(move |high| (high, low)))
    }

    /// The pairs of kinds that offend.
    pub fn offences(&self, offends: impl Fn(&Profile, &Profile) -> bool) -> Vec<(usize, usize)> {
        self.pairs().filter(|&(a, b)| offends(&self.profiles[a], &self.profiles[b])).collect()
    }

    /// Under each grade of charge, the higher and the lower vertices of the pairs that are charged.
    /// Every criterion but those about colour charges all the pairs between two such sides.
    pub fn sides(
        &self,
        charge: impl Fn(&Profile, &Profile) -> Option<u32>,
    ) -> BTreeMap<u32, [VertexSet; 2]> {
        let mut sides = BTreeMap::new();
        self.pairs().for_each(|(a, b)| {
            if let Some(grade) = charge(&self.profiles[a], &self.profiles[b]) {
                let empty = || [(); 2].map(|()| VertexSet::empty(self.of.len()));
                let [high, low] = sides.entry(grade).or_insert_with(empty);
                high.insert_all(&self.members[a]);
                low.insert_all(&self.members[b]);
            }
        });
        sides
    }

    /// For each kind, the vertices with which it would offend.
    pub fn shunned(&self, offences: &[(usize, usize)]) -> Vec<VertexSet> {
        let mut shunned = vec![VertexSet::empty(self.of.len()); self.profiles.len()];
        for &(a, b) in offences {
            shunned[a].insert_all(&self.members[b]);
            shunned[b].insert_all(&self.members[a]);
        }
        shunned
    }
}
