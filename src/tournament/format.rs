//! The formats on offer, and the course that play takes in each.

use serde::{Deserialize, Serialize};

use super::Tournament;
use crate::standings::TieBreak;

/// How games come about. The rules ask for this, and never for the format by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Each round is paired from the results before it.
    Swiss,
    /// Every round is drawn at the start, and each pair meets once or twice.
    AllPlayAll { is_double: bool },
    /// A player is out after one loss, or after two.
    Bracket { is_double: bool },
    /// A game starts whenever a board is free.
    Queue,
}

/// Keeps each format on its one row, so that no list of them can lack one.
macro_rules! formats {
    ($($variant:ident: $name:literal, $course:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Format { $($variant,)* }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn course(self) -> Course {
                match self { $(Self::$variant => $course,)* }
            }
        }
    };
}

formats! {
    Swiss: "Swiss", Course::Swiss;
    RoundRobin: "All-play-all", Course::AllPlayAll { is_double: false };
    DoubleRoundRobin: "Double all-play-all", Course::AllPlayAll { is_double: true };
    DropIn: "Drop-in", Course::Queue;
    Knockout: "Knockout", Course::Bracket { is_double: false };
    DoubleElimination: "Double elimination", Course::Bracket { is_double: true };
}

impl Format {
    /// Whether the ranking fixes the course of play at the start, in a schedule or a bracket.
    pub fn is_scheduled(self) -> bool {
        match self.course() {
            Course::Swiss | Course::Queue => false,
            Course::AllPlayAll { .. } | Course::Bracket { .. } => true,
        }
    }

    pub fn default_tie_breaks(self) -> Vec<TieBreak> {
        match self.course() {
            Course::Swiss | Course::Queue => TieBreak::DEFAULT.to_vec(),
            Course::AllPlayAll { .. } => {
                vec![TieBreak::DirectEncounter, TieBreak::SonnebornBerger, TieBreak::Koya]
            }
            Course::Bracket { .. } => Vec::new(),
        }
    }
}

impl Tournament {
    pub fn course(&self) -> Course {
        self.settings.format.course()
    }

    pub fn is_swiss(&self) -> bool {
        self.course() == Course::Swiss
    }

    pub fn is_all_play_all(&self) -> bool {
        matches!(self.course(), Course::AllPlayAll { .. })
    }

    pub fn is_knockout(&self) -> bool {
        matches!(self.course(), Course::Bracket { .. })
    }

    pub fn has_losers_bracket(&self) -> bool {
        self.course() == Course::Bracket { is_double: true }
    }

    pub fn is_drop_in(&self) -> bool {
        self.course() == Course::Queue
    }

    /// Two in Double Swiss.
    pub fn games_per_round(&self) -> usize {
        if self.is_swiss() { self.settings.system.games_per_round() } else { 1 }
    }

    /// Whether this is a Double Swiss.
    pub fn has_matches(&self) -> bool {
        self.games_per_round() > 1
    }

    pub fn planned_rounds(&self) -> usize {
        match self.course() {
            Course::Swiss => self.settings.rounds,
            Course::AllPlayAll { .. } => self.rounds.len().max(self.scheduled_rounds()),
            Course::Bracket { .. } => {
                let last = self.bracket().iter().map(|each| each.round).max();
                self.rounds.len().max(last.unwrap_or(0))
            }
            Course::Queue => self.rounds.len(),
        }
    }
}
