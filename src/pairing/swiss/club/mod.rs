//! A club's rules around a Swiss system: avoid lists, make-up games, dead ends, pairing by hand,
//! and a reason for everything.

pub mod apart;
mod avoid;
mod by_hand;
mod dead_end;
mod note;
mod owing;
mod plan;
mod proposal;
mod schools;

use std::collections::BTreeSet;

pub use by_hand::{Breach, board_for};
pub use note::{GaveWay, Note};
pub use schools::Schoolmates;

use super::Position;
pub use super::explain::{Concession, Explanation};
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
    apart::pair(request, &Schoolmates::default())
}

/// The same boards, byes and notes, without asking what ruled out other opponents. On a hard round
/// that takes longer than pairing it.
pub fn pair_unexplained(request: &Request) -> Result<Proposal, DeadEnd> {
    apart::pair_unexplained(request, &Schoolmates::default())
}

/// Names the first rule that pairing these two would break or worsen, or says that they are paired.
pub fn why_not(request: &Request, a: Seed, b: Seed) -> Explanation {
    apart::why_not(request, &Schoolmates::default(), a, b)
}

/// The rules that seating these two with these colours breaks.
pub fn breaches(request: &Request, board: Board) -> Vec<Breach> {
    apart::breaches(request, &Schoolmates::default(), board)
}

/// The rules that giving this player the pairing-allocated bye breaks.
pub fn bye_breaches(request: &Request, player: Seed) -> Vec<Breach> {
    apart::bye_breaches(request, &Schoolmates::default(), player)
}

impl AvoidEntry {
    /// The pairs that the entry stands for, in order.
    pub(in crate::pairing) fn pairs(&self) -> impl Iterator<Item = (Seed, Seed)> {
        let players = &self.players;
        players.iter().enumerate().flat_map(move |(place, &a)| {
            players[place + 1..].iter().filter(move |&&b| a != b).map(move |&b| (a, b))
        })
    }
}

impl Request {
    /// The strengths of the entries that hold both players.
    fn strengths(&self, a: Seed, b: Seed) -> impl Iterator<Item = Strength> + '_ {
        let holds_both =
            move |entry: &&AvoidEntry| [a, b].iter().all(|p| entry.players.contains(p));
        self.avoid.iter().filter(holds_both).map(|entry| entry.strength)
    }
}
