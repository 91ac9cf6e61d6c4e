//! Opens xlsx, xls and ods workbooks, and picks the sheet that holds the list.

use std::{
    io::{self, Cursor, Read},
    panic,
};

use calamine::{Data, DataRef, Reader, Sheet, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use zip::{ZipArchive, ZipWriter, result::ZipResult};

use super::{
    Error, Grid, Note, Table, cell,
    grid::{GridBuilder, MAX_CELLS},
    ods, people, text, xls_text,
};

pub const MAX_UNPACKED_BYTES: u64 = 16_000_000;
/// The most cells of shared text in an xls workbook, times the length of the longest text.
const MAX_XLS_TEXT: usize = 40_000_000;
const MAX_PARTS: usize = 1_000;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
/// Each visible sheet's name and cells.
pub type Sheets = Vec<(String, Grid)>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn table(bytes: &[u8], wanted: Option<&str>) -> Result<Table, Error> {
    // calamine indexes by numbers from the file, so a damaged one can make it panic.
    let sheets = panic::catch_unwind(|| sheets(bytes)).map_err(unreadable)??;
    let mut tables = Vec::new();
    for (name, grid) in sheets.into_iter().filter(|(_, grid)| !grid.rows.is_empty()) {
        tables.push((cell::cleaned(&name), text::from_grid(grid)?));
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

fn unreadable<E>(_: E) -> Error {
    Error::UnreadableWorkbook
}

fn sheets(bytes: &[u8]) -> Result<Sheets, Error> {
    if bytes.starts_with(COMPOUND_FILE) {
        return xls(bytes);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let largest_part = measure(&mut archive)?;
    if archive.index_for_name("word/document.xml").is_some() {
        return Err(Error::Unsupported("a word-processor document"));
    }
    match archive.by_name("content.xml") {
        Ok(content) => ods::sheets(&io::read_to_string(content).map_err(unreadable)?),
        Err(_) => xlsx(&without_styles(bytes).map_err(unreadable)?, largest_part),
    }
}

/// Unpacks every part to nowhere, as the sizes that an archive states need not be true. Returns
/// the size of the largest.
fn measure(archive: &mut Archive<'_>) -> Result<u64, Error> {
    if archive.len() > MAX_PARTS {
        return Err(Error::UnpacksTooLarge);
    }
    let (mut left, mut largest) = (MAX_UNPACKED_BYTES, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        if size > left {
            return Err(Error::UnpacksTooLarge);
        }
        (left, largest) = (left - size, largest.max(size));
    }
    Ok(largest)
}

/// calamine copies a font into every style that uses it, which can take gigabytes. All that is
/// lost is that a date shows as its five-digit serial number.
fn without_styles(bytes: &[u8]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        if !part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            copy.raw_copy_file(part)?;
        }
    }
    Ok(copy.finish()?.into_inner())
}

fn visible_names(sheets: &[Sheet]) -> Vec<String> {
    let is_shown = |sheet: &&Sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    };
    sheets.iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect()
}

/// Cell by cell, because calamine's ranges fill the whole rectangle between two far corners.
fn xlsx(bytes: &[u8], largest_part: u64) -> Result<Sheets, Error> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = visible_names(workbook.sheets_metadata());
    // Any number of sheets can point at the same part.
    if names.len() > MAX_PARTS || names.len() as u64 * largest_part > 3 * MAX_UNPACKED_BYTES {
        return Err(Error::UnpacksTooLarge);
    }
    let (mut sheets, mut builder) = (Sheets::new(), GridBuilder::default());
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            let mut set = |text: &str| builder.set(row as usize + 1, column as usize, text);
            match cell.get_value() {
                DataRef::SharedString(text) => set(text)?,
                value => set(&shown(&value.clone().into()))?,
            }
        }
        sheets.push((name, builder.take()));
    }
    Ok(sheets)
}

fn xls(bytes: &[u8]) -> Result<Sheets, Error> {
    let text = xls_text::measure(bytes).ok_or(Error::UnreadableWorkbook)?;
    let affordable_cells = MAX_XLS_TEXT / text.longest.max(1);
    if text.uses > affordable_cells {
        return Err(Error::UnpacksTooLarge);
    }
    let mut options = XlsOptions::default();
    options.max_cells = affordable_cells.min(4 * MAX_CELLS);
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(unreadable)?;
    let (mut sheets, mut builder) = (Sheets::new(), GridBuilder::default());
    for name in visible_names(workbook.sheets_metadata()).into_iter().take(MAX_PARTS) {
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            builder.set(top as usize + row + 1, left as usize + column, &shown(value))?;
        }
        sheets.push((name, builder.take()));
    }
    Ok(sheets)
}

/// A date is a number underneath, and must not pass for a rating.
fn shown(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        _ => value.to_string(),
    }
}
