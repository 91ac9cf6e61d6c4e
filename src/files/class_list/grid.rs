//! A list's cells, whatever kind of file they came from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Layout, cell};

pub(super) const MAX_ROWS: usize = 10_000;
pub(super) const MAX_CELLS: usize = 300_000;
/// Anything further right is left out.
pub(super) const MAX_COLUMNS: usize = 256;

/// A grid, and the layout that it seems to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub grid: Grid,
    pub layout: Layout,
    pub notes: Vec<Note>,
}

/// It holds every column of the file, sensitive ones too, so it should not outlive a preview.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Without the blank ones.
    pub rows: Vec<GridRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridRow {
    /// The line of the text or the row of the sheet, from 1.
    pub number: usize,
    /// Up to the last that holds anything.
    pub cells: Vec<String>,
}

/// A choice made in finding the table, which a person may want to check. Displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Encoding(&'static str),
    Sheet {
        chosen: String,
        others: Vec<String>,
    },
    /// Columns count from 0.
    GivenNameFirst {
        column: usize,
    },
    NotRatings {
        column: usize,
    },
    OneOfSeveralRatings {
        heading: String,
    },
}

impl Grid {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

impl GridRow {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Collects cells in reading order, and refuses too many as they arrive.
#[derive(Default)]
pub(super) struct GridBuilder {
    rows: Vec<GridRow>,
    /// The number of the last row, while it may get more cells.
    open_row: Option<usize>,
    cells: usize,
}

impl GridBuilder {
    pub fn set(&mut self, number: usize, column: usize, text: &str) -> Result<(), Error> {
        if text.is_empty() || column >= MAX_COLUMNS {
            return Ok(());
        }
        // Text costs time and memory even where a workbook stores it once for many cells.
        self.cells += 1 + text.len().min(cell::LONGEST) / 32;
        if self.cells > MAX_CELLS || self.rows.len() > MAX_ROWS {
            return Err(Error::TooManyCells);
        }
        let text = cell::cleaned(text);
        if text.is_empty() {
            return Ok(());
        }
        if self.open_row.replace(number) != Some(number) {
            self.rows.push(GridRow { number, cells: Vec::new() });
        }
        let cells = &mut self.rows.last_mut().expect("a row is open").cells;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }

    /// Starts a row even if the last has the same number, as names along one line do.
    pub fn add_row<'a>(
        &mut self,
        number: usize,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Error> {
        self.open_row = None;
        let mut cells = cells.into_iter().take(MAX_COLUMNS).enumerate();
        cells.try_for_each(|(column, text)| self.set(number, column, text))
    }

    /// Hands over the grid so far. A workbook's later sheets get what is left of the cells.
    pub fn take(&mut self) -> Grid {
        self.open_row = None;
        Grid { rows: std::mem::take(&mut self.rows) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding(name) => {
                write!(f, "The file was read as {name}, so check the accents in names.")
            }
            Self::Sheet { chosen, others } => {
                write!(f, "The sheet “{chosen}” was read, and not “{}”.", others.join("” or “"))
            }
            Self::GivenNameFirst { column } => write!(
                f,
                "With no headings, column {} was taken as first names and the next as surnames.",
                column + 1
            ),
            Self::NotRatings { column } => write!(
                f,
                "The numbers in column {} were not taken as grades or ratings. If they are, put \
                 the heading “Rating” above them.",
                column + 1
            ),
            Self::OneOfSeveralRatings { heading } => {
                write!(f, "Of several columns of grades or ratings, “{heading}” was used.")
            }
        }
    }
}
