//! Proposes a layout: by the headings, or failing those by the cells themselves.

use strum::VariantArray;

use super::{
    Grid, GridRow, Layout, Note, Role, Table, cell,
    column::Column,
    doubt,
    heading::{self, Heading, PEOPLE, SCHOOLWORK},
    tags,
};
use crate::chess::{EcfCode, EcfCodeError, Year};

/// The grid, with the layout that it seems to have.
pub fn detect(grid: Grid) -> Table {
    let header = heading::find_header(&grid.rows).or_else(|| unknown_header(&grid.rows));
    let (headings, body) = grid.split(header);
    let columns: Vec<Column<'_>> = (0..grid.width()).map(|index| Column::of(body, index)).collect();
    let layout = Layout { header, roles: vec![Role::Ignored; columns.len()] };
    let mut detector = Detector { body, columns, layout, notes: Vec::new() };
    detector.read_headings(headings.map_or(&[], |header| &header.cells));
    if detector.layout.lists().is_empty() {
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
        let Column { values, numbers, .. } = Column::of(body, column);
        cell::rating(text).is_err() && values.len() > 1 && numbers.len() * 2 > values.len()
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
    fn read_headings(&mut self, header: &[String]) {
        let headings: Vec<Heading> = header.iter().map(|text| Heading::new(text)).collect();
        let claims: Vec<Role> = (0..headings.len()).map(|at| self.claim(at, &headings)).collect();
        for &role in Role::VARIANTS {
            let claimants = || (0..claims.len()).filter(|&index| claims[index] == role);
            let merit = |&index: &usize| {
                let (heading, column) = (&headings[index], &self.columns[index]);
                let is_full = role.is_name() && column.is_nearly_full();
                let is_theirs = role.is_name() && heading.has(PEOPLE);
                let known = column.known();
                (known > 0).then(|| (is_theirs, is_full, heading.preference(), known))
            };
            let Some(best) = claimants().rev().max_by_key(merit) else { continue };
            // The same heading again is another list, side by side.
            let is_read = |&index: &usize| role == Role::Label || headings[index] == headings[best];
            let (read, others): (Vec<_>, Vec<_>) = claimants().partition(is_read);
            read.into_iter().for_each(|index| self.layout.roles[index] = role);
            if role == Role::Rating && others.iter().any(|&it| self.columns[it].known() > 0) {
                self.notes.push(Note::OneOfSeveralRatings { heading: header[best].clone() });
            }
            let is_grade = role == Role::Rating && headings[best].may_be_school_grade();
            if is_grade && matches!(self.columns[best].numbers.iter().max(), Some(..=100)) {
                self.notes.push(Note::MayBeMarks { column: best });
            }
        }
        self.settle_names(&headings);
    }

    /// A heading's role, unless the cells or the other headings show that it means something else.
    fn claim(&mut self, index: usize, headings: &[Heading]) -> Role {
        let (heading, column) = (&headings[index], &self.columns[index]);
        let (role, is_mark_book) = (heading.role(), headings.iter().any(|it| it.has(SCHOOLWORK)));
        let is_grade = heading.may_be_school_grade();
        // Beside a legal name, the plain one is what the child goes by.
        let is_usual =
            !heading.has("legal") && headings.iter().any(|it| it.has("legal") && it.role() == role);
        match role {
            Role::Rating if column.mostly(is_ecf_code) => Role::EcfCode,
            Role::Rating if heading.is("fide") && column.mostly(|text| text.len() > 5) => {
                Role::FideId
            }
            Role::Rating if is_grade && column.is_from_school(is_mark_book) => {
                self.notes.push(Note::NotRatings { column: index });
                let is_year = column.mostly(|text| Year::from_label(text).is_some());
                if is_year && heading.is("grade") { Role::Year } else { Role::Ignored }
            }
            Role::Year if column.mostly(|text| text.starts_with("20")) => Role::Ignored,
            Role::PreferredName | Role::PreferredFamilyName => role,
            _ if (role == Role::School || role.is_name()) && column.mostly(is_no_name) => {
                Role::Ignored
            }
            Role::GivenName if is_usual => Role::PreferredName,
            Role::FamilyName if is_usual => Role::PreferredFamilyName,
            _ => role,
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
        let cells = &self.columns[whole];
        let holds_names = cells.is_varied() && !cells.mostly(|text| !cell::looks_like_name(text));
        let is_childs = headings[whole].has(PEOPLE) && !headings[part].has(PEOPLE) && holds_names;
        let (whole, parts) =
            (&[self.layout.roles[whole]][..], &[Role::GivenName, Role::FamilyName][..]);
        let (old, new) = match (given, family) {
            (Some(_), Some(_)) if is_included || !is_childs => (whole, Role::Ignored),
            (Some(_), None) if !is_included => (whole, Role::FamilyName),
            (None, _) if !is_included => (whole, Role::GivenName),
            _ => (parts, Role::Ignored),
        };
        self.layout.roles.iter_mut().filter(|role| old.contains(role)).for_each(|role| *role = new);
    }

    fn find_names(&mut self) {
        let Self { columns, layout: Layout { header, roles }, notes, .. } = self;
        let holds_names =
            |at: usize| roles.get(at) == Some(&Role::Ignored) && columns[at].holds_names();
        // Such as a list of user names.
        let has_letters = |&at: &usize| header.is_none() && columns[at].mostly(cell::has_letter);
        let first = (0..roles.len()).find(|&at| holds_names(at));
        let Some(first) = first.or_else(|| (0..roles.len()).find(has_letters)) else { return };
        if holds_names(first + 1) && !columns[first].mostly(|name| name.contains([' ', ','])) {
            roles[first..=first + 1].copy_from_slice(&[Role::GivenName, Role::FamilyName]);
            notes.push(Note::GivenNameFirst { column: first });
        } else {
            let is_list = |&at: &usize| at == first || is_another_list(columns, first, at);
            (first..roles.len()).filter(is_list).for_each(|at| roles[at] = Role::FullName);
        }
        let is_missed = |&at: &usize| roles[at] == Role::Ignored && columns[at].holds_names();
        notes.extend((first..roles.len()).find(is_missed).map(|column| Note::MoreNames { column }));
    }

    /// Ratings usually follow the names, so the search starts there. Each list has one column.
    fn find_numbers(&mut self) {
        let roles = &mut self.layout.roles;
        let names = roles.iter().position(|role| role.is_name()).unwrap_or(0);
        let mut has_rating = roles.contains(&Role::Rating);
        for index in (names..roles.len()).chain(0..names) {
            let column = &self.columns[index];
            match roles[index] {
                Role::FullName if index > names => has_rating = false,
                role if role != Role::Ignored || column.counts_up() => {}
                _ if column.mostly(is_ecf_code) => roles[index] = Role::EcfCode,
                _ if column.mostly(tags::leads) => roles[index] = Role::Label,
                _ if column.holds_ratings() && !has_rating => {
                    (roles[index], has_rating) = (Role::Rating, true);
                }
                _ if column.values.iter().any(|text| text.starts_with(char::is_numeric)) => {
                    self.notes.push(Note::NotRatings { column: index });
                }
                _ => {}
            }
        }
    }
}

/// A second column of full names could be parents or schools, so it must also be set apart by a
/// gap, be titled as the first is, or have numbers on the same side of it as the first has.
fn is_another_list(columns: &[Column<'_>], first: usize, other: usize) -> bool {
    let is_numbered = |at: usize| columns.get(at).is_some_and(|it| it.mostly(cell::has_digit));
    let is_title = |text: &str| tags::leads(text) || doubt::is_label(text);
    let is_titled = |at: usize| columns[at].values.first().is_some_and(|it| is_title(it));
    let is_set_apart = columns[other - 1].values.is_empty()
        || is_titled(first) && is_titled(other)
        || is_numbered(first + 1) && is_numbered(other + 1)
        || first > 0 && is_numbered(first - 1) && is_numbered(other - 1);
    let is_listed =
        |text: &str| text.contains(' ') && cell::looks_like_name(text) || is_title(text);
    let column = &columns[other];
    is_set_apart && column.is_varied() && column.mostly(is_listed) && !column.mostly(is_title)
}

fn is_no_name(text: &str) -> bool {
    !cell::has_letter(text) || cell::answer(text).is_some()
}

fn is_ecf_code(text: &str) -> bool {
    !matches!(text.parse::<EcfCode>(), Err(EcfCodeError::Malformed(_)))
}
