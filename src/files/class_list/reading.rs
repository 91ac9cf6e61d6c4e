//! Applies a layout to a grid: the people, and the reason for every row that is not one.

use std::{collections::HashMap, fmt};

use super::{
    Error, Grid, GridRow, Layout, Role, cell,
    heading::{self, Heading},
    typed,
};
use crate::chess::{EcfCode, EcfCodeError, Name, NameError, Rating, RatingError, limits};

/// What a meeting's attendance report calls the teacher.
const STAFF_ROLES: [&str; 4] = ["organiser", "organizer", "teacher", "staff"];

/// Both lists are in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub people: Vec<Person>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// The line or row of the file, from 1.
    pub row: usize,
    pub name: Name,
    pub rating: Option<Rating>,
    pub ecf_code: Option<EcfCode>,
    pub fide_id: Option<u64>,
    /// The row where the same name first appears.
    pub repeat_of: Option<usize>,
    /// Cells that could not be read. Each leaves its field empty and must be shown to someone.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Rating(#[from] RatingError),
    #[error(transparent)]
    EcfCode(#[from] EcfCodeError),
    #[error("“{0}” is not a FIDE id, which has only digits, and at most 11 of them.")]
    FideId(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub row: usize,
    /// What stood in the place of a name, or else the row's first cell.
    pub text: String,
    pub reason: SkipReason,
}

/// Displays as a sentence. The header itself and blank rows are not reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    AboveHeader,
    RepeatedHeader,
    AnotherTable,
    Label,
    Staff,
    NoName,
    NameTooLong,
}

pub fn people(grid: &Grid, layout: &Layout) -> Result<Reading, Error> {
    if !layout.has_names() {
        return Err(Error::NoNameColumn);
    }
    let header = layout.header.and_then(|index| grid.rows.get(index));
    let reader = Reader { layout, header, staff_column: header.and_then(staff_column) };
    let end = reader.end_of_table(&grid.rows);
    let (mut reading, mut first_rows) = (Reading::default(), HashMap::new());
    for (index, row) in grid.rows.iter().enumerate() {
        let outcome = match layout.header {
            Some(header) if index == header => continue,
            Some(header) if index < header => Err(SkipReason::AboveHeader),
            _ if index >= end => Err(SkipReason::AnotherTable),
            None if reading.people.is_empty() && reader.could_be_title(row) => {
                Err(SkipReason::Label)
            }
            _ => reader.person(row),
        };
        match outcome {
            Ok(_) if reading.people.len() == limits::PLAYERS => return Err(Error::TooManyPeople),
            Ok(mut person) => {
                person.repeat_of = first_rows.get(&person.name.key()).copied();
                first_rows.entry(person.name.key()).or_insert(row.number);
                reading.people.push(person);
            }
            Err(reason) => {
                let name = reader.name_cells(row);
                let text = if name.is_empty() { row.filled().take(1).collect() } else { name };
                reading.skipped.push(Skipped { row: row.number, text, reason });
            }
        }
    }
    Ok(reading)
}

fn staff_column(header: &GridRow) -> Option<usize> {
    header.cells.iter().position(|text| Heading::new(text).is("role"))
}

struct Reader<'a> {
    layout: &'a Layout,
    header: Option<&'a GridRow>,
    staff_column: Option<usize>,
}

impl Reader<'_> {
    /// The index where a table with other headings starts, counting the title above it.
    fn end_of_table(&self, rows: &[GridRow]) -> usize {
        let Some(header) = self.layout.header else { return rows.len() };
        let is_other_header = |row: &GridRow| {
            let starts_with_heading =
                row.filled().take(3).any(|text| Heading::new(text).role().is_name());
            starts_with_heading && !self.is_header(row) && heading::header_score(row) > 1
        };
        let Some(other) =
            (header.saturating_add(2)..rows.len()).find(|&index| is_other_header(&rows[index]))
        else {
            return rows.len();
        };
        let (last, title) = (&rows[other - 2], &rows[other - 1]);
        let is_title = title.filled().count() == 1 && title.number.abs_diff(last.number) > 1;
        other - usize::from(is_title)
    }

    fn is_header(&self, row: &GridRow) -> bool {
        let lower = |row: &GridRow| row.cells.join("\t").to_lowercase();
        self.header.is_some_and(|header| {
            header.cells.len() == row.cells.len() && lower(header) == lower(row)
        })
    }

    fn could_be_title(&self, row: &GridRow) -> bool {
        cell::could_be_title(&self.name_cells(row), self.cell(row, Role::Rating))
    }

    fn cell<'r>(&self, row: &'r GridRow, role: Role) -> &'r str {
        self.layout.column(role).map_or("", |column| row.cell(column))
    }

    fn name_cells(&self, row: &GridRow) -> String {
        let cells = row.cells.iter().zip(&self.layout.roles).filter(|(_, role)| role.is_name());
        cells.map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    fn person(&self, row: &GridRow) -> Result<Person, SkipReason> {
        if self.is_header(row) {
            return Err(SkipReason::RepeatedHeader);
        }
        let role = self.staff_column.map(|column| row.cell(column).to_lowercase());
        if role.is_some_and(|role| STAFF_ROLES.contains(&role.as_str())) {
            return Err(SkipReason::Staff);
        }
        let mended = self.mended(row);
        let row = mended.as_ref().unwrap_or(row);
        let mut problems = Vec::new();
        let mut noted = |problem: Problem| problems.push(problem);
        Ok(Person {
            row: row.number,
            name: self.name(row)?,
            rating: cell::rating(self.cell(row, Role::Rating))
                .map_err(|error| noted(error.into()))
                .ok()
                .flatten(),
            ecf_code: ecf_code(self.cell(row, Role::EcfCode)).map_err(&mut noted).ok().flatten(),
            fide_id: fide_id(self.cell(row, Role::FideId)).map_err(&mut noted).ok().flatten(),
            repeat_of: None,
            problems,
        })
    }

    /// Puts back together a name or a number that was split at a comma for want of quotes.
    fn mended(&self, row: &GridRow) -> Option<GridRow> {
        let header = self.header.filter(|header| row.cells.len() > header.cells.len())?;
        let (name, rating) = (self.layout.column(Role::FullName), self.layout.column(Role::Rating));
        let mut cells = row.cells.clone();
        let mut rejoin = |column: Option<usize>, belongs: fn(&str, &str) -> bool| {
            if let Some(column) = column.filter(|column| column + 1 < cells.len())
                && cells.len() > header.cells.len()
                && belongs(&cells[column], &cells[column + 1])
            {
                let next = cells.remove(column + 1);
                cells[column].extend([",", &next]);
            }
        };
        rejoin(name.filter(|_| header.cells.len() > 1), |_, next| cell::looks_like_name(next));
        rejoin(rating, |first, next| first.len() == 1 && next.len() == 3 && cell::has_digit(next));
        Some(GridRow { cells, ..*row })
    }

    fn name(&self, row: &GridRow) -> Result<Name, SkipReason> {
        let written = self.name_cells(row);
        if !cell::has_letter(&written) && !written.starts_with('=') {
            return Err(SkipReason::NoName);
        }
        if cell::is_label(&written) {
            return Err(SkipReason::Label);
        }
        let cell = |role| typed::without_list_number(self.cell(row, role));
        let name = match [Role::FullName, Role::FamilyThenGiven].map(cell) {
            ["", ""] => Name::new(cell(Role::GivenName), cell(Role::FamilyName)),
            ["", reversed] if !reversed.contains(',') => family_then_given(reversed),
            ["", whole] | [whole, _] => Name::guess(whole),
        };
        name.map_err(|error| match error {
            NameError::Empty => SkipReason::NoName,
            NameError::TooLong => SkipReason::NameTooLong,
        })
    }
}

/// The surname is the words in capitals, or runs to the first word with one: "van der Berg Mary".
fn family_then_given(text: &str) -> Result<Name, NameError> {
    let words: Vec<&str> = text.split(' ').collect();
    let in_capitals = words.iter().take_while(|word| !word.contains(char::is_lowercase)).count();
    let particles = words.iter().take_while(|word| word.starts_with(char::is_lowercase)).count();
    let length = if (1..words.len()).contains(&in_capitals) { in_capitals } else { particles + 1 };
    let (family, given) = words.split_at(length.min(words.len() - 1).max(1));
    Name::new(&given.join(" "), &family.join(" "))
}

/// "n/a" and its like mean the same for a code as for a rating.
fn is_blank(text: &str) -> bool {
    cell::rating(text) == Ok(None)
}

fn ecf_code(text: &str) -> Result<Option<EcfCode>, Problem> {
    Ok(if is_blank(text) { None } else { Some(text.parse()?) })
}

fn fide_id(text: &str) -> Result<Option<u64>, Problem> {
    if is_blank(text) {
        return Ok(None);
    }
    let id = text.trim_end_matches(".0").parse().ok().filter(|&id| id <= limits::FIDE_ID);
    id.map(Some).ok_or_else(|| Problem::FideId(text.to_owned()))
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AboveHeader => "It is above the headings.",
            Self::RepeatedHeader => "It repeats the headings.",
            Self::AnotherTable => "It belongs to another table, with other headings.",
            Self::Label => "It looks like a title or a total.",
            Self::Staff => "It is listed as a teacher or organiser.",
            Self::NoName => "It has no name.",
            Self::NameTooLong => return NameError::TooLong.fmt(f),
        })
    }
}
