//! What each tie-break is called, what it measures, and why one may not be used.

use std::fmt;

use crate::standings::{DropReason, Dropped, TieBreak};

impl TieBreak {
    /// The name for a heading or a list.
    pub fn name(self) -> &'static str {
        match self {
            Self::Buchholz => "Buchholz",
            Self::BuchholzCut1 => "Buchholz Cut 1",
            Self::BuchholzCut2 => "Buchholz Cut 2",
            Self::BuchholzMedian1 => "Buchholz Median 1",
            Self::BuchholzMedian2 => "Buchholz Median 2",
            Self::SonnebornBerger => "Sonneborn-Berger",
            Self::SonnebornBergerCut1 => "Sonneborn-Berger Cut 1",
            Self::DirectEncounter => "Direct encounter",
            Self::DirectEncounterWithForfeits => "Direct encounter with forfeits",
            Self::Wins => "Wins",
            Self::GamesWon => "Games won",
            Self::BlackGames => "Games with Black",
            Self::BlackWins => "Wins with Black",
            Self::Progressive => "Progressive score",
            Self::ProgressiveCut1 => "Progressive score Cut 1",
            Self::RoundsAttended => "Rounds attended",
            Self::StandardPoints => "Standard points",
            Self::Koya => "Koya",
            Self::AverageRating => "Average opponent",
            Self::AverageRatingCut1 => "Average opponent Cut 1",
            Self::Performance => "Performance",
            Self::HigherRating => "Higher grade or rating",
            Self::LowerRating => "Lower grade or rating",
            Self::HigherSeed => "Higher seed",
            Self::LowerSeed => "Lower seed",
        }
    }

    /// Says what it measures, in one sentence for someone who has never run a tournament.
    pub fn description(self) -> &'static str {
        match self {
            Self::Buchholz => {
                "The opponents' points added up, so a harder set of opponents ranks higher."
            }
            Self::BuchholzCut1 => "Buchholz without the lowest-scoring opponent.",
            Self::BuchholzCut2 => "Buchholz without the two lowest-scoring opponents.",
            Self::BuchholzMedian1 => {
                "Buchholz without the lowest-scoring and the highest-scoring opponent."
            }
            Self::BuchholzMedian2 => {
                "Buchholz without the two lowest-scoring and the two highest-scoring opponents."
            }
            Self::SonnebornBerger => {
                "Each opponent's points times the points scored against them, added up."
            }
            Self::SonnebornBergerCut1 => "Sonneborn-Berger without the lowest-scoring opponent.",
            Self::DirectEncounter => "Who did best in the games between the players who are level.",
            Self::DirectEncounterWithForfeits => {
                "Direct encounter, with a forfeit counting as a game."
            }
            Self::Wins => "The number of rounds worth a win, with byes and forfeits included.",
            Self::GamesWon => "The number of games won over the board.",
            Self::BlackGames => "The number of games played with Black.",
            Self::BlackWins => "The number of games won with Black.",
            Self::Progressive => {
                "The running total after each round, added up, so early wins count for more."
            }
            Self::ProgressiveCut1 => "The progressive score without the first round.",
            Self::RoundsAttended => "The number of rounds that the player did not miss or forfeit.",
            Self::StandardPoints => {
                "The score counted as 1 for a win and ½ for a draw, for events that score otherwise."
            }
            Self::Koya => {
                "The points scored against opponents who have at least half the possible points."
            }
            Self::AverageRating => "The average grade or rating of the opponents played.",
            Self::AverageRatingCut1 => {
                "The average grade or rating of the opponents played, without the lowest."
            }
            Self::Performance => "The grade or rating that the player's results would deserve.",
            Self::HigherRating => "The player with the higher grade or rating ranks first.",
            Self::LowerRating => "The player with the lower grade or rating ranks first.",
            Self::HigherSeed => {
                "The player who started higher in the ranking is first, which ends every tie."
            }
            Self::LowerSeed => {
                "The player who started lower in the ranking is first, which ends every tie."
            }
        }
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.tie_break.name();
        match self.reason {
            DropReason::SomeoneIsUnrated => {
                write!(f, "{name} is not used, as not everyone has a grade or rating.")
            }
            DropReason::RoundRobin => {
                write!(f, "{name} is not used, as everyone has the same opponents.")
            }
        }
    }
}
