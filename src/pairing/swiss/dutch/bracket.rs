//! A bracket, and how it came out.

use super::view::Horizon;
use crate::pairing::swiss::field::Place;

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
