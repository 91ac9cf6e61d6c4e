//! What the formats, and the parts of a tournament in each, are called.

use crate::tournament::{Format, Period};

impl Format {
    /// Its name on a page.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swiss => "Swiss",
            Self::RoundRobin => "All-play-all",
            Self::DoubleRoundRobin => "Double all-play-all",
            Self::DropIn => "Drop-in",
            Self::Keizer => "Keizer",
            Self::Knockout => "Knockout",
            Self::DoubleElimination => "Double elimination",
            Self::TeamMatch => "Team match",
            Self::TeamLeague => "Team league",
            Self::TeamSwiss => "Team Swiss",
        }
    }

    /// What it is and whom it suits, for choosing between them.
    pub fn description(self) -> &'static str {
        match self {
            Self::Swiss => "Each round, players meet someone on the same score. Suits a class.",
            Self::RoundRobin => "Everyone meets everyone once. Suits up to about ten.",
            Self::DoubleRoundRobin => "Everyone meets twice, once with each colour.",
            Self::DropIn => "No rounds: a new game starts whenever a board is free. Suits a camp.",
            Self::Keizer => {
                "Whoever turns up plays someone near them in the ranking. Suits a club season."
            }
            Self::Knockout => "Lose once and you are out. The quickest way to a winner.",
            Self::DoubleElimination => "A knockout in which you are out after two losses.",
            Self::TeamMatch => "Two teams, board by board. Suits a friendly with the next school.",
            Self::TeamLeague => "Every team meets every other. Suits up to about ten teams.",
            Self::TeamSwiss => "Each round, teams meet one on the same score. Suits many teams.",
        }
    }

    /// Whether it is listed under "Longer formats".
    pub fn is_longer(self) -> bool {
        matches!(self, Self::DoubleRoundRobin | Self::DoubleElimination)
    }
}

impl Period {
    /// "Round" or "Day", as a heading.
    pub fn name(self) -> &'static str {
        match self {
            Self::Round => "Round",
            Self::Day => "Day",
        }
    }
}
