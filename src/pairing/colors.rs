//! Colour preferences (C.04.3 article 1.7) and who gets White (article 5.2).

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Board, Position, player::Player};
use crate::tournament::{Cell, Color, Seed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    #[default]
    None,
    Mild,
    Strong,
    Absolute,
}

/// What a player's played games say about their next colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preference {
    pub color: Option<Color>,
    pub urgency: Urgency,
    /// Games with White less games with Black.
    pub difference: i32,
    /// The colour of the last two games, if it was the same.
    pub repeated: Option<Color>,
}

impl Preference {
    pub fn after(cells: &[Cell]) -> Self {
        let difference = latest_first(cells).map(step).sum();
        let mut colors = latest_first(cells);
        let Some(last) = colors.next() else { return Self::default() };
        let repeated = colors.next().filter(|&before| before == last);
        let rarer = if difference > 0 { Color::Black } else { Color::White };
        let (color, urgency) = match (i32::abs(difference), repeated) {
            (2.., _) => (rarer, Urgency::Absolute),
            (_, Some(repeated)) => (!repeated, Urgency::Absolute),
            (1, None) => (rarer, Urgency::Strong),
            (_, None) => (!last, Urgency::Mild),
        };
        Self { color: Some(color), urgency, difference, repeated }
    }

    /// Whether both want the same colour, and at least this much.
    pub fn clashes(self, other: Self, urgency: Urgency) -> bool {
        self.color == other.color && self.urgency.min(other.urgency) >= urgency
    }

    /// How far from balance the player is.
    pub fn imbalance(self) -> u32 {
        self.difference.unsigned_abs()
    }

    pub fn imbalance_after(self, color: Color) -> u32 {
        (self.difference + step(color)).unsigned_abs()
    }
}

fn step(color: Color) -> i32 {
    if color == Color::White { 1 } else { -1 }
}

fn latest_first(cells: &[Cell]) -> impl Iterator<Item = Color> + '_ {
    cells.iter().rev().filter_map(|cell| Some(cell.meeting()?.1))
}

/// The rule that decided a board's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorRule {
    BothPreferences,
    OnlyPreference,
    StrongerPreference,
    WiderImbalance,
    Alternation,
    HigherRank,
    InitialColor,
    /// The club's rule for a rematch.
    Reversed,
}

/// A board's colours, with the rule that gave them and the colour of the player it spoke of.
#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    pub board: Board,
    pub rule: ColorRule,
    pub favored: Color,
}

impl Allocation {
    pub fn new(position: &Position, a: &Player, b: &Player) -> Self {
        let (high, low) = if a.rank() < b.rank() { (a, b) } else { (b, a) };
        let (color, rule, is_about_high) = color_of_higher(position, high, low);
        let (white, black) = if color == Color::White { (high, low) } else { (low, high) };
        let favored = if is_about_high { color } else { !color };
        Self { board: Board { white: white.seed, black: black.seed }, rule, favored }
    }

    /// The colours of the pair's last game, reversed. None if they have not met.
    pub fn for_rematch(position: &Position, a: Seed, b: Seed) -> Option<Self> {
        let (_, had) = position.table[a].cells[position.last_meeting(a, b)? - 1].meeting()?;
        let (white, black) = if had == Color::Black { (a, b) } else { (b, a) };
        Some(Self {
            board: Board { white, black },
            rule: ColorRule::Reversed,
            favored: Color::White,
        })
    }
}

/// The higher-ranked player's colour, the rule, and whether that rule was applied to them.
fn color_of_higher(position: &Position, high: &Player, low: &Player) -> (Color, ColorRule, bool) {
    let (first, second) = (high.preference, low.preference);
    let wanted = match (first.color, second.color) {
        (None, None) => {
            let initial = position.initial_color;
            let color = if high.number % 2 == 1 { initial } else { !initial };
            return (color, ColorRule::InitialColor, true);
        }
        (Some(color), None) => return (color, ColorRule::OnlyPreference, true),
        (None, Some(color)) => return (!color, ColorRule::OnlyPreference, false),
        (Some(color), Some(other)) if color != other => {
            return (color, ColorRule::BothPreferences, true);
        }
        (Some(color), Some(_)) => color,
    };
    let (need, rule) = if first.clashes(second, Urgency::Absolute) {
        (first.imbalance().cmp(&second.imbalance()), ColorRule::WiderImbalance)
    } else {
        (first.urgency.cmp(&second.urgency), ColorRule::StrongerPreference)
    };
    match need {
        Ordering::Greater => (wanted, rule, true),
        Ordering::Less => (!wanted, rule, false),
        Ordering::Equal => {
            let history = |player: &Player| latest_first(&position.table[player.seed].cells);
            match history(high).zip(history(low)).find(|(high, low)| high != low) {
                Some((then, _)) => (!then, ColorRule::Alternation, !then == wanted),
                None => (wanted, ColorRule::HigherRank, true),
            }
        }
    }
}
