//! A club's rules around a Swiss system: avoid lists, make-up games, dead ends, pairing by hand,
//! and a reason for everything.

mod avoid;
mod by_hand;
mod dead_end;
mod note;
mod owing;
mod plan;
mod proposal;

use std::collections::BTreeSet;

pub use by_hand::{Breach, board_for, breaches, bye_breaches};
pub use note::{GaveWay, Note};
use plan::Plan;

pub use super::explain::{Concession, Explanation};
use super::{Position, explain::Ground};
use crate::{
    chess::{ByeKind, Seed},
    pairing::Board,
};

/// A round to be paired, with the club's wishes for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub position: Position,
    /// Earlier entries come first when not all can be kept.
    pub avoid: Vec<AvoidEntry>,
    /// Absentees who are paired all the same, and owe a make-up game.
    pub owing: BTreeSet<Seed>,
}

/// Players whom the organiser wants kept apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AvoidEntry {
    /// More than two are a family, which stands for every pair in it.
    pub players: Vec<Seed>,
    pub strength: Strength,
}

/// How firmly an avoid list's entry keeps its players apart.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Strength {
    Never,
    IfPossible,
}

/// A round for the organiser to publish. Everyone who is not sitting out is on one board or has one
/// bye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// In board order.
    pub boards: Vec<(Board, Explanation)>,
    /// Only a dead end's offer can have more than one [`ByeKind::Pairing`].
    pub byes: Vec<(Seed, ByeKind, Explanation)>,
    /// For the organiser alone, as they can reveal the avoid list.
    pub notes: Vec<Note>,
}

/// What to tell and offer the organiser when no legal pairing exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The pairing that bends the rules least. Its notes say how, and name the obstacles.
    pub offer: Proposal,
    /// The "never" entries that are in the way, as indices into [`Request::avoid`].
    pub obstacles: Vec<usize>,
}

/// Pairs a round under the club's rules, with the grounds for each board and bye.
pub fn pair(request: &Request) -> Result<Proposal, DeadEnd> {
    let plan = Plan::new(request);
    outcome(plan.explained(), plan)
}

/// The same boards, byes and notes, without asking what ruled out other opponents. On a hard round
/// that takes longer than pairing it.
pub fn pair_unexplained(request: &Request) -> Result<Proposal, DeadEnd> {
    let plan = Plan::new(request);
    outcome(plan.unexplained(), plan)
}

fn outcome(proposal: Proposal, plan: Plan) -> Result<Proposal, DeadEnd> {
    match plan.obstacles {
        None => Ok(proposal),
        Some(obstacles) => Err(DeadEnd { offer: proposal, obstacles }),
    }
}

/// Names the first rule that pairing these two would break or worsen, or says that they are paired.
pub fn why_not(request: &Request, a: Seed, b: Seed) -> Explanation {
    let players = [a, b].map(|seed| request.position.table[seed].id);
    let away = [a, b].into_iter().position(|seed| request.position.sitting_out.contains(&seed));
    let reason = match away {
        _ if a == b => return Explanation::default(),
        Some(index) => Ground::SittingOut { player: players[index] },
        None => match Plan::new(request).obstacle(a, b) {
            Some(obstacle) => Ground::NotPaired { players, obstacle },
            None => Ground::Paired { players },
        },
    };
    Explanation::under(&request.position, vec![reason])
}

impl Request {
    /// The pairs that the entries of one strength stand for, in order, with their entry's index.
    fn avoided_pairs(&self, strength: Strength) -> impl Iterator<Item = (usize, Seed, Seed)> + '_ {
        let entries = self.avoid.iter().enumerate();
        entries.filter(move |(_, entry)| entry.strength == strength).flat_map(|(index, entry)| {
            let players = &entry.players;
            players.iter().enumerate().flat_map(move |(place, &a)| {
                players[place + 1..].iter().filter(move |&&b| a != b).map(move |&b| (index, a, b))
            })
        })
    }

    /// The strengths of the entries that hold both players.
    fn strengths(&self, a: Seed, b: Seed) -> impl Iterator<Item = Strength> + '_ {
        let holds_both =
            move |entry: &&AvoidEntry| [a, b].iter().all(|p| entry.players.contains(p));
        self.avoid.iter().filter(holds_both).map(|entry| entry.strength)
    }
}
