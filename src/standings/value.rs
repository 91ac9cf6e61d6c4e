use std::{fmt, iter::Sum};

use crate::chess::{Points, Rating};

/// A tie-break's exact value, in hundredths: the step of a product of two [`Points`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(i64);

impl Value {
    /// The value of an empty sum.
    pub const ZERO: Self = Self(0);

    /// The value of a whole number, such as a rating.
    pub const fn whole(number: i64) -> Self {
        Self(number * 100)
    }

    /// The nearest value to a number of sixths.
    pub(super) fn of_sixths(sixths: u32) -> Self {
        Self::whole(sixths.into()).divided_by(6)
    }

    /// The value of a number of games or rounds.
    pub(super) fn count(number: usize) -> Self {
        Self::whole(number as i64)
    }

    /// Multiplies by a score, which is exact as long as this value is itself a number of points.
    pub(super) fn times(self, points: Points) -> Self {
        Self(self.0 * i64::from(points.tenths()) / 10)
    }

    /// Adds a whole number.
    pub(super) fn plus(self, number: i64) -> Self {
        Self(self.0 + number * 100)
    }

    /// Divides to the nearest hundredth, halves up.
    pub(super) fn divided_by(self, divisor: u32) -> Self {
        let divisor = i64::from(divisor);
        Self((2 * self.0 + divisor).div_euclid(2 * divisor))
    }

    /// Divides by `count` and rounds to a whole number, halves up. None if `count` is 0.
    pub(super) fn shared_among(self, count: usize) -> Option<Self> {
        let count = count as i64;
        (self.0 + 50 * count).checked_div_euclid(100 * count).map(Self::whole)
    }

    /// Writes the value for a file, as `10.25`. People read `10¼`.
    pub fn decimal(self) -> String {
        let sign = if self.0 < 0 { "-" } else { "" };
        let digits = format!("{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100);
        digits.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = match self.0 % 100 {
            0 => return write!(f, "{}", self.0 / 100),
            25 => '¼',
            50 => '½',
            75 => '¾',
            _ => return f.write_str(&self.decimal()),
        };
        match self.0 / 100 {
            0 => write!(f, "{fraction}"),
            whole => write!(f, "{whole}{fraction}"),
        }
    }
}

impl From<Points> for Value {
    fn from(points: Points) -> Self {
        Self(i64::from(points.tenths()) * 10)
    }
}

impl From<Rating> for Value {
    fn from(rating: Rating) -> Self {
        Self::whole(rating.0.into())
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        Self(values.map(|value| value.0).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_fractions_to_people_and_decimals_to_files() {
        let values = [0, 25, 650, 1000, 1075, 1210, 9, -7000].map(Value);
        assert_eq!(
            values.map(|value| value.to_string()),
            ["0", "¼", "6½", "10", "10¾", "12.1", "0.09", "-70"]
        );
        assert_eq!(
            values.map(Value::decimal),
            ["0", "0.25", "6.5", "10", "10.75", "12.1", "0.09", "-70"]
        );
    }

    #[test]
    fn a_mean_rounds_halves_up() {
        assert_eq!(Value::whole(5).shared_among(2), Some(Value::whole(3)));
        assert_eq!(Value::whole(-5).shared_among(2), Some(Value::whole(-2)));
        assert_eq!(Value::whole(310).shared_among(3), Some(Value::whole(103)));
        assert_eq!(Value::ZERO.shared_among(0), None);
    }
}
