//! Colour preferences (article 1.7), and which team has White on board 1 (article 4).

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::field::{Field, Place, Team};
use crate::{chess::Color, pairing::Board};

/// When a team prefers a colour. A preference never forbids a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Preferences {
    /// Only when its colours are two out of balance, or the last two were the same.
    TypeA,
    /// Those are strong preferences, and a team also has a mild one to even up or alternate.
    TypeB,
    None,
}

/// The colour that a team wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    pub color: Color,
    /// Only type B tells strong from mild, so this is false in type A.
    pub is_strong: bool,
}

/// The rule that decided a match's colours, in the order of articles 4.3.1 to 4.3.9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorRule {
    InitialColor,
    OnlyPreference,
    BothPreferences,
    StrongPreference,
    Balance,
    LastDifference,
    FirstTeamsPreference,
    FirstTeamAlternates,
    SecondTeamAlternates,
    /// Our own rule for a rematch at a dead end.
    Reversed,
}

/// A match's colours, with the rule that gave them and the colour of the team that it spoke of.
pub struct Allocation {
    pub board: Board,
    pub rule: ColorRule,
    pub favored: Color,
}

impl Preferences {
    /// The preference of a team that has had these colours.
    pub(super) fn after(self, colors: &[Color], is_last_round: bool) -> Option<Preference> {
        let (last, difference) = (*colors.last()?, difference(colors));
        let rarer = if difference > 0 { Color::Black } else { Color::White };
        let is_repeated = colors.ends_with(&[last, last]);
        let (color, is_strong) = match difference.abs() {
            2.. => (rarer, true),
            1 => (rarer, is_repeated && last != rarer),
            _ if is_repeated || !is_last_round => (!last, is_repeated),
            _ => return None,
        };
        match self {
            Self::TypeA if is_strong => Some(Preference { color, is_strong: false }),
            Self::TypeB => Some(Preference { color, is_strong }),
            Self::TypeA | Self::None => None,
        }
    }
}

/// Whites less Blacks.
fn difference(colors: &[Color]) -> i32 {
    colors.iter().map(|&color| if color == Color::White { 1 } else { -1 }).sum()
}

/// Gives a pair its colours.
pub fn allocate(field: &Field, (a, b): (Place, Place)) -> Allocation {
    let rank = |place: Place| {
        let team = &field[place];
        let secondary = field.position.rules.uses_secondary.then_some(team.secondary);
        (Reverse((team.score, secondary)), team.seed)
    };
    let (first, second) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
    let last_met = field.last_meeting(first, second).and_then(|round| {
        Some(field.position.table[field[first].seed].rounds[round - 1].as_match()?.color)
    });
    let (first, second) = (&field[first], &field[second]);
    let (rule, favored, color) = match last_met {
        Some(had) => (ColorRule::Reversed, first, !had),
        None => deciding_rule(first, second, field.position.initial_color),
    };
    let is_first_white = (favored.seed == first.seed) == (color == Color::White);
    let (white, black) = if is_first_white { (first, second) } else { (second, first) };
    Allocation { board: Board { white: white.seed, black: black.seed }, rule, favored: color }
}

/// The first rule that decides, with the team that it gives a colour and that colour.
fn deciding_rule<'a>(
    first: &'a Team,
    second: &'a Team,
    initial_color: Color,
) -> (ColorRule, &'a Team, Color) {
    use ColorRule::*;
    match (first.preference, second.preference) {
        (Some(only), None) => return (OnlyPreference, first, only.color),
        (None, Some(only)) => return (OnlyPreference, second, only.color),
        (Some(a), Some(b)) if a.color != b.color => return (BothPreferences, first, a.color),
        (Some(a), Some(b)) if a.is_strong != b.is_strong => {
            return (StrongPreference, if a.is_strong { first } else { second }, a.color);
        }
        _ => {}
    }
    let differences = [first, second].map(|team| difference(&team.colors));
    if differences[0] != differences[1] {
        let lower = if differences[0] < differences[1] { first } else { second };
        return (Balance, lower, Color::White);
    }
    let mut histories = first.colors.iter().rev().zip(second.colors.iter().rev());
    if let Some((&then, _)) = histories.find(|(a, b)| a != b) {
        return (LastDifference, first, !then);
    }
    match (first.preference, first.colors.last(), second.colors.last()) {
        (Some(wanted), ..) => (FirstTeamsPreference, first, wanted.color),
        (None, Some(&last), _) => (FirstTeamAlternates, first, !last),
        (None, None, Some(&last)) => (SecondTeamAlternates, second, !last),
        (None, None, None) if first.seed.0.is_multiple_of(2) => {
            (InitialColor, first, initial_color)
        }
        (None, None, None) => (InitialColor, first, !initial_color),
    }
}
