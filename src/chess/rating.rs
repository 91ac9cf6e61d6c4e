//! ECF grades and four-digit ratings: two scales that must never meet in one sum.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's strength, on the tournament's [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rating(pub u16);

/// The error for text that is not a grade or rating. It holds that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RatingError(pub String);

impl Rating {
    const HIGHEST: u16 = 3500;
    const HIGHEST_GRADE: u16 = 300;

    /// Reads digits with the ECF's optional category letter, as in `1432K`. Blank and 0 mean
    /// unrated.
    pub fn parse(text: &str) -> Result<Option<Self>, RatingError> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(None);
        }
        let is_category = |last: char| last.is_ascii_alphabetic() || last == '*';
        let digits = text.strip_suffix(is_category).unwrap_or(text).trim_end();
        match digits.parse() {
            Ok(0) => Ok(None),
            Ok(number @ 1..=Self::HIGHEST) => Ok(Some(Self(number))),
            _ => Err(RatingError(text.to_owned())),
        }
    }

    /// The scale that this number looks as if it is on.
    pub fn apparent_scale(self) -> Scale {
        if self.0 <= Self::HIGHEST_GRADE { Scale::Grade } else { Scale::Rating }
    }

    /// Puts the number on a scale, converting it only if it looks as if it is on the other.
    pub fn put_on(self, scale: Scale) -> Self {
        if self.apparent_scale() == scale { self } else { self.converted_to(scale) }
    }

    /// Converts from the other scale, by the ECF's formula of 2020: rating = 7.5 × grade + 700,
    /// halves up.
    pub fn converted_to(self, scale: Scale) -> Self {
        let number = u32::from(self.0);
        let converted = match scale {
            Scale::Rating => (number * 15).div_ceil(2) + 700,
            Scale::Grade => (number.saturating_sub(700) * 4 + 15) / 30,
        };
        Self(converted.clamp(1, Self::HIGHEST.into()) as u16)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The kind of number by which a tournament measures its players' strength.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Scale {
    /// Three-digit ECF grades.
    Grade,
    /// Four-digit ratings, which can be below 1000.
    Rating,
}

impl Scale {
    /// The scale that most of these numbers look like, ratings on a tie; none without a number.
    pub fn proposed_for(ratings: impl IntoIterator<Item = Rating>) -> Option<Self> {
        let (grades, others): (Vec<_>, Vec<_>) =
            ratings.into_iter().partition(|rating| rating.apparent_scale() == Self::Grade);
        if grades.len() > others.len() {
            Some(Self::Grade)
        } else {
            (!others.is_empty()).then_some(Self::Rating)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ratings_as_people_write_them() {
        for text in ["1432", "1432K", " 1432 k", "1432*", "01432"] {
            assert_eq!(Rating::parse(text), Ok(Some(Rating(1432))), "{text}");
        }
        assert_eq!(Rating::parse("0000"), Ok(None));
        for text in ["K", "-5", "12.5", "14320", "1432KK"] {
            assert_eq!(Rating::parse(text), Err(RatingError(text.into())));
        }
    }

    #[test]
    fn converts_by_the_ecf_table() {
        for (grade, rating) in [(40, 1000), (100, 1450), (125, 1638), (200, 2200)] {
            assert_eq!(Rating(grade).converted_to(Scale::Rating), Rating(rating));
            assert_eq!(Rating(rating).converted_to(Scale::Grade), Rating(grade));
        }
    }

    #[test]
    fn one_odd_number_does_not_change_the_proposal() {
        assert_eq!(Scale::proposed_for([120, 85, 1400].map(Rating)), Some(Scale::Grade));
        assert_eq!(Scale::proposed_for([250, 850, 1400].map(Rating)), Some(Scale::Rating));
        assert_eq!(Scale::proposed_for([]), None);
    }
}
