//! What a column's heading says that it holds.

use super::{GridRow, Role, cell, cell::is_in};

const GIVEN: &str = "forename forenames firstname givenname fname prénom prenom vorname voornaam";
/// These say "given name" alone, or together with "name".
const GIVEN_ADJECTIVES: &str = "first given christian";
const FAMILY: &str = "surname surnames lastname familyname lname nachname achternaam apellido \
    apellidos cognome cyfenw";
const FAMILY_ADJECTIVES: &str = "last family second";
const NAME: &str = "name names fullname nom nombre nome naam enw";
const PREFERRED: &str = "preferred pref chosen known";
/// With one of these a column is about the child, and not whoever filled in the form.
pub const PEOPLE: &str = "player players pupil pupils student students child childs children member \
    members participant participants entrant entrants attendee competitor camper learner son \
    daughter kid spieler joueur";
/// Alone in a cell, these may be a heading or may be someone's name.
const ALSO_NAMES: &str = "child christian given last first second family son kid camper attendee";
/// A name with one of these is not the one that the player goes by.
const NOT_THE_PLAYER: &str = "parent parents guardian carer mother father mum dad adult teacher \
    tutor coach staff contact emergency doctor sibling buyer purchaser booker billing customer \
    payer user username login account middle former email id";
/// A name with one of these is a thing's, unless the heading starts by saying whose it is.
const THINGS: &str = "school club class group year form house team course event tournament section \
    file ticket";
/// These add nothing to a heading, even when it is a form's question.
const FILLERS: &str = "s your the of or which what is are in do does they attend current full \
    city nc for today this academic";
const RATING: &str =
    "rating ratings grade grades grading elo rtg irtg nrtg rtgi rtgn ecf bcf fide dwz uscf";
const RATING_LISTS: &str = "standard rapid rapidplay blitz";
const IDENTIFIER: &str = "code id no number ref reference fin";
/// These describe a rating, or are another sort of grade.
const NOT_A_RATING: &str = "category cat date games change performance level school member \
    membership title federation club";
/// Near one of these, a grade out of 100 is a mark.
pub const SCHOOLWORK: &str = "overall final total average target predicted effort attainment quiz test \
    exam assignment homework course mark marks percent maths math english reading writing science";
const SCHOOL: &str = "school club house";
const YEAR: &str = "year yr yeargroup grade level";
const LABEL: &str = "section division class form reg registration tutor group team label labels";
/// These show that a row is the header, even where they are not read.
const OTHER_HEADINGS: &str = "class year form reg house school club email gender sex dob birth age \
    upn id no number timestamp role notes rank points";
/// Among columns with the same role, the one whose words add up to most is read.
const PREFERENCES: [(&str, i32); 8] = [
    (PEOPLE, 4),
    ("ecf school", 3),
    ("standard", 3),
    ("revised current club", 1),
    ("legal fide", -1),
    ("your blitz", -2),
    ("old previous", -3),
    ("online", -6),
];
/// A form's question can be this long.
const MAX_WORDS: usize = 16;
/// Titles and a report's summary can fill this many rows.
pub const SEARCHED_ROWS: usize = 50;

/// The words of a cell that may head a column.
#[derive(PartialEq)]
pub struct Heading(Vec<String>);

impl Heading {
    /// Splits at capitals too, as in `PreferredForename`.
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

    /// What the words alone say that the column holds. Gender is never proposed.
    pub fn role(&self) -> Role {
        let role = self.name_role().or_else(|| self.number_role()).or_else(|| self.detail_role());
        role.unwrap_or(Role::Ignored)
    }

    /// Higher for the better of two columns with one role.
    pub fn preference(&self) -> i32 {
        PREFERENCES.iter().filter(|(words, _)| self.has(words)).map(|(_, weight)| weight).sum()
    }

    /// Whether the heading is one word, and one of these.
    pub fn is(&self, words: &str) -> bool {
        self.0.len() == 1 && self.has(words)
    }

    /// Whether the heading has any of these words.
    pub fn has(&self, words: &str) -> bool {
        self.position(words).is_some()
    }

    /// Whether it is a "grade" that does not say that it is for chess.
    pub fn may_be_school_grade(&self) -> bool {
        self.has("grade grades") && !self.has("chess ecf bcf fide elo rating standard rapid")
    }

    /// Whether it is a short heading that we know, of a column that is read or not.
    pub fn is_known(&self) -> bool {
        self.0.len() < 4 && self.role() != Role::Ignored || self.is(OTHER_HEADINGS)
    }

    /// Every word is one that headings use, as in "No. Name Grade".
    pub fn is_only_headings(&self) -> bool {
        let known = [GIVEN, GIVEN_ADJECTIVES, FAMILY, FAMILY_ADJECTIVES, RATING, OTHER_HEADINGS];
        self.has_only(&known)
            && (self.has(NAME) || !self.has(ALSO_NAMES) && (self.has(PEOPLE) || self.has(FAMILY)))
    }

    fn has_only(&self, lists: &[&str]) -> bool {
        let lists = || lists.iter().chain(&[NAME, PEOPLE, FILLERS]);
        self.0.iter().all(|word| lists().any(|list| is_in(list, word)))
    }

    fn position(&self, words: &str) -> Option<usize> {
        self.0.iter().position(|word| is_in(words, word))
    }

    fn name_role(&self) -> Option<Role> {
        let whose = [NAME, PEOPLE].map(|words| self.position(words).unwrap_or(usize::MAX));
        let is_of_thing = self.position(THINGS).is_some_and(|thing| thing < whose[0].max(whose[1]));
        if self.has(NOT_THE_PLAYER) || is_of_thing {
            return None;
        }
        let is_short =
            self.0.len() == 1 + usize::from(self.has(PREFERRED)) || self.0 == ["last", "first"];
        let takes_adjectives = is_short || self.has(NAME) || self.has(FAMILY);
        let part = |nouns, adjectives| {
            self.position(nouns).or(self.position(adjectives).filter(|_| takes_adjectives))
        };
        match (part(GIVEN, GIVEN_ADJECTIVES), part(FAMILY, FAMILY_ADJECTIVES)) {
            (Some(given), Some(family)) if family < given => Some(Role::FamilyThenGiven),
            (Some(_), Some(_)) => Some(Role::FullName),
            (Some(_), None) if self.has(PREFERRED) => Some(Role::PreferredName),
            (Some(_), None) => Some(Role::GivenName),
            (None, Some(_)) if self.has(PREFERRED) => Some(Role::PreferredFamilyName),
            (None, Some(_)) if self.has(NAME) && self.has(FAMILY) => Some(Role::FullName),
            (None, Some(_)) => Some(Role::FamilyName),
            _ if self.has(PREFERRED) && (self.has(NAME) || self.has("as")) => {
                Some(Role::PreferredName)
            }
            _ => (self.has(NAME) || is_short && self.has(PEOPLE)).then_some(Role::FullName),
        }
    }

    fn number_role(&self) -> Option<Role> {
        let is_list = self.has(RATING_LISTS) && (self.0.len() == 1 || self.has("revised original"));
        if self.has(NOT_A_RATING) {
            None
        } else if self.is("fideid") || self.has(IDENTIFIER) && self.has("fide") {
            Some(Role::FideId)
        } else if self.has(IDENTIFIER) {
            // "ECF number" is for membership.
            (self.has(RATING) && !self.has("no number")).then_some(Role::EcfCode)
        } else {
            (self.has(RATING) || is_list).then_some(Role::Rating)
        }
    }

    /// Any other word rules a column out, so that "Free school meals" is never proposed.
    fn detail_role(&self) -> Option<Role> {
        if self.has(YEAR) && !self.is("level") && self.has_only(&[YEAR, "school group"]) {
            Some(Role::Year)
        } else if self.has(SCHOOL) && self.has_only(&[SCHOOL]) && !self.has("member") {
            Some(Role::School)
        } else {
            (self.has(LABEL) && !self.has("tutor") || self.0 == ["tutor", "group"])
                .then_some(Role::Label)
                .filter(|_| self.has_only(&[LABEL, "age"]))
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

/// The index where a table with other headings than `header` starts, counting the title above it.
pub fn next_table(rows: &[GridRow], header: usize) -> Option<usize> {
    let is_other_header = |row: &GridRow| {
        row.filled().take(3).any(|text| Heading::new(text).role().is_name())
            && !row.repeats(&rows[header])
            && header_score(row) > 1
    };
    let other = (header.saturating_add(2)..rows.len()).find(|&at| is_other_header(&rows[at]))?;
    let (last, title) = (&rows[other - 2], &rows[other - 1]);
    Some(other - usize::from(title.filled().count() == 1 && title.number.abs_diff(last.number) > 1))
}

/// The number of known headings, or 0 unless they include a name or, in a row of plain words, a
/// rating. "Player 1" and "Child, Julia" are people and not headings.
pub fn header_score(row: &GridRow) -> usize {
    let (mut known, mut names, mut doubtful_names, mut ratings) = (0, 0, 0, 0);
    for text in row.filled() {
        let heading = Heading::new(text);
        let role = heading.role();
        let is_numbered =
            row.cells.len() > 1 && heading.has(NAME) && heading.has_only(&["first last"]);
        if heading.is(ALSO_NAMES) {
            doubtful_names += 1;
        } else if role.is_name() && (!cell::has_digit(text) || is_numbered) && !text.contains('@') {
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
