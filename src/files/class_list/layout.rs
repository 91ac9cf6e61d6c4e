//! Which row is the header and what each column holds: by the headings, or failing those by the
//! cells themselves.

use std::collections::HashSet;

use strum::{EnumString, IntoStaticStr};

use super::{
    Grid, GridRow, Note, Table, cell,
    heading::{self, Heading},
};
use crate::chess::{EcfCode, EcfCodeError};

/// Enough rows to judge a column by.
const SAMPLED_ROWS: usize = 200;
/// Numbers that are all in this range are children's years of birth.
const BIRTH_YEARS: std::ops::RangeInclusive<u16> = 2005..=2040;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// An index into the grid's rows. People are in the rows after it.
    pub header: Option<usize>,
    /// One for each column. Where a role is given twice, the first column has it.
    pub roles: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Ignored,
    /// "Amara Okafor" or "Okafor, Amara".
    FullName,
    /// "Okafor Amara".
    FamilyThenGiven,
    GivenName,
    FamilyName,
    Rating,
    EcfCode,
    FideId,
}

impl Role {
    pub const ALL: [Self; 8] = [
        Self::Ignored,
        Self::FullName,
        Self::FamilyThenGiven,
        Self::GivenName,
        Self::FamilyName,
        Self::Rating,
        Self::EcfCode,
        Self::FideId,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Ignored => "Not used",
            Self::FullName => "Full name",
            Self::FamilyThenGiven => "Surname, then first name",
            Self::GivenName => "First name",
            Self::FamilyName => "Surname",
            Self::Rating => "Grade or rating",
            Self::EcfCode => "ECF code",
            Self::FideId => "FIDE id",
        }
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::FullName | Self::FamilyThenGiven | Self::GivenName | Self::FamilyName)
    }
}

impl Layout {
    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == role)
    }

    pub(super) fn has_names(&self) -> bool {
        self.roles.iter().any(|role| role.is_name())
    }
}

pub(super) fn detect(grid: Grid) -> Table {
    let header = heading::find_header(&grid.rows).or_else(|| unknown_header(&grid.rows));
    let body = &grid.rows[header.map_or(0, |header| header + 1)..];
    let columns: Vec<Column<'_>> = (0..grid.width()).map(|index| Column::of(body, index)).collect();
    let layout = Layout { header, roles: vec![Role::Ignored; columns.len()] };
    let mut detector = Detector { body, columns, layout, notes: Vec::new() };
    if let Some(header) = header {
        detector.read_headings(&grid.rows[header]);
    }
    if !detector.layout.has_names() {
        detector.find_names();
        detector.find_numbers();
    }
    let Detector { layout, notes, .. } = detector;
    Table { grid, layout, notes }
}

/// In any language, a first row of words above a column of numbers is a header.
fn unknown_header(rows: &[GridRow]) -> Option<usize> {
    let index = rows.iter().position(|row| row.filled().count() > 1)?;
    let (first, body) = (&rows[index], &rows[index + 1..]);
    let heads_numbers = |(column, text): (usize, &String)| {
        let below = Column::of(body, column);
        cell::rating(text).is_err() && below.values.len() > 1 && below.mostly(is_rating)
    };
    let is_header =
        !first.filled().any(cell::has_digit) && first.cells.iter().enumerate().any(heads_numbers);
    (is_header && index < heading::SEARCHED_ROWS).then_some(index)
}

struct Detector<'a> {
    body: &'a [GridRow],
    columns: Vec<Column<'a>>,
    layout: Layout,
    notes: Vec<Note>,
}

impl Detector<'_> {
    fn read_headings(&mut self, header: &GridRow) {
        let headings: Vec<Heading> = header.cells.iter().map(|text| Heading::new(text)).collect();
        let claims: Vec<Role> = headings
            .iter()
            .enumerate()
            .map(|(index, heading)| self.claim(index, heading))
            .collect();
        for role in Role::ALL {
            let claimants = (0..claims.len()).filter(|&index| claims[index] == role);
            let (filled, empty): (Vec<usize>, _) =
                claimants.partition(|&index| !self.columns[index].values.is_empty());
            let merit = |&&index: &&usize| {
                // A column of preferred names is often filled in for only a few.
                let is_full = role.is_name() && self.columns[index].is_nearly_full(self.body);
                (is_full, headings[index].preference())
            };
            let Some(&best) = filled.iter().rev().max_by_key(merit).or(empty.first()) else {
                continue;
            };
            self.layout.roles[best] = role;
            if role == Role::Rating && filled.len() > 1 {
                self.notes.push(Note::OneOfSeveralRatings { heading: header.cells[best].clone() });
            }
        }
        self.settle_names();
    }

    /// The heading's role, unless the cells show that it means something else.
    fn claim(&mut self, index: usize, heading: &Heading) -> Role {
        let column = &self.columns[index];
        match heading.role() {
            Role::Rating if column.mostly(is_ecf_code) => Role::EcfCode,
            Role::Rating if heading.is("fide") && column.mostly(|text| text.len() > 5) => {
                Role::FideId
            }
            Role::Rating if heading.is("grade") && column.holds_years() => {
                self.notes.push(Note::NotRatings { column: index });
                Role::Ignored
            }
            role if role.is_name() && column.mostly(|text| !cell::has_letter(text)) => {
                Role::Ignored
            }
            role => role,
        }
    }

    /// Beside one part of the name, "Name" is either the other part or the whole.
    fn settle_names(&mut self) {
        let column = |role| self.layout.column(role);
        let Some(whole) = column(Role::FullName).or(column(Role::FamilyThenGiven)) else { return };
        let (part, other_part) = match (column(Role::GivenName), column(Role::FamilyName)) {
            (Some(given), None) => (given, Role::FamilyName),
            (None, Some(family)) => (family, Role::GivenName),
            (Some(_), Some(_)) => return self.layout.roles[whole] = Role::Ignored,
            (None, None) => return,
        };
        let includes_part = |row: &&GridRow| row.cell(whole).contains(row.cell(part));
        if self.body.iter().filter(includes_part).count() * 2 > self.body.len() {
            self.layout.roles[part] = Role::Ignored;
        } else {
            self.layout.roles[whole] = other_part;
        }
    }

    fn find_names(&mut self) {
        let is_free = |index: usize| self.layout.roles.get(index) == Some(&Role::Ignored);
        let holds_names =
            |index: usize| is_free(index) && self.columns[index].holds_names(self.body);
        // Such as a list of user names.
        let has_letters = |&index: &usize| {
            self.layout.header.is_none() && self.columns[index].mostly(cell::has_letter)
        };
        let indices = || 0..self.columns.len();
        let first =
            indices().find(|&index| holds_names(index)).or_else(|| indices().find(has_letters));
        let Some(first) = first else { return };
        if holds_names(first + 1) && !self.columns[first].mostly(|name| name.contains([' ', ','])) {
            self.layout.roles[first..=first + 1]
                .copy_from_slice(&[Role::GivenName, Role::FamilyName]);
            self.notes.push(Note::GivenNameFirst { column: first });
        } else {
            self.layout.roles[first] = Role::FullName;
        }
    }

    /// Ratings usually follow the names, so the search starts there.
    fn find_numbers(&mut self) {
        let names = self.layout.roles.iter().position(|role| role.is_name()).unwrap_or(0);
        for index in (names..self.columns.len()).chain(0..names) {
            let column = &self.columns[index];
            if self.layout.roles[index] != Role::Ignored || column.counts_up() {
                continue;
            }
            if column.mostly(is_ecf_code) {
                self.layout.roles[index] = Role::EcfCode;
            } else if column.holds_ratings() && self.layout.column(Role::Rating).is_none() {
                self.layout.roles[index] = Role::Rating;
            } else if column.values.iter().any(|text| text.starts_with(char::is_numeric)) {
                self.notes.push(Note::NotRatings { column: index });
            }
        }
    }
}

/// A sample of a column's filled cells.
pub(super) struct Column<'a> {
    values: Vec<&'a str>,
}

impl<'a> Column<'a> {
    pub fn of(rows: &'a [GridRow], index: usize) -> Self {
        let cells = rows.iter().take(SAMPLED_ROWS).map(|row| row.cell(index));
        let mut values: Vec<&str> = cells.filter(|text| !text.is_empty()).collect();
        if values.is_empty() {
            values.extend(rows.iter().map(|row| row.cell(index)).find(|text| !text.is_empty()));
        }
        Self { values }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// List numbers: 1, 2, 3, perhaps with gaps or starting again.
    pub fn counts_up(&self) -> bool {
        let number = |text: &&str| text.trim_end_matches(['.', ')']).parse::<u32>().ok();
        let numbers: Vec<u32> = self.values.iter().filter_map(number).collect();
        let steps =
            numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
        numbers == [1] || steps > 0 && steps * 2 >= numbers.len()
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|text| test(text)).count() * 2 > self.values.len()
    }

    fn is_nearly_full(&self, rows: &[GridRow]) -> bool {
        self.values.len() * 4 >= rows.len().min(SAMPLED_ROWS) * 3
    }

    /// Not a house or a gender, where a few values repeat.
    fn holds_names(&self, rows: &[GridRow]) -> bool {
        let distinct = self.values.iter().collect::<HashSet<_>>().len();
        let is_varied = self.values.len() < 4 || distinct * 2 > self.values.len();
        let is_name = |text: &str| cell::looks_like_name(text) && text.len() > 1;
        is_varied && self.mostly(is_name) && self.values.len() * 2 >= rows.len().min(SAMPLED_ROWS)
    }

    fn holds_ratings(&self) -> bool {
        let is_word = |text: &str| !cell::has_digit(text) && cell::rating(text).is_err();
        self.values.iter().any(|text| is_rating(text))
            && !self.mostly(is_word)
            && !self.holds_years()
    }

    /// School years or years of birth.
    fn holds_years(&self) -> bool {
        let ratings = self.values.iter().filter_map(|text| cell::rating(text).ok().flatten());
        let numbers: Vec<u16> = ratings.map(|rating| rating.0).collect();
        numbers.len() > 1
            && (numbers.iter().all(|&number| number <= cell::LAST_SCHOOL_YEAR)
                || numbers.iter().all(|number| BIRTH_YEARS.contains(number)))
    }
}

fn is_rating(text: &str) -> bool {
    matches!(cell::rating(text), Ok(Some(_)))
}

fn is_ecf_code(text: &str) -> bool {
    !matches!(text.parse::<EcfCode>(), Err(EcfCodeError::Malformed(_)))
}
