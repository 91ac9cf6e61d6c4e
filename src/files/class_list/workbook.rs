//! Unpacks xlsx, xls and ods workbooks into grids.

use std::{io::Cursor, panic, sync::OnceLock};

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xls, Xlsx};
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::{Error, Grid, hidden};

/// The most that the parts of a zipped workbook may add up to.
pub const MAX_UNPACKED_BYTES: u64 = 16_000_000;
const MAX_PARTS: usize = 1_000;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type File<'a> = Cursor<&'a [u8]>;
/// A function that gives the same answer as [`unpack`].
pub type Unpacker = fn(&[u8]) -> Result<Vec<Sheet>, Error>;

static UNPACKER: OnceLock<Unpacker> = OnceLock::new();

/// One of a workbook's sheets.
#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// None for a hidden sheet, which is not read.
    pub grid: Option<Grid>,
}

/// Sends every workbook through `unpacker`. A few bytes can make calamine fill gigabytes, so the
/// program starts by naming a function that runs [`unpack`] in a process of its own.
pub fn isolate_with(unpacker: Unpacker) {
    UNPACKER.get_or_init(|| unpacker);
}

/// None for a file that is not a workbook.
pub(super) fn sheets(bytes: &[u8]) -> Option<Result<Vec<Sheet>, Error>> {
    let is_workbook = bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE);
    is_workbook.then(|| UNPACKER.get().map_or_else(|| unpack(bytes), |unpacker| unpacker(bytes)))
}

/// The sheets that hold anything, read in this process with no bound on memory.
pub fn unpack(bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    // calamine indexes by numbers from the file, so a damaged one can make it panic.
    panic::catch_unwind(|| open(Cursor::new(bytes))).map_err(unreadable)?
}

fn unreadable<E>(_: E) -> Error {
    Error::UnreadableWorkbook
}

fn open(file: File<'_>) -> Result<Vec<Sheet>, Error> {
    if file.get_ref().starts_with(COMPOUND_FILE) {
        return each_sheet(Xls::new(file).map_err(refusal)?, by_range);
    }
    // The zip reader stops at the size that a part declares, so a false one gains nothing.
    let mut archive = ZipArchive::new(file.clone()).map_err(unreadable)?;
    let sizes = (0..archive.len()).map(|part| archive.by_index_raw(part).map(|part| part.size()));
    let sizes = sizes.collect::<Result<Vec<u64>, _>>().map_err(unreadable)?;
    let total = sizes.iter().copied().fold(0, u64::saturating_add);
    let mut sheets = if sizes.len() > MAX_PARTS || total > MAX_UNPACKED_BYTES {
        Err(Error::UnpacksTooLarge)
    } else if archive.index_for_name("word/document.xml").is_some() {
        Err(Error::Unsupported("a word-processor document".into()))
    } else if archive.index_for_name("content.xml").is_some() {
        each_sheet(Ods::new(file).map_err(refusal)?, by_range)
    } else {
        let workbook = Xlsx::new(file).map_err(refusal)?;
        // Any number of sheets can point at the same part.
        let work = workbook.sheets_metadata().len() as u64 * sizes.iter().max().unwrap_or(&0);
        if work > 3 * MAX_UNPACKED_BYTES {
            return Err(Error::UnpacksTooLarge);
        }
        each_sheet(workbook, by_cell)
    }?;
    hidden::set_aside(&mut archive, &mut sheets);
    Ok(sheets)
}

fn refusal(cause: impl Into<calamine::Error>) -> Error {
    use calamine::{Error as Cause, OdsError, XlsError};
    match cause.into() {
        Cause::Xls(XlsError::CellLimitExceeded { .. })
        | Cause::Ods(OdsError::CellLimitExceeded { .. }) => Error::UnpacksTooLarge,
        Cause::Ods(OdsError::InvalidMime(_)) => {
            Error::Unsupported("a document, not a spreadsheet".into())
        }
        _ => Error::UnreadableWorkbook,
    }
}

fn each_sheet<'a, Workbook: Reader<File<'a>>>(
    mut workbook: Workbook,
    read: fn(&mut Workbook, &str, &mut Grid) -> Result<(), Error>,
) -> Result<Vec<Sheet>, Error> {
    let listed = workbook.sheets_metadata().to_vec();
    if listed.len() > MAX_PARTS {
        return Err(Error::UnpacksTooLarge);
    }
    let (mut sheets, mut cost) = (Vec::new(), 0);
    for sheet in listed.into_iter().filter(|it| it.typ == SheetType::WorkSheet) {
        let is_shown = sheet.visible == SheetVisible::Visible;
        let mut grid = is_shown.then(|| Grid { cost, ..Grid::default() });
        if let Some(grid) = &mut grid {
            read(&mut workbook, &sheet.name, grid)?;
            cost = grid.cost;
        }
        sheets.push(Sheet { name: sheet.name, grid });
    }
    sheets.retain(|sheet| sheet.grid.as_ref().is_none_or(|grid| !grid.rows.is_empty()));
    Ok(sheets)
}

fn by_range<'a>(
    workbook: &mut impl Reader<File<'a>>,
    name: &str,
    grid: &mut Grid,
) -> Result<(), Error> {
    let range = workbook.worksheet_range(name).map_err(unreadable)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        grid.set(top as usize + row + 1, left as usize + column, &shown(value))
    })
}

/// A range fills the whole rectangle between two far corners, which xlsx lets us avoid.
fn by_cell(xlsx: &mut Xlsx<File<'_>>, name: &str, grid: &mut Grid) -> Result<(), Error> {
    let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let mut set = |text: &str| grid.set(row as usize + 1, column as usize, text);
        match cell.get_value() {
            DataRef::SharedString(text) => set(text)?,
            value => set(&shown(&value.clone().into()))?,
        }
    }
    Ok(())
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
