//! Everything that a Swiss system may know about the round it is to pair.

use std::collections::{BTreeMap, BTreeSet};

use crate::tournament::{Cell, Color, Crosstable, Points, Seed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The rounds before this one.
    pub table: Crosstable,
    /// The number of rounds announced.
    pub total_rounds: usize,
    /// The top seed's colour in round 1 (C.04.3 article 5.1).
    pub initial_color: Color,
    /// Absent or withdrawn, and so not paired in this round.
    pub sitting_out: BTreeSet<Seed>,
    /// Pairs that are barred in this round, as a rematch is.
    pub forbidden: Vec<(Seed, Seed)>,
    pub virtual_points: VirtualPoints,
}

impl Position {
    pub fn is_last_round(&self) -> bool {
        self.table.rounds() + 1 >= self.total_rounds
    }

    pub fn forbids(&self, a: Seed, b: Seed) -> bool {
        self.forbidden.iter().any(|&pair| pair == (a, b) || pair == (b, a))
    }

    /// The latest round in which the two met. Rounds count from 1.
    pub fn last_meeting(&self, a: Seed, b: Seed) -> Option<usize> {
        let is_meeting = |cell: &Cell| cell.meeting().is_some_and(|(other, _)| other == b);
        self.table[a].cells.iter().rposition(is_meeting).map(|index| index + 1)
    }
}

/// Points that count for pairing only, each in its own round (C.04.7).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VirtualPoints(BTreeMap<Seed, Vec<Points>>);

impl VirtualPoints {
    /// Rounds count from 1.
    pub fn set(&mut self, player: Seed, round: usize, points: Points) {
        let rounds = self.0.entry(player).or_default();
        if rounds.len() < round {
            rounds.resize(round, Points::ZERO);
        }
        rounds[round - 1] = points;
    }

    pub fn get(&self, player: Seed, round: usize) -> Points {
        self.0.get(&player).and_then(|rounds| rounds.get(round - 1)).copied().unwrap_or_default()
    }
}
