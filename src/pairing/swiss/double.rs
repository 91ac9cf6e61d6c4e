//! The Double Swiss system (C.04.5, in force from 1 February 2026).
//!
//! Nobody floats down. A first search, over everyone who is left, chooses who moves up to join the
//! top score. A second pairs the bracket that they make.

use serde::{Deserialize, Serialize};

use super::{
    brackets::{Candidates, Decision, Method, Upfloaters},
    explain::{Ground, Obstacle},
    field::{Field, Place},
};
use crate::chess::Points;

/// How Double Swiss pairs and explains a bracket.
pub const METHOD: Method = Method { decide, explain };

/// What makes one Double Swiss pairing better than another, in order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    /// C4.
    FewUpfloaters,
    /// C5.
    HighUpfloaters,
    /// C6.
    NextGroup,
    /// C7.
    RepeatedFloater,
    /// C8.
    OpponentFloated,
}

fn decide(field: &Field, score: Points) -> Decision {
    let mut choice = Candidates::new(&field.graph, field.places().collect(), Obstacle::Completion);
    let mut members = upfloaters(field, &mut choice, score);
    members.extend(field.places().filter(|&place| field[place].score == score));
    members.sort_by_key(|&place| field[place].seed);

    let mut bracket = Candidates::new(&field.graph, members.clone(), Obstacle::Order);
    let upfloaters = bracket.group(|place| field[place].score < score);
    let floated = bracket.group(|place| field[place].score == score && has_floated(field, place));
    bracket.fewest_between(&upfloaters, &floated);
    bracket.applied(Obstacle::DoubleSwiss(Criterion::OpponentFloated));

    let pairs = bracket.first_by_identifier();
    Decision { score, members, pairs, searches: vec![choice, bracket] }
}

/// What C7 and C8 look at. They are dropped in the final round.
fn has_floated(field: &Field, place: Place) -> bool {
    field[place].floats[0].is_some() && !field.position.is_last_round()
}

/// Article 3.5.
fn upfloaters(field: &Field, candidates: &mut Candidates, score: Points) -> Vec<Place> {
    use Criterion::*;
    let facts = |place: Place| (field[place].score, has_floated(field, place));
    let (scores, has_floated): (Vec<_>, Vec<_>) = (0..field.players.len()).map(facts).unzip();
    let steps =
        [FewUpfloaters, HighUpfloaters, NextGroup, RepeatedFloater].map(Obstacle::DoubleSwiss);
    Upfloaters { score, scores: &scores, has_floated: &has_floated }.choose(candidates, steps)
}

fn explain(field: &Field, decision: &mut Decision) -> Vec<(Place, Ground)> {
    let (score, members) = (decision.score, decision.members.clone());
    let size = members.iter().filter(|&&place| field[place].score == score).count();
    let upfloaters = members.len() - size;
    let mut reasons = Vec::new();
    for pair @ (top, bottom) in decision.pairs.clone() {
        let (resident, lower) = (top.min(bottom), &field[top.max(bottom)]);
        if lower.score < score {
            reasons.push((resident, Ground::MovedUp { player: lower.id, score, size, upfloaters }));
        }
        let number = members.partition_point(|&place| field[place].seed < field[top].seed);
        let across = members[(number + members.len() / 2) % members.len()];
        let usual = Ground::SamePlaceInHalves { players: field.ids(pair) };
        reasons.extend(decision.account_for(field, pair, across, usual));
    }
    reasons
}
