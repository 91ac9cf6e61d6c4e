//! What a pairing system returns.

use std::cmp::Reverse;

use crate::chess::{Crosstable, Seed};

/// Two players who are to meet, each with their colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub white: Seed,
    pub black: Seed,
}

impl Board {
    /// A key that sorts boards into board order (C.04.2 article 3.6). Virtual points do not count.
    pub fn order(self, table: &Crosstable) -> impl Ord + use<> {
        let [white, black] =
            [self.white, self.black].map(|seed| (Reverse(table.pairing_score(seed)), seed));
        let (high, low) = (white.min(black), white.max(black));
        (high.0, low.0, high.1)
    }
}

/// A whole round, as a Swiss system pairs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairings {
    /// In board order.
    pub boards: Vec<Board>,
    /// The pairing-allocated bye.
    pub bye: Option<Seed>,
}

/// The error for a round that cannot be paired without breaking an absolute rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no legal pairing exists")]
pub struct NoLegalPairing;
