use serde::{Deserialize, Serialize};

use super::{grid, workbook};
use crate::chess::limits;

/// Why a whole list was refused. Displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("A class list can be at most {} MB.", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error(
        "The workbook is too large: it may unpack to {} MB, and hold no cells far from the rest. \
         Save the list alone as CSV.",
        workbook::MAX_UNPACKED_BYTES / 1_000_000
    )]
    UnpacksTooLarge,
    #[error(
        "A class list can have at most {} people, in {} rows and {} cells.",
        limits::MEMBERS,
        grid::MAX_ROWS,
        grid::MAX_CELLS
    )]
    TooMany,
    #[error(
        "This is {0}. Use a text, CSV, xlsx, xls or ods file, or copy the names and paste them."
    )]
    Unsupported(String),
    #[error(
        "Line {0} holds a control character, so this is not plain text, or is UTF-16 with no \
         byte-order mark. Save it as CSV in UTF-8, or copy the names and paste them."
    )]
    NotText(usize),
    #[error(
        "This is a web page or XML, even if it is named like a workbook. Open it in a spreadsheet \
         and save it as xlsx or CSV, or copy the names and paste them."
    )]
    Markup,
    #[error("The workbook could not be unpacked ({0}). Open it and save the list as CSV.")]
    UnpackerFailed(String),
    #[error("The workbook is damaged, or needs a password. Open it and save the list as CSV.")]
    UnreadableWorkbook,
    #[error("The list is empty.")]
    Empty,
    #[error("No column of names was found. Put the heading “Name” above them.")]
    NoNameColumn,
}
