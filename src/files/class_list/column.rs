//! What a column's cells look like, taken together.

use std::{collections::HashSet, ops::RangeInclusive};

use super::{GridRow, Role, cell, heading::Heading, tags};

/// Enough rows to judge a column by.
const SAMPLED_ROWS: usize = 200;
/// Numbers that are all in this range are children's years of birth.
const BIRTH_YEARS: RangeInclusive<u16> = 2005..=2040;

/// A sample of a column's filled cells.
pub struct Column<'a> {
    pub values: Vec<&'a str>,
    /// Those of the values that could be ratings.
    pub numbers: Vec<u16>,
    /// How many rows were sampled.
    height: usize,
}

impl<'a> Column<'a> {
    /// The sample of the column at this index, from its first filled cell on.
    pub fn of(rows: &'a [GridRow], index: usize) -> Self {
        let cells = rows.iter().map(|row| row.cell(index)).skip_while(|text| text.is_empty());
        let values: Vec<&str> = cells.take(SAMPLED_ROWS).filter(|text| !text.is_empty()).collect();
        let numbers = values.iter().filter_map(|text| Some(cell::rating(text).ok()??.0)).collect();
        Self { values, numbers, height: rows.len().min(SAMPLED_ROWS) }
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
    pub fn is_nearly_full(&self) -> bool {
        self.values.len() * 4 >= self.height * 3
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
        let has_marks = self.mostly(|text| is_mark(text) && cell::rating(text).is_err());
        self.numbers.iter().all(|&it| it <= 100) && (is_mark_book || has_marks)
            || self.holds_years()
    }

    /// Whether `Y` and `N` mean yes and no. Its heading or its other letters can make them classes.
    pub fn holds_answers(&self, heading: &str) -> bool {
        let (answers, others): (Vec<&str>, Vec<&str>) =
            self.values.iter().partition(|text| cell::answer(text).is_some());
        let has_codes = others.iter().any(|text| text.len() < 3 && !cell::is_blank(text));
        let holds_classes = has_codes || Heading::new(heading).role() == Role::Label;
        !holds_classes || answers.iter().any(|answer| answer.len() > 1)
    }

    /// Whether it is mostly filled, with varied words.
    pub fn holds_names(&self) -> bool {
        let is_name = |text: &str| cell::looks_like_name(text) && text.len() > 1;
        self.is_varied() && self.mostly(is_name) && self.values.len() * 2 >= self.height
    }

    /// Whether it has ratings, and not years or mostly words.
    pub fn holds_ratings(&self) -> bool {
        let is_word = |text: &str| !cell::has_digit(text) && cell::rating(text).is_err();
        !self.numbers.is_empty() && !self.mostly(is_word) && !self.holds_years()
    }

    /// School years or years of birth.
    fn holds_years(&self) -> bool {
        let are_in = |years: RangeInclusive<u16>| self.numbers.iter().all(|it| years.contains(it));
        self.numbers.len() > 1 && (are_in(0..=cell::LAST_SCHOOL_YEAR) || are_in(BIRTH_YEARS))
    }
}
