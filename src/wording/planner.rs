//! The words that the planner's page and its command share.

use crate::{
    english::count,
    planner::{Goal, Plan, PlannedFormat, Prospect, Sitting},
};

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

impl PlannedFormat {
    /// The name for a heading or a menu.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swiss => "Swiss",
            Self::Knockout => "Knockout",
            Self::DoubleElimination => "Double elimination",
            Self::RoundRobin => "All-play-all",
        }
    }
}

impl Prospect {
    /// The label beside an expected score.
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "Safe",
            Self::TieBreaks => "Tie-breaks",
            Self::Out => "Out",
        }
    }
}

impl Sitting {
    /// Names the boards that play, as in "boards 1–8".
    pub fn boards_in_words(&self) -> String {
        match (self.boards.start(), self.boards.end()) {
            (first, last) if first == last => format!("board {first}"),
            (first, last) => format!("boards {first}–{last}"),
        }
    }
}

impl Plan {
    /// Says whether the format can be finished in that many minutes, and with what length of round.
    pub fn fit_in_words(&self, format: PlannedFormat, minutes: usize) -> String {
        let (fit, needed) = (self.fit(format, minutes), self.games(format).len());
        let (played, all) = (fit.rounds, count(needed, "round"));
        match fit.round_minutes.map(|longest| count(longest, "minute")) {
            Some(longest) if played == needed => format!("Fits, with rounds of up to {longest}."),
            Some(longest) => {
                format!("Time for {played} of {all}. It fits if a round takes {longest}.")
            }
            None => {
                format!("Time for {played} of {all}, and shorter rounds would not make it fit.")
            }
        }
    }
}
