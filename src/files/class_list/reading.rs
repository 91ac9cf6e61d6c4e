//! Applies a layout to a grid: the people, and the reason for every row that is not one.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Doubt, Error, Grid, Layout, doubt, grid::MAX_ROWS, row::Reader};
use crate::chess::{
    self, Codes, Details, EcfCodeError, Name, NameError, NameKey, Rating, RatingError, Spellings,
    is_class_code, limits,
};

/// Everyone on a list, and every row that was left out, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub people: Vec<Person>,
    pub skipped: Vec<Skipped>,
}

/// Someone on a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// Tells apart even those who share a row. It is the same whenever the grid and layout are.
    pub id: usize,
    /// The line or row of the file, from 1.
    pub row: usize,
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    /// In the list's commonest spellings.
    pub details: Details,
    /// What stood beside the name and was taken out of it, such as "Guest".
    pub remarks: Vec<String>,
    pub doubt: Option<Doubt>,
    /// Cells that could not be read. Each leaves its field empty and must be shown to someone.
    pub problems: Vec<Problem>,
}

impl Person {
    /// What to match them by.
    pub fn profile(&self) -> chess::Person {
        let Self { name, rating, codes, details, .. } = self.clone();
        chess::Person { name, rating, codes, details }
    }
}

/// A cell that could not be read. Displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Rating(#[from] RatingError),
    #[error(transparent)]
    EcfCode(#[from] EcfCodeError),
    #[error("“{0}” is not a FIDE id, which has only digits, and at most 11 of them.")]
    FideId(String),
}

/// A row that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// From the same series as [`Person::id`].
    pub id: usize,
    pub row: usize,
    /// What stood in the place of a name, or else the row's first cell.
    pub text: String,
    pub reason: SkipReason,
    /// Who it would be if it were put back. None if no name can be made of it.
    pub person: Option<Person>,
}

/// Why a row was left out. Displays as a sentence. The header and blank rows are not reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SkipReason {
    #[error("It is above the headings.")]
    AboveHeader,
    #[error("It repeats the headings.")]
    RepeatedHeader,
    #[error("It belongs to another table, with other headings.")]
    AnotherTable,
    #[error("It looks like a title or a total.")]
    Label,
    #[error("It looks like part of a message.")]
    Chat,
    #[error("It is hidden or filtered out in the sheet.")]
    Hidden,
    #[error("It is listed as a teacher or organiser.")]
    Staff,
    #[error("It has no name.")]
    NoName,
    #[error("{}", NameError::TooLong)]
    NameTooLong,
}

/// Reads the people in a grid. Lists that stand side by side come one after the other.
pub fn people(grid: &Grid, layout: &Layout) -> Result<Reading, Error> {
    if !layout.has_names() {
        return Err(Error::NoNameColumn);
    }
    let header = layout.header.and_then(|index| grid.rows.get(index));
    let (lists, mut reading) = (layout.lists(), Reading::default());
    let whole = Reader::new(layout, header);
    let end = whole.end_of_table(&grid.rows);
    for (list, layout) in lists.iter().enumerate() {
        let reader = Reader::new(layout, header);
        let (listed_before, mut is_waiting) = (reading.people.len(), false);
        for (index, row) in grid.rows.iter().enumerate() {
            let written = reader.name_cells(row);
            if Some(index) == layout.header
                || written.is_empty() && (list > 0 || !whole.name_cells(row).is_empty())
            {
                continue;
            }
            let is_first = layout.header.is_none() && reading.people.len() == listed_before;
            let reason = match layout.header {
                Some(header) if index < header => Some(SkipReason::AboveHeader),
                _ if index >= end => Some(SkipReason::AnotherTable),
                _ if is_first && reader.could_be_title(row) => Some(SkipReason::Label),
                _ => reader.reason_to_skip(row),
            };
            let text = if written.is_empty() { row.filled().take(1).collect() } else { written };
            let id = list * grid.rows.len() + index;
            let mut person = reader.person(row, id);
            if let Ok(person) = &mut person {
                person.doubt = doubt::about(&text).or(is_waiting.then_some(Doubt::Waiting));
            }
            is_waiting |= doubt::starts_waiting_list(&text);
            let (reason, person) = match (reason, person) {
                (None, Ok(_)) if reading.people.len() == limits::MEMBERS => {
                    return Err(Error::TooManyPeople);
                }
                _ if reading.skipped.len() > MAX_ROWS => return Err(Error::TooManyCells),
                (None, Ok(person)) => {
                    reading.people.push(person);
                    continue;
                }
                (Some(reason), person) => (reason, person.ok()),
                (None, Err(NameError::Empty)) => (SkipReason::NoName, None),
                (None, Err(NameError::TooLong)) => (SkipReason::NameTooLong, None),
            };
            reading.skipped.push(Skipped { id, row: row.number, text, reason, person });
        }
    }
    compare(&mut reading);
    Ok(reading)
}

/// Settles what depends on the whole list: spellings and namesakes.
fn compare(Reading { people, skipped }: &mut Reading) {
    // A tag that tells two namesakes apart goes back in the name, as in "Sam Elm (5B)".
    let mut namesakes: HashMap<NameKey, Vec<&mut Person>> = HashMap::new();
    for person in people.iter_mut().filter(|person| !person.remarks.is_empty()) {
        namesakes.entry(person.name.key()).or_default().push(person);
    }
    for mut alike in namesakes.into_values() {
        if alike.iter().any(|person| person.remarks != alike[0].remarks) {
            for person in &mut alike {
                let family = format!("{} ({})", person.name.family(), person.remarks.join(", "));
                if let Ok(name) = Name::new(person.name.given(), &family) {
                    (person.name, person.remarks) = (name, Vec::new());
                }
            }
        }
    }
    let spellings = Spellings::of(people.iter().map(|person| &person.details));
    for person in people.iter_mut().chain(skipped.iter_mut().flat_map(|row| &mut row.person)) {
        spellings.apply(&mut person.details);
        person.remarks.retain(|remark| !is_class_code(remark));
    }
}
