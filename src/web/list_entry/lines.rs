//! The rows of a preview: left out, put back or edited, and matched with those already here.

use std::{borrow::Cow, hash::Hash, slice};

use super::owned_pairs;
use crate::{
    chess::{Match, Person, merge_repeats},
    files::class_list::{Problem, Reading, Row},
    group::{Destination, Known, Standing},
    web::{
        form::{Field, FieldFamily, Flag, FormPart, Sent, fingerprint, form},
        name_entry::{self, PersonFields, SAME_CHILD, described, same_child_as},
    },
};

const SOMEONE_ELSE: &str = "new";
const SAME_AS_ROW: &str = "row";
/// After the name of an editor's field, this names the hidden one that holds what was read.
const AS_READ: &str = "-as-read";

form! {
    /// What was decided about single rows, each of which goes by the id that the reader gave it.
    pub struct RowFields {
        ticked as "row": Field<usize>,
        /// The rows that are ticked unless someone decides otherwise. Only a tick that differs
        /// from this outlasts a new layout.
        proposed as "row-proposed": Field<usize>,
        /// The rows whose repeated names are other children.
        namesakes as "row-namesake": Field<usize>,
        /// The row whose Edit button was pressed.
        open as "row-open": Field<usize>,
        edits as "row-edit-": FieldFamily<usize, Editor>,
        answers as "row-is-": FieldFamily<String, Field>,
        /// Each row's stamp, as the preview showed it.
        stamps as "row-stamp-": FieldFamily<usize, Field>,
        /// Says that the preview sent stamps, which 0.1.0's did not.
        stamped as "row-stamped": Flag,
    }
}

/// The fields of one row that is edited. One that comes back as it was read counts as not sent, and
/// so goes on following the columns.
#[derive(Clone)]
pub struct Editor(PersonFields);

impl FormPart for Editor {
    fn decode(row: Cow<'static, str>, sent: &Sent) -> Self {
        fn part<T>(row: &str, blank: Field<T>, sent: &Sent) -> Field<T> {
            let (name, nothing) = (format!("{row}-{}", blank.name), Sent::new());
            let is_edited = sent.get(&name) != sent.get(&format!("{name}{AS_READ}"));
            Field::decode(name.into(), if is_edited { sent } else { &nothing })
        }
        let PersonFields { given, family, rating, ecf, fide, school, year, labels, questions } =
            PersonFields::default();
        let [given, family, school, year, labels] =
            [given, family, school, year, labels].map(|blank| part(&row, blank, sent));
        let (rating, ecf, fide) =
            (part(&row, rating, sent), part(&row, ecf, sent), part(&row, fide, sent));
        Self(PersonFields { given, family, rating, ecf, fide, school, year, labels, questions })
    }
}

/// One row of the list, and what importing does with it.
pub struct Line {
    pub id: usize,
    /// The line or row of the file.
    pub row: usize,
    /// What stands in the place of a name.
    pub text: String,
    pub person: Option<Person>,
    pub is_proposed: bool,
    pub is_ticked: bool,
    /// Why it may not be a player, and what was taken out of it.
    pub warnings: Vec<String>,
    /// The cells that could not be read.
    pub problems: Vec<Problem>,
    /// Its fields, once Edit has been pressed. They are on show only while it `is_open`.
    pub editor: Option<PersonFields>,
    pub is_open: bool,
    /// The editor's hidden fields: what was read while it is open, and the edits once it is shut.
    pub carried: Vec<(String, String)>,
    pub outcome: Outcome,
    /// More about the outcome, or empty.
    pub note: String,
    pub question: Option<Question>,
    /// The row that it repeats, and whether it has been ticked as another child.
    pub repeat: Option<(usize, bool)>,
    /// Stands for those already here whom it matches, as they are now. Empty if there are none.
    pub stamp: String,
    /// Whether it matches otherwise than when the preview showed it.
    pub is_overtaken: bool,
}

/// What importing does with a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    New,
    Updated,
    Unchanged,
    FromRoster,
    Returning,
    Repeat,
    /// A near match that has not been answered yet.
    Undecided,
    LeftOut,
}

/// Who a row is.
pub struct Question {
    pub field: Field,
    /// Each value, with its words.
    pub answers: Vec<(String, String)>,
}

impl Outcome {
    /// The badge's word and its class.
    pub fn badge(self) -> (&'static str, &'static str) {
        match self {
            Self::New => ("New", "accent"),
            Self::Updated => ("Update", "accent"),
            Self::Unchanged => ("Here", ""),
            Self::FromRoster => ("Member", "accent"),
            Self::Returning => ("Returning", "warning"),
            Self::Repeat => ("Repeat", "warning"),
            Self::Undecided => ("Who?", "warning"),
            Self::LeftOut => ("Left out", ""),
        }
    }
}

impl Line {
    fn of(mut read: Row) -> Self {
        match &read.person {
            Some(person) if !read.is_skipped() => read.text = person.name.to_string(),
            _ => (read.remarks, read.problems) = Default::default(),
        }
        let Row { id, number, text, person, doubt, remarks, problems } = read;
        let remarks = remarks.iter().map(|remark| format!("“{remark}” is left out of the name."));
        Self {
            id,
            row: number,
            text,
            is_proposed: doubt.is_none(),
            is_ticked: false,
            warnings: doubt.iter().map(ToString::to_string).chain(remarks).collect(),
            problems,
            person,
            editor: None,
            is_open: false,
            carried: Vec::new(),
            outcome: Outcome::LeftOut,
            note: String::new(),
            question: None,
            repeat: None,
            stamp: String::new(),
            is_overtaken: false,
        }
    }

    /// Pressing Edit on a row that was left out puts it back.
    fn apply(&mut self, form: &RowFields) {
        let is_ticked = form.ticked.holds(self.id);
        let is_decided = is_ticked != form.proposed.holds(self.id);
        self.is_open = form.open.holds(self.id);
        self.is_ticked = self.is_open || if is_decided { is_ticked } else { self.is_proposed };
        let Editor(mut fields) = form.edits.of(self.id);
        let edits = owned_pairs(&fields);
        if edits.is_empty() && !self.is_open {
            return;
        }
        self.problems.retain(|problem| match problem {
            Problem::Rating(_) => !fields.rating.is_sent(),
            Problem::EcfCode(_) => !fields.ecf.is_sent(),
            Problem::FideId(_) => !fields.fide.is_sent(),
        });
        if let Some(person) = &self.person {
            fields.fill(person);
        }
        if self.is_ticked && !edits.is_empty() {
            self.person = name_entry::person(&mut fields);
            self.is_open |= self.person.is_none();
        }
        self.carried = if self.is_open {
            let as_read = owned_pairs(&fields).into_iter().filter(|pair| !edits.contains(pair));
            as_read.map(|(name, value)| (name + AS_READ, value)).collect()
        } else {
            edits
        };
        self.editor = Some(fields);
    }

    /// The name, or for a row that is left out what was written in its place.
    pub fn name(&self) -> String {
        let person = self.person.as_ref().filter(|_| self.is_ticked);
        person.map_or_else(|| self.text.clone(), |person| person.name.to_string())
    }

    /// The school, year, labels and codes.
    pub fn facts(&self) -> String {
        let Some(Person { details, codes, .. }) = &self.person else { return String::new() };
        let facts = (!details.is_empty()).then(|| details.summary()).into_iter();
        let facts = facts.chain(codes.ecf.map(|code| format!("ECF {code}")));
        facts.chain(codes.fide.map(|id| format!("FIDE {id}"))).collect::<Vec<_>>().join(" · ")
    }

    /// Whether someone should look at it before importing.
    pub fn needs_a_look(&self) -> bool {
        !(self.warnings.is_empty() && self.problems.is_empty())
            || self.is_overtaken
            || self.repeat.is_some()
            || self.question.is_some() && !self.is_open
            || matches!(self.outcome, Outcome::Returning | Outcome::Undecided)
    }

    /// Whether it holds the import up.
    pub fn is_unsettled(&self) -> bool {
        self.outcome == Outcome::Undecided
            || self.is_overtaken
            || self.editor.as_ref().is_some_and(PersonFields::has_errors)
    }

    /// The person, if the row is to be imported.
    pub fn taken(&mut self) -> Option<&mut Person> {
        self.person.as_mut().filter(|_| self.is_ticked)
    }
}

/// Every row, in the order of the file, as the form has left it.
pub fn read(reading: Reading, form: &RowFields) -> Vec<Line> {
    let mut lines: Vec<_> = reading.rows.into_iter().map(Line::of).collect();
    lines.iter_mut().for_each(|line| line.apply(form));
    lines
}

/// Works out who each row to be imported is, and tells the row. Returns those people, each with a
/// match. `namesakes` go by the rows of the file, and add to the form's own.
pub fn identify(
    lines: &mut [Line],
    form: &RowFields,
    namesakes: &Field<usize>,
    destination: &Destination,
) -> (Vec<Person>, Vec<Match>) {
    let taken = lines.iter_mut().filter_map(|line| Some((line.taken()?.clone(), line)));
    let (listed, mut lines): (Vec<_>, Vec<_>) = taken.unzip();
    let mut matches = destination.matches(&listed);
    for (line, found) in lines.iter_mut().zip(&matches) {
        line.stamp = stamp(found, destination);
    }
    for index in 0..lines.len() {
        if let Match::Repeat(first) = matches[index] {
            let is_namesake =
                form.namesakes.holds(lines[index].id) || namesakes.holds(lines[index].row);
            lines[index].repeat = Some((lines[first].row, is_namesake));
            if is_namesake {
                destination.separate(&listed, &mut matches, index);
            }
        }
    }
    for (index, found) in matches.iter_mut().enumerate() {
        let asking = Asking { id: lines[index].id, form, destination };
        let (question, answer) = match found.clone() {
            Match::Near(candidates) => {
                let as_new = destination.completed(&listed[index], &Match::New);
                let is_likely = |&only: &usize| has_moved_up(&destination.known[only], &as_new);
                let usual = Some(candidates[0]).filter(|_| candidates.len() == 1).filter(is_likely);
                asking.who(&candidates, usual)
            }
            Match::Same(known) => {
                let (question, answer) = asking.who(&[known], Some(known));
                let is_shown = lines[index].is_open || answer != Some(Match::Same(known));
                (question.filter(|_| is_shown), answer)
            }
            Match::NearRow(other) => asking.whether_repeat(other, lines[other]),
            settled => (None, Some(settled)),
        };
        let person = destination.completed(&listed[index], answer.as_ref().unwrap_or(&Match::New));
        lines[index].question = question;
        (lines[index].outcome, lines[index].note) = match &answer {
            None => (Outcome::Undecided, String::new()),
            Some(Match::Same(known)) => compare(&destination.known[*known], &person),
            Some(Match::Repeat(first)) => {
                (Outcome::Repeat, format!("It corrects row {}.", lines[*first].row))
            }
            Some(_) => (Outcome::New, String::new()),
        };
        lines[index].person = Some(person);
        *found = answer.unwrap_or(Match::New);
    }
    (listed, matches)
}

/// Marks the rows to be imported whose stamps are not those that the preview showed.
pub fn mark_overtaken(lines: &mut [Line], form: &RowFields) {
    for line in lines.iter_mut().filter(|line| line.outcome != Outcome::LeftOut) {
        line.is_overtaken = form.stamps.of(line.id).text() != line.stamp;
    }
}

/// Whether everyone is known already as they are listed, as when Import is pressed twice.
pub fn changes_nobody(listed: &[Person], matches: &[Match], destination: &Destination) -> bool {
    merge_repeats(listed, matches).iter().all(|(row, listed)| {
        let Match::Same(index) = matches[*row] else { return false };
        let Known { person, standing, .. } = &destination.known[index];
        *standing != Standing::Archived && person.updated_by(listed) == *person
    })
}

fn stamp(found: &Match, destination: &Destination) -> String {
    let indices = match found {
        Match::Same(index) => slice::from_ref(index),
        Match::Near(candidates) => candidates.as_slice(),
        Match::New | Match::Repeat(_) | Match::NearRow(_) => return String::new(),
    };
    let offered = indices.iter().take(SAME_CHILD.len()).map(|&index| &destination.known[index]);
    hashed(format!("{:?}", Vec::from_iter(offered)))
}

fn hashed(value: impl Hash) -> String {
    format!("{:x}", fingerprint(value))
}

/// With the same name and school, a child in a higher year has most likely moved up.
fn has_moved_up(Known { person, .. }: &Known, listed: &Person) -> bool {
    let schools = person.details.school_key().zip(listed.details.school_key());
    let years = person.details.year.as_ref().zip(listed.details.year.as_ref());
    years.is_some_and(|(was, now)| was < now)
        && person.name.key() == listed.name.key()
        && schools.is_none_or(|(one, other)| one == other)
}

fn compare(Known { person, standing, .. }: &Known, listed: &Person) -> (Outcome, String) {
    let was = described(person);
    let is_unchanged = person.updated_by(listed) == *person;
    let outcome = if is_unchanged { Outcome::Unchanged } else { Outcome::Updated };
    match standing {
        Standing::Archived => (Outcome::Returning, format!("{was} is archived, and comes back.")),
        Standing::OnRoster => (Outcome::FromRoster, format!("On the roster as {was}")),
        Standing::Withdrawn => (outcome, format!("Here now as {was}, and stays withdrawn")),
        Standing::Here if is_unchanged && person.name == listed.name => (outcome, String::new()),
        Standing::Here => (outcome, format!("Here now as {was}")),
    }
}

/// Puts a question about one row. Each method gives the question, and its answer if there is one.
struct Asking<'a> {
    id: usize,
    form: &'a RowFields,
    destination: &'a Destination,
}

impl Asking<'_> {
    /// The field is named from whom it is about, so that an answer never carries over to others.
    fn field(&self, about: impl Hash) -> Field {
        self.form.answers.of(format!("{}-{}", self.id, hashed(about)))
    }

    fn who(&self, candidates: &[usize], usual: Option<usize>) -> (Option<Question>, Option<Match>) {
        let known = |index: usize| &self.destination.known[index];
        let mut field = self.field(candidates.iter().map(|&it| known(it).id).collect::<Vec<_>>());
        let value = |index| known(index).id.to_string();
        if let Some(usual) = usual {
            field.fill(value(usual));
        }
        let offered = || candidates.iter().copied().take(SAME_CHILD.len());
        let same = offered().find(|&index| field.holds(value(index))).map(Match::Same);
        let answer = same.or(field.holds(SOMEONE_ELSE).then_some(Match::New));
        let answers =
            offered().map(|index| (value(index), same_child_as(known(index), self.destination)));
        (Some(Question { answers: answers.chain([someone_else()]).collect(), field }), answer)
    }

    fn whether_repeat(&self, index: usize, other: &Line) -> (Option<Question>, Option<Match>) {
        let mut field = self.field(other.id);
        field.fill(SOMEONE_ELSE);
        let answer = if field.holds(SAME_AS_ROW) { Match::Repeat(index) } else { Match::New };
        let same = format!("This is the same child as {}, on row {}", other.name(), other.row);
        let answers = vec![(SAME_AS_ROW.into(), same), someone_else()];
        (Some(Question { field, answers }), Some(answer))
    }
}

fn someone_else() -> (String, String) {
    (SOMEONE_ELSE.into(), "Someone else: add them too".into())
}
