//! Whole sentences for pages, made from the codes and numbers that the layers below give.

mod breaches;
mod drop_in;
mod notes;
mod phrases;
mod planner;
mod swiss;
mod swiss_systems;
mod tie_breaks;
mod workings;

use crate::chess::EntryId;
pub use crate::pairing::swiss::Sentence;

/// Gives the name to show for a player.
pub type NameOf<'a> = &'a dyn Fn(EntryId) -> String;

impl Sentence {
    fn fide(rule: &'static str, text: String) -> Self {
        Self { text, rule: Some(rule) }
    }

    fn plain(text: String) -> Self {
        Self { text, rule: None }
    }
}
