//! The FIDE Dutch system (C.04.3, in force from 1 February 2026).
//!
//! Brackets are paired from the top. For each, every way to pair it is held as one shortlist of
//! perfect matchings, which the criteria narrow in turn and FIDE's order of candidates finishes.

mod bounds;
mod bracket;
mod criteria;
mod kinds;
mod order;
mod pairer;
mod reasons;
mod view;
mod window;

pub(crate) use criteria::Criterion;
use pairer::Pairer;
pub(super) use reasons::{explained, obstacle};

use super::{
    Position,
    field::{Field, Opponents},
};
use crate::pairing::{NoLegalPairing, Pairings, matching::Method};

/// Pairs a round by the Dutch rules alone.
pub fn pair(position: &Position) -> Result<Pairings, NoLegalPairing> {
    let field = Field::new(position);
    Ok(field.pairings(&opponents(&field)?))
}

/// The same pairings with no shortcut taken: every step is a weighted matching of the whole field.
/// It is much slower, and is there to check [`pair`].
pub fn pair_without_shortcuts(position: &Position) -> Result<Pairings, NoLegalPairing> {
    let field = Field::new(position);
    Ok(field.pairings(&Pairer::new(&field, Method::WeightsOnly)?.run(|_, _, _| {})))
}

/// Decides who meets whom, and who has the bye.
pub(super) fn opponents(field: &Field) -> Result<Opponents, NoLegalPairing> {
    Ok(Pairer::new(field, Method::Shortcuts)?.run(|_, _, _| {}))
}
