//! Makes a person of one row.

use super::{
    GridRow, Layout, Person, Problem, Role, SkipReason, cell, doubt,
    heading::{self, Heading},
    tags, typed,
};
use crate::chess::{Codes, Details, Name, NameError, NameKey, Year, is_class_code, limits};

/// Applies the layout of one list to its rows.
pub struct Reader<'a> {
    layout: &'a Layout,
    header: Option<&'a GridRow>,
    staff_column: Option<usize>,
}

impl<'a> Reader<'a> {
    /// A reader of the rows under this header.
    pub fn new(layout: &'a Layout, header: Option<&'a GridRow>) -> Self {
        let mut headings = header.iter().flat_map(|header| &header.cells);
        let staff_column = headings.position(|text| Heading::new(text).is("role"));
        Self { layout, header, staff_column }
    }

    /// The index where a table with other headings starts, counting the title above it.
    pub fn end_of_table(&self, rows: &[GridRow]) -> usize {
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

    /// Whether the row is a title if nobody comes before it.
    pub fn could_be_title(&self, row: &GridRow) -> bool {
        doubt::could_be_title(&self.name_cells(row), self.cell(row, Role::Rating))
    }

    fn cell<'r>(&self, row: &'r GridRow, role: Role) -> &'r str {
        self.layout.column(role).map_or("", |column| row.cell(column))
    }

    /// What stands in the place of a name.
    pub fn name_cells(&self, row: &GridRow) -> String {
        let cells = row.cells.iter().zip(&self.layout.roles).filter(|(_, role)| role.is_name());
        cells.map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    /// Why a row in the body of the list is not a player, if it is not.
    pub fn reason_to_skip(&self, row: &GridRow) -> Option<SkipReason> {
        let written = self.name_cells(row);
        let bare = tags::take_remarks(&tags::undecorated(&written)).0;
        let role = self.staff_column.map(|column| row.cell(column).to_lowercase());
        if self.is_header(row) {
            Some(SkipReason::RepeatedHeader)
        } else if role.is_some_and(|role| cell::is_in(doubt::STAFF, &role)) {
            Some(SkipReason::Staff)
        } else if tags::leads(&bare) || doubt::is_label(&tags::take_classes(&bare).0) {
            Some(SkipReason::Label)
        } else if self.layout.column(Role::FamilyName).is_none() && doubt::is_chat(&bare) {
            Some(SkipReason::Chat)
        } else {
            row.set_aside
        }
    }

    /// The row as a person, whether or not it looks like one.
    pub fn person(&self, row: &GridRow, id: usize) -> Result<Person, NameError> {
        let mended = self.mended(row);
        let row = mended.as_ref().unwrap_or(row);
        let (mut details, mut remarks, mut problems) = (self.details(row), Vec::new(), Vec::new());
        let name = self.name(row, &mut remarks)?;
        remarks.iter().filter(|tag| tags::leads(tag)).for_each(|tag| add_tag(&mut details, tag));
        // A class stays for now, in case it is needed to tell namesakes apart.
        remarks.retain(|tag| !tags::leads(tag) || is_class_code(tag));
        let mut noted = |problem: Problem| problems.push(problem);
        let rating = cell::rating(self.cell(row, Role::Rating)).map_err(Problem::from);
        // "n/a" and its like mean the same for a code as for a rating.
        let code = |role| Some(self.cell(row, role)).filter(|text| cell::rating(text) != Ok(None));
        let ecf = code(Role::EcfCode).map(|text| text.parse().map_err(Problem::EcfCode));
        let fide = code(Role::FideId).map(fide_id);
        Ok(Person {
            id,
            row: row.number,
            name,
            rating: rating.map_err(&mut noted).ok().flatten(),
            codes: Codes {
                ecf: ecf.and_then(|code| code.map_err(&mut noted).ok()),
                fide: fide.and_then(|id| id.map_err(&mut noted).ok()),
            },
            details,
            remarks,
            doubt: None,
            problems,
        })
    }

    fn details(&self, row: &GridRow) -> Details {
        let filled = |role| Some(self.cell(row, role)).filter(|text| !cell::is_blank(text));
        let mut details =
            Details { year: filled(Role::Year).and_then(Year::parse), ..Details::default() };
        details.set_school(filled(Role::School).unwrap_or_default());
        let columns =
            self.layout.roles.iter().enumerate().filter(|(_, role)| **role == Role::Label);
        for (column, _) in columns {
            match (cell::answer(row.cell(column)), self.header) {
                (Some(true), Some(header)) => details.add_label(header.cell(column)),
                (Some(false), Some(_)) => {}
                _ => row.cell(column).split([',', ';']).for_each(|tag| add_tag(&mut details, tag)),
            }
        }
        details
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

    /// Whatever stands beside the name goes to `tags`.
    fn name(&self, row: &GridRow, tags: &mut Vec<String>) -> Result<Name, NameError> {
        let written = self.name_cells(row);
        if !cell::has_letter(&written) && !written.starts_with('=') {
            return Err(NameError::Empty);
        }
        let mut cell = |role| {
            let text = tags::undecorated(typed::without_list_number(self.cell(row, role)));
            let (rest, classes) = tags::take_classes(&text);
            if !cell::has_letter(&rest) {
                return text;
            }
            let (name, beside) = tags::take_remarks(&rest);
            tags.extend(classes.into_iter().chain(beside));
            name
        };
        let wholes = [Role::FullName, Role::FamilyThenGiven].map(&mut cell);
        let name = match wholes.each_ref().map(String::as_str) {
            ["", ""] => Name::new(&cell(Role::GivenName), &cell(Role::FamilyName)),
            ["", reversed] if !reversed.contains(',') => family_then_given(reversed),
            ["", whole] | [whole, _] => Name::guess(whole),
        };
        let preferred = [Role::PreferredName, Role::PreferredFamilyName].map(cell);
        let is_given = |text: &&str| !cell::is_blank(text) && cell::answer(text).is_none();
        let [given, family] = preferred.each_ref().map(|text| Some(text.as_str()).filter(is_given));
        if (given, family) == (None, None) {
            return name;
        }
        let legal = name.as_ref().map_or(("", ""), |name| (name.given(), name.family()));
        let (given, family) = (given.unwrap_or(legal.0), family.unwrap_or(legal.1));
        // A preferred name may be the whole of it.
        let (own, surname) = (NameKey::of(given), NameKey::of(family));
        let has_surname =
            own.words().count() > 1 && own.words().any(|word| surname.words().any(|it| it == word));
        if has_surname || family.is_empty() { Name::guess(given) } else { Name::new(given, family) }
    }
}

/// A tag such as "Year 4" is the year, unless there is another, and anything else is a label.
fn add_tag(details: &mut Details, tag: &str) {
    match Year::from_label(tag).filter(|_| tags::is_tag(tag.trim())) {
        Some(year) if details.year.as_ref().is_none_or(|known| *known == year) => {
            details.year = Some(year);
        }
        _ if cell::is_blank(tag) => {}
        _ => details.add_label(tag),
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

fn fide_id(text: &str) -> Result<u64, Problem> {
    let id = text.trim_end_matches(".0").parse().ok().filter(|&id| id <= limits::FIDE_ID);
    id.ok_or_else(|| Problem::FideId(text.to_owned()))
}
