//! The Burstein system after its seeding rounds (C.04.4.2, in force from 1 February 2026).
//!
//! A candidate is a pairing of everyone who is left, so C4 always holds. Whoever it pairs outside
//! the bracket floats, and its pairs within the next score group show what C7 can reach.

mod index;

pub use index::Index;
use serde::{Deserialize, Serialize};

use super::{
    brackets::{Candidates, Decision, Method},
    explain::{Ground, Obstacle},
    field::{Field, Place},
};
use crate::chess::{Color, Points};

/// How Burstein pairs and explains a bracket.
pub const METHOD: Method = Method { decide, explain };

/// What makes one Burstein pairing better than another, in order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    /// C5.
    MostPairs,
    /// C6.
    LowFloaters,
    /// C7.
    NextBracket,
    /// C8.
    ColorPreferences,
}

/// How many rounds the Dutch system pairs first (article 1.6).
pub fn seeding_rounds(total_rounds: usize) -> usize {
    (total_rounds / 2).min(4)
}

fn decide(field: &Field, score: Points) -> Decision {
    let (mut members, below): (Vec<Place>, Vec<Place>) =
        field.places().partition(|&place| field[place].score >= score);
    members.sort_by_key(|&place| field[place].index_rank());
    // The lowest-ranked opponent is tried first, and floating last (article 4).
    let preferred = members.iter().rev().chain(&below).copied().collect();
    let mut candidates = Candidates::new(&field.graph, preferred, Obstacle::Completion);

    most_pairs(field, &mut candidates, score);
    candidates.applied(Obstacle::Burstein(Criterion::MostPairs));
    low_floaters(field, &mut candidates, score);
    candidates.applied(Obstacle::Burstein(Criterion::LowFloaters));
    if let Some(&next) = below.first() {
        most_pairs(field, &mut candidates, field[next].score);
        low_floaters(field, &mut candidates, field[next].score);
        candidates.applied(Obstacle::Burstein(Criterion::NextBracket));
    }
    let [white, black] = [Color::White, Color::Black].map(|color| {
        candidates.group(|p| field[p].score >= score && field[p].preference.color == Some(color))
    });
    candidates.fewest_within(&white, &black);
    candidates.applied(Obstacle::Burstein(Criterion::ColorPreferences));

    let bracket = candidates.group(|place| field[place].score >= score);
    let (mut pairs, mut taken) = (Vec::new(), field.set([]));
    for &head in &members {
        if !taken.contains(head) && candidates.insist(head, &bracket) {
            let opponent = candidates.settle(head);
            taken.insert(opponent);
            pairs.push((head, opponent));
        }
    }
    Decision { score, members, pairs, searches: vec![candidates] }
}

/// As few as possible float past `score`.
fn most_pairs(field: &Field, candidates: &mut Candidates, score: Points) {
    let above = candidates.group(|place| field[place].score >= score);
    candidates.fewest_between(&above, &candidates.group(|place| field[place].score < score));
}

/// Those who float past `score` have the lowest scores, compared highest first.
fn low_floaters(field: &Field, candidates: &mut Candidates, score: Points) {
    let below = candidates.group(|place| field[place].score < score);
    let scores = field.places().map(|place| field[place].score);
    let mut higher: Vec<Points> = scores.take_while(|&other| other > score).collect();
    higher.dedup();
    for level in higher {
        candidates.fewest_between(&candidates.group(|place| field[place].score == level), &below);
    }
}

fn explain(field: &Field, decision: &mut Decision) -> Vec<(Place, Ground)> {
    let paired = field.set(decision.pairs.iter().flat_map(|&(a, b)| [a, b]));
    let mut waiting = decision.members.clone();
    let floating: Vec<Place> = waiting.iter().copied().filter(|&p| !paired.contains(p)).collect();
    let (score, size, floaters) = (decision.score, decision.members.len(), floating.len());
    let floated = |&place: &Place| {
        (place, Ground::Floated { player: field[place].id, score, size, floaters })
    };
    let mut reasons: Vec<_> = floating.iter().map(floated).collect();
    for pair @ (head, opponent) in decision.pairs.clone() {
        let (players, lowest) = (field.ids(pair), waiting[waiting.len() - 1]);
        let buchholz = [head, opponent].map(|place| field[place].index.buchholz);
        reasons.push((head.min(opponent), Ground::Indices { players, buchholz }));
        reasons.extend(decision.account_for(field, pair, lowest, Ground::OppositeEnds { players }));
        // A floater who has been passed over once is out of the reckoning.
        let floats = |place| place == lowest && !paired.contains(place);
        waiting.retain(|&place| place != head && place != opponent && !floats(place));
    }
    reasons
}
