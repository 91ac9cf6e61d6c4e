use super::{grid, workbook};
use crate::chess::limits;

/// Why a whole list was refused. Displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("A class list can be at most {} MB.", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error(
        "The workbook unpacks to more than the limit of {} MB. Save the list alone as CSV.",
        workbook::MAX_UNPACKED_BYTES / 1_000_000
    )]
    UnpacksTooLarge,
    #[error(
        "A class list can have at most {} people, in {} rows and {} cells.",
        limits::PLAYERS,
        grid::MAX_ROWS,
        grid::MAX_CELLS
    )]
    TooManyCells,
    #[error("A class list can have at most {} people.", limits::PLAYERS)]
    TooManyPeople,
    #[error(
        "This is {0}. Use a text, CSV, xlsx, xls or ods file, or copy the names and paste them."
    )]
    Unsupported(&'static str),
    #[error("The workbook is damaged, or needs a password. Open it and save the list as CSV.")]
    UnreadableWorkbook,
    #[error("The list is empty.")]
    Empty,
    #[error("No column of names was found. Put the heading “Name” above them.")]
    NoNameColumn,
}
