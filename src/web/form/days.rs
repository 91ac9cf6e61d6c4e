//! Fields that hold a day.

use jiff::civil::Date;

use super::Field;

/// A year outside these is a slip.
const YEARS: std::ops::RangeInclusive<i16> = 1900..=2200;

impl Field<Date> {
    /// The day, or `None` with the cause beside the field.
    pub fn day(&mut self) -> Option<Date> {
        let day = self.get().filter(|day| YEARS.contains(&day.year()));
        self.check(day.ok_or("Give a date, such as 2026-09-21."))
    }

    /// As [`day`](Self::day), for a day on which a game was played.
    pub fn day_up_to(&mut self, today: Date) -> Option<Date> {
        let day = Some(self.day()?).filter(|&day| day <= today);
        self.check(day.ok_or("That day has not come yet."))
    }
}
