//! Colour preferences (C.04.3 article 1.7) and who gets White (article 5.2).

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Position, System, player::Player};
use crate::{
    chess::{Cell, Color, Seed},
    pairing::Board,
};

/// How strongly a player is due a colour, from the weakest up.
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
    /// Reads the preference from a player's rounds so far.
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

    /// How far from balance the player would be after a game with this colour.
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
    /// This and the next two are Double Swiss's.
    FewerWhites,
    LastDifference,
    ChangeOfColor,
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
    /// Gives two players their colours by the rules of the round's system.
    pub fn new(position: &Position, a: &Player, b: &Player) -> Self {
        let rules = position.rules();
        let is_higher = if rules == System::Burstein {
            a.index_rank() < b.index_rank()
        } else {
            a.rank() < b.rank()
        };
        let (high, low) = if is_higher { (a, b) } else { (b, a) };
        let allocate =
            if rules == System::DoubleSwiss { match_color_of_higher } else { color_of_higher };
        let (color, rule, is_about_high) = allocate(position, high, low);
        let (white, black) = if color == Color::White { (high, low) } else { (low, high) };
        let favored = if is_about_high { color } else { !color };
        Self { board: Board { white: white.seed, black: black.seed }, rule, favored }
    }

    /// The colours of the pair's last game, reversed. None if they have not met.
    pub fn for_rematch(position: &Position, a: Seed, b: Seed) -> Option<Self> {
        let had = position.past_rounds(a).rfind(|past| past.opponent == Some(b))?.color?;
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
        (None, None) => return (first_color(position, high), ColorRule::InitialColor, true),
        (Some(color), None) => return (color, ColorRule::OnlyPreference, true),
        (None, Some(color)) => return (!color, ColorRule::OnlyPreference, false),
        (Some(color), Some(other)) if color != other => {
            return (color, ColorRule::BothPreferences, true);
        }
        (Some(color), Some(_)) => color,
    };
    let (need, rule) =
        if position.rules() == System::Dutch && first.clashes(second, Urgency::Absolute) {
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

/// The same for game 1 of a match (C.04.5 article 4).
fn match_color_of_higher(
    position: &Position,
    high: &Player,
    low: &Player,
) -> (Color, ColorRule, bool) {
    let history =
        |player: &Player| position.past_rounds(player.seed).rev().filter_map(|past| past.color);
    let whites = |player| history(player).filter(|&color| color == Color::White).count();
    match whites(high).cmp(&whites(low)) {
        Ordering::Less => return (Color::White, ColorRule::FewerWhites, true),
        Ordering::Greater => return (Color::Black, ColorRule::FewerWhites, false),
        Ordering::Equal => {}
    }
    if let Some((then, _)) = history(high).zip(history(low)).find(|(high, low)| high != low) {
        return (!then, ColorRule::LastDifference, true);
    }
    match (history(high).next(), history(low).next()) {
        (Some(last), _) => (!last, ColorRule::ChangeOfColor, true),
        (None, Some(last)) => (last, ColorRule::ChangeOfColor, false),
        (None, None) => (first_color(position, high), ColorRule::InitialColor, true),
    }
}

/// The higher-ranked player's colour when neither has played.
fn first_color(position: &Position, high: &Player) -> Color {
    let number = if position.rules() == System::Dutch { high.number } else { high.seed.0 + 1 };
    if number % 2 == 1 { position.initial_color } else { !position.initial_color }
}
