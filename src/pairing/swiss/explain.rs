//! Why a board or a bye came about, as ids and codes that stay true when names or results change.
//!
//! These types are stored with each round. Variants and fields may be added, but never renamed.

use serde::{Deserialize, Serialize};

use super::{Position, System, burstein, colors::ColorRule, double, dutch::Criterion};
use crate::chess::{Color, EntryId, Points};

/// The grounds for one board or bye, in the order in which they are told. The default says nothing,
/// which suits a board made by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Explanation(pub(crate) Vec<Ground>);

impl Explanation {
    /// Adds the system, unless it is Dutch. The rules that systems share are cited by its numbers.
    pub(super) fn under(position: &Position, mut reasons: Vec<Ground>) -> Self {
        match (position.system, position.rules()) {
            (System::Dutch, _) => {}
            (_, System::Dutch) => reasons.push(Ground::SeedingRound),
            (system, _) => reasons.push(Ground::PairedBy(system)),
        }
        Self(reasons)
    }

    /// Whether a board was paired with these virtual points, and in a seeding round or not.
    pub fn agrees_with(&self, bonus: impl Fn(EntryId) -> Option<Points>, is_seeding: bool) -> bool {
        let Some(Ground::Scores { players, .. }) = self.0.first() else { return true };
        let had = |id| {
            self.0.iter().find_map(|reason| match *reason {
                Ground::VirtualPoints { player, points } if player == id => Some(points),
                _ => None,
            })
        };
        let agrees = |&id: &EntryId| bonus(id).is_none_or(|now| now == had(id).unwrap_or_default());
        self.0.contains(&Ground::SeedingRound) == is_seeding && players.iter().all(agrees)
    }
}

/// One fact or rule that helped to decide a board or a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// The scores here and below include virtual points.
    Scores {
        players: [EntryId; 2],
        scores: [Points; 2],
    },
    VirtualPoints {
        player: EntryId,
        points: Points,
    },
    /// Left the bracket of the players on `score`, which had `size` players in all.
    Floated {
        player: EntryId,
        score: Points,
        size: usize,
        floaters: usize,
    },
    NotFloated {
        expected: EntryId,
        obstacle: Obstacle,
    },
    FirstOfLowerGroup {
        player: EntryId,
        opponent: EntryId,
    },
    SamePlaceInHalves {
        players: [EntryId; 2],
    },
    NotExpected {
        player: EntryId,
        expected: EntryId,
        obstacle: Obstacle,
    },
    Colors {
        rule: ColorRule,
        player: EntryId,
        color: Color,
        opponent: EntryId,
    },
    Bye {
        player: EntryId,
        score: Points,
    },
    /// Players ranked below the bye's holder who may not have it.
    ByeBarred {
        players: Vec<EntryId>,
    },
    NoLowerBye,
    NotBye {
        expected: EntryId,
        obstacle: Obstacle,
    },
    BothAway {
        players: [EntryId; 2],
    },
    LeftOver {
        player: EntryId,
    },
    Concession(Concession),
    Paired {
        players: [EntryId; 2],
    },
    NotPaired {
        players: [EntryId; 2],
        obstacle: Obstacle,
    },
    SittingOut {
        player: EntryId,
    },
    /// Always the last reason.
    PairedBy(System),
    SeedingRound,
    Indices {
        players: [EntryId; 2],
        buchholz: [Points; 2],
    },
    OppositeEnds {
        players: [EntryId; 2],
    },
    /// Joined the `size` players on `score`.
    MovedUp {
        player: EntryId,
        score: Points,
        size: usize,
        upfloaters: usize,
    },
    ByeAmongEquals,
    /// They had to, unless they are joint leaders in the last round, who are never kept apart.
    SchoolmatesMeet {
        players: [EntryId; 2],
        as_leaders: bool,
    },
}

/// The first rule that something would break or worsen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Met {
        round: usize,
    },
    Forbidden,
    AvoidList,
    SameColor(Color),
    /// Wider than a round that is rearranged for an avoid list may have.
    ScoreGap,
    Schoolmates,
    /// Wider than a round that is rearranged to keep schoolmates apart may have.
    SchoolsScoreGap,
    /// One of the two was dealt with first, as an absentee who owes a game.
    Away,
    Completion,
    ByeScore,
    /// The bye was given before any pair was made.
    ByeFirst,
    Criterion(Criterion),
    Burstein(burstein::Criterion),
    DoubleSwiss(double::Criterion),
    /// No better by any criterion, and generated later.
    Order,
}

/// A rule set aside to get past a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concession {
    SameColor { players: [EntryId; 2], color: Color },
    SecondBye { player: EntryId },
    Rematch { players: [EntryId; 2], round: usize },
    NoOpponent { player: EntryId },
}
