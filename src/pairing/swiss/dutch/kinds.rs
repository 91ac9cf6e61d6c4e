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

    /// The pairs of kinds that are charged, under each grade of charge.
    pub fn offences(
        &self,
        charge: impl Fn(&Profile, &Profile) -> Option<u32>,
    ) -> BTreeMap<u32, Vec<(usize, usize)>> {
        let mut offences: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        // Kinds are in rank order, and moved-down players never meet each other.
        for (low, b) in self.profiles.iter().enumerate().filter(|(_, b)| b.role != Role::MovedDown)
        {
            for (high, a) in self.profiles[..=low].iter().enumerate() {
                charge(a, b)
                    .into_iter()
                    .for_each(|grade| offences.entry(grade).or_default().push((high, low)));
            }
        }
        offences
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
