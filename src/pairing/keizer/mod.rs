//! The Keizer season: whoever comes plays a neighbour in the ranking, and beating a higher player
//! earns more. There is no fixed number of rounds, and no dead end.

mod by_hand;
mod colors;
mod field;
mod pairer;
mod ranking;
mod reasons;

use std::collections::BTreeSet;

pub use by_hand::{breaches, colors_for, why_not};
pub use colors::{ColorRule, board_for};
pub use ranking::{Credit, OpenGames, Ranking, Score};
pub use reasons::{Note, Obstacle, Reason};
use serde::{Deserialize, Serialize};

use super::{
    Board,
    swiss::club::{AvoidEntry, Schoolmates},
};
use crate::chess::{Crosstable, Seed};

/// What the organiser may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// For how many rounds after meeting two players are kept from meeting again.
    pub gap: usize,
    /// How many of a player's excused absences earn anything.
    pub excused_limit: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gap: 5, excused_limit: 5 }
    }
}

/// Everything that decides a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The rounds before this one, in starting order and with leavers included. A half-point bye
    /// is an excused absence, and a full-point bye is club duty.
    pub table: Crosstable,
    pub settings: Settings,
    /// Those who are not here.
    pub sitting_out: BTreeSet<Seed>,
    /// Earlier entries come first when not all can be kept.
    pub avoid: Vec<AvoidEntry>,
    pub schoolmates: Schoolmates,
}

/// A round in which everyone who is here is on one board or has a bye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// In board order.
    pub boards: Vec<(Board, Vec<Reason>)>,
    /// There is more than one only if "never" pairs leave no full pairing.
    pub byes: Vec<(Seed, Vec<Reason>)>,
    /// For the organiser alone, as they can reveal the avoid list.
    pub notes: Vec<Note>,
}

/// Pairs the next round, and gives the reasons for each board.
pub fn pair(request: &Request) -> Proposal {
    pairer::Pairer::new(request).pair()
}
