//! The Double Swiss system (C.04.5, in force from 1 February 2026).
//!
//! Nobody floats down. A first search, over everyone who is left, chooses who moves up to join the
//! top score. A second pairs the bracket that they make.

use serde::{Deserialize, Serialize};

use super::{
    brackets::{Candidates, Decision, Method},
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
    let mut choice = Candidates::new(field, field.places().collect(), Obstacle::Completion);
    let mut members = upfloaters(field, &mut choice, score);
    members.extend(field.places().filter(|&place| field[place].score == score));
    members.sort_by_key(|&place| field[place].seed);

    let mut bracket = Candidates::new(field, members.clone(), Obstacle::Order);
    let upfloaters = bracket.group(|place| field[place].score < score);
    let floated = bracket.group(|place| field[place].score == score && has_floated(field, place));
    bracket.fewest_between(&upfloaters, &floated);
    bracket.applied(Obstacle::DoubleSwiss(Criterion::OpponentFloated));

    // The first identifier has the earliest top members, and then their earliest opponents (3.6).
    let can_be_top = |&&head: &&Place| {
        bracket.insist(head, &bracket.group(|other| field[other].seed > field[head].seed))
    };
    let tops: Vec<Place> =
        members.iter().filter(can_be_top).take(members.len() / 2).copied().collect();
    let pairs = tops.into_iter().map(|top| (top, bracket.settle(top))).collect();
    Decision { score, members, pairs, searches: vec![choice, bracket] }
}

/// What C7 and C8 look at. They are dropped in the final round.
fn has_floated(field: &Field, place: Place) -> bool {
    field[place].floats[0].is_some() && !field.position.is_last_round()
}

/// Article 3.5.
fn upfloaters(field: &Field, candidates: &mut Candidates, score: Points) -> Vec<Place> {
    let residents = candidates.group(|place| field[place].score == score);
    let others = candidates.group(|place| field[place].score < score);
    candidates.fewest_between(&residents, &others);
    candidates.applied(Obstacle::DoubleSwiss(Criterion::FewUpfloaters));
    let count = candidates.drawn_from(&others, &residents).count();
    if count == 0 {
        return Vec::new();
    }
    highest_scores(field, candidates, score);
    candidates.applied(Obstacle::DoubleSwiss(Criterion::HighUpfloaters));
    spare_next_group(field, candidates, score);
    candidates.applied(Obstacle::DoubleSwiss(Criterion::NextGroup));
    let floated = candidates.group(|place| field[place].score < score && has_floated(field, place));
    candidates.fewest_between(&residents, &floated);
    candidates.applied(Obstacle::DoubleSwiss(Criterion::RepeatedFloater));

    // Places run by score and then by pairing number, as the sets do when they are compared.
    let lower = field.places().filter(|&place| field[place].score < score);
    lower.filter(|&place| candidates.insist(place, &residents)).take(count).collect()
}

/// C5: the fewest from the lowest score, then from the next, and so on. The scores that one
/// candidate does without are ruled out together.
fn highest_scores(field: &Field, candidates: &mut Candidates, score: Points) {
    let residents = candidates.group(|place| field[place].score == score);
    let mut settled = None;
    loop {
        let is_open =
            |place: Place| settled < Some(field[place].score) && field[place].score < score;
        let open = candidates.group(is_open);
        let in_use = candidates.drawn_from(&open, &residents).map(|place| field[place].score);
        let Some(lowest) = in_use.min() else { return };
        let unused = candidates.group(|place| is_open(place) && field[place].score < lowest);
        candidates.fewest_between(&residents, &unused);
        candidates
            .fewest_between(&residents, &candidates.group(|place| field[place].score == lowest));
        settled = Some(lowest);
    }
}

/// C6, which is pass or fail: what remains of the field's next score needs one upfloater at most.
fn spare_next_group(field: &Field, candidates: &mut Candidates, score: Points) {
    let next = field.players.iter().map(|player| player.score).find(|&other| other < score);
    let group = candidates.group(|place| Some(field[place].score) == next);
    let lower = candidates.group(|place| Some(field[place].score) < next);
    candidates.try_at_most_between(1, &group, &lower);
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
