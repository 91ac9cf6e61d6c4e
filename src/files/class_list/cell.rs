//! What one cell looks like: a name, a rating as people write it, or a label.

use unicode_normalization::UnicodeNormalization;

use crate::{
    chess::{Rating, RatingError, tidy},
    files::spreadsheet,
};

/// In bytes. A cell is cut here, which still leaves a name that is too long too long.
pub const LONGEST: usize = 500;
/// School years stop here, and so do the numbers in the names of classes such as 5B.
pub const LAST_SCHOOL_YEAR: u16 = 13;

/// Ways to say "no rating" that could not be part of a name.
const UNRATED: &[&str] = &[
    "ungraded",
    "unrated",
    "unr",
    "ung",
    "n/a",
    "#n/a",
    "u/g",
    "u/r",
    "not rated",
    "not graded",
    "no rating",
    "no grade",
    "tbc",
    "tbd",
    "tba",
    "unknown",
    "don't know",
    "not sure",
];
/// More of them, which could be.
const UNRATED_ALONE: &[&str] = &[
    "na", "n.a", "nan", "null", "\\n", "none", "nil", "no", "new", "u", "ug", "ur", "nr", "x",
    "beginner",
];
/// Words that can stand beside a rating.
pub const RATING_WORDS: &[&str] = &[
    "ecf",
    "fide",
    "elo",
    "grade",
    "graded",
    "rating",
    "rated",
    "est",
    "estimated",
    "approx",
    "about",
    "c",
    "prov",
    "provisional",
];
const CATEGORY_LETTERS: &str = "abcdefhkpx";

/// Words that make a label on their own, as under a column of figures.
const LABELS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "rows",
    "sum",
    "count",
    "average",
    "mean",
    "points",
    "rating",
    "grade",
    "date",
    "class",
    "year",
    "form",
    "group",
    "section",
    "boys",
    "girls",
    "end",
    "confidential",
    "notes",
];
/// Words that are usual in a title, but are surnames too.
const TITLE_OR_SURNAME: [&str; 2] = ["chess", "club"];
/// With a year after it, one of these is a date, though several are first names too.
const TIMES_OF_YEAR: &str = "spring summer autumn fall winter michaelmas lent easter christmas \
    january february march april may june july august september october november december";
/// Words that are in no one's name.
const TITLE_WORDS: &[&str] = &[
    "total",
    "school",
    "academy",
    "class",
    "classes",
    "register",
    "tournament",
    "report",
    "pupils",
    "students",
    "players",
    "records",
    "printed",
    "generated",
    "exported",
    "export",
    "updated",
    "average",
    "term",
    "year",
    "roster",
    "confidential",
];

/// One tidy line, without the quotes that keep a cell as text in a spreadsheet.
pub fn cleaned(text: &str) -> String {
    let text = text.trim_start();
    let text = tidy(&text[..text.floor_char_boundary(LONGEST)]);
    let quoted = text.strip_prefix("=\"").or_else(|| text.strip_prefix('"'));
    let inner = quoted.and_then(|rest| rest.strip_suffix('"')).filter(|inner| !inner.contains('"'));
    spreadsheet::unguarded(inner.map_or(&text, str::trim)).to_owned()
}

pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn looks_like_name(text: &str) -> bool {
    has_letter(text) && !has_digit(text) && !text.contains('@') && !says_unrated(text)
}

/// Such as "ungraded" or "(n/a)", even straight after a name.
pub fn says_unrated(text: &str) -> bool {
    UNRATED.contains(&bare(text).as_str())
}

/// A title, a total or a remark, in the place of a name.
pub fn is_label(name: &str) -> bool {
    let words = words(name);
    matches!(&words[..], [word] if LABELS.contains(&word.as_str()) && !has_digit(name))
        || words.iter().any(|word| TITLE_WORDS.contains(&word.as_str()))
        || words.len() != 2 && words.iter().any(is_title_or_surname)
        || words.len() == 2 && is_title_or_surname(&words[0]) && !name.contains(',')
        || is_page_number(name)
        || name.contains(':')
        || name.starts_with(['#', '`'])
}

/// A title above a list, though further down "Leonard Chess" or "Autumn 2026" is a person.
pub fn could_be_title(name: &str, rating: &str) -> bool {
    let is_year = rating.len() >= 4 && rating.starts_with("20");
    let is_time_of_year = TIMES_OF_YEAR.split(' ').any(|time| name.eq_ignore_ascii_case(time));
    is_year && is_time_of_year || words(name).iter().any(is_title_or_surname)
}

fn is_title_or_surname(word: impl AsRef<str>) -> bool {
    TITLE_OR_SURNAME.contains(&word.as_ref())
}

/// "Page 1 of 2", as Page alone is a name.
pub fn is_page_number(text: &str) -> bool {
    has_digit(text) && text.to_lowercase().starts_with("page ") && text.contains(" of ")
}

/// The runs of letters, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// In lower case, and without brackets or punctuation around it.
fn bare(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase().replace('’', "'");
    text.trim_matches(|c: char| c.is_whitespace() || "()[].,;:?*~≈+'\"".contains(c)).to_owned()
}

/// Reads `1432`, `1432K`, `1,432`, `1432.0`, `(1432)`, `ECF 120`, `c. 900` and `ungraded`.
pub fn rating(text: &str) -> Result<Option<Rating>, RatingError> {
    let refusal = || RatingError(text.to_owned());
    let text = bare(text);
    let (Some(first), Some(last)) = (text.find(is_digit), text.rfind(is_digit)) else {
        let is_unrated = UNRATED.contains(&text.as_str()) || UNRATED_ALONE.contains(&text.as_str());
        let is_dash = text.chars().all(|c| "-–—_/".contains(c));
        return if is_unrated || is_dash { Ok(None) } else { Err(refusal()) };
    };
    let (before, number, after) = (&text[..first], &text[first..=last], &text[last + 1..]);
    let rating = whole_number(number).and_then(|digits| Rating::parse(&digits).ok());
    let rating = rating.ok_or_else(refusal)?;

    let could_be_a_class = rating.is_some_and(|rating| rating.0 <= LAST_SCHOOL_YEAR);
    let is_category = |word: &str| word.len() == 1 && CATEGORY_LETTERS.contains(word);
    let fits_before = |word: &String| RATING_WORDS.contains(&word.as_str());
    let fits_after = |word: &String| !could_be_a_class && (fits_before(word) || is_category(word));
    let has_sign = before.ends_with(['-', '−']) || text.contains(['%', '£', '$', '€', '<', '>']);
    let fits = words(before).iter().all(fits_before) && words(after).iter().all(fits_after);
    if fits && !has_sign { Ok(rating) } else { Err(refusal()) }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The digits of `1,432`, `1 432`, `1.432` or `1432.00`. Ratings are whole, so none is ambiguous.
fn whole_number(number: &str) -> Option<String> {
    let whole = match number.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => {
            if whole.len() == 1 && zeros.len() == 3 { number } else { whole }
        }
        _ => number,
    };
    let digits = match whole.split_once([',', '.', ' ', '\'']) {
        Some((thousands, rest)) if thousands.len() == 1 && rest.len() == 3 => {
            [thousands, rest].concat()
        }
        _ => whole.to_owned(),
    };
    digits.chars().all(is_digit).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ratings_as_people_write_them() {
        for text in [
            "1432",
            "1432K",
            "1432 p",
            "1,432",
            "1.432",
            "1 432",
            "1'432",
            "1432.0",
            "1.432,00",
            "(1432)",
            "~1432",
            "1432?",
            "ECF: 1432",
            "c. 1432",
            "1432 (est)",
            "１４３２",
        ] {
            assert_eq!(rating(text), Ok(Some(Rating(1432))), "{text}");
        }
        assert_eq!(rating("1.000"), Ok(Some(Rating(1000))));
        for text in ["", "0", "0.00", "-", "?", "N/A", "Ungraded", "(unrated)", "none"] {
            assert_eq!(rating(text), Ok(None), "{text}");
        }
    }

    #[test]
    fn refuses_what_it_would_have_to_guess() {
        for text in ["12o", "l20", "5B", "12.5", "-120", "100-120", "71%", "1.4e3", "14320", "good"]
        {
            assert_eq!(rating(text), Err(RatingError(text.into())));
        }
    }
}
