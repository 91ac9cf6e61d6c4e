//! What a column's cells look like, taken together.

use std::collections::HashSet;

use super::{GridRow, cell, tags};

/// Enough rows to judge a column by.
const SAMPLED_ROWS: usize = 200;
/// Numbers that are all in this range are children's years of birth.
const BIRTH_YEARS: std::ops::RangeInclusive<u16> = 2005..=2040;

/// A sample of a column's filled cells.
pub struct Column<'a> {
    pub values: Vec<&'a str>,
}

impl<'a> Column<'a> {
    /// The sample of the column at this index.
    pub fn of(rows: &'a [GridRow], index: usize) -> Self {
        let cells = rows.iter().take(SAMPLED_ROWS).map(|row| row.cell(index));
        let mut values: Vec<&str> = cells.filter(|text| !text.is_empty()).collect();
        if values.is_empty() {
            values.extend(rows.iter().map(|row| row.cell(index)).find(|text| !text.is_empty()));
        }
        Self { values }
    }

    /// Whether no row has anything in it.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// List numbers: 1, 2, 3, perhaps with gaps or starting again.
    pub fn counts_up(&self) -> bool {
        let number = |text: &&str| text.trim_end_matches(['.', ')']).parse::<u32>().ok();
        let numbers: Vec<u32> = self.values.iter().filter_map(number).collect();
        let steps =
            numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
        numbers == [1] || steps > 0 && steps * 2 >= numbers.len()
    }

    /// Whether more than half of the cells pass.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|text| test(text)).count() * 2 > self.values.len()
    }

    /// Whether three rows in four have something in it.
    pub fn is_nearly_full(&self, rows: &[GridRow]) -> bool {
        self.values.len() * 4 >= rows.len().min(SAMPLED_ROWS) * 3
    }

    /// Not a house or a gender, where a few values repeat.
    pub fn is_varied(&self) -> bool {
        let distinct = self.values.iter().collect::<HashSet<_>>().len();
        self.values.len() < 4 || distinct * 2 > self.values.len()
    }

    /// How many cells say more than "0" or "ungraded".
    pub fn known(&self) -> usize {
        self.values.iter().filter(|text| cell::rating(text) != Ok(None)).count()
    }

    /// Years, or marks such as "71%" or "B+", or marks out of 100 in a mark book.
    pub fn is_from_school(&self, is_mark_book: bool) -> bool {
        let is_mark = |text: &str| {
            text.contains(['%', '/', '.'])
                || text.len() < 3 && cell::has_letter(text)
                || tags::leads(text)
        };
        let is_high =
            |text: &&str| matches!(cell::rating(text), Ok(Some(rating)) if rating.0 > 100);
        !self.values.iter().any(is_high)
            && (is_mark_book || self.mostly(|text| is_mark(text) && cell::rating(text).is_err()))
            || self.holds_years()
    }

    /// Whether it is mostly filled, with varied words.
    pub fn holds_names(&self, rows: &[GridRow]) -> bool {
        let is_name = |text: &str| cell::looks_like_name(text) && text.len() > 1;
        self.is_varied()
            && self.mostly(is_name)
            && self.values.len() * 2 >= rows.len().min(SAMPLED_ROWS)
    }

    /// Whether it has ratings, and not years or mostly words.
    pub fn holds_ratings(&self) -> bool {
        let is_word = |text: &str| !cell::has_digit(text) && cell::rating(text).is_err();
        self.values.iter().any(|text| is_rating(text))
            && !self.mostly(is_word)
            && !self.holds_years()
    }

    /// School years or years of birth.
    pub fn holds_years(&self) -> bool {
        let ratings = self.values.iter().filter_map(|text| cell::rating(text).ok().flatten());
        let numbers: Vec<u16> = ratings.map(|rating| rating.0).collect();
        numbers.len() > 1
            && (numbers.iter().all(|&number| number <= cell::LAST_SCHOOL_YEAR)
                || numbers.iter().all(|number| BIRTH_YEARS.contains(number)))
    }
}

/// Whether the cell gives a number, and not only "ungraded".
pub fn is_rating(text: &str) -> bool {
    matches!(cell::rating(text), Ok(Some(_)))
}
