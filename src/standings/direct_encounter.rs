//! Orders a level group by the games among its members (article 6). Groups are in seed order.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Encounter, Method, RankingMethod, Term, TieBreak, Value, Working, context::Context};
use crate::chess::{Cell, Color, Points, Seed, limits};

/// Every possible number of games divides this, so that an average over them is a whole number
/// of these parts of a tenth.
const PARTS: u128 = {
    let (mut multiple, mut games) = (1, 2);
    while games <= limits::ROUNDS as u128 {
        let step = multiple;
        while multiple % games != 0 {
            multiple += step;
        }
        games += 1;
    }
    multiple
};

/// Direct encounter as one tournament applies it, with or without forfeits.
pub struct Rule<'a> {
    context: &'a Context,
    counts_forfeits: bool,
}

/// How a player did against the rest of a group, in [`PARTS`].
struct Record {
    player: Seed,
    score: u128,
    unmet: usize,
}

impl<'a> Rule<'a> {
    /// The rule for this form of the tie-break.
    pub fn new(context: &'a Context, tie_break: TieBreak) -> Self {
        let counts_forfeits = tie_break == TieBreak::DirectEncounterWithForfeits
            || context.method == RankingMethod::RoundRobin;
        Self { context, counts_forfeits }
    }

    /// Each member's place in the group, or 0 for all if their games separate nobody.
    pub fn places(&self, group: &[Seed]) -> BTreeMap<Seed, Value> {
        let tiers = self.tiers(group);
        let mut places = BTreeMap::new();
        for tier in &tiers {
            let place = if tiers.len() == 1 { 0 } else { places.len() + 1 };
            places.extend(tier.iter().map(|&player| (player, Value::count(place))));
        }
        places
    }

    /// Shows how a player's place in the group was reached.
    pub fn working(&self, player: Seed, group: &[Seed]) -> Working {
        let points = |player, round| self.context.points_in(player, round);
        let mut games = Vec::new();
        for &white in group {
            for (round, cell, black) in self.games(white, group) {
                if cell.scheduled() == Some((black, Color::White)) {
                    let (white_points, black_points) =
                        (points(white, round), self.context.opponents_points(black, round, cell));
                    games.push(Encounter { round, white, black, white_points, black_points });
                }
            }
        }
        games.sort_by_key(|game| game.round);
        let term = |(round, cell, _)| Term::new(round, cell, points(player, round));
        Working {
            terms: self.games(player, group).map(term).collect(),
            method: Method::Place { level: group.to_vec(), games },
            total: self.places(group).get(&player).copied(),
        }
    }

    /// The sets that are still level, best first.
    pub fn tiers(&self, group: &[Seed]) -> Vec<Vec<Seed>> {
        let sets = self.one_pass(group);
        if sets.len() == 1 { sets } else { sets.iter().flat_map(|set| self.tiers(set)).collect() }
    }

    /// The same before each smaller set is compared afresh on its own.
    pub fn one_pass(&self, group: &[Seed]) -> Vec<Vec<Seed>> {
        let mut records: Vec<Record> =
            group.iter().map(|&player| self.record(player, group)).collect();
        records.sort_by_key(|record| Reverse(record.score));
        let parts: Vec<&[Record]> = if records.iter().all(|record| record.unmet == 0) {
            records.chunk_by(|one, next| one.score == next.score).collect()
        } else {
            let (placed, rest) = records.split_at(self.certain_places(&records));
            placed.chunks(1).chain([rest]).collect()
        };
        let in_seed_order = |part: &[Record]| {
            let mut players: Vec<Seed> = part.iter().map(|record| record.player).collect();
            players.sort_unstable();
            players
        };
        parts.into_iter().map(in_seed_order).collect()
    }

    /// How many from the top would stay ahead whatever happened in the missing games (article 6.3).
    fn certain_places(&self, by_score: &[Record]) -> usize {
        if self.context.method == RankingMethod::RoundRobin {
            return 0;
        }
        let win = in_parts(self.context.table.scoring.win);
        let best_case = |record: &Record| record.score + record.unmet as u128 * win;
        let is_certain = |&place: &usize| {
            by_score[place + 1..].iter().all(|other| by_score[place].score > best_case(other))
        };
        (0..by_score.len() - 1).take_while(is_certain).count()
    }

    /// Two players who met more than once each get their average.
    fn record(&self, player: Seed, group: &[Seed]) -> Record {
        let mut against: BTreeMap<Seed, (Points, u128)> = BTreeMap::new();
        for (round, _, opponent) in self.games(player, group) {
            let (points, games) = against.entry(opponent).or_default();
            *points += self.context.points_in(player, round);
            *games += 1;
        }
        let score = against.values().map(|&(points, games)| in_parts(points) / games).sum();
        Record { player, score, unmet: group.len() - 1 - against.len() }
    }

    fn games(&self, player: Seed, group: &[Seed]) -> impl Iterator<Item = (usize, Cell, Seed)> {
        self.context.rounds(player).filter_map(|(round, cell)| {
            let (opponent, _) =
                if self.counts_forfeits { cell.scheduled() } else { cell.meeting() }?;
            group.binary_search(&opponent).is_ok().then_some((round, cell, opponent))
        })
    }
}

fn in_parts(points: Points) -> u128 {
    u128::from(points.tenths()) * PARTS
}
