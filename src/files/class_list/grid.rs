//! A list's cells, whatever kind of file they came from.

use serde::{Deserialize, Serialize};

use super::{Doubt, Error, Layout, Role, cell, column::Column};
use crate::chess::limits;

pub(super) const MAX_ROWS: usize = 2 * limits::MEMBERS;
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

/// A list's cells. They include any sensitive columns, so a grid should not outlive a preview.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Without the blank ones.
    pub rows: Vec<GridRow>,
    /// Whether there were filled cells past the last column that is read.
    pub is_cut: bool,
    /// The cells that count towards the limit, with those of a workbook's earlier sheets.
    pub(super) cost: usize,
}

/// One row of a grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridRow {
    /// The line of the text or the row of the sheet, from 1.
    pub number: usize,
    /// Up to the last that holds anything.
    pub cells: Vec<String>,
    /// Why the row is left out, if the file showed that in some way that its cells do not.
    pub set_aside: Option<Doubt>,
}

/// A choice made in finding the table, which a person may want to check. Displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Note {
    #[error("The file was read as {0}, so check the accents in names.")]
    Encoding(&'static str),
    #[error("The sheet “{chosen}” was read, and not “{}”.", .others.join("” or “"))]
    Sheet { chosen: String, others: Vec<String> },
    /// Columns count from 0.
    #[error("With no headings, column {} was taken as first names and the next as surnames.", .column + 1)]
    GivenNameFirst { column: usize },
    #[error(
        "The numbers in column {} were not taken as grades or ratings. If they are, put the \
         heading “Rating” above them.", .column + 1
    )]
    NotRatings { column: usize },
    #[error("Column {} was taken as chess grades. Check that they are not school marks.", .column + 1)]
    MayBeMarks { column: usize },
    #[error(
        "Column {} may be a second list, and was not read. If it is one, put the heading “Name” \
         above each list.", .column + 1
    )]
    MoreNames { column: usize },
    #[error("Of several columns of grades or ratings, “{heading}” was used.")]
    OneOfSeveralRatings { heading: String },
    #[error("Hidden sheets were not read: “{}”.", .0.join("”, “"))]
    HiddenSheets(Vec<String>),
    #[error("Columns after the {MAX_COLUMNS}th were not read.")]
    ColumnsCut,
}

impl Table {
    /// The filled columns that the layout ignores, apart from list numbers, each with any heading.
    pub fn unused_columns(&self) -> Vec<(usize, &str)> {
        let (header, body) = self.grid.split(self.layout.header);
        let lists = self.layout.lists();
        let is_unused = |&column: &usize| {
            let role = self.layout.roles.get(column).copied().unwrap_or(Role::Ignored);
            let is_first = lists.iter().any(|list| list.column(role) == Some(column));
            let cells = Column::of(body, column);
            let is_read = role == Role::Label || role != Role::Ignored && is_first;
            !(is_read || cells.values.is_empty() || column == 0 && cells.counts_up())
        };
        let headed = |column| (column, header.map_or("", |header| header.cell(column)));
        (0..self.grid.width()).filter(is_unused).map(headed).collect()
    }
}

impl Grid {
    /// From rows of cells, each with its number. Several can share one, as names along a line do.
    pub(super) fn of(
        rows: impl IntoIterator<Item = (usize, impl IntoIterator<Item = impl AsRef<str>>)>,
    ) -> Result<Self, Error> {
        let mut grid = Self::default();
        for (number, cells) in rows {
            for (column, text) in cells.into_iter().enumerate() {
                grid.set(number, column, text.as_ref())?;
            }
        }
        Ok(grid)
    }

    /// Adds the next cell in reading order, and refuses too many as they arrive.
    pub(super) fn set(&mut self, number: usize, column: usize, text: &str) -> Result<(), Error> {
        let Self { rows, is_cut, cost } = self;
        if text.is_empty() || column >= MAX_COLUMNS {
            *is_cut |= !text.is_empty();
            return Ok(());
        }
        // Text costs time and memory even where a workbook stores it once for many cells.
        *cost += 1 + text.len().min(cell::LONGEST) / 32;
        if *cost > MAX_CELLS || rows.len() > MAX_ROWS {
            return Err(Error::TooMany);
        }
        let text = cell::cleaned(text);
        if text.is_empty() {
            return Ok(());
        }
        if rows.last().is_none_or(|row| row.number != number || column < row.cells.len()) {
            rows.push(GridRow { number, cells: Vec::new(), set_aside: None });
        }
        let cells = &mut rows.last_mut().expect("a row is open").cells;
        cells.resize(column, String::new());
        cells.push(text);
        Ok(())
    }

    /// The header, if there is a row at that index, and the rows under it.
    pub(super) fn split(&self, header: Option<usize>) -> (Option<&GridRow>, &[GridRow]) {
        let split = header.and_then(|index| self.rows.get(index..)?.split_first());
        split.map_or((None, &self.rows), |(header, body)| (Some(header), body))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

impl GridRow {
    /// The text in a column, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        let lower = |row: &Self| row.cells.join("\t").to_lowercase();
        self.cells.len() == other.cells.len() && lower(self) == lower(other)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}
