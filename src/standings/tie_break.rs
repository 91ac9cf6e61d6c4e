//! The tie-breaks on offer, with FIDE's codes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// What a tie-break is worked out from, which decides when it is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    /// Who the opponents were and no more, which a round robin makes the same for all (article 8).
    Opponents,
    /// Grades or ratings, which everyone must have (article 10).
    Ratings,
    /// The games among those who are level.
    Encounter,
    Results,
    Seed,
}

/// Which end of a tie-break's values ranks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Best {
    Highest,
    Lowest,
}

/// Keeps a tie-break's code and rules on its one row, so that none of them can be forgotten.
macro_rules! tie_breaks {
    ($($variant:ident: $code:literal, $basis:ident, $best:ident;)*) => {
        /// A way to separate players who are level. It is written, read and stored as FIDE's code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum TieBreak {
            $(#[serde(rename = $code)] $variant,)*
        }

        impl TieBreak {
            /// Every tie-break, in the order in which they are offered.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// FIDE's code, such as `BH/C1`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            /// What the tie-break is worked out from.
            pub(super) fn basis(self) -> Basis {
                match self { $(Self::$variant => Basis::$basis,)* }
            }

            /// Which end of its values ranks first.
            pub(super) fn best(self) -> Best {
                match self { $(Self::$variant => Best::$best,)* }
            }
        }
    };
}

tie_breaks! {
    Buchholz: "BH", Opponents, Highest;
    BuchholzCut1: "BH/C1", Opponents, Highest;
    BuchholzCut2: "BH/C2", Opponents, Highest;
    BuchholzMedian1: "BH/M1", Opponents, Highest;
    BuchholzMedian2: "BH/M2", Opponents, Highest;
    SonnebornBerger: "SB", Results, Highest;
    SonnebornBergerCut1: "SB/C1", Results, Highest;
    DirectEncounter: "DE", Encounter, Lowest;
    DirectEncounterWithForfeits: "DE/P", Encounter, Lowest;
    Wins: "WIN", Results, Highest;
    GamesWon: "WON", Results, Highest;
    BlackGames: "BPG", Results, Highest;
    BlackWins: "BWG", Results, Highest;
    Progressive: "PS", Results, Highest;
    ProgressiveCut1: "PS/C1", Results, Highest;
    RoundsAttended: "REP", Results, Highest;
    StandardPoints: "STD", Results, Highest;
    Koya: "KS", Results, Highest;
    AverageRating: "ARO", Ratings, Highest;
    AverageRatingCut1: "ARO/C1", Ratings, Highest;
    Performance: "TPR", Ratings, Highest;
    HigherRating: "RTNG", Ratings, Highest;
    LowerRating: "RTNG/R", Ratings, Lowest;
    HigherSeed: "TPN", Seed, Lowest;
    LowerSeed: "TPN/R", Seed, Highest;
}

impl TieBreak {
    /// The tie-breaks that apply unless others are chosen.
    pub const DEFAULT: [Self; 4] =
        [Self::Buchholz, Self::BuchholzCut1, Self::DirectEncounter, Self::Wins];

    /// Whether its value is a place among level players, and not a number that belongs to one of
    /// them.
    pub fn is_direct_encounter(self) -> bool {
        self.basis() == Basis::Encounter
    }
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// The error for text that is not a tie-break's code. It holds that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownTieBreak(pub String);

impl FromStr for TieBreak {
    type Err = UnknownTieBreak;

    /// Takes either case, and `BH-C1` as FIDE's regulations print it.
    fn from_str(text: &str) -> Result<Self, UnknownTieBreak> {
        let code = text.trim().to_ascii_uppercase().replace('-', "/");
        let known = Self::ALL.iter().find(|tie_break| tie_break.code() == code);
        known.copied().ok_or_else(|| UnknownTieBreak(text.trim().to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_read_and_stored_as_its_code() {
        for &tie_break in TieBreak::ALL {
            assert_eq!(tie_break.to_string().parse(), Ok(tie_break));
            assert_eq!(serde_json::to_value(tie_break).unwrap(), tie_break.code());
        }
        assert_eq!(" bh-c1".parse(), Ok(TieBreak::BuchholzCut1));
        assert_eq!("XYZ".parse::<TieBreak>(), Err(UnknownTieBreak("XYZ".into())));
    }

    #[test]
    fn each_has_a_row_in_the_manual() {
        let manual = include_str!("../../docs/tie-breaks.md");
        let first_cells: String = manual.lines().filter_map(|row| row.split('|').nth(1)).collect();
        for tie_break in TieBreak::ALL {
            let is_listed = first_cells.contains(&format!("`{tie_break}`"));
            assert!(is_listed, "docs/tie-breaks.md lacks {tie_break}");
        }
    }
}
