//! FIDE's Swiss Team Pairing System (C.04.6, in force from 1 February 2026).
//!
//! The bye is given first, and nobody floats down. The top score draws up the teams that it needs,
//! as in Double Swiss, and colour preferences then shape the bracket.

mod bracket;
mod colors;
mod dead_end;
mod field;
mod reasons;

use std::collections::BTreeSet;

use bracket::Bracket;
pub use colors::{ColorRule, Preferences};
use field::{Field, Place};
pub use reasons::{Concession, Obstacle, Reason};
use serde::{Deserialize, Serialize};

use super::VirtualPoints;
use crate::{
    chess::{Color, Seed, teams::TeamTable},
    pairing::{Board, NoLegalPairing, Pairings},
};

/// What an event announces about its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub preferences: Preferences,
    /// Whether the secondary score helps to say which team of a pair comes first (article 4.2).
    pub uses_secondary: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { preferences: Preferences::TypeA, uses_secondary: true }
    }
}

/// Everything that the system may know about the round it is to pair. Each [`Seed`] is a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The rounds before this one.
    pub table: TeamTable,
    pub rules: Rules,
    pub total_rounds: usize,
    /// The first team's colour on board 1 in round 1.
    pub initial_color: Color,
    pub sitting_out: BTreeSet<Seed>,
    /// Pairs that are barred in this round, as a rematch is.
    pub forbidden: Vec<(Seed, Seed)>,
    /// In the primary score.
    pub virtual_points: VirtualPoints,
}

/// A round with its reasons. A [`Board`] is a match, whose `white` has White on board 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// In match order.
    pub matches: Vec<(Board, Vec<Reason>)>,
    /// Only a dead end's offer can have more than one.
    pub byes: Vec<(Seed, Vec<Reason>)>,
}

/// No legal pairing exists, so the arbiter decides (article 3.3.3).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The pairing that bends the rules least. Each [`Concession`] is among its reasons.
    pub offer: Proposal,
}

/// Pairs a round by the rules alone.
pub fn pair(position: &Position) -> Result<Pairings, NoLegalPairing> {
    let mut field = Field::new(position);
    let bye = field.give_bye()?.map(|holder| field[holder].seed);
    let mut boards = Vec::new();
    while let Some(bracket) = Bracket::take_next(&mut field) {
        boards.extend(bracket.pairs.iter().map(|&pair| colors::allocate(&field, pair).board));
    }
    boards.sort_by_cached_key(|&board| field.match_order(board));
    Ok(Pairings { boards, bye })
}

/// The same round with the reasons for each match, or a way on if there is no legal pairing.
pub fn pair_explained(position: &Position) -> Result<Proposal, DeadEnd> {
    let mut field = Field::new(position);
    if let Ok(bye) = field.give_bye() {
        return Ok(proposal(field, bye, &[]));
    }
    let stranded = dead_end::concede(&mut field);
    let bye = field.give_bye().expect("the concessions leave a pairing");
    Err(DeadEnd { offer: proposal(field, bye, &stranded) })
}

fn proposal(mut field: Field, bye: Option<Place>, stranded: &[Place]) -> Proposal {
    let mut matches = Vec::new();
    while let Some(mut bracket) = Bracket::take_next(&mut field) {
        for pair in bracket.pairs.clone() {
            matches.push(reasons::of_match(&field, &mut bracket, pair));
        }
    }
    matches.sort_by_cached_key(|&(board, _)| field.match_order(board));
    let bye = bye.map(|holder| (field[holder].seed, reasons::of_bye(&field, holder)));
    let unpaired = stranded.iter().map(|&place| {
        let concession = Concession::NoOpponent { team: field[place].id };
        (field[place].seed, vec![Reason::Concession(concession)])
    });
    Proposal { matches, byes: bye.into_iter().chain(unpaired).collect() }
}
