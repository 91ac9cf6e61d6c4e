//! Whole sentences for pages, made from the codes and numbers that the layers below give.

mod action;
mod breaches;
mod byes;
pub mod club_rating;
mod drop_in;
mod event;
mod format;
mod group_action;
mod input;
mod keizer;
mod notes;
mod phrases;
mod planner;
mod prizes;
mod reason;
mod refusal;
mod report;
pub mod story;
mod swiss;
mod swiss_systems;
mod teams;
mod tie_breaks;
mod workings;

pub use phrases::{before_the_playoff, place_in_table, place_words, points_words, unit_words};
pub use prizes::prize_name;

use crate::chess::{EntryId, teams::TeamId};

/// Gives the name to show for a player.
pub type NameOf<'a> = &'a dyn Fn(EntryId) -> String;

/// A sentence for a page, with the rule that it cites.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: String,
    /// FIDE's criterion or article, where the reason is one of FIDE's.
    pub rule: Option<&'static str>,
}

/// Gives the name to show for a team.
pub type TeamNameOf<'a> = &'a dyn Fn(TeamId) -> String;

impl Sentence {
    fn fide(rule: &'static str, text: String) -> Self {
        Self { text, rule: Some(rule) }
    }

    /// A sentence that cites no rule.
    pub fn plain(text: String) -> Self {
        Self { text, rule: None }
    }
}
