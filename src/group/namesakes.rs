//! Keeps a form that is sent twice at once from adding a child twice.

use std::collections::HashMap;

use super::Person;
use crate::chess::{Name, NameKey};

/// How many people of each name were on a list when new names were checked against it.
#[derive(Clone)]
pub struct NameCounts(HashMap<NameKey, usize>);

impl NameCounts {
    /// Counts the names on a list.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a Name>) -> Self {
        let mut counts = HashMap::new();
        names.into_iter().for_each(|name| *counts.entry(name.key()).or_default() += 1);
        Self(counts)
    }

    /// Drops those of `people` whose names have gone onto the list since, making it `now`.
    pub fn drop_added_since(&self, now: &Self, people: &mut Vec<Person>) {
        people.retain(|person| {
            let key = person.name.key();
            now.0.get(&key) <= self.0.get(&key)
        });
    }
}
