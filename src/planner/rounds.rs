//! How many rounds each format takes, and how many games each round holds.

use serde::{Deserialize, Serialize};

use crate::pairing::{knockout::stages, round_robin};

/// What the Swiss has to settle.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Goal {
    /// A clear winner.
    #[default]
    Winner,
    /// A clear top 3.
    Top3,
    /// A top 8 ranked by the Swiss alone.
    Top8,
    /// The eight who go on to a knockout.
    Playoff,
}

impl Goal {
    /// How many places matter.
    pub fn places(self) -> usize {
        match self {
            Self::Winner => 1,
            Self::Top3 => 3,
            Self::Top8 | Self::Playoff => 8,
        }
    }

    /// How many Swiss rounds a field needs to settle this goal.
    pub fn swiss_rounds(self, players: usize) -> usize {
        let rounds = match self {
            Self::Winner => stages(players),
            Self::Top3 => stages(players) + 1,
            Self::Top8 => stages(players) + 2,
            Self::Playoff => rounds_before_playoff(players),
        };
        rounds.min(round_robin::rounds(players))
    }
}

/// A format that the planner can make a timetable for, as it is played in rounds.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PlannedFormat {
    #[default]
    Swiss,
    Knockout,
    DoubleElimination,
    RoundRobin,
}

impl PlannedFormat {
    /// Every one, in the order in which they are compared.
    pub const ALL: [Self; 4] =
        [Self::Swiss, Self::Knockout, Self::DoubleElimination, Self::RoundRobin];
}

/// The table in the Magic Tournament Rules.
fn rounds_before_playoff(players: usize) -> usize {
    match players {
        ..=8 => 0,
        9..=32 => 5,
        33..=64 => 6,
        65..=128 => 7,
        129..=226 => 8,
        227..=409 => 9,
        410.. => 10,
    }
}

/// How many players skip a knockout's first round.
pub fn knockout_byes(players: usize) -> usize {
    players.next_power_of_two() - players
}

/// The number of games in each round of a knockout.
pub(super) fn knockout(players: usize) -> Vec<usize> {
    let slots = players.next_power_of_two();
    let mut games: Vec<usize> = (1..=stages(players)).map(|round| slots >> round).collect();
    games[0] -= knockout_byes(players);
    games
}

/// The number of games in each round of a double elimination. The losers' bracket runs one round
/// behind the winners', and the final comes last.
pub(super) fn double_elimination(players: usize) -> Vec<usize> {
    let winners = knockout(players);
    let mut games = vec![0];
    if let [first_losers, second_losers, ref later @ ..] = winners[..] {
        // Seeding spreads the byes, so first-round losers meet only when they outnumber the
        // players who are about to drop.
        games.push(first_losers.saturating_sub(second_losers));
        games.push(first_losers.min(second_losers));
        games.extend(later.iter().flat_map(|&dropping| [dropping; 2]));
    }
    games.push(1);
    games.iter_mut().zip(winners).for_each(|(losers, winners)| *losers += winners);
    games
}
