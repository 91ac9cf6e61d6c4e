//! Makes a person of one row.

use super::{
    Doubt, Grid, GridRow, Layout, Role, cell, column::Column, doubt, heading::Heading, tags, typed,
};
use crate::chess::{
    Codes, Details, EcfCodeError, Name, NameError, NameKey, Person, RatingError, Year,
    is_class_code, limits,
};

/// One row of a list, as it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Tells apart even those who share a line. It is the same whenever the grid and layout are.
    pub id: usize,
    /// The line or row of the file, from 1.
    pub number: usize,
    /// What stood in the place of a name, or else the row's first cell.
    pub text: String,
    /// Who it is, or would be if it were put back. None if no name can be made of it.
    pub person: Option<Person>,
    pub doubt: Option<Doubt>,
    /// What stood beside the name and was taken out of it, such as "Guest".
    pub remarks: Vec<String>,
    /// Cells that could not be read. Each leaves its field empty and must be shown to someone.
    pub problems: Vec<Problem>,
}

impl Row {
    /// Whether it is left out. Other doubtful rows are read, and only reported.
    pub fn is_skipped(&self) -> bool {
        use Doubt::{Adult, StandIn, TwoPeople, Waiting};
        !matches!(self.doubt, None | Some(StandIn | Adult | TwoPeople | Waiting))
    }
}

/// A cell that could not be read. Displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Rating(RatingError),
    #[error(transparent)]
    EcfCode(EcfCodeError),
    #[error("“{0}” is not a FIDE id, which has only digits, and at most 11 of them.")]
    FideId(String),
}

/// Applies the layout of one list to its rows.
pub struct Reader<'a> {
    layout: &'a Layout,
    header: Option<&'a GridRow>,
    staff_column: Option<usize>,
    /// Each column of labels, with its heading if it is one of yes and no.
    labels: Vec<(usize, Option<&'a str>)>,
}

impl<'a> Reader<'a> {
    /// A reader of this grid's rows.
    pub fn new(layout: &'a Layout, grid: &'a Grid) -> Self {
        let (header, body) = grid.split(layout.header);
        let mut headings = header.iter().flat_map(|header| &header.cells);
        let staff_column = headings.position(|text| Heading::new(text).is("role"));
        let label = |column: usize| {
            let heading = header.map(|header| header.cell(column));
            (column, heading.filter(|heading| Column::of(body, column).holds_answers(heading)))
        };
        let labels = (0..layout.roles.len()).filter(|&column| layout.roles[column] == Role::Label);
        Self { layout, header, staff_column, labels: labels.map(label).collect() }
    }

    fn cell<'r>(&self, row: &'r GridRow, role: Role) -> &'r str {
        self.layout.column(role).map_or("", |column| row.cell(column))
    }

    /// Why a row in the body of the list is not a player, if it is not.
    pub fn reason_to_skip(&self, row: &GridRow, is_first: bool) -> Option<Doubt> {
        let (written, rating) = (self.layout.names(row), self.cell(row, Role::Rating));
        let bare = tags::take_remarks(&tags::undecorated(&written)).0;
        let role = self.staff_column.map(|column| row.cell(column).to_lowercase());
        let is_title = is_first && self.header.is_none() && doubt::could_be_title(&written, rating);
        if self.header.is_some_and(|header| row.repeats(header)) {
            Some(Doubt::RepeatedHeader)
        } else if role.is_some_and(|role| cell::is_in(doubt::STAFF, &role)) {
            Some(Doubt::Staff)
        } else if is_title || tags::leads(&bare) || doubt::is_label(&tags::take_classes(&bare).0) {
            Some(Doubt::Label)
        } else if self.layout.column(Role::FamilyName).is_none() && doubt::is_chat(&bare) {
            Some(Doubt::Chat)
        } else {
            row.set_aside
        }
    }

    /// Reads the cells as a person, whether or not they look like one.
    pub fn row(&self, cells: &GridRow, id: usize) -> Row {
        let names = self.layout.names(cells);
        let text = if names.is_empty() { cells.filled().take(1).collect() } else { names };
        let mut row = Row { id, number: cells.number, text, ..Row::default() };
        let person = self.person(self.mended(cells).as_ref().unwrap_or(cells), &mut row);
        (row.person, row.doubt) = match person {
            Ok(person) => (Some(person), doubt::about(&row.text)),
            Err(NameError::Empty) => (None, Some(Doubt::NoName)),
            Err(NameError::TooLong) => (None, Some(Doubt::NameTooLong)),
        };
        row
    }

    /// The remarks and problems go to `read`.
    fn person(&self, row: &GridRow, read: &mut Row) -> Result<Person, NameError> {
        let Row { remarks, problems, .. } = read;
        let (name, mut details) = (self.name(row, remarks)?, self.details(row));
        remarks.iter().filter(|tag| tags::leads(tag)).for_each(|tag| add_tag(&mut details, tag));
        // A class stays for now, in case it is needed to tell namesakes apart.
        remarks.retain(|tag| !tags::leads(tag) || is_class_code(tag));
        // "n/a" and its like mean the same for a code as for a rating.
        let filled =
            |role| Some(self.cell(row, role)).filter(|text| cell::rating(text) != Ok(None));
        let mut note = |problem| problems.push(problem);
        let rating = cell::rating(self.cell(row, Role::Rating)).map_err(Problem::Rating);
        let rating = rating.map_err(&mut note).ok().flatten();
        let ecf = filled(Role::EcfCode).map(|text| text.parse().map_err(Problem::EcfCode));
        let ecf = ecf.and_then(|code| code.map_err(&mut note).ok());
        let fide = filled(Role::FideId).and_then(|text| fide_id(text).map_err(note).ok());
        Ok(Person { name, rating, codes: Codes { ecf, fide }, details })
    }

    fn details(&self, row: &GridRow) -> Details {
        let filled = |role| Some(self.cell(row, role)).filter(|text| !cell::is_blank(text));
        let [school, year] = [Role::School, Role::Year].map(|it| filled(it).unwrap_or_default());
        let mut details = Details::new(school, year, []);
        for &(column, heading) in &self.labels {
            let text = row.cell(column);
            match heading.zip(cell::answer(text)) {
                Some((heading, true)) => details.add_label(heading),
                Some((_, false)) => {}
                None => text.split([',', ';']).for_each(|tag| add_tag(&mut details, tag)),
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
        let written = self.layout.names(row);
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
pub fn add_tag(details: &mut Details, tag: &str) {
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
