//! Dates as other programs write them in a TRF, which fixed no form for them until 2026.

use jiff::civil::Date;

/// A date, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub date: Date,
    /// It was read day first, and would be another date month first.
    pub is_ambiguous: bool,
}

/// Reads a date. `None` without a four-digit year, as `10.09.13` has been seen both ways round.
pub fn read(text: &str) -> Option<Reading> {
    let parts: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let text = parts.join(" ");
    let parse = |form| Date::strptime(form, &text).ok().filter(|date| date.year() >= 1000);
    let forms = ["%Y %m %d", "%d %m %Y", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"];
    let date = forms.into_iter().find_map(parse)?;
    Some(Reading { date, is_ambiguous: parse("%m %d %Y").is_some_and(|other| other != date) })
}

/// How record `132` gives a round's date.
pub const ROUND_DATE: &str = "%y/%m/%d";

/// Reads a round's date, which has only the standard's form to say which part is the year.
pub fn read_round_date(text: &str) -> Option<Date> {
    Date::strptime(ROUND_DATE, text.replace(['.', '-'], "/")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_is_plain_and_owns_up_to_what_is_not() {
        let shown = |text| read(text).map(|found| (found.date.to_string(), found.is_ambiguous));
        for text in ["2020/05/29", "2020-5-29", "29. 05. 2020", "May 29, 2020", "29 May 2020"] {
            assert_eq!(shown(text), Some(("2020-05-29".into(), false)), "{text}");
        }
        assert_eq!(shown("04/05/2020"), Some(("2020-05-04".into(), true)));
        assert_eq!(["10.09.13", "2020/00/00", "spring"].map(shown), [None, None, None]);
    }
}
