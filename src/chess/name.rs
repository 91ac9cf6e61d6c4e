//! People's names, and the short forms that the public sees.

use std::{
    borrow::Cow,
    collections::HashMap,
    fmt,
    hash::{Hash, Hasher},
};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::limits;

/// Words that start a family name, as in "van der Berg".
const PARTICLES: [&str; 22] = [
    "al", "ap", "bin", "bint", "da", "das", "de", "del", "della", "den", "der", "di", "dos", "du",
    "el", "la", "le", "ní", "ó", "ter", "van", "von",
];

/// Words that follow a family name, and are no given name even after a comma.
const SUFFIXES: [&str; 7] = ["jr", "jnr", "sr", "snr", "ii", "iii", "iv"];

/// What keyboards and word processors write for an apostrophe.
pub(super) const APOSTROPHES: [char; 8] = ['\'', '’', '‘', '`', '´', 'ʼ', 'ʻ', '′'];

/// A person's given and family names. Either part may be empty, but not both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name {
    given: String,
    family: String,
}

/// Why some text cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    Empty,
    TooLong,
}

impl Name {
    /// A name from its two parts, tidied.
    pub fn new(given: &str, family: &str) -> Result<Self, NameError> {
        let name = Self { given: tidy(given), family: tidy(family) };
        match name.to_string().chars().count() {
            0 => Err(NameError::Empty),
            1..=limits::NAME_CHARACTERS => Ok(name),
            _ => Err(NameError::TooLong),
        }
    }

    /// Splits "Amara Okafor", "Okafor, Amara" or "Pieter van der Berg". With no other clue only
    /// the first word is taken as the given name, so that the public form shows the least.
    pub fn guess(typed: &str) -> Result<Self, NameError> {
        let mut parts = typed.split(',');
        let first = tidy(parts.next().unwrap_or_default());
        let (suffixes, rest): (Vec<_>, Vec<_>) = parts.partition(|part| is_suffix(part));
        let after_comma = rest.join(",");
        let (given, family) = match rest[..] {
            [] => first.split_once(' ').unwrap_or((&first, "")),
            _ => (after_comma.as_str(), first.as_str()),
        };
        Self::new(given, &format!("{family} {}", suffixes.join(" ")))
    }

    /// The first name or names.
    pub fn given(&self) -> &str {
        &self.given
    }

    /// The surname.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// What to compare and search this name by.
    pub fn key(&self) -> NameKey {
        NameKey::of(&self.to_string())
    }

    /// Whether this whole name, given name first, is one of its spellings.
    pub fn is_spelt(&self, text: &str) -> bool {
        self.key() == NameKey::of(text)
    }

    /// The given name and the first `letters` of the family name.
    fn shortened(&self, letters: usize) -> String {
        if self.given.is_empty() || self.family.is_empty() {
            return self.to_string();
        }
        let mut stem = self.family.as_str();
        while let Some((first, rest)) = stem.split_once(' ')
            && PARTICLES.contains(&first.to_lowercase().as_str())
        {
            stem = rest;
        }
        match stem.grapheme_indices(true).nth(letters) {
            Some((end, _)) => format!("{} {}.", self.given, stem[..end].trim_end()),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.given.is_empty() || self.family.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.given, self.family)
    }
}

/// A name without its case, accents, hyphens, spacing and apostrophes, so that spellings of one
/// name are equal. It displays as its letters alone.
#[derive(Clone, Debug)]
pub struct NameKey {
    /// Divided by single spaces, which searching uses and comparing does not.
    words: String,
}

impl NameKey {
    /// The key of a whole name, given name first.
    pub fn of(text: &str) -> Self {
        let (text, mut plain) = (text.replace(APOSTROPHES, ""), String::with_capacity(text.len()));
        // Most names are ASCII, and looking their letters up in Unicode's tables would be most of the work.
        let lower = match text.is_ascii() {
            true => text.to_ascii_lowercase(),
            false => text.nfkd().flat_map(char::to_lowercase).collect(),
        };
        for c in lower.chars() {
            match c {
                // These are the accents. The marks of other scripts are vowels, and must stay.
                '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' => {}
                _ if is_invisible(c) => {}
                '-' | '‐'..='―' | '−' | '.' | ',' => plain.push(' '),
                'ς' => plain.push('σ'),
                // Latin letters such as ł, ø and ß have no accent to take off.
                'ß'..='ɏ' => plain.push_str(deunicode::deunicode_char(c).unwrap_or_default()),
                _ => plain.push(c),
            }
        }
        Self { words: plain.split_whitespace().collect::<Vec<_>>().join(" ") }
    }

    /// The name's words, in their plain form.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split(' ')
    }

    /// Whether the name has every word typed, whole or in part and in any order. A blank finds
    /// nobody.
    pub fn contains(&self, typed: &str) -> bool {
        let runs_on_from_a_word = |wanted: &str| {
            let mut starts = (0..self.words().count()).map(|start| self.words().skip(start));
            starts.any(|rest| rest.collect::<String>().starts_with(wanted))
        };
        let is_found = |word: &str| self.words.contains(word) || runs_on_from_a_word(word);
        Self::of(typed).words().all(|word| !word.is_empty() && is_found(word))
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        self.words.chars().filter(|&c| c != ' ')
    }
}

impl PartialEq for NameKey {
    fn eq(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }
}

impl Eq for NameKey {}

impl Hash for NameKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letters().for_each(|letter| letter.hash(state));
    }
}

impl fmt::Display for NameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().try_for_each(|word| f.write_str(word))
    }
}

/// Whether this is one of the characters with no shape that chat apps and web pages leave in text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{2800}' | '\u{3164}' | '\u{fffc}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e007f}')
}

fn is_suffix(word: &str) -> bool {
    SUFFIXES.contains(&word.trim().trim_end_matches('.').to_lowercase().as_str())
}

/// One line of text with single spaces, and without the invisible marks that would turn the
/// text around it backwards.
pub fn tidy(text: &str) -> String {
    let is_mark = |c: &char| {
        matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' | '\u{61c}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let visible: Cow<str> = match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|c| !is_mark(c)).nfc().collect(),
    };
    let words = visible.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// "Amara O." for each name, lengthened only as far as it takes to tell two apart. Namesakes stay
/// short and equal, as no length would help.
pub fn short_names(names: &[&Name]) -> Vec<String> {
    let keys: Vec<NameKey> = names.iter().map(|name| name.key()).collect();
    let mut shown = vec![String::new(); names.len()];
    let mut unsettled: Vec<usize> = (0..names.len()).collect();
    for letters in 1..=limits::NAME_CHARACTERS {
        let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
        for index in unsettled.drain(..) {
            shown[index] = names[index].shortened(letters);
            alike.entry(shown[index].to_lowercase()).or_default().push(index);
        }
        let clashes = |set: &Vec<usize>| set.iter().any(|&index| keys[index] != keys[set[0]]);
        unsettled.extend(alike.into_values().filter(clashes).flatten());
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shorten(typed: &[&str]) -> Vec<String> {
        let names: Vec<Name> = typed.iter().map(|name| Name::guess(name).unwrap()).collect();
        short_names(&names.iter().collect::<Vec<_>>())
    }

    #[test]
    fn guesses_the_parts() {
        for (typed, given, family) in [
            (" Amara \t Okafor ", "Amara", "Okafor"),
            ("Okafor, Amara Grace", "Amara Grace", "Okafor"),
            ("Pieter van der Berg", "Pieter", "van der Berg"),
            ("Martin King, Jr.", "Martin", "King Jr."),
            ("King, Martin, Jr.", "Martin", "King Jr."),
            ("King, III, Martin", "Martin", "King III"),
            ("王小明", "王小明", ""),
            ("\u{202e}Zoe\u{308} Hill", "Zoë", "Hill"),
        ] {
            let name = Name::guess(typed).unwrap();
            assert_eq!((name.given(), name.family()), (given, family));
        }
    }

    #[test]
    fn refuses_no_name_and_an_endless_one() {
        assert_eq!(Name::guess(" , "), Err(NameError::Empty));
        assert!(Name::guess(&"é".repeat(100)).is_ok());
        assert_eq!(Name::guess(&"é".repeat(101)), Err(NameError::TooLong));
    }

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for (one, other) in [
            ("Seán O’Brien", "SEAN O'BRIEN"),
            ("Sean O Brien", "Sean OBrien"),
            ("Zoë Lefèvre", "zoe\u{2060} lefevre"),
            ("Amy Smith-Jones", "Amy Smith – Jones"),
            ("Łukasz Groß", "Lukasz Gross"),
            ("İpek Işık", "Ipek Isik"),
            ("Νίκος", "ΝΙΚΟΣ"),
        ] {
            assert_eq!(NameKey::of(one), NameKey::of(other));
        }
        for (one, other) in [("王伟", "王薇"), ("राम", "रमा"), ("Player 1", "Player 2")]
        {
            assert_ne!(NameKey::of(one), NameKey::of(other));
        }
    }

    #[test]
    fn a_search_needs_every_word_in_any_spelling() {
        let key = NameKey::of("Zoë O’Brien-Adams");
        for typed in ["Zoe", "adams, ZOË", "o'brien", "brien", "obrienadams", "zo ad"] {
            assert!(key.contains(typed), "{typed}");
        }
        for typed in ["", " - ", "Zoe Smith", "nada"] {
            assert!(!key.contains(typed), "{typed}");
        }
    }

    #[test]
    fn lengthens_only_the_names_that_clash() {
        assert_eq!(
            shorten(&["Amara Okafor", "Amara Olsen", "Amara Shah", "Pieter van der Berg", "Bo"]),
            ["Amara Ok.", "Amara Ol.", "Amara S.", "Pieter B.", "Bo"]
        );
        assert_eq!(shorten(&["Sam Li", "Sam Lin", "Sam Lind"]), ["Sam Li", "Sam Lin", "Sam Lin."]);
    }

    #[test]
    fn namesakes_do_not_give_their_family_name_away() {
        assert_eq!(shorten(&["Sam Alder", "Sam Alder"]), ["Sam A.", "Sam A."]);
    }
}
