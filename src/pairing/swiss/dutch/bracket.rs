//! A bracket, and how it came out.

use super::window::Horizon;
use crate::pairing::swiss::field::{Field, Place};

/// The players who are paired together at one score. Each list is in rank order.
pub struct Bracket<'a> {
    pub moved_down: &'a [Place],
    pub residents: &'a [Place],
    /// Empty for the last bracket.
    pub next_group: &'a [Place],
}

impl Bracket<'_> {
    /// Everyone in the bracket, in rank order.
    pub fn members(&self) -> impl Iterator<Item = Place> + '_ {
        self.moved_down.iter().chain(self.residents).copied()
    }

    /// How many players the bracket holds.
    pub fn size(&self) -> usize {
        self.moved_down.len() + self.residents.len()
    }

    /// The moved-down players who might be paired with one of the `hosts`, if anyone may float.
    ///
    /// A host never takes a player while one with a higher score, whom it may meet, is left over
    /// (C7, C8). So it looks no further down than to as many as there are hosts.
    pub fn contenders(&self, field: &Field, hosts: &[Place]) -> Vec<Place> {
        let (moved_down, mut wanted) = (field.set(self.moved_down.iter().copied()), field.set([]));
        for &host in hosts {
            let guests = || field.graph.neighbors(host, &moved_down);
            let least = guests().nth(hosts.len()).map(|guest| field[guest].score);
            let near = guests().take_while(|&guest| Some(field[guest].score) >= least);
            near.for_each(|guest| wanted.insert(guest));
        }
        wanted.iter().collect()
    }
}

/// The candidate that won.
pub struct Candidate {
    /// In rank order of their higher-ranked players, who come first.
    pub pairs: Vec<(Place, Place)>,
    /// In rank order.
    pub floaters: Vec<Place>,
    /// How far down the field the pairer had to look.
    pub horizon: Horizon,
}
