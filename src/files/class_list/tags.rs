//! What people write beside a name: a year, a class, a remark in brackets or a decoration.

use super::cell;
use crate::chess::{Year, is_class_code};

/// With a number after it, each of these starts a tag.
const CLASS_WORDS: &str = "year yr y class form room age aged under";
const PUNCTUATION: [char; 12] = [' ', ',', ';', ':', '|', '/', '-', '–', '(', ')', '[', ']'];

/// Without emoji, and without the stars and underscores of bold and italic text.
pub fn undecorated(text: &str) -> String {
    let is_decoration = |c: char| {
        matches!(c, '*' | '\u{20e3}' | '\u{2190}'..='\u{21ff}' | '\u{2300}'..='\u{2bff}')
            || matches!(c, '\u{1f000}'..='\u{1faff}')
    };
    let text = text.replace(is_decoration, " ").replace(" ,", ",");
    let words = text.split(' ').map(|word| word.trim_matches(['_', '~', '\u{200d}']));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Such as `5B`, `Y4`, `Reception` or `U11`. A bare number or letter is too common to count.
pub fn is_tag(text: &str) -> bool {
    let lower = text.to_lowercase();
    let number = ["u", "ks"].iter().find_map(|prefix| lower.strip_prefix(prefix));
    let is_marked = cell::has_letter(text) && (cell::has_digit(text) || text.len() > 6);
    is_marked && Year::from_label(text).is_some()
        || is_class_code(lower.strip_prefix('y').map_or(text, |_| &text[1..]))
        || number.is_some_and(|number| matches!(number.parse(), Ok(1..=21u8)))
}

/// Whether the text starts with a year or a class, as a title often does.
pub fn leads(text: &str) -> bool {
    tag_length(&text.split(' ').take(2).collect::<Vec<_>>()).is_some()
}

/// How many of the words make up a tag.
fn tag_length(words: &[&str]) -> Option<usize> {
    let word = |index: usize| words.get(index).map_or("", |word| word.trim_matches(PUNCTUATION));
    let is_class_word = cell::is_in(CLASS_WORDS, word(0).to_lowercase().trim_end_matches('.'));
    let is_number = || matches!(word(1).parse(), Ok(1..=21u8)) || is_class_code(word(1));
    let is_spelt = || word(0).len() > 1 && is_tag(&format!("{} {}", word(0), word(1)));
    if is_tag(word(0)) {
        return Some(1);
    }
    (words.len() > 1 && (is_class_word && is_number() || is_spelt())).then_some(2)
}

/// The text without its years and classes, and then those.
pub fn take_classes(text: &str) -> (String, Vec<String>) {
    let mut spaced = String::new();
    for c in text.chars() {
        let is_after_word = spaced.strip_suffix(',').is_some_and(|before| {
            !c.is_ascii_digit() || !before.ends_with(|last: char| last.is_ascii_digit())
        });
        spaced.extend((is_after_word || "([".contains(c)).then_some(' ').into_iter().chain([c]));
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let (mut rest, mut kept, mut tags) = (&words[..], String::new(), Vec::new());
    while let Some(&word) = rest.first() {
        let length = tag_length(rest);
        if let Some(written) = length.map(|length| rest[..length].join(" ")) {
            let tag = written.trim_matches(PUNCTUATION);
            let code = tag.rsplit(' ').next().filter(|code| is_class_code(code));
            tags.push(code.unwrap_or(tag).to_owned());
            // What follows a tag is no longer the name.
            let brackets: String = written.matches(['(', ')', '[', ']']).collect();
            kept += if brackets.is_empty() && cell::has_letter(&kept) { "- " } else { &brackets };
        } else {
            kept.extend([word, " "]);
        }
        rest = &rest[length.unwrap_or(1)..];
    }
    if tags.is_empty() {
        return (text.to_owned(), tags);
    }
    let kept = ["()", "[]", "(- )"].iter().fold(kept, |kept, empty| kept.replace(empty, ""));
    (kept.trim_matches([' ', ',', ';', ':', '-', '–', '—']).to_owned(), tags)
}

/// The text without what is in brackets or follows a dash, and then those remarks.
pub fn take_remarks(text: &str) -> (String, Vec<String>) {
    let (mut name, mut remarks) = (String::new(), Vec::new());
    for piece in text.split_inclusive([')', ']']) {
        let (before, remark) = piece.split_once(['(', '[']).unwrap_or((piece, ""));
        name.push_str(before);
        remarks.push(remark.trim_matches(PUNCTUATION).to_owned());
    }
    let dash = [" - ", " – ", " — ", " | "].iter().filter_map(|dash| name.find(dash)).min();
    if let Some(dash) = dash.filter(|&dash| name[..dash].trim().contains(' ')) {
        remarks.push(name.split_off(dash).trim_matches(PUNCTUATION).replace("— ", ""));
    }
    remarks.retain(|remark| !remark.is_empty());
    if cell::has_letter(&name) { (name.trim().to_owned(), remarks) } else { (text.into(), vec![]) }
}
