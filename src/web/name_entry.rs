//! Turns typed or pasted names into people, asking first about anything that looks like a slip.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    str::FromStr,
};

use super::{form::Form, views::or_blank};
use crate::{
    chess::{Codes, EcfCode, Name, NameError, Rating, Scale, limits, tidy},
    english::{count, list},
    files::{class_list, class_list::SkipReason},
    group::Person,
};

/// The field that holds the names.
pub const NAMES: &str = "names";
const MAX_NAMED: usize = 8;

#[derive(Clone, Debug)]
pub struct Question {
    /// Made from the text, so that an answer never carries over to a different question.
    pub field: String,
    pub text: String,
    /// Empty for something that has only to be seen.
    pub answers: Vec<(&'static str, String)>,
}

impl Form {
    /// The answer if it has been given; otherwise the form will ask.
    fn ask(&mut self, text: String, answers: Vec<(&'static str, String)>) -> Option<&'static str> {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let field = format!("answer-{:x}", hasher.finish());
        let given =
            answers.iter().map(|(answer, _)| *answer).find(|answer| self.is(&field, answer));
        self.questions.push(Question { field, text, answers });
        given
    }

    /// Holds the form up once. Sending it again as it is counts as the answer.
    fn point_out(&mut self, text: String) {
        self.ask(text, Vec::new());
    }

    /// Whether nothing is wrong and every question has its answer.
    pub fn is_settled(&self) -> bool {
        !self.has_errors() && self.questions.iter().all(|question| self.has(&question.field))
    }
}

/// The people in the form's names field, and the scale that their ratings are on. Use them only if
/// the form [`is_settled`](Form::is_settled).
pub fn people(
    form: &mut Form,
    present: &[&Name],
    scale: Option<Scale>,
) -> (Vec<Person>, Option<Scale>) {
    let mut people = read(form);
    if present.len() + people.len() > limits::PLAYERS {
        form.reject(
            NAMES,
            format!("That would make more than {} players, the limit.", limits::PLAYERS),
        );
        return (Vec::new(), scale);
    }
    ask_about_repeats(form, &mut people, present);
    let ratings = people.iter_mut().filter_map(|person| person.rating.as_mut()).collect();
    let scale = settle_scale(form, ratings, scale);
    (people, scale)
}

fn read(form: &mut Form) -> Vec<Person> {
    let text = form.text(NAMES);
    if text.trim().is_empty() {
        return Vec::new();
    }
    let reading = class_list::from_text(text)
        .and_then(|table| class_list::people(&table.grid, &table.layout));
    let typed: Vec<_> = text
        .lines()
        .map(|line| tidy(line).chars().take(limits::NAME_CHARACTERS).collect::<String>())
        .collect();
    let Some(reading) = form.check(NAMES, reading) else { return Vec::new() };
    for person in &reading.people {
        if let Some(problem) = person.problems.first() {
            form.reject(NAMES, format!("Line {}, {}: {problem}", person.row, person.name));
        }
    }
    match reading.skipped.iter().find(|skipped| skipped.reason == SkipReason::NameTooLong) {
        Some(long) => form.reject(NAMES, format!("Line {}: {}", long.row, NameError::TooLong)),
        None if reading.people.is_empty() => {
            form.reject(NAMES, "No name was found. Put one on each line.")
        }
        None if reading.skipped.is_empty() => {}
        None => {
            let lines: Vec<_> = reading
                .skipped
                .iter()
                .map(|line| format!("“{}”", typed.get(line.row - 1).unwrap_or(&line.text)))
                .collect();
            let found = count(reading.people.len(), "name");
            form.point_out(format!("Found {found}, and left out {}.", some_of(&lines)));
        }
    }
    reading
        .people
        .into_iter()
        .map(|person| Person {
            name: person.name,
            rating: person.rating,
            codes: Codes { ecf: person.ecf_code, fide: person.fide_id },
        })
        .collect()
}

fn ask_about_repeats(form: &mut Form, people: &mut Vec<Person>, present: &[&Name]) {
    if let [Person { name, .. }] = &people[..] {
        let alike: Vec<_> = present.iter().filter(|other| resembles(name, other)).collect();
        if !alike.is_empty() {
            let text =
                format!("Already on the list: {}. Is “{name}” someone else?", some_of(&alike));
            let answers =
                vec![("skip", "No, do not add them".into()), ("keep", "Yes, add them too".into())];
            if form.ask(text, answers) != Some("keep") {
                people.clear();
            }
        }
        return;
    }
    let mut seen: HashSet<_> = present.iter().map(|name| name.key()).collect();
    let (firsts, repeats): (Vec<_>, Vec<_>) =
        people.iter().cloned().partition(|person| seen.insert(person.name.key()));
    if !repeats.is_empty() {
        let names: Vec<_> = repeats.iter().map(|person| &person.name).collect();
        let text = format!("{} would be on the list twice.", some_of(&names));
        let answers = vec![
            ("skip", "Leave out the repeats".into()),
            ("keep", "They are different people: add them all".into()),
        ];
        if form.ask(text, answers) != Some("keep") {
            *people = firsts;
        }
    }
}

/// The same name, or one word that is part of the other.
fn resembles(typed: &Name, other: &Name) -> bool {
    let (typed, other) = (typed.key(), other.key());
    typed == other || other.split(' ').any(|word| word == typed)
}

/// The scale that `ratings` are on once any that look wrong have been asked about.
pub fn settle_scale(
    form: &mut Form,
    ratings: Vec<&mut Rating>,
    known: Option<Scale>,
) -> Option<Scale> {
    let scale = known.or_else(|| Scale::proposed_for(ratings.iter().map(|rating| **rating)))?;
    let odd: Vec<_> =
        ratings.into_iter().filter(|rating| rating.apparent_scale() != scale).collect();
    let Some(first) = odd.first() else { return Some(scale) };
    let (looks_like, uses) = match scale {
        Scale::Grade => ("four-digit rating", "three-digit grades"),
        Scale::Rating => ("three-digit grade", "four-digit ratings"),
    };
    let text = match odd.len() {
        1 => format!("{first} looks like a {looks_like}, but this list uses {uses}."),
        _ => format!("{} look like {looks_like}s, but this list uses {uses}.", some_of(&odd)),
    };
    let convert =
        format!("Convert by the ECF’s formula: {first} becomes {}", first.converted_to(scale));
    if form.ask(text, vec![("convert", convert), ("keep", "Keep as typed".into())])
        == Some("convert")
    {
        odd.into_iter().for_each(|rating| *rating = rating.converted_to(scale));
    }
    Some(scale)
}

/// Whether the `ratings` already entered are to be converted, if the scale is being changed.
pub fn wants_conversion(form: &mut Form, ratings: Vec<Rating>, new_scale: Option<Scale>) -> bool {
    let mut settled = ratings.clone();
    if new_scale.is_some() {
        settle_scale(form, settled.iter_mut().collect(), new_scale);
    }
    settled != ratings
}

/// One person's details from the fields that [`details_form`] fills in.
pub fn details(
    form: &mut Form,
    was: Option<Rating>,
    scale: Option<Scale>,
) -> Option<(Person, Option<Scale>)> {
    let name = Name::new(form.text("given"), form.text("family"));
    let rating = Rating::parse(form.text("rating"));
    let (name, rating) = (form.check("given", name), form.check("rating", rating));
    let ecf = form.optional("ecf", EcfCode::from_str);
    let fide = form.optional("fide", |id| match id.parse() {
        Ok(id @ 1..=limits::FIDE_ID) => Ok(id),
        _ => Err("A FIDE id has only digits, and at most 11 of them."),
    });
    let (name, mut rating, codes) = (name?, rating?, Codes { ecf: ecf?, fide: fide? });
    let changed = rating.as_mut().filter(|rating| Some(**rating) != was);
    let scale = settle_scale(form, changed.into_iter().collect(), scale);
    form.is_settled().then_some((Person { name, rating, codes }, scale))
}

pub fn details_form(name: &Name, rating: Option<Rating>, codes: Codes) -> Form {
    Form::default()
        .with("given", name.given())
        .with("family", name.family())
        .with("rating", or_blank(rating))
        .with("ecf", or_blank(codes.ecf))
        .with("fide", or_blank(codes.fide))
}

fn some_of(items: &[impl ToString]) -> String {
    let named = items.iter().take(MAX_NAMED).map(ToString::to_string);
    let more = items.len().checked_sub(MAX_NAMED).filter(|&more| more > 0);
    list(named.chain(more.map(|more| format!("{more} more"))))
}
