//! Cuts fixed-width fields from a line. Columns count from 1, as in the standard.

use std::ops::RangeInclusive;

use super::Cause;
use crate::chess::{EntryId, Points, limits};

/// A line that fields are cut from. Programs disagree about whether a column is a character or a
/// byte of UTF-8.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    line: &'a str,
    counts_bytes: bool,
}

impl<'a> Columns<'a> {
    /// Counts each character as a column.
    pub fn of_characters(line: &'a str) -> Self {
        Self { line, counts_bytes: line.is_ascii() }
    }

    /// Counts each byte as a column.
    pub fn of_bytes(line: &'a str) -> Self {
        Self { line, counts_bytes: true }
    }

    /// The text in these columns without its padding. It is empty past the end of the line.
    pub fn field(self, columns: RangeInclusive<usize>) -> &'a str {
        let padded = &self.line[self.offset(*columns.start())..self.offset(columns.end() + 1)];
        // Nearly all padding is ASCII, which is much quicker to skip.
        padded.trim_ascii().trim()
    }

    /// The rest of the line, with its leading spaces.
    pub fn from(self, column: usize) -> &'a str {
        self.line[self.offset(column)..].trim_end()
    }

    fn offset(self, column: usize) -> usize {
        if self.counts_bytes {
            self.line.ceil_char_boundary(column - 1)
        } else {
            self.line.char_indices().nth(column - 1).map_or(self.line.len(), |(offset, _)| offset)
        }
    }
}

/// Reads a player's start number.
pub fn start_number(text: &str) -> Result<EntryId, Cause> {
    match text.parse() {
        Ok(number @ 1..=9999) => Ok(EntryId(number)),
        _ => Err(Cause::unreadable("a start number from 1 to 9999", text)),
    }
}

/// Reads the number of a round, within the limit.
pub fn round_number(text: &str) -> Result<usize, Cause> {
    match text.parse() {
        Ok(round @ 1..=limits::ROUNDS) => Ok(round),
        Ok(1..) => Err(Cause::TooManyRounds),
        _ => Err(Cause::unreadable("a round number", text)),
    }
}

/// Reads a number of points.
pub fn points(text: &str) -> Result<Points, Cause> {
    text.parse().map_err(|_| Cause::unreadable("points such as 1.0 or 0.5", text))
}

/// Reads a list of start numbers, in which zeros are padding.
pub fn start_numbers(text: &str) -> Result<Vec<EntryId>, Cause> {
    text.split_whitespace().filter(|word| word.parse() != Ok(0)).map(start_number).collect()
}
