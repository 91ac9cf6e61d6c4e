//! How a list's sheet, headings and columns are read, and the choices that change that.

use super::preview::PreviewForm;
use crate::{
    app::files::derived_id,
    files::class_list::{GridRow, Layout, Note, Role, Table},
};

const SAMPLES: usize = 3;
const SAMPLE_CHARACTERS: usize = 24;
const ROWS_OFFERED_AS_HEADER: usize = 20;

/// What the preview shows of a list's layout.
pub struct Columns {
    /// The sheet that was read, and then the workbook's others.
    pub sheets: Vec<String>,
    /// Stands for the sheet and the layout, so that nothing is imported unseen.
    pub fingerprint: String,
    pub header: Option<usize>,
    pub first_rows: Vec<String>,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
    /// The headings of the columns that hold something and are not read.
    pub unused: Vec<String>,
}

/// One column of the list, and what it is read as.
pub struct Column {
    pub heading: String,
    pub samples: String,
    pub role: Role,
}

impl Columns {
    /// Gives the table the layout that was chosen. Choices made for another sheet are dropped.
    pub fn choose(table: &mut Table, form: &mut PreviewForm) -> Self {
        let sheets = sheets(table);
        table.layout.roles.resize(table.grid.width(), Role::Ignored);
        if form.seen_sheet.text() != sheets.first().map_or("", String::as_str) {
            (form.rows, form.namesake) = (Default::default(), PreviewForm::namesake());
        } else if form.seen.is_sent() {
            reassign(table, form);
        }
        let Table { grid, layout, notes } = &*table;
        let columns: Vec<_> = (0..grid.width()).map(|index| column(table, index)).collect();
        let unused = table.unused_columns().into_iter();
        Self {
            fingerprint: derived_id(&[format!("{sheets:?} {layout:?}").as_bytes()]).to_string(),
            sheets,
            header: layout.header,
            first_rows: grid.rows.iter().take(ROWS_OFFERED_AS_HEADER).map(row_label).collect(),
            notes: notes.iter().map(ToString::to_string).collect(),
            unused: unused.map(|(index, _)| format!("“{}”", columns[index].heading)).collect(),
            columns,
        }
    }
}

fn sheets(table: &Table) -> Vec<String> {
    let names = table.notes.iter().find_map(|note| match note {
        Note::Sheet { chosen, others } => Some([chosen].into_iter().chain(others)),
        _ => None,
    });
    names.into_iter().flatten().cloned().collect()
}

fn reassign(table: &mut Table, form: &PreviewForm) {
    let header = form.header.get().filter(|&index| index < table.grid.rows.len());
    let role = |index: usize| form.columns.of(index).get().unwrap_or(Role::Ignored);
    let layout = Layout { header, roles: (0..table.grid.width()).map(role).collect() };
    if layout != table.layout {
        table.notes.retain(|note| {
            use Note::{ColumnsCut, Encoding, HiddenSheets, Sheet};
            matches!(note, Encoding(_) | Sheet { .. } | HiddenSheets(_) | ColumnsCut)
        });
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

/// What the preview calls a role.
pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Ignored => "Not used",
        Role::FullName => "Full name",
        Role::FamilyThenGiven => "Surname, then first name",
        Role::GivenName => "First name",
        Role::FamilyName => "Surname",
        Role::PreferredName => "Preferred name",
        Role::PreferredFamilyName => "Preferred surname",
        Role::Rating => "Grade or rating",
        Role::EcfCode => "ECF code",
        Role::FideId => "FIDE id",
        Role::School => "School, house or club",
        Role::Year => "Year",
        Role::Label => "Label",
    }
}
