//! The words that the page and the command share.

use super::{Format, Goal, Plan, Prospect, Sitting};
use crate::english::count;

impl Goal {
    /// The places that count, as a heading.
    pub fn prize(self) -> &'static str {
        match self {
            Self::Winner => "First place",
            Self::Top3 => "Top 3",
            Self::Top8 | Self::Playoff => "Top 8",
        }
    }
}

impl Prospect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "Safe",
            Self::TieBreaks => "Tie-breaks",
            Self::Out => "Out",
        }
    }
}

impl Sitting {
    pub fn boards_in_words(&self) -> String {
        match (self.boards.start(), self.boards.end()) {
            (first, last) if first == last => format!("board {first}"),
            (first, last) => format!("boards {first}–{last}"),
        }
    }
}

impl Plan {
    pub fn fit_in_words(&self, format: Format, minutes: usize) -> String {
        let (fit, needed) = (self.fit(format, minutes), self.games(format).len());
        let partly = format!("Time for {} of {}", fit.rounds, count(needed, "round"));
        match fit.round_minutes.map(|longest| count(longest, "minute")) {
            Some(longest) if fit.rounds == needed => {
                format!("Fits, with rounds of up to {longest}.")
            }
            Some(longest) => format!("{partly}. It fits if a round takes {longest}."),
            None => format!("{partly}, and shorter rounds would not make it fit."),
        }
    }
}
