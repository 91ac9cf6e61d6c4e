//! Names and numbers as they stand inside a sentence.

use std::fmt::Display;

use super::NameOf;
use crate::{
    chess::{EntryId, Points, teams::Unit},
    english::ordinal,
};

/// How many of a list are named before the rest are counted.
const NAMES_SHOWN: usize = 4;

/// Names two players, as in "Ash and Birch".
pub fn both([a, b]: [EntryId; 2], name: NameOf) -> String {
    format!("{} and {}", name(a), name(b))
}

/// Gives a score with its unit, as in "½ point" or "2 points".
pub fn points_words(points: Points) -> String {
    let unit = if [Points::HALF, Points::ONE].contains(&points) { "point" } else { "points" };
    format!("{points} {unit}")
}

/// Gives a team's score, as in "1 match point" or "2½ game points".
pub fn unit_words(points: Points, unit: Unit) -> String {
    points_words(points).replace("point", &format!("{} point", unit.word()))
}

/// "2nd", or "Joint 2nd".
pub fn place_words(rank: usize, is_shared: bool) -> String {
    format!("{}{}", if is_shared { "Joint " } else { "" }, ordinal(rank))
}

/// A place as a table has it, such as "3", or "3=" when it is shared.
pub fn place_in_table(place: impl Display, is_shared: bool) -> String {
    format!("{place}{}", if is_shared { "=" } else { "" })
}

/// Names the first few players and counts the rest, as in "Ash, Birch, Cedar and 2 others".
pub fn list(players: &[EntryId], name: NameOf) -> String {
    let mut items: Vec<String> = players.iter().take(NAMES_SHOWN).map(|&id| name(id)).collect();
    if players.len() > NAMES_SHOWN {
        items[NAMES_SHOWN - 1] = format!("{} others", players.len() - NAMES_SHOWN + 1);
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A place or a prize in a tournament that leads to a playoff.
pub fn before_the_playoff(words: &str) -> String {
    format!("{words}, before the playoff")
}
