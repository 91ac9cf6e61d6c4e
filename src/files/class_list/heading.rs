//! What a column's heading says that it holds.

use super::{GridRow, Role, cell};

const GIVEN: &[&str] = &[
    "forename",
    "forenames",
    "firstname",
    "givenname",
    "fname",
    "prénom",
    "prenom",
    "vorname",
    "voornaam",
];
/// These say "given name" alone, or together with "name".
const GIVEN_ADJECTIVES: &[&str] = &["first", "given", "christian"];
const FAMILY: &[&str] = &[
    "surname",
    "surnames",
    "lastname",
    "familyname",
    "lname",
    "nachname",
    "achternaam",
    "apellido",
    "apellidos",
    "cognome",
    "cyfenw",
];
const FAMILY_ADJECTIVES: &[&str] = &["last", "family", "second"];
const NAME: &[&str] = &["name", "names", "fullname", "nom", "nombre", "nome", "naam", "enw"];
const PEOPLE: &[&str] = &[
    "player",
    "players",
    "pupil",
    "pupils",
    "student",
    "students",
    "child",
    "children",
    "member",
    "members",
    "participant",
    "participants",
    "entrant",
    "entrants",
    "learner",
    "spieler",
    "joueur",
];
/// Alone in a cell, these may be a heading or may be someone's name.
const ALSO_NAMES: &[&str] = &["child", "christian", "given", "last", "first", "second", "family"];
/// A name with one of these is someone or something else's.
const NOT_THE_PLAYER: &[&str] = &[
    "parent",
    "parents",
    "guardian",
    "carer",
    "mother",
    "father",
    "teacher",
    "tutor",
    "coach",
    "staff",
    "contact",
    "emergency",
    "doctor",
    "sibling",
    "user",
    "username",
    "login",
    "account",
    "middle",
    "former",
    "school",
    "club",
    "class",
    "group",
    "year",
    "form",
    "house",
    "team",
    "course",
    "event",
    "tournament",
    "section",
    "file",
    "email",
    "id",
];
const RATING: &[&str] =
    &["rating", "ratings", "grade", "grades", "grading", "elo", "rtg", "ecf", "bcf", "fide"];
const RATING_LISTS: &[&str] = &["standard", "rapid", "rapidplay", "blitz"];
const IDENTIFIER: &[&str] = &["code", "id", "no", "number", "ref", "reference", "fin"];
/// These describe a rating, or are another sort of grade.
const NOT_A_RATING: &[&str] = &[
    "category",
    "cat",
    "date",
    "games",
    "change",
    "performance",
    "level",
    "school",
    "member",
    "membership",
    "title",
    "federation",
    "club",
];
/// Never read, but they show that a row is the header.
const OTHER_HEADINGS: &[&str] = &[
    "class",
    "year",
    "form",
    "reg",
    "house",
    "school",
    "club",
    "email",
    "gender",
    "sex",
    "dob",
    "birth",
    "age",
    "upn",
    "id",
    "no",
    "number",
    "timestamp",
    "role",
    "notes",
    "rank",
    "points",
];
/// Among columns with the same role, the one whose words add up to most is read.
const PREFERENCES: &[(&str, i32)] = &[
    ("preferred", 2),
    ("chosen", 2),
    ("legal", -1),
    ("your", -2),
    ("child", 4),
    ("player", 4),
    ("pupil", 4),
    ("student", 4),
    ("ecf", 3),
    ("standard", 3),
    ("revised", 1),
    ("current", 1),
    ("fide", -1),
    ("blitz", -2),
    ("old", -3),
    ("previous", -3),
    ("online", -6),
];
/// A form's question can be this long.
const MAX_WORDS: usize = 16;
/// Titles and a report's summary can fill this many rows.
pub const SEARCHED_ROWS: usize = 50;

pub struct Heading(Vec<String>);

impl Heading {
    pub fn new(text: &str) -> Self {
        let mut spaced = String::new();
        for c in text.chars() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(c);
        }
        let words = cell::words(&spaced);
        Self(if words.len() > MAX_WORDS || cell::says_unrated(text) { Vec::new() } else { words })
    }

    pub fn role(&self) -> Role {
        self.name_role().or_else(|| self.number_role()).unwrap_or(Role::Ignored)
    }

    pub fn preference(&self) -> i32 {
        PREFERENCES.iter().filter(|(word, _)| self.has(&[word])).map(|(_, weight)| weight).sum()
    }

    pub fn is(&self, word: &str) -> bool {
        self.0 == [word]
    }

    /// Every word is one that headings use, as in "No. Name Grade".
    pub fn is_only_headings(&self) -> bool {
        let known = [
            GIVEN,
            GIVEN_ADJECTIVES,
            FAMILY,
            FAMILY_ADJECTIVES,
            NAME,
            PEOPLE,
            RATING,
            OTHER_HEADINGS,
        ];
        let is_known = |word: &String| known.iter().any(|words| words.contains(&word.as_str()));
        self.0.iter().all(is_known)
            && !ALSO_NAMES.iter().any(|word| self.has(&[word]) && !self.has(NAME))
            && (self.has(NAME) || self.has(PEOPLE) || self.has(FAMILY))
    }

    fn position(&self, words: &[&str]) -> Option<usize> {
        self.0.iter().position(|word| words.contains(&word.as_str()))
    }

    fn has(&self, words: &[&str]) -> bool {
        self.position(words).is_some()
    }

    fn name_role(&self) -> Option<Role> {
        if self.has(NOT_THE_PLAYER) {
            return None;
        }
        let is_short = self.0.len() == 1 || self.0 == ["last", "first"];
        let takes_adjectives = is_short || self.has(NAME) || self.has(FAMILY);
        let part = |nouns, adjectives| {
            self.position(nouns).or(self.position(adjectives).filter(|_| takes_adjectives))
        };
        match (part(GIVEN, GIVEN_ADJECTIVES), part(FAMILY, FAMILY_ADJECTIVES)) {
            (Some(given), Some(family)) if family < given => Some(Role::FamilyThenGiven),
            (Some(_), Some(_)) => Some(Role::FullName),
            (Some(_), None) => Some(Role::GivenName),
            (None, Some(_)) if self.has(NAME) && self.has(FAMILY) => Some(Role::FullName),
            (None, Some(_)) => Some(Role::FamilyName),
            (None, None) => {
                (self.has(NAME) || is_short && self.has(PEOPLE)).then_some(Role::FullName)
            }
        }
    }

    fn number_role(&self) -> Option<Role> {
        let is_list =
            self.has(RATING_LISTS) && (self.0.len() == 1 || self.has(&["revised", "original"]));
        if self.has(NOT_A_RATING) {
            None
        } else if self.is("fideid") || self.has(IDENTIFIER) && self.has(&["fide"]) {
            Some(Role::FideId)
        } else if self.has(IDENTIFIER) {
            // "ECF number" is for membership.
            (self.has(RATING) && !self.has(&["no", "number"])).then_some(Role::EcfCode)
        } else {
            (self.has(RATING) || is_list).then_some(Role::Rating)
        }
    }
}

/// The index of the first row with the most headings, if any row can be a header. Two such rows
/// running are people, with a column that says "Pupil" or "Member".
pub fn find_header(rows: &[GridRow]) -> Option<usize> {
    let scores: Vec<usize> = rows.iter().take(SEARCHED_ROWS).map(header_score).collect();
    let best = scores.iter().copied().max().filter(|&best| best > 0)?;
    let first = scores.iter().position(|&score| score == best)?;
    let is_table = |index: usize| rows[index].filled().count() > 1;
    let runs_on = scores.get(first + 1) == Some(&best)
        && is_table(first)
        && rows[first].cells != rows[first + 1].cells;
    (!runs_on).then_some(first)
}

/// The number of known headings, or 0 unless they include a name or, in a row of plain words, a
/// rating. "Player 1" and "Child, Julia" are people and not headings.
pub fn header_score(row: &GridRow) -> usize {
    let (mut known, mut names, mut doubtful_names, mut ratings) = (0, 0, 0, 0);
    for text in row.filled() {
        let heading = Heading::new(text);
        let role = heading.role();
        if ALSO_NAMES.iter().any(|word| heading.is(word)) {
            doubtful_names += 1;
        } else if role.is_name() && !cell::has_digit(text) && !text.contains('@') {
            names += 1;
        }
        ratings += usize::from(role == Role::Rating);
        known += usize::from(role != Role::Ignored || heading.has(OTHER_HEADINGS));
    }
    let filled = row.filled().count();
    let is_plain = filled > 1 && !row.filled().any(cell::has_digit);
    let is_well_known = known == filled || known > 2;
    let is_header = names > 0 || is_plain && (ratings > 0 || doubtful_names > 0 && is_well_known);
    if is_header { known } else { 0 }
}
