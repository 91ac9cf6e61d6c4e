//! A player's school, year and labels.

use std::{
    cmp::{Ordering, Reverse},
    collections::HashMap,
    fmt,
    hash::{Hash, Hasher},
};

use serde::{Deserialize, Serialize};

use super::{name::APOSTROPHES, tidy};
use crate::patch::{Changed, by_field};

const NURSERY: i8 = -1;
const RECEPTION: i8 = 0;
/// Northern Ireland counts this far.
const LAST_YEAR: i8 = 14;
/// In Scotland, S1 follows P7.
const PRIMARY_YEARS: i8 = 7;
const NUMBER_WORDS: &str =
    "one two three four five six seven eight nine ten eleven twelve thirteen";

/// What tables, prizes and filters group players by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    /// A school, house or club.
    pub school: Option<String>,
    pub year: Option<Year>,
    pub labels: Vec<String>,
}

by_field!(Details { school, year, labels });

impl Details {
    /// From what was typed or stored. A blank is no value.
    pub fn new<'a>(school: &str, year: &str, labels: impl IntoIterator<Item = &'a str>) -> Self {
        let mut details = Self { year: Year::parse(year), ..Self::default() };
        details.set_school(school);
        labels.into_iter().for_each(|label| details.add_label(label));
        details
    }

    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Sets the school to what was typed. A blank clears it.
    pub fn set_school(&mut self, typed: &str) {
        self.school = Some(tidy(typed)).filter(|school| !school.is_empty());
    }

    /// Adds a label, unless it is blank or is there already in some spelling.
    pub fn add_label(&mut self, typed: &str) {
        if !value_key(typed).is_empty() && !self.has_label(typed) {
            self.labels.push(tidy(typed));
        }
    }

    /// Whether it has this label, in any spelling.
    pub fn has_label(&self, label: &str) -> bool {
        let key = value_key(label);
        self.labels.iter().any(|other| value_key(other) == key)
    }

    /// Takes a label off, in any spelling.
    pub fn remove_label(&mut self, label: &str) {
        let key = value_key(label);
        self.labels.retain(|other| value_key(other) != key);
    }

    /// The school, the year and the labels, as a spreadsheet or a form has them.
    pub fn texts(&self) -> [String; 3] {
        let year = self.year.clone().map(String::from);
        [self.school.clone().unwrap_or_default(), year.unwrap_or_default(), self.labels.join(", ")]
    }

    /// Such as "St Mary's · Year 4 · U9". Empty if nothing is known.
    pub fn summary(&self) -> String {
        self.texts().into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// Makes a change that was made to another copy of these, but keeps a school or a year that
    /// is its own.
    pub fn follow(&mut self, Changed { before, after }: Changed<&Self>) {
        if before.school != after.school && self.school_key() == before.school_key() {
            self.school.clone_from(&after.school);
        }
        if before.year != after.year && self.year == before.year {
            self.year.clone_from(&after.year);
        }
        for gone in before.labels.iter().filter(|label| !after.labels.contains(label)) {
            self.remove_label(gone);
        }
        for new in after.labels.iter().filter(|label| !before.labels.contains(label)) {
            self.add_label(new);
        }
    }

    /// These with a newer list's details on top. A blank erases nothing, and labels add up, but
    /// for a class such as `5B`, which a new one replaces.
    pub fn updated_by(&self, newer: &Self) -> Self {
        let mut details = self.clone();
        if newer.school.is_some() && newer.school_key() != self.school_key() {
            details.school.clone_from(&newer.school);
        }
        details.year = newer.year.clone().or(details.year);
        if newer.labels.iter().any(|label| is_class_code(label)) {
            details.labels.retain(|label| !is_class_code(label) || newer.has_label(label));
        }
        newer.labels.iter().for_each(|label| details.add_label(label));
        details
    }

    /// These, with whatever they lack taken from another record of the same child.
    pub fn or(&self, other: &Self) -> Self {
        let mut details = self.clone();
        details.school = details.school.or_else(|| other.school.clone());
        details.year = details.year.or_else(|| other.year.clone());
        other.labels.iter().for_each(|label| details.add_label(label));
        details
    }

    /// Equal for schoolmates, however their school is spelt.
    pub fn school_key(&self) -> Option<String> {
        self.school.as_deref().map(value_key)
    }
}

/// Equal for schools or labels that differ only in case, spacing or the kind of apostrophe.
pub fn value_key(value: &str) -> String {
    tidy(value).to_lowercase().replace(' ', "").replace(APOSTROPHES, "'")
}

/// The commonest spelling of each school, year and label among some people.
pub struct Spellings {
    schools: HashMap<String, String>,
    years: HashMap<Year, String>,
    labels: HashMap<String, String>,
}

impl Spellings {
    /// Counts the spellings. On a tie, mixed case beats capitals or none, and then the first wins.
    pub fn of<'a>(people: impl IntoIterator<Item = &'a Details>) -> Self {
        let people: Vec<&Details> = people.into_iter().collect();
        let keyed = |value: &'a String| (value_key(value), value.as_str());
        let years = people.iter().flat_map(|details| &details.year);
        Self {
            schools: commonest(people.iter().flat_map(|details| &details.school).map(keyed)),
            years: commonest(years.map(|year| (year.clone(), year.shown.as_str()))),
            labels: commonest(people.iter().flat_map(|details| &details.labels).map(keyed)),
        }
    }

    /// Gives each value the commonest spelling that it has among these people.
    pub fn unify<'a>(people: impl IntoIterator<Item = &'a mut Details>) {
        let people: Vec<_> = people.into_iter().filter(|details| !details.is_empty()).collect();
        let spellings = Self::of(people.iter().map(|details| &**details));
        people.into_iter().for_each(|details| spellings.apply(details));
    }

    /// Gives each value that was counted its commonest spelling.
    pub fn apply(&self, details: &mut Details) {
        let schools = details.school.iter_mut().map(|school| (school, &self.schools));
        let labels = details.labels.iter_mut().map(|label| (label, &self.labels));
        for (value, spellings) in schools.chain(labels) {
            if let Some(usual) = spellings.get(&value_key(value)) {
                value.clone_from(usual);
            }
        }
        if let Some(year) = &mut details.year
            && let Some(usual) = self.years.get(year)
        {
            year.shown.clone_from(usual);
        }
    }
}

fn commonest<'a, Key: Hash + Eq>(
    values: impl Iterator<Item = (Key, &'a str)>,
) -> HashMap<Key, String> {
    let mut tallies: HashMap<(Key, &str), (usize, bool, Reverse<usize>)> = HashMap::new();
    for (place, (key, text)) in values.enumerate() {
        let is_mixed = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
        tallies.entry((key, text)).or_insert((0, is_mixed, Reverse(place))).0 += 1;
    }
    let mut tallies = Vec::from_iter(tallies);
    // The best spelling comes last, and so replaces the others.
    tallies.sort_by_key(|(_, merit)| *merit);
    tallies.into_iter().map(|((key, text), _)| (key, text.to_owned())).collect()
}

/// A school year. Years compare by their place in school, and any other text comes after them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Year {
    shown: String,
    /// None for text that names no year that we know.
    stage: Option<i8>,
}

impl Year {
    /// Reads `4`, `Y4`, `Yr 4`, `Grade 4`, `P4` or `Reception`, and keeps anything else as text.
    /// A blank is no year.
    pub fn parse(typed: &str) -> Option<Self> {
        let shown = tidy(typed);
        Self::from_label(&shown).or((!shown.is_empty()).then_some(Self { shown, stage: None }))
    }

    /// The year that a label such as "Year 4" names, if it names one.
    pub fn from_label(label: &str) -> Option<Self> {
        let text = value_key(label).replace("r.", "r");
        let text = text.trim_end_matches(".0");
        let named = |shown: &str, stage| Some(Self { shown: shown.into(), stage: Some(stage) });
        match text.strip_prefix("year").unwrap_or(text) {
            "nursery" | "n" | "n1" | "n2" => return named("Nursery", NURSERY),
            "prek" | "pre-k" => return named("Pre-K", NURSERY),
            "reception" | "rec" | "r" | "yr" | "yrr" => return named("Reception", RECEPTION),
            "k" | "kindergarten" | "gradek" => return named("K", RECEPTION),
            _ => {}
        }
        let prefixes = [
            ("Year ", &["", "y", "yr", "year"][..]),
            ("Grade ", &["g", "gr", "grade"]),
            ("P", &["p", "primary"]),
            ("S", &["s"]),
        ];
        let (prefix, number) = match text.strip_suffix("grade") {
            Some(ordinal) => ("Grade ", number(ordinal.trim_end_matches(char::is_alphabetic))?),
            None => prefixes.into_iter().find_map(|(shown, written)| {
                Some((shown, written.iter().find_map(|it| number(text.strip_prefix(it)?))?))
            })?,
        };
        Self::numbered(prefix, number)
    }

    fn numbered(prefix: &str, number: i8) -> Option<Self> {
        let stage = number.saturating_add(if prefix == "S" { PRIMARY_YEARS } else { 0 });
        (number > 0 && stage <= LAST_YEAR)
            .then(|| Self { shown: format!("{prefix}{number}"), stage: Some(stage) })
    }

    /// The year to move up to in September. Other text and the very last year have none.
    pub fn next(&self) -> Option<Self> {
        let stage = self.stage?;
        match self.shown.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "Nursery" => Self::from_label("Reception"),
            "Pre-K" => Self::from_label("K"),
            "Reception" => Self::numbered("Year ", 1),
            "K" => Self::numbered("Grade ", 1),
            "P" | "S" if stage >= PRIMARY_YEARS => Self::numbered("S", stage + 1 - PRIMARY_YEARS),
            prefix => Self::numbered(prefix, stage + 1),
        }
    }

    fn key(&self) -> (i8, String) {
        self.stage.map_or_else(|| (i8::MAX, value_key(&self.shown)), |stage| (stage, String::new()))
    }
}

fn number(text: &str) -> Option<i8> {
    let spelt = NUMBER_WORDS.split(' ').zip(1..).find(|(word, _)| *word == text);
    spelt.map(|(_, number)| number).or_else(|| text.parse().ok())
}

impl PartialEq for Year {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Year {}

impl Hash for Year {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Ord for Year {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Year {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}

impl From<Year> for String {
    fn from(year: Year) -> Self {
        year.shown
    }
}

impl TryFrom<String> for Year {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a year cannot be blank")
    }
}

/// Whether this names a class, such as `5B` or `10HT`. `12o` is a slip for a rating.
pub fn is_class_code(text: &str) -> bool {
    let letters = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let year = text[..text.len() - letters.len()].parse().unwrap_or(0);
    let letters = letters.strip_prefix(['/', '-']).unwrap_or(letters);
    (1..=LAST_YEAR).contains(&year)
        && (1..=3).contains(&letters.len())
        && letters.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !["st", "nd", "rd", "th", "am", "pm"].contains(&letters)
        && !(year > 9 && ["o", "O", "l", "I"].contains(&letters))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn year(typed: &str) -> Year {
        Year::parse(typed).unwrap()
    }

    #[test]
    fn a_year_has_many_spellings_and_keeps_its_prefix() {
        for typed in ["4", "Y4", "yr. 4", "YEAR  4", "Year 04", "4.0", "Year Four"] {
            assert_eq!(year(typed).to_string(), "Year 4", "{typed}");
        }
        for (typed, shown) in [("4th grade", "Grade 4"), ("grade4", "Grade 4"), ("p 4", "P4")] {
            assert_eq!((year(typed), year(typed).to_string().as_str()), (year("4"), shown));
        }
        assert_eq!(Year::parse(" "), None);
        for label in ["Girls", "U9", "5B", "2015", "Year 40", "0", "4.5", "-", "1-2", "1.2"] {
            assert_eq!(Year::from_label(label), None, "{label}");
        }
    }

    #[test]
    fn years_are_ordered_and_move_up() {
        let order = ["Nursery", "K", "Y1", "Year 2", "P7", "S1", "Year 10", "Lower Sixth"];
        assert!(order.map(year).is_sorted_by(|a, b| a < b));
        for (now, next) in [
            ("N", Some("Reception")),
            ("R", Some("Year 1")),
            ("K", Some("Grade 1")),
            ("Y9", Some("Year 10")),
            ("P6", Some("P7")),
            ("P7", Some("S1")),
            ("S1", Some("S2")),
            ("Lower Sixth", None),
        ] {
            assert_eq!(year(now).next().map(String::from).as_deref(), next, "{now}");
        }
    }

    #[test]
    fn each_value_takes_its_commonest_spelling() {
        let details = |(school, label, typed): (&str, &str, &str)| Details {
            school: Some(school.into()),
            year: Year::parse(typed),
            labels: vec![label.into()],
        };
        let mut people = [
            ("ST MARY’S", "GIRLS", "4"),
            ("St Mary's", "Girls", "P4"),
            ("St Mary's", "u 9", "P4"),
            ("stmary`s", "u 9", "Y5"),
        ]
        .map(details);
        let spellings = Spellings::of(&people);
        people.iter_mut().for_each(|details| spellings.apply(details));
        assert!(people.iter().all(|details| details.school.as_deref() == Some("St Mary's")));
        assert_eq!(people[0].labels, ["Girls"]);
        assert_eq!(people[0].year.clone().map(String::from).as_deref(), Some("P4"));
    }
}
