use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Mul},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

/// An exact score, held in tenths of a point: the finest step that a TRF can hold.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Points(u32);

impl Points {
    /// No points.
    pub const ZERO: Self = Self(0);
    /// Half a point.
    pub const HALF: Self = Self(5);
    /// One point.
    pub const ONE: Self = Self(10);

    /// The score of so many tenths of a point.
    pub const fn from_tenths(tenths: u32) -> Self {
        Self(tenths)
    }

    /// The score as a whole number of tenths, for exact arithmetic.
    pub const fn tenths(self) -> u32 {
        self.0
    }

    /// The gap between two scores, whichever is higher.
    pub const fn abs_diff(self, other: Self) -> Self {
        Self(self.0.abs_diff(other.0))
    }

    /// Writes the score for a file, as `2.5`. People read `2½`.
    pub fn decimal(self) -> String {
        match (self.0 / 10, self.0 % 10) {
            (whole, 0) => whole.to_string(),
            (whole, tenths) => format!("{whole}.{tenths}"),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 10, self.0 % 10) {
            (0, 5) => f.write_str("½"),
            (whole, 5) => write!(f, "{whole}½"),
            (whole, 0) => write!(f, "{whole}"),
            _ => f.write_str(&self.decimal()),
        }
    }
}

/// The error for text that is not a number of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PointsError;

impl FromStr for Points {
    type Err = PointsError;

    /// Reads `2`, `2.5`, `2.50`, `2,5`, `.5`, `2½` and `1/2`.
    fn from_str(text: &str) -> Result<Self, PointsError> {
        let text = text.trim();
        let (whole, fraction) = match text.strip_suffix('½') {
            Some(whole) => (whole.trim_end(), "5"),
            None if text == "1/2" => ("", "5"),
            None => text.split_once(['.', ',']).unwrap_or((text, "")),
        };
        let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let too_fine = fraction.bytes().skip(1).any(|digit| digit != b'0');
        if !all_digits || too_fine || whole.len() > 4 || whole.len() + fraction.len() == 0 {
            return Err(PointsError);
        }
        let digits = whole.bytes().chain([fraction.bytes().next().unwrap_or(b'0')]);
        Ok(Self(digits.fold(0, |tenths, digit| tenths * 10 + u32::from(digit - b'0'))))
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<u32> for Points {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0 * times)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling_of_a_half() {
        for text in ["0.5", ".5", "0,5", "½", "1/2", " 0.50 "] {
            assert_eq!(text.parse(), Ok(Points::HALF), "{text}");
        }
        assert_eq!("12½".parse(), Ok(Points::from_tenths(125)));
    }

    #[test]
    fn refuses_what_it_cannot_hold_exactly() {
        for text in ["", ".", "0.25", "-1", "one", "1e3", "99999"] {
            assert_eq!(text.parse::<Points>(), Err(PointsError), "{text}");
        }
    }

    #[test]
    fn shows_halves_as_fractions() {
        let shown = [0, 5, 20, 25, 23].map(|tenths| Points::from_tenths(tenths).to_string());
        assert_eq!(shown, ["0", "½", "2", "2½", "2.3"]);
    }
}
