//! An avoid list and its form, which look the same on a group and in a tournament.

use std::str::FromStr;

use super::{
    chooser::Chooser,
    form::{EnumField, Field, Flag, form},
};
use crate::{chess::limits, pairing::swiss::club::Strength};

form! {
    /// A new entry, or a change to the strength of one. Any other `strength` ends it.
    pub struct AvoidForm {
        /// Players in a tournament, and members in a group.
        person: Field,
        strength: EnumField<Strength>,
        for_group: Flag,
    }
}

/// What the shared template shows: the entries, and the form for a new one.
pub struct AvoidList {
    pub url: String,
    pub rows: Vec<AvoidRow>,
    /// The id and name of everyone who can be put on it.
    pub people: Vec<(String, String)>,
    pub chooser: Chooser,
    pub form: AvoidForm,
    /// Whether a tournament's new entry can go onto its group's list instead.
    pub can_reach_group: bool,
}

/// One entry, with the buttons that change it.
pub struct AvoidRow {
    pub key: String,
    /// Where a change to it is sent.
    pub url: String,
    pub names: String,
    /// `None` if it is switched off.
    pub strength: Option<Strength>,
    pub is_inherited: bool,
}

impl AvoidList {
    /// A list whose new entries go to `url`.
    pub fn new(
        url: String,
        rows: Vec<AvoidRow>,
        people: Vec<(String, String)>,
        chooser: Chooser,
        mut form: AvoidForm,
    ) -> Self {
        form.strength.fill(Strength::IfPossible);
        Self { url, rows, people, chooser, form, can_reach_group: false }
    }
}

/// The new entry, or `None` if the form must be shown again.
pub fn read_entry<Id: FromStr>(form: &mut AvoidForm) -> Option<(Vec<Id>, Strength)> {
    let people: Vec<Id> = form.person.texts().filter_map(|id| id.parse().ok()).collect();
    let people = match people.len() {
        ..2 => Err("Tick at least two names.".to_owned()),
        2..=limits::AVOID_ENTRY_PLAYERS => Ok(people),
        _ => Err(format!("One entry can name at most {} players.", limits::AVOID_ENTRY_PLAYERS)),
    };
    let people = form.person.check(people)?;
    Some((people, form.strength.get().unwrap_or(Strength::IfPossible)))
}
