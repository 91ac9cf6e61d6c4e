//! How a class list will be read, with the choices that change it.

use super::upload::{self, UploadFields};
use crate::{
    app::files::derived_id,
    chess::Scale,
    english::{count, list},
    files::{
        class_list,
        class_list::{GridRow, Layout, Note, Reading, Role, Skipped, Table, update::matches},
    },
    group::Person,
    web::{
        form::{EnumField, Field, FieldFamily, Flag, form},
        name_entry,
        name_entry::ArrivalFields,
        views::or_blank,
    },
};

form! {
    /// A class list, with the choices that its preview offers.
    pub struct ListForm {
        upload: UploadFields,
        /// Stands for the choices that the preview showed.
        seen: Field,
        seen_sheet: Field,
        sheet: Field,
        /// The index of the row of headings.
        header: Field<usize>,
        columns as "column-": FieldFamily<usize, EnumField<Role>>,
        /// The rows whose repeated names are other people.
        namesake: Field<usize>,
        arrivals: ArrivalFields,
        import: Flag,
    }
}

const SAMPLES: usize = 3;
const SAMPLE_CHARACTERS: usize = 24;
const ROWS_OFFERED_AS_HEADER: usize = 20;

/// A class list as it would be imported.
pub struct Preview {
    pub carried: String,
    /// The sheet that was read, and then the workbook's others.
    pub sheets: Vec<String>,
    /// Stands for the choices behind this preview, so that nothing is imported unseen.
    pub choices: String,
    pub header: Option<usize>,
    pub first_rows: Vec<String>,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
    pub lines: Vec<Line>,
    pub skipped: Vec<Skipped>,
    pub scale: Option<Scale>,
}

/// One column of the list, and what it is read as.
pub struct Column {
    pub heading: String,
    pub samples: String,
    pub role: Role,
}

/// One person on the list, and what importing does with them.
pub struct Line {
    pub row: usize,
    pub person: Person,
    pub state: State,
    pub problems: Vec<String>,
}

/// How a person on the list compares with those already here.
#[derive(Clone, PartialEq, Eq)]
pub enum State {
    New,
    /// Of the name on this row. It is added only if ticked as someone else.
    Repeat {
        of: usize,
        is_ticked: bool,
    },
    Unchanged,
    /// What they have now.
    Updated(String),
}

impl Preview {
    /// `present` are those already there, with their ratings on `scale`.
    pub fn new(
        file: &[u8],
        mut table: Table,
        form: &mut ListForm,
        present: &[Person],
        scale: Option<Scale>,
    ) -> Self {
        let sheets = sheets(&table);
        table.layout.roles.resize(table.grid.width(), Role::Ignored);
        if form.seen.is_sent()
            && form.seen_sheet.text() == sheets.first().map_or("", String::as_str)
        {
            reassign(&mut table, form);
        }
        let Table { grid, layout, notes } = &table;
        let reading = match class_list::people(grid, layout) {
            Err(class_list::Error::NoNameColumn) => Err("Choose the column of names.".to_owned()),
            Ok(reading) if reading.people.is_empty() && reading.skipped.is_empty() => {
                Err("There are no rows under the headings.".to_owned())
            }
            reading => reading.map_err(|cause| cause.to_string()),
        };
        let Reading { mut people, skipped } = form.upload.file.check(reading).unwrap_or_default();
        let ratings = people.iter_mut().filter_map(|person| person.rating.as_mut()).collect();
        let scale = name_entry::settle_scale(&mut form.arrivals.questions, ratings, scale);
        Self {
            carried: upload::carried(file),
            choices: derived_id(&[format!("{sheets:?} {layout:?}").as_bytes()]).to_string(),
            sheets,
            header: layout.header,
            first_rows: grid.rows.iter().take(ROWS_OFFERED_AS_HEADER).map(row_label).collect(),
            columns: (0..grid.width()).map(|index| column(&table, index)).collect(),
            notes: notes.iter().map(ToString::to_string).collect(),
            lines: lines(people, present, form),
            skipped,
            scale,
        }
    }

    /// Everyone to import, if the form asks for that and shows the choices that it sends.
    pub fn confirmed(&self, form: &ListForm) -> Option<Vec<Person>> {
        let is_confirmed =
            form.import.is_sent() && form.seen.holds(&self.choices) && form.is_settled();
        let wanted = |line: &&Line| !matches!(line.state, State::Repeat { is_ticked: false, .. });
        is_confirmed
            .then(|| self.lines.iter().filter(wanted).map(|line| line.person.clone()).collect())
    }

    /// "26 new, 1 to update and 2 rows skipped".
    pub fn summary(&self) -> String {
        let tally =
            |is: fn(&State) -> bool| self.lines.iter().filter(|line| is(&line.state)).count();
        let parts = [
            (tally(|state| *state == State::New), "new"),
            (tally(|state| matches!(state, State::Updated(_))), "to update"),
            (tally(|state| *state == State::Unchanged), "already here"),
            (tally(|state| matches!(state, State::Repeat { .. })), "repeated"),
            (self.lines.iter().filter(|line| !line.problems.is_empty()).count(), "to check"),
        ];
        let parts = parts.into_iter().filter(|(number, _)| *number > 0);
        let skipped =
            (!self.skipped.is_empty()).then(|| count(self.skipped.len(), "row") + " skipped");
        list(parts.map(|(number, words)| format!("{number} {words}")).chain(skipped))
    }
}

fn sheets(table: &Table) -> Vec<String> {
    let names = table.notes.iter().find_map(|note| match note {
        Note::Sheet { chosen, others } => Some([chosen].into_iter().chain(others)),
        _ => None,
    });
    names.into_iter().flatten().cloned().collect()
}

fn reassign(table: &mut Table, form: &ListForm) {
    let header = form.header.get().filter(|&index| index < table.grid.rows.len());
    let role = |index: usize| form.columns.of(index).get().unwrap_or(Role::Ignored);
    let layout = Layout { header, roles: (0..table.grid.width()).map(role).collect() };
    if layout != table.layout {
        table.notes.retain(|note| matches!(note, Note::Encoding(_) | Note::Sheet { .. }));
    }
    table.layout = layout;
}

fn column(Table { grid, layout, .. }: &Table, index: usize) -> Column {
    let heading =
        layout.header.map(|row| grid.rows[row].cell(index)).filter(|text| !text.is_empty());
    let body = grid.rows.iter().skip(layout.header.map_or(0, |row| row + 1));
    Column {
        heading: heading.map_or_else(|| format!("Column {}", index + 1), shortened),
        samples: samples(body.map(|row| row.cell(index))),
        role: layout.roles[index],
    }
}

fn row_label(row: &GridRow) -> String {
    format!("Row {}: {}", row.number, samples(row.cells.iter().map(String::as_str)))
}

fn samples<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let filled = cells.filter(|cell| !cell.is_empty());
    filled.take(SAMPLES).map(shortened).collect::<Vec<_>>().join(" · ")
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(SAMPLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn lines(read: Vec<class_list::Person>, present: &[Person], form: &ListForm) -> Vec<Line> {
    let listed: Vec<_> = read.iter().map(class_list::Person::profile).collect();
    let ticked: Vec<usize> = form.namesake.list();
    let found = matches(present, &listed);
    let line = |((read, person), found): ((class_list::Person, Person), Option<usize>)| {
        let state = match (found.map(|index| &present[index]), read.repeat_of) {
            (Some(known), _) if known.updated_by(&person) == *known => State::Unchanged,
            (Some(known), _) => {
                State::Updated(format!("{} {}", known.name, or_blank(known.rating)))
            }
            (None, Some(of)) => State::Repeat { of, is_ticked: ticked.contains(&read.row) },
            (None, None) => State::New,
        };
        let problems = read.problems.iter().map(ToString::to_string).collect();
        Line { row: read.row, person, state, problems }
    };
    read.into_iter().zip(listed).zip(found).map(line).collect()
}
