//! Keizer scores, and the ranking that they give.

use std::{cmp::Reverse, fmt, iter::Sum};

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::chess::{ByeKind, Cell, Crosstable, Outcome, Seed};

/// A Keizer score in sixths, which is exact. It displays with one decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score(u32);

/// What a game that is owed or unfinished earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenGames {
    /// As in the standings.
    Nothing,
    /// As for pairing.
    Draws,
}

/// Why a round earns what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    /// The opponent's value, by forfeit too.
    Win,
    /// Half the opponent's value.
    Draw,
    Loss,
    /// A game that is owed or unfinished.
    Open,
    /// Two thirds of the player's own value.
    OddOneOut,
    /// The same.
    ClubDuty,
    /// A third of the player's own value.
    Excused,
    /// An excused absence past the limit.
    ExcusedTooOften,
    Absent,
}

/// The players in order after a table's last round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    order: Vec<Seed>,
    /// By the number of rounds played, from none, and then by seed.
    scores: Vec<Vec<Score>>,
    /// By seed: the values that the scores were made from.
    values: Vec<u32>,
}

impl Score {
    /// A place's value as a score.
    pub fn whole(value: u32) -> Self {
        Self(6 * value)
    }

    /// The exact score, for comparing.
    pub fn sixths(self) -> u32 {
        self.0
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self(scores.map(|score| score.0).sum())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 6, (self.0 % 6 * 10 + 3) / 6)
    }
}

impl Credit {
    /// For each of a player's rounds, its credit and whose value that is a share of.
    pub fn of_rounds(
        table: &Crosstable,
        player: Seed,
        settings: Settings,
        open_games: OpenGames,
    ) -> impl Iterator<Item = (Self, Seed)> {
        let mut excused = 0;
        table[player].cells.iter().map(move |&cell| {
            let credit =
                match cell {
                    Cell::Played { outcome: Outcome::Win, .. }
                    | Cell::Forfeit { won: true, .. } => Self::Win,
                    Cell::Played { outcome: Outcome::Draw, .. } => Self::Draw,
                    Cell::Played { outcome: Outcome::Loss, .. }
                    | Cell::Forfeit { won: false, .. } => Self::Loss,
                    Cell::Open { .. } if open_games == OpenGames::Draws => Self::Draw,
                    Cell::Open { .. } => Self::Open,
                    Cell::Bye(ByeKind::Pairing) => Self::OddOneOut,
                    Cell::Bye(ByeKind::FullPoint) => Self::ClubDuty,
                    Cell::Bye(ByeKind::HalfPoint) if excused < settings.excused_limit => {
                        excused += 1;
                        Self::Excused
                    }
                    Cell::Bye(ByeKind::HalfPoint) => Self::ExcusedTooOften,
                    Cell::Bye(ByeKind::ZeroPoint) => Self::Absent,
                };
            (credit, cell.scheduled().map_or(player, |(opponent, _)| opponent))
        })
    }

    /// This credit's share of a value.
    pub fn share_of(self, value: u32) -> Score {
        let sixths = match self {
            Self::Win => 6,
            Self::OddOneOut | Self::ClubDuty => 4,
            Self::Draw => 3,
            Self::Excused => 2,
            Self::Loss | Self::Open | Self::ExcusedTooOften | Self::Absent => 0,
        };
        Score(sixths * value)
    }
}

impl Ranking {
    /// Replays the season from round 1. After each round, every round so far is scored afresh
    /// with the values of the ranking before it.
    pub fn new(table: &Crosstable, settings: Settings, open_games: OpenGames) -> Self {
        let earnings = |player| -> Vec<(u32, u32)> {
            let credits = Credit::of_rounds(table, player, settings, open_games);
            credits.map(|(credit, whose)| (credit.share_of(1).0, whose.0 as u32)).collect()
        };
        let earnings: Vec<_> = table.seeds().map(earnings).collect();
        let mut ranking =
            Self { order: table.seeds().collect(), scores: Vec::new(), values: Vec::new() };
        for rounds in 0..=table.rounds() {
            ranking.values = values(&ranking.order);
            let values = &ranking.values;
            let score = |(&own, earnings): (&u32, &Vec<(u32, u32)>)| {
                let earned = earnings[..rounds].iter();
                let earned = earned.map(|&(sixths, whose)| sixths * values[whose as usize]);
                Score(Score::whole(own).0 + earned.sum::<u32>())
            };
            let scores: Vec<_> = values.iter().zip(&earnings).map(score).collect();
            ranking.order.sort_unstable_by_key(|&seed| (Reverse(scores[seed.0]), seed));
            ranking.scores.push(scores);
        }
        ranking
    }

    /// Everyone, by score and then by start number.
    pub fn order(&self) -> &[Seed] {
        &self.order
    }

    /// A player's Keizer score.
    pub fn score(&self, player: Seed) -> Score {
        self.score_after(self.scores.len() - 1, player)
    }

    /// What it was after so many of the table's rounds.
    pub fn score_after(&self, rounds: usize, player: Seed) -> Score {
        self.scores[rounds][player.0]
    }

    /// What a player is worth in these scores, which is by their place before the last round.
    pub fn value(&self, player: Seed) -> u32 {
        self.values[player.0]
    }
}

/// By seed. The last place is worth about half the field, and each place up one more.
fn values(order: &[Seed]) -> Vec<u32> {
    let lowest = (order.len().saturating_sub(1) / 2).max(1) as u32;
    let mut values = vec![0; order.len()];
    order.iter().rev().zip(lowest..).for_each(|(seed, value)| values[seed.0] = value);
    values
}
