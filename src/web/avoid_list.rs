//! An avoid list and its form, which look the same on a group and in a tournament.

use std::str::FromStr;

use super::form::{Form, code};
use crate::{chess::limits, pairing::swiss::club::Strength};

pub struct AvoidList {
    pub url: String,
    pub rows: Vec<AvoidRow>,
    /// The id and name of everyone who can be put on it.
    pub people: Vec<(String, String)>,
    pub form: Form,
    /// Whether a tournament's new entry can go onto its group's list instead.
    pub can_reach_group: bool,
}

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
    pub fn new(
        url: String,
        rows: Vec<AvoidRow>,
        people: Vec<(String, String)>,
        form: Form,
    ) -> Self {
        let form = form.over(Form::default().with("strength", code(Strength::IfPossible)));
        Self { url, rows, people, form, can_reach_group: false }
    }
}

/// The new entry, or `None` if the form must be shown again.
pub fn read_entry<Id: FromStr>(form: &mut Form) -> Option<(Vec<Id>, Strength)> {
    let people: Vec<Id> = form.list("person");
    let people = match people.len() {
        ..2 => Err("Tick at least two names.".to_owned()),
        2..=limits::AVOID_ENTRY_PLAYERS => Ok(people),
        _ => Err(format!("One entry can name at most {} players.", limits::AVOID_ENTRY_PLAYERS)),
    };
    let people = form.check("person", people)?;
    Some((people, form.choice("strength").unwrap_or(Strength::IfPossible)))
}
