//! Who has White in a Keizer game. Colours never affect who meets.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{
    chess::{Color, Crosstable, Seed},
    pairing::Board,
};

/// The rule that gave a player White. The first that decides applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorRule {
    /// The lower count of Whites less Blacks.
    Balance,
    /// Black when these two last met.
    Reversed,
    /// The latest colour, in the order Black, none yet, White.
    LatestColor,
    LowerRanked,
}

/// The colours for two players, of whom `high` is the higher in the Keizer ranking.
pub fn board_for(table: &Crosstable, high: Seed, low: Seed) -> (Board, ColorRule) {
    let meetings = |player: Seed| table[player].cells.iter().filter_map(|cell| cell.meeting());
    let sign = |(_, color): (Seed, Color)| if color == Color::White { 1 } else { -1 };
    let claims = |player, opponent| {
        let last_met = meetings(player).rfind(|&(other, _)| other == opponent);
        let latest = meetings(player).next_back();
        [meetings(player).map(sign).sum(), last_met.map_or(0, sign), latest.map_or(0, sign)]
    };
    let (of_high, of_low): ([i32; 3], _) = (claims(high, low), claims(low, high));
    let rules = [ColorRule::Balance, ColorRule::Reversed, ColorRule::LatestColor];
    let deciding = (0..rules.len()).find(|&step| of_high[step] != of_low[step]);
    let board = match of_high.cmp(&of_low) {
        Ordering::Less => Board { white: high, black: low },
        Ordering::Equal | Ordering::Greater => Board { white: low, black: high },
    };
    (board, deciding.map_or(ColorRule::LowerRanked, |step| rules[step]))
}
