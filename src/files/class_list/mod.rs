//! Class lists, however they were typed, pasted or exported.
//!
//! Reading takes two steps, so that a preview can come between them. [`from_text`] and
//! [`from_bytes`] find a [`Grid`] and propose its [`Layout`]; [`people`] applies a layout.
//!
//! ```
//! use nextboard::files::class_list;
//!
//! let table = class_list::from_text("Amara Okafor 120\nLefèvre, Zoë")?;
//! let reading = class_list::people(&table.grid, &table.layout)?;
//! assert_eq!(reading.people[1].name.to_string(), "Zoë Lefèvre");
//! # Ok::<(), class_list::Error>(())
//! ```

mod cell;
mod error;
mod grid;
mod heading;
mod layout;
mod reading;
mod text;
mod typed;
pub mod update;
pub mod workbook;

pub use error::Error;
pub use grid::{Grid, GridRow, Note, Table};
pub use layout::{Layout, Role};
pub use reading::{Person, Problem, Reading, SkipReason, Skipped, people};

use super::encoding;
use crate::chess::limits;

/// What people upload by mistake, by how it starts.
const OTHER_KINDS: [(&str, &str); 6] = [
    ("%pdf", "a PDF"),
    ("{\\rtf", "a word-processor document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("<?xml", "an XML file"),
];

/// Finds the table in pasted or typed text.
pub fn from_text(text: &str) -> Result<Table, Error> {
    check_size(text.as_bytes())?;
    text::table(text)
}

/// Finds the table in a text, CSV, TSV, xlsx, xls or ods file, going by content and not by name.
pub fn from_bytes(bytes: &[u8]) -> Result<Table, Error> {
    from_sheet(bytes, None)
}

/// The same, from the named sheet if the file is a workbook that has it.
pub fn from_sheet(bytes: &[u8], sheet: Option<&str>) -> Result<Table, Error> {
    check_size(bytes)?;
    if workbook::is_workbook(bytes) {
        return best_sheet(workbook::sheets(bytes)?, sheet);
    }
    let (text, guessed) = encoding::decode(bytes);
    let start = text.trim_start().chars().take(10).collect::<String>().to_lowercase();
    if let Some(&(_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(Error::Unsupported(kind.into()));
    }
    // Some programs pad a file with zeros or end it with Ctrl-Z.
    if text.trim_end_matches(['\0', '\x1a']).contains(|c: char| c < ' ' && !c.is_whitespace()) {
        return Err(Error::NotText);
    }
    let mut table = text::table(&text)?;
    table.notes.extend(guessed.map(Note::Encoding));
    Ok(table)
}

fn best_sheet(sheets: Vec<workbook::Sheet>, wanted: Option<&str>) -> Result<Table, Error> {
    let mut tables = Vec::new();
    for sheet in sheets {
        tables.push((sheet.name, text::from_grid(sheet.grid)?));
    }
    let merit = |&index: &usize| {
        let (name, table) = &tables[index];
        (Some(name.as_str()) == wanted, likeness(table))
    };
    let best = (0..tables.len()).rev().max_by_key(merit).ok_or(Error::Empty)?;
    let (chosen, mut table) = tables.remove(best);
    if !tables.is_empty() {
        let others = tables.into_iter().map(|(name, _)| name).collect();
        table.notes.push(Note::Sheet { chosen, others });
    }
    Ok(table)
}

/// A sheet of people under headings beats one without, and then the longer list wins.
fn likeness(table: &Table) -> (bool, usize) {
    let count = match people(&table.grid, &table.layout) {
        Ok(reading) => reading.people.len(),
        Err(error) => usize::from(error == Error::TooManyPeople) * usize::MAX,
    };
    (count > 0 && table.layout.header.is_some(), count)
}

fn check_size(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > limits::FILE_BYTES { Err(Error::TooLarge) } else { Ok(()) }
}
