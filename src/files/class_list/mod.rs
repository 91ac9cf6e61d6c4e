//! Class lists, however they were typed, pasted or exported.
//!
//! Reading takes two steps, so that a preview can come between them. [`from_text`] and
//! [`from_sheet`] find a [`Grid`] and propose its [`Layout`]; [`people`] applies a layout.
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
mod column;
mod detect;
mod doubt;
mod error;
mod grid;
mod heading;
mod hidden;
mod layout;
mod reading;
mod row;
mod tags;
mod text;
mod typed;
pub mod workbook;

pub use doubt::Doubt;
pub use error::Error;
pub use grid::{Grid, GridRow, Note, Table};
pub use layout::{Layout, Role};
pub use reading::{Reading, people};
pub use row::{Problem, Row};

use self::workbook::Sheet;
use super::encoding;
use crate::chess::limits;

/// What people upload by mistake, by how it starts.
const OTHER_KINDS: [(&str, &str); 2] = [("%PDF", "a PDF"), ("{\\rtf", "a word-processor document")];

/// Finds the table in pasted or typed text.
pub fn from_text(text: &str) -> Result<Table, Error> {
    check_size(text.as_bytes())?;
    text::table(text)
}

/// Finds the table in a text, CSV, TSV, xlsx, xls or ods file, going by content and not by name.
/// Of a workbook it reads the named sheet, or failing that the likeliest.
pub fn from_sheet(bytes: &[u8], sheet: Option<&str>) -> Result<Table, Error> {
    check_size(bytes)?;
    if let Some(sheets) = workbook::sheets(bytes) {
        return best_sheet(sheets?, sheet);
    }
    let (text, guessed) = encoding::decode(bytes);
    let start = text.trim_start();
    if start.starts_with('<') && start.contains("</") || start.starts_with("MIME-Version") {
        return Err(Error::Markup);
    }
    if let Some(&(_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(Error::Unsupported(kind.into()));
    }
    // Some programs pad a file with zeros or end it with Ctrl-Z.
    let is_control = |c: char| c < ' ' && !c.is_whitespace();
    if let Some(place) = text.trim_end_matches(['\0', '\x1a']).find(is_control) {
        return Err(Error::NotText(1 + text[..place].matches('\n').count()));
    }
    let mut table = text::table(&text)?;
    table.notes.extend(guessed.map(Note::Encoding));
    Ok(table)
}

fn best_sheet(sheets: Vec<Sheet>, wanted: Option<&str>) -> Result<Table, Error> {
    let (mut tables, mut hidden) = (Vec::new(), Vec::new());
    for Sheet { name, grid } in sheets {
        match grid {
            Some(grid) => tables.push((cell::cleaned(&name), text::from_grid(grid))),
            None => hidden.push(cell::cleaned(&name)),
        }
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
    table.notes.extend((!hidden.is_empty()).then_some(Note::HiddenSheets(hidden)));
    Ok(table)
}

/// A sheet of people under headings beats one without, and then the longer list wins.
fn likeness(table: &Table) -> (bool, usize) {
    let count = match people(&table.grid, &table.layout) {
        Ok(reading) => reading.people.len(),
        Err(error) => usize::from(error == Error::TooMany) * usize::MAX,
    };
    (count > 0 && table.layout.header.is_some(), count)
}

fn check_size(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > limits::FILE_BYTES { Err(Error::TooLarge) } else { Ok(()) }
}
