//! Everything that a Swiss system may know about the round it is to pair.

use std::collections::{BTreeMap, BTreeSet};

use super::{System, burstein, past_round::PastRound};
use crate::chess::{Color, Crosstable, Points, Seed};

/// A Swiss as it stands before a round is paired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub system: System,
    /// The rounds before this one. A Double Swiss match fills two of them.
    pub table: Crosstable,
    /// The number of rounds announced, counted as the table counts them.
    pub total_rounds: usize,
    /// The top seed's colour in round 1 (C.04.3 article 5.1).
    pub initial_color: Color,
    /// Absent or withdrawn, and so not paired in this round.
    pub sitting_out: BTreeSet<Seed>,
    /// Those of them who score nothing for it, which Burstein's index asks.
    pub zero_point_byes: BTreeSet<Seed>,
    /// Pairs that are barred in this round, as a rematch is.
    pub forbidden: Vec<(Seed, Seed)>,
    pub virtual_points: VirtualPoints,
}

impl Position {
    /// The highest score of all entrants, unless they all have it. Any two on it are joint leaders.
    pub(super) fn lead(&self) -> Option<Points> {
        let scores = || self.table.seeds().map(|seed| self.table.pairing_score(seed));
        scores().max().filter(|&lead| Some(lead) != scores().min())
    }

    /// Whether the round to be paired is the tournament's last.
    pub fn is_last_round(&self) -> bool {
        self.table.rounds() + self.system.games_per_round() >= self.total_rounds
    }

    /// The system whose rules pair this round, which is Dutch in Burstein's seeding rounds.
    pub(super) fn rules(&self) -> System {
        let is_early = self.table.rounds() < burstein::seeding_rounds(self.total_rounds);
        if self.system == System::Burstein && is_early { System::Dutch } else { self.system }
    }

    /// How many rounds have been paired. A two-game match counts as one.
    pub(super) fn rounds_paired(&self) -> usize {
        self.table.rounds() / self.system.games_per_round()
    }

    /// A player's rounds so far, oldest first.
    pub(super) fn past_rounds(
        &self,
        player: Seed,
    ) -> impl DoubleEndedIterator<Item = PastRound> + ExactSizeIterator {
        (0..self.rounds_paired()).map(move |round| PastRound::new(self, player, round))
    }

    /// Whether the two are a forbidden pair in this tournament.
    pub fn forbids(&self, a: Seed, b: Seed) -> bool {
        self.forbidden.iter().any(|&pair| pair == (a, b) || pair == (b, a))
    }

    /// The latest round in which the two met. Rounds count from 1, and a match counts as one.
    pub fn last_meeting(&self, a: Seed, b: Seed) -> Option<usize> {
        self.past_rounds(a).rposition(|past| past.opponent == Some(b)).map(|index| index + 1)
    }
}

/// Points that count for pairing only, each in its own round (C.04.7).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VirtualPoints(BTreeMap<Seed, Vec<Points>>);

impl VirtualPoints {
    /// Gives a player virtual points for one round. Rounds count from 1.
    pub fn set(&mut self, player: Seed, round: usize, points: Points) {
        let rounds = self.0.entry(player).or_default();
        if rounds.len() < round {
            rounds.resize(round, Points::ZERO);
        }
        rounds[round - 1] = points;
    }

    /// A player's virtual points in one round. Rounds count from 1.
    pub fn get(&self, player: Seed, round: usize) -> Points {
        self.0.get(&player).and_then(|rounds| rounds.get(round - 1)).copied().unwrap_or_default()
    }
}
