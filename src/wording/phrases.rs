//! Names and numbers as they stand inside a sentence.

use super::NameOf;
use crate::chess::{EntryId, Points};

/// How many of a list are named before the rest are counted.
const NAMES_SHOWN: usize = 4;

/// Names two players, as in "Ash and Birch".
pub fn both([a, b]: [EntryId; 2], name: NameOf) -> String {
    format!("{} and {}", name(a), name(b))
}

/// Gives a score with its unit, as in "½ point" or "2 points".
pub fn points(points: Points) -> String {
    let unit = if [Points::HALF, Points::ONE].contains(&points) { "point" } else { "points" };
    format!("{points} {unit}")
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
