//! The other way to write a Double Swiss bye: `U` for both games, with the match's value as `P`.
//! It becomes ours, `U` and then `H`.

use super::{games::Field, player_line::Entry};
use crate::chess::{ByeKind, Seed};

/// Rewrites each such bye. Says whether there were any, or None if the file has no bye to tell by.
pub fn rewrite(field: &mut Field<'_>) -> Option<bool> {
    let (bye, mut is_per_match) = (Entry::Bye(ByeKind::Pairing), None);
    for seed in 0..field.lines.len() {
        for second in (2..=field.rounds).step_by(2) {
            let games = [second - 1, second].map(|round| field.lines[seed].entry(round));
            if games == [bye; 2] {
                field.set_bye(Seed(seed), second, ByeKind::HalfPoint);
                is_per_match = Some(true);
            } else if games[0] == bye {
                is_per_match.get_or_insert(false);
            }
        }
    }
    is_per_match
}
