//! How a figure was reached. Every figure is the total of its working, so the two cannot differ.

use std::fmt;

use super::Value;
use crate::chess::{Cell, Points, Rating, Seed};

/// One figure with the terms that it was made from, so that a parent can check it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    /// In round order. A round that has no bearing on the figure has no term.
    pub terms: Vec<Term>,
    pub method: Method,
    /// None for an average of no games, or the rating of an unrated player.
    pub total: Option<Value>,
}

/// How the total follows from the terms that were not cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    Sum,
    /// Rounded to a whole number, halves up. A performance grade is never below 0.
    Mean,
    /// The terms' mean, plus the `difference` that FIDE's table gives for scoring `percent`.
    MeanAndScore {
        mean: Value,
        percent: u32,
        difference: i64,
    },
    /// The total is the player's place in the `level` group, or 0 if its `games` separate nobody.
    /// The terms are the player's own share of those games.
    Place {
        level: Vec<Seed>,
        games: Vec<Encounter>,
    },
    /// The player's own rating or place in the ranking, with no terms.
    Given,
}

/// One round's part in a figure. It displays as its numbers, such as `1½ × 1` or `140 + 50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// From 1.
    pub round: usize,
    /// The opponent, or the kind of unplayed round.
    pub cell: Cell,
    pub number: Value,
    /// Why the number is not simply the opponent's points or grade.
    pub adjustment: Option<Adjustment>,
    pub operation: Option<Operation>,
    pub cut: Option<Cut>,
}

/// What is done to a term's number before it is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Times(Points),
    Plus(i64),
}

/// Why a term's number is not simply the opponent's points or grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Article 16.3.
    MissedRoundsAsDraws {
        actual: Points,
    },
    /// Article 16.4, where neither cap applies.
    OwnScore,
    CappedByOpponent {
        own: Points,
    },
    CappedAtDraws {
        own: Points,
    },
    HeldWithin40 {
        actual: Rating,
    },
}

/// Why a term is left out of the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Lowest,
    Highest,
    /// Article 16.5.
    Missed,
    FirstRound,
    /// Koya's threshold.
    BelowHalf {
        needed: Value,
    },
}

/// A game between two players who are level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub round: usize,
    pub white: Seed,
    pub black: Seed,
    pub white_points: Points,
    pub black_points: Points,
}

impl Working {
    /// The working that adds up the terms that are not cut.
    pub(super) fn sum(terms: Vec<Term>) -> Self {
        let total = Some(kept(&terms).sum());
        Self { terms, method: Method::Sum, total }
    }

    /// The working that averages the terms that are not cut.
    pub(super) fn mean(terms: Vec<Term>) -> Self {
        let total = kept(&terms).sum::<Value>().shared_among(kept(&terms).count());
        Self { terms, method: Method::Mean, total }
    }

    /// The working of a figure that is looked up, and so has no terms.
    pub(super) fn given(total: Option<Value>) -> Self {
        Self { terms: Vec::new(), method: Method::Given, total }
    }
}

fn kept(terms: &[Term]) -> impl Iterator<Item = Value> {
    terms.iter().filter(|term| term.cut.is_none()).map(Term::value)
}

impl Term {
    /// A term that counts as its number, with nothing done to it.
    pub(super) fn new(round: usize, cell: Cell, number: impl Into<Value>) -> Self {
        Self { round, cell, number: number.into(), adjustment: None, operation: None, cut: None }
    }

    /// What the term adds unless it is cut.
    pub fn value(&self) -> Value {
        match self.operation {
            None => self.number,
            Some(Operation::Times(points)) => self.number.times(points),
            Some(Operation::Plus(number)) => self.number.plus(number),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        match self.operation {
            None => Ok(()),
            Some(Operation::Times(points)) => write!(f, " × {points}"),
            Some(Operation::Plus(number @ 0..)) => write!(f, " + {number}"),
            Some(Operation::Plus(number)) => write!(f, " − {}", -number),
        }
    }
}
