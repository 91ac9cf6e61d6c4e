//! Which players belong together, as a school, a house or a club.

use std::{collections::HashMap, hash::Hash};

use super::Seed;

/// A school's number within one [`Schools`], from 0. Like a [`Seed`], it is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct School(pub usize);

/// The school of each player of a table. By default nobody has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schools {
    by_seed: Vec<Option<School>>,
    count: usize,
}

impl Schools {
    /// Groups players, given in seed order, by a key such as their school's name. The keys come
    /// back too, by [`School`].
    pub fn group<Key: Clone + Eq + Hash>(
        players: impl IntoIterator<Item = Option<Key>>,
    ) -> (Self, Vec<Key>) {
        let (mut known, mut keys) = (HashMap::new(), Vec::new());
        let mut school = |key: Key| {
            *known.entry(key).or_insert_with_key(|key| {
                keys.push(key.clone());
                School(keys.len() - 1)
            })
        };
        let by_seed = players.into_iter().map(|key| key.map(&mut school)).collect();
        (Self { by_seed, count: keys.len() }, keys)
    }

    /// A player's school, if they have one.
    pub fn of(&self, player: Seed) -> Option<School> {
        self.by_seed.get(player.0).copied().flatten()
    }

    /// Whether two players are schoolmates. Players with no school have none.
    pub fn shared_by(&self, a: Seed, b: Seed) -> bool {
        self.of(a).is_some() && self.of(a) == self.of(b)
    }

    /// Each school's players in seed order, by [`School`].
    pub fn members(&self) -> Vec<Vec<Seed>> {
        let mut members = vec![Vec::new(); self.count];
        for (seed, school) in self.by_seed.iter().enumerate() {
            school.iter().for_each(|school| members[school.0].push(Seed(seed)));
        }
        members
    }
}
