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
mod decode;
mod error;
mod grid;
mod heading;
mod layout;
mod ods;
mod reading;
mod text;
mod typed;
pub mod update;
mod workbook;
mod xls_text;

pub use error::Error;
pub use grid::{Grid, GridRow, Note, Table};
pub use layout::{Layout, Role};
pub use reading::{Person, Problem, Reading, SkipReason, Skipped, people};

use crate::chess::limits;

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
        return workbook::table(bytes, sheet);
    }
    let (text, note) = decode::text(bytes)?;
    let mut table = text::table(&text)?;
    table.notes.extend(note);
    Ok(table)
}

fn check_size(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > limits::FILE_BYTES { Err(Error::TooLarge) } else { Ok(()) }
}
