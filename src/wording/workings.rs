//! The remarks beside the terms of a tie-break's working.

use std::fmt;

use crate::standings::{Adjustment, Cut};

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissedRoundsAsDraws { actual } => write!(
                f,
                "The opponent has {actual}, but the rounds missed since they last came count as \
                 draws."
            ),
            Self::OwnScore => write!(f, "An unplayed round counts as the player's own score."),
            Self::CappedByOpponent { own } => {
                write!(
                    f,
                    "An unplayed round counts as the player's own score ({own}), but no more than \
                 the opponent's."
                )
            }
            Self::CappedAtDraws { own } => {
                write!(
                    f,
                    "An unplayed round counts as the player's own score ({own}), but no more than \
                 a draw in every round."
                )
            }
            Self::HeldWithin40 { actual } => {
                write!(f, "The opponent's grade of {actual} is held within 40 of the player's.")
            }
        }
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lowest => f.write_str("Left out as the lowest."),
            Self::Highest => f.write_str("Left out as the highest."),
            Self::Missed => f.write_str("Left out, as a missed round goes before any other."),
            Self::FirstRound => f.write_str("Left out as the first round."),
            Self::BelowHalf { needed } => {
                write!(f, "Left out, as the opponent's score is below {needed}.")
            }
        }
    }
}
