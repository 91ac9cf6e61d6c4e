//! Proposes a layout: by the headings, or failing those by the cells themselves.

use strum::VariantArray;

use super::{
    Grid, GridRow, Layout, Note, Role, Table, cell,
    column::{Column, is_rating},
    doubt,
    heading::{self, Heading},
    tags,
};
use crate::chess::{EcfCode, EcfCodeError, Year};

/// The grid, with the layout that it seems to have.
pub fn detect(grid: Grid) -> Table {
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
    let Detector { layout, mut notes, .. } = detector;
    notes.extend(grid.is_cut.then_some(Note::ColumnsCut));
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
        let is_mark_book = headings.iter().any(Heading::is_schoolwork);
        let claim = |(index, heading)| self.claim(index, heading, is_mark_book);
        let mut claims: Vec<Role> = headings.iter().enumerate().map(claim).collect();
        // Beside a legal name, the plain one is what the child goes by.
        for (plain, preferred) in
            [(Role::GivenName, Role::PreferredName), (Role::FamilyName, Role::PreferredFamilyName)]
        {
            let find = |is_legal| {
                (0..claims.len()).find(|&index| {
                    claims[index] == plain && headings[index].has("legal") == is_legal
                })
            };
            if let (Some(_), Some(usual)) = (find(true), find(false)) {
                claims[usual] = preferred;
            }
        }
        for &role in Role::VARIANTS {
            let claimants = (0..claims.len()).filter(|&index| claims[index] == role);
            let (filled, empty): (Vec<usize>, _) =
                claimants.partition(|&index| self.columns[index].known() > 0);
            let merit = |&&index: &&usize| {
                let (heading, column) = (&headings[index], &self.columns[index]);
                let is_full = role.is_name() && column.is_nearly_full(self.body);
                let is_theirs = role.is_name() && heading.is_about_the_player();
                (is_theirs, is_full, heading.preference(), column.known())
            };
            let Some(&best) = filled.iter().rev().max_by_key(merit).or(empty.first()) else {
                continue;
            };
            // The same heading again is another list, side by side.
            for index in (0..claims.len()).filter(|&index| claims[index] == role) {
                if role == Role::Label || headings[index] == headings[best] {
                    self.layout.roles[index] = role;
                }
            }
            if role == Role::Rating && filled.iter().any(|&it| headings[it] != headings[best]) {
                self.notes.push(Note::OneOfSeveralRatings { heading: header.cells[best].clone() });
            }
        }
        self.settle_names(&headings);
    }

    /// The heading's role, unless the cells show that it means something else.
    fn claim(&mut self, index: usize, heading: &Heading, is_mark_book: bool) -> Role {
        let column = &self.columns[index];
        let is_grade = heading.may_be_school_grade();
        match heading.role() {
            Role::Rating if column.mostly(is_ecf_code) => Role::EcfCode,
            Role::Rating if heading.is("fide") && column.mostly(|text| text.len() > 5) => {
                Role::FideId
            }
            Role::Rating if is_grade && column.is_from_school(is_mark_book) => {
                self.notes.push(Note::NotRatings { column: index });
                let is_year = heading.is("grade") && column.mostly(is_year);
                if is_year { Role::Year } else { Role::Ignored }
            }
            Role::Year if column.mostly(|text| text.starts_with("20")) => Role::Ignored,
            role @ (Role::PreferredName | Role::PreferredFamilyName) => role,
            role if (role == Role::School || role.is_name()) && column.mostly(is_no_name) => {
                Role::Ignored
            }
            role => role,
        }
    }

    /// Beside one part of the name, "Name" is either the other part or the whole. Beside both it
    /// is not needed, unless it is the child's and they are a parent's.
    fn settle_names(&mut self, headings: &[Heading]) {
        let column = |role| self.layout.column(role);
        let Some(whole) = column(Role::FullName).or(column(Role::FamilyThenGiven)) else { return };
        let (given, family) = (column(Role::GivenName), column(Role::FamilyName));
        let Some(part) = given.or(family) else { return };
        let includes_part = |row: &&GridRow| {
            row.cell(whole).to_lowercase().contains(&row.cell(part).to_lowercase())
        };
        let is_included = self.body.iter().filter(includes_part).count() * 2 > self.body.len();
        let is_theirs = |column: usize| headings[column].is_about_the_player();
        let cells = &self.columns[whole];
        let holds_names = cells.is_varied() && !cells.mostly(|text| !cell::looks_like_name(text));
        let is_childs = is_theirs(whole) && !is_theirs(part) && holds_names;
        let whole = self.layout.roles[whole];
        let changes = match (given, family) {
            (Some(_), Some(_)) if is_childs && !is_included => {
                vec![(Role::GivenName, Role::Ignored), (Role::FamilyName, Role::Ignored)]
            }
            (Some(_), Some(_)) => vec![(whole, Role::Ignored)],
            _ if is_included => vec![(self.layout.roles[part], Role::Ignored)],
            (Some(_), _) => vec![(whole, Role::FamilyName)],
            _ => vec![(whole, Role::GivenName)],
        };
        for role in &mut self.layout.roles {
            *role = changes.iter().find(|(old, _)| old == role).map_or(*role, |&(_, new)| new);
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
            let lists =
                indices().filter(|&index| index == first || self.is_another_list(first, index));
            for index in lists.collect::<Vec<_>>() {
                self.layout.roles[index] = Role::FullName;
            }
        }
    }

    /// A second column of full names could be parents or schools, so it must also be set apart by
    /// a gap, be titled as the first is, or have the same sort of column after it as the first has.
    fn is_another_list(&self, first: usize, other: usize) -> bool {
        let is_numbered =
            |index: usize| self.columns.get(index).is_some_and(|it| it.mostly(cell::has_digit));
        let is_titled =
            |index: usize| self.columns[index].values.first().is_some_and(|it| is_title(it));
        let column = &self.columns[other];
        other > first
            && column.is_varied()
            && column.mostly(|it| it.contains(' ') && cell::looks_like_name(it) || is_title(it))
            && column.values.iter().filter(|it| is_title(it)).count() * 2 <= column.values.len()
            && (self.columns[other - 1].is_empty()
                || is_titled(first) && is_titled(other)
                || is_numbered(first + 1) && is_numbered(other + 1)
                || first > 0 && is_numbered(first - 1) && is_numbered(other - 1))
    }

    /// Ratings usually follow the names, so the search starts there.
    fn find_numbers(&mut self) {
        let names = self.layout.roles.iter().position(|role| role.is_name()).unwrap_or(0);
        for index in (names..self.columns.len()).chain(0..names) {
            let column = &self.columns[index];
            if self.layout.roles[index] != Role::Ignored || column.counts_up() {
                continue;
            }
            let since_names = self.layout.roles[..index].rsplit(|role| role.is_name()).next();
            let has_rating = match since_names.filter(|_| index > names) {
                Some(roles) => roles.contains(&Role::Rating),
                None => self.layout.roles.contains(&Role::Rating),
            };
            if column.mostly(is_ecf_code) {
                self.layout.roles[index] = Role::EcfCode;
            } else if column.mostly(tags::leads) {
                self.layout.roles[index] = Role::Label;
            } else if column.holds_ratings() && !has_rating {
                self.layout.roles[index] = Role::Rating;
            } else if column.values.iter().any(|text| text.starts_with(char::is_numeric)) {
                self.notes.push(Note::NotRatings { column: index });
            }
        }
    }
}

fn is_title(text: &str) -> bool {
    tags::leads(text) || doubt::is_label(text)
}

fn is_year(text: &str) -> bool {
    Year::from_label(text).is_some()
}

fn is_no_name(text: &str) -> bool {
    !cell::has_letter(text) || cell::answer(text).is_some()
}

fn is_ecf_code(text: &str) -> bool {
    !matches!(text.parse::<EcfCode>(), Err(EcfCodeError::Malformed(_)))
}
