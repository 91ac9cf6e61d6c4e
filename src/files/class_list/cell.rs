//! What one cell looks like: a name, or a rating as people write it.

use unicode_normalization::UnicodeNormalization;

use crate::{
    chess::{Rating, RatingError, is_invisible, tidy},
    files::spreadsheet,
};

/// In bytes. A cell is cut here, which still leaves a name that is too long too long.
pub const LONGEST: usize = 500;
/// School years stop here, and so do the numbers in the names of classes such as 5B.
pub const LAST_SCHOOL_YEAR: u16 = 13;

/// Ways to say "no rating" that could not be part of a name, without their spaces.
const UNRATED: &str = "ungraded unrated unr ung n/a #n/a u/g u/r notrated notgraded norating \
    nograde tbc tbd tba unknown don'tknow notsure";
/// More of them, which could be.
const UNRATED_ALONE: &str = "na n.a nan null \\n none nil no new u ug ur nr x beginner";
/// Words that can stand beside a rating.
pub const RATING_WORDS: &str =
    "ecf fide elo grade graded rating rated est estimated approx about c prov provisional";
const CATEGORY_LETTERS: &str = "abcdefhkpx";

/// Whether the word is one of those in a list that spaces divide.
pub fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// One tidy line, without the quotes that keep a cell as text in a spreadsheet.
pub fn cleaned(text: &str) -> String {
    let text = text.trim_start();
    let mut text = text[..text.floor_char_boundary(LONGEST)].replace(is_invisible, "");
    // Joiners shape the letters of some scripts, and do nothing among Latin ones.
    if !text.contains(|c| matches!(c, '\u{600}'..='\u{dff}')) {
        text.retain(|c| !matches!(c, '\u{200c}' | '\u{200d}'));
    }
    let text = tidy(&text);
    let quoted = text.strip_prefix("=\"").or_else(|| text.strip_prefix('"'));
    let inner = quoted.and_then(|rest| rest.strip_suffix('"')).filter(|inner| !inner.contains('"'));
    spreadsheet::unguarded(inner.map_or(&text, str::trim)).to_owned()
}

/// Whether there is a digit of any script.
pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether there is a letter of any script.
pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Words alone: no number, address or "ungraded".
pub fn looks_like_name(text: &str) -> bool {
    has_letter(text) && !has_digit(text) && !text.contains('@') && !says_unrated(text)
}

/// Such as "ungraded" or "(n/a)", even straight after a name.
pub fn says_unrated(text: &str) -> bool {
    is_in(UNRATED, &bare(text).replace(' ', ""))
}

/// Whether this says "nothing" in place of a name, a school or a code. "Na" is a name.
pub fn is_blank(text: &str) -> bool {
    says_unrated(text)
        || is_in("none null same", &bare(text))
        || !text.contains(char::is_alphanumeric)
}

/// The answer in a column of yes and no.
pub fn answer(text: &str) -> Option<bool> {
    let text = bare(text);
    is_in("yes y true ✓ ✔", &text).then_some(true).or(is_in("no n false", &text).then_some(false))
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
        let is_unrated = says_unrated(&text) || is_in(UNRATED_ALONE, &text);
        let is_dash = text.chars().all(|c| "-–—_/".contains(c));
        return if is_unrated || is_dash { Ok(None) } else { Err(refusal()) };
    };
    let (before, number, after) = (&text[..first], &text[first..=last], &text[last + 1..]);
    let rating = whole_number(number).and_then(|digits| Rating::parse(&digits).ok());
    let rating = rating.ok_or_else(refusal)?;

    let could_be_a_class = rating.is_some_and(|rating| rating.0 <= LAST_SCHOOL_YEAR);
    let is_category = |word: &str| word.len() == 1 && CATEGORY_LETTERS.contains(word);
    let fits_before = |word: &String| is_in(RATING_WORDS, word);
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
    let is_group = |rest: &str| rest.split(['.', ',']).next().is_some_and(|it| it.len() == 3);
    let parts = number.split_once([',', '.', ' ', '\'']);
    let parts = parts.filter(|(thousands, rest)| thousands.len() == 1 && is_group(rest));
    let number = parts.map_or(number.to_owned(), |(thousands, rest)| [thousands, rest].concat());
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((&number, ""));
    (whole.chars().all(is_digit) && fraction.chars().all(|c| c == '0')).then(|| whole.to_owned())
}
