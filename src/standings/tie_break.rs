//! The tie-breaks on offer, with FIDE's codes and the words that people see.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Best {
    Highest,
    Lowest,
}

/// Keeps all that is known of a tie-break on its one row, so that none of it can be forgotten.
macro_rules! tie_breaks {
    ($($variant:ident: $code:literal, $name:literal, $basis:ident, $best:ident, $description:literal;)*) => {
        /// Written, read and stored as FIDE's code, such as `BH/C1`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum TieBreak {
            $(#[doc = $description] #[serde(rename = $code)] $variant,)*
        }

        impl TieBreak {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// One sentence, for someone who has never run a tournament.
            pub fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }

            pub(super) fn basis(self) -> Basis {
                match self { $(Self::$variant => Basis::$basis,)* }
            }

            pub(super) fn best(self) -> Best {
                match self { $(Self::$variant => Best::$best,)* }
            }
        }
    };
}

tie_breaks! {
    Buchholz: "BH", "Buchholz", Opponents, Highest,
        "The opponents' points added up, so a harder set of opponents ranks higher.";
    BuchholzCut1: "BH/C1", "Buchholz Cut 1", Opponents, Highest,
        "Buchholz without the lowest-scoring opponent.";
    BuchholzCut2: "BH/C2", "Buchholz Cut 2", Opponents, Highest,
        "Buchholz without the two lowest-scoring opponents.";
    BuchholzMedian1: "BH/M1", "Buchholz Median 1", Opponents, Highest,
        "Buchholz without the lowest-scoring and the highest-scoring opponent.";
    BuchholzMedian2: "BH/M2", "Buchholz Median 2", Opponents, Highest,
        "Buchholz without the two lowest-scoring and the two highest-scoring opponents.";
    SonnebornBerger: "SB", "Sonneborn-Berger", Results, Highest,
        "Each opponent's points times the points scored against them, added up.";
    SonnebornBergerCut1: "SB/C1", "Sonneborn-Berger Cut 1", Results, Highest,
        "Sonneborn-Berger without the lowest-scoring opponent.";
    DirectEncounter: "DE", "Direct encounter", Encounter, Lowest,
        "Who did best in the games between the players who are level.";
    DirectEncounterWithForfeits: "DE/P", "Direct encounter with forfeits", Encounter, Lowest,
        "Direct encounter, with a forfeit counting as a game.";
    Wins: "WIN", "Wins", Results, Highest,
        "The number of rounds worth a win, with byes and forfeits included.";
    GamesWon: "WON", "Games won", Results, Highest,
        "The number of games won over the board.";
    BlackGames: "BPG", "Games with Black", Results, Highest,
        "The number of games played with Black.";
    BlackWins: "BWG", "Wins with Black", Results, Highest,
        "The number of games won with Black.";
    Progressive: "PS", "Progressive score", Results, Highest,
        "The running total after each round, added up, so early wins count for more.";
    ProgressiveCut1: "PS/C1", "Progressive score Cut 1", Results, Highest,
        "The progressive score without the first round.";
    RoundsAttended: "REP", "Rounds attended", Results, Highest,
        "The number of rounds that the player did not miss or forfeit.";
    StandardPoints: "STD", "Standard points", Results, Highest,
        "The score counted as 1 for a win and ½ for a draw, for events that score otherwise.";
    Koya: "KS", "Koya", Results, Highest,
        "The points scored against opponents who have at least half the possible points.";
    AverageRating: "ARO", "Average opponent", Ratings, Highest,
        "The average grade or rating of the opponents played.";
    AverageRatingCut1: "ARO/C1", "Average opponent Cut 1", Ratings, Highest,
        "The average grade or rating of the opponents played, without the lowest.";
    Performance: "TPR", "Performance", Ratings, Highest,
        "The grade or rating that the player's results would deserve.";
    HigherRating: "RTNG", "Higher grade or rating", Ratings, Highest,
        "The player with the higher grade or rating ranks first.";
    LowerRating: "RTNG/R", "Lower grade or rating", Ratings, Lowest,
        "The player with the lower grade or rating ranks first.";
    HigherSeed: "TPN", "Higher seed", Seed, Lowest,
        "The player who started higher in the ranking is first, which ends every tie.";
    LowerSeed: "TPN/R", "Lower seed", Seed, Highest,
        "The player who started lower in the ranking is first, which ends every tie.";
}

impl TieBreak {
    pub const DEFAULT: [Self; 4] =
        [Self::Buchholz, Self::BuchholzCut1, Self::DirectEncounter, Self::Wins];

    /// Its value is a place among level players, and not a number that belongs to one of them.
    pub fn is_direct_encounter(self) -> bool {
        self.basis() == Basis::Encounter
    }
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a tie-break. Choose from {codes}.", codes = all_codes())]
pub struct UnknownTieBreak(pub String);

fn all_codes() -> String {
    TieBreak::ALL.iter().map(|tie_break| tie_break.code()).collect::<Vec<_>>().join(", ")
}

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
