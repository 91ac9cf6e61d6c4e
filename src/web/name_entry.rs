//! Turns typed or pasted names into people, asking first about anything that looks like a slip.

use std::{collections::HashSet, str::FromStr};

use super::form::{EnumField, Field, Flag, Questions, Yes, form};
use crate::{
    chess::{Codes, Details, EcfCode, MemberId, Name, NameError, Rating, Scale, limits, tidy},
    english::{count, list},
    files::{class_list, class_list::SkipReason},
    group::Person,
    tournament::MissedRounds,
};

const MAX_NAMED: usize = 8;

form! {
    /// Players who are joining a tournament, typed or ticked from its group.
    pub struct ArrivalFields {
        names: Field,
        member: Field<MemberId>,
        /// Puts those who were typed on the roster too.
        join: Flag,
        missed: EnumField<MissedRounds>,
        questions: Questions,
    }

    /// One person's details.
    pub struct PersonFields {
        given: Field,
        family: Field,
        rating: Field<Rating>,
        ecf: Field<EcfCode>,
        fide: Field<u64>,
        school: Field,
        year: Field,
        /// With commas between.
        labels: Field,
        questions: Questions,
    }
}

impl ArrivalFields {
    /// Makes the choices that a new form starts with.
    pub fn fill_usual(&mut self) {
        self.join.fill(Yes);
        self.missed.fill(MissedRounds::NoPoints);
    }
}

impl PersonFields {
    /// Fills in the fields that were not sent.
    pub fn fill(&mut self, Person { name, rating, codes, details }: &Person) {
        self.given.fill(name.given());
        self.family.fill(name.family());
        self.rating.fill_optional(*rating);
        self.ecf.fill_optional(codes.ecf);
        self.fide.fill_optional(codes.fide);
        let [school, year, labels] = details.texts();
        self.school.fill(school);
        self.year.fill(year);
        self.labels.fill(labels);
    }

    /// Whether it has a school, a year or labels to show.
    pub fn has_details(&self) -> bool {
        [&self.school, &self.year, &self.labels].iter().any(|field| !field.is_blank())
    }
}

/// The people in `names`, and the scale that their ratings are on. Use them only if
/// the form is then settled.
pub fn people(
    names: &mut Field,
    questions: &mut Questions,
    present: &[&Name],
    scale: Option<Scale>,
) -> (Vec<Person>, Option<Scale>) {
    let mut people = read(names, questions);
    if present.len() + people.len() > limits::MEMBERS {
        names.reject(format!("That would make more than {} people, the limit.", limits::MEMBERS));
        return (Vec::new(), scale);
    }
    ask_about_repeats(questions, &mut people, present);
    let ratings = people.iter_mut().filter_map(|person| person.rating.as_mut()).collect();
    let scale = settle_scale(questions, ratings, scale);
    (people, scale)
}

fn read(names: &mut Field, questions: &mut Questions) -> Vec<Person> {
    let text = names.text();
    if text.trim().is_empty() {
        return Vec::new();
    }
    let reading = class_list::from_text(text)
        .and_then(|table| class_list::people(&table.grid, &table.layout));
    let typed: Vec<_> = text
        .lines()
        .map(|line| tidy(line).chars().take(limits::NAME_CHARACTERS).collect::<String>())
        .collect();
    let Some(reading) = names.check(reading) else { return Vec::new() };
    for person in &reading.people {
        if let Some(problem) = person.problems.first() {
            names.reject(format!("Line {}, {}: {problem}", person.row, person.name));
        }
    }
    match reading.skipped.iter().find(|skipped| skipped.reason == SkipReason::NameTooLong) {
        Some(long) => names.reject(format!("Line {}: {}", long.row, NameError::TooLong)),
        None if reading.people.is_empty() => {
            names.reject("No name was found. Put one on each line.")
        }
        None if reading.skipped.is_empty() => {}
        None => {
            let lines: Vec<_> = reading
                .skipped
                .iter()
                .map(|line| format!("“{}”", typed.get(line.row - 1).unwrap_or(&line.text)))
                .collect();
            let found = count(reading.people.len(), "name");
            questions.point_out(format!("Found {found}, and left out {}.", some_of(&lines)));
        }
    }
    reading.people.iter().map(class_list::Person::profile).collect()
}

fn ask_about_repeats(questions: &mut Questions, people: &mut Vec<Person>, present: &[&Name]) {
    if let [Person { name, .. }] = &people[..] {
        let alike: Vec<_> = present.iter().filter(|other| resembles(name, other)).collect();
        if !alike.is_empty() {
            let text =
                format!("Already on the list: {}. Is “{name}” someone else?", some_of(&alike));
            let answers =
                vec![("skip", "No, do not add them".into()), ("keep", "Yes, add them too".into())];
            if questions.ask(text, answers) != Some("keep") {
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
        if questions.ask(text, answers) != Some("keep") {
            *people = firsts;
        }
    }
}

/// The same name, or one word that is part of the other.
fn resembles(typed: &Name, other: &Name) -> bool {
    let (typed, other) = (typed.key(), other.key());
    typed == other || other.words().any(|word| word == typed.to_string())
}

/// The scale that `ratings` are on once any that look wrong have been asked about.
pub fn settle_scale(
    questions: &mut Questions,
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
    if questions.ask(text, vec![("convert", convert), ("keep", "Keep as typed".into())])
        == Some("convert")
    {
        odd.into_iter().for_each(|rating| *rating = rating.converted_to(scale));
    }
    Some(scale)
}

/// Whether the `ratings` already entered are to be converted, if the scale is being changed.
pub fn wants_conversion(
    questions: &mut Questions,
    ratings: Vec<Rating>,
    new_scale: Option<Scale>,
) -> bool {
    let mut settled = ratings.clone();
    if new_scale.is_some() {
        settle_scale(questions, settled.iter_mut().collect(), new_scale);
    }
    settled != ratings
}

/// One person's details and their scale, or `None` if the form must be shown again.
pub fn details(
    form: &mut PersonFields,
    was: Option<Rating>,
    scale: Option<Scale>,
) -> Option<(Person, Option<Scale>)> {
    let name = Name::new(form.given.text(), form.family.text());
    let rating = Rating::parse(form.rating.text());
    let (name, rating) = (form.given.check(name), form.rating.check(rating));
    let ecf = form.ecf.optional(EcfCode::from_str);
    let fide = form.fide.optional(|id| match id.parse() {
        Ok(id @ 1..=limits::FIDE_ID) => Ok(id),
        _ => Err("A FIDE id has only digits, and at most 11 of them."),
    });
    for field in [&mut form.school, &mut form.year] {
        if field.text().chars().count() > limits::NAME_CHARACTERS {
            field.reject(format!("That can have at most {} characters.", limits::NAME_CHARACTERS));
        }
    }
    if form.labels.text().chars().count() > 5 * limits::NAME_CHARACTERS {
        form.labels.reject("That is too long. Use a few short labels, with commas between.");
    }
    let details = Details::new(form.school.text(), form.year.text(), form.labels.text().split(','));
    let (name, mut rating, codes) = (name?, rating?, Codes { ecf: ecf?, fide: fide? });
    let changed = rating.as_mut().filter(|rating| Some(**rating) != was);
    let scale = settle_scale(&mut form.questions, changed.into_iter().collect(), scale);
    form.is_settled().then_some((Person { name, rating, codes, details }, scale))
}

fn some_of(items: &[impl ToString]) -> String {
    let named = items.iter().take(MAX_NAMED).map(ToString::to_string);
    let more = items.len().checked_sub(MAX_NAMED).filter(|&more| more > 0);
    list(named.chain(more.map(|more| format!("{more} more"))))
}
