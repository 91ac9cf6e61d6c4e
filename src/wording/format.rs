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
            Self::Knockout => "Knockout",
            Self::DoubleElimination => "Double elimination",
        }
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
