//! Turns typed or pasted names into people, asking first about anything that looks like a slip.

use std::str::FromStr;

use super::{
    files::upload::UploadFields,
    form::{EnumField, Field, Flag, Questions, Yes, form},
    views::or_blank,
};
use crate::{
    chess::{
        Codes, Details, EcfCode, Likeness, Match, MemberId, Name, NameError, Person, Rating, Scale,
        limits, tidy,
    },
    english::{count, list},
    files::{class_list, class_list::Doubt},
    group::{Arrivals, Destination, Known, Standing},
    tournament::MissedRounds,
};

/// The answers that choose among those whom a name may be. No more people than this are offered.
pub const SAME_CHILD: [&str; 3] = ["skip", "second", "third"];
const SOMEONE_ELSE: &str = "keep";
const MAX_NAMED: usize = 8;

form! {
    /// People who are joining a roster or a tournament: typed, uploaded, or ticked from its group.
    pub struct ArrivalFields {
        names: Field,
        upload: UploadFields,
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

    /// Whether a list was typed or uploaded.
    pub fn has_list(&self) -> bool {
        !self.names.is_blank()
            || self.upload.carried.is_sent()
            || self.upload.file.error().is_some()
    }

    /// Those on a list, with the members who are ticked and the form's choices.
    pub fn with_choices(&self, listed: Arrivals) -> Arrivals {
        let (join_group, missed) = (self.join.is_sent(), self.missed.get().unwrap_or_default());
        Arrivals { members: self.member.list(), join_group, missed, ..listed }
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

/// Those who are typed and ticked, or `None` if the form has a fault or a question to show.
pub fn typed(form: &mut ArrivalFields, destination: &Destination) -> Option<Arrivals> {
    let ArrivalFields { names, questions, .. } = form;
    let mut listed = read(names, questions);
    let ratings = listed.iter_mut().filter_map(|person| person.rating.as_mut()).collect();
    let scale = settle_scale(questions, ratings, destination.scale);
    let mut matches = destination.matches(&listed);
    ask_about_matches(questions, destination, &listed, &mut matches);
    names.check(require_admissible(destination, &matches));
    form.is_settled().then(|| form.with_choices(destination.arrivals(&listed, &matches, scale)))
}

/// The error says that the people would not fit, or that one of them is in another section.
pub fn require_admissible(destination: &Destination, matches: &[Match]) -> Result<(), String> {
    let elsewhere = destination.in_other_sections(matches);
    let elsewhere: Vec<_> =
        elsewhere.map(|(it, section)| format!("{} is in {section}", it.name)).collect();
    if !elsewhere.is_empty() {
        return Err(format!(
            "Nobody can be in two sections, and {}. Leave them out here, or move them from the \
             event’s desk.",
            some_of(&elsewhere)
        ));
    }
    let cause = || format!("That would make more than {} people, the limit.", destination.limit);
    destination.has_room_for(matches).then_some(()).ok_or_else(cause)
}

fn read(names: &mut Field, questions: &mut Questions) -> Vec<Person> {
    let text = names.text();
    if text.trim().is_empty() {
        return Vec::new();
    }
    let read = class_list::from_text(text)
        .and_then(|table| Ok((class_list::people(&table.grid, &table.layout)?, table)));
    let typed: Vec<_> = text
        .lines()
        .map(|line| tidy(line).chars().take(limits::NAME_CHARACTERS).collect::<String>())
        .collect();
    let Some((reading, table)) = names.check(read) else { return Vec::new() };
    let (skipped, read): (Vec<_>, Vec<_>) = reading.rows.iter().partition(|it| it.is_skipped());
    let listed = || read.iter().zip(&reading.people);
    for (row, person) in listed() {
        if let Some(problem) = row.problems.first() {
            names.reject(format!("Line {}, {}: {problem}", row.number, person.name));
        }
    }
    match skipped.iter().find(|row| row.doubt == Some(Doubt::NameTooLong)) {
        Some(long) => names.reject(format!("Line {}: {}", long.number, NameError::TooLong)),
        None if reading.people.is_empty() => {
            names.reject("No name was found. Put one on each line.")
        }
        None => {
            let lines = skipped.iter().map(|it| typed.get(it.number - 1).unwrap_or(&it.text));
            let remarks = read.iter().flat_map(|row| &row.remarks);
            let columns = table.unused_columns().into_iter();
            let left_out: Vec<_> = (lines.chain(remarks).map(|text| format!("“{text}”")))
                .chain(columns.map(|(column, _)| format!("column {}", column + 1)))
                .collect();
            if !left_out.is_empty() {
                let found = count(reading.people.len(), "name");
                questions.point_out(format!("Found {found}, and left out {}.", some_of(&left_out)));
            }
            let doubtful = listed().filter(|(row, _)| row.doubt.is_some());
            let doubtful: Vec<_> = doubtful.map(|(_, it)| format!("“{}”", it.name)).collect();
            if !doubtful.is_empty() {
                questions.point_out(format!("{} may not be a player.", some_of(&doubtful)));
            }
        }
    }
    reading.people
}

/// A lone name and each near match get a question each. The rest get one for each kind of match.
fn ask_about_matches(
    questions: &mut Questions,
    destination: &Destination,
    listed: &[Person],
    matches: &mut [Match],
) {
    let (mut repeats, mut members, mut returning) = (Vec::new(), Vec::new(), Vec::new());
    for (row, found) in matches.iter_mut().enumerate() {
        let mut ask = |among: &[usize]| ask_who(questions, destination, &listed[row], among);
        match found.clone() {
            Match::Near(candidates) => *found = ask(&candidates),
            Match::Same(index) if listed.len() == 1 => *found = ask(&[index]),
            Match::Same(index) => match destination.known[index].standing {
                // Entering them from the roster is no answer, so each is asked about by name.
                _ if destination.other_section_of(&destination.known[index]).is_some() => {
                    *found = ask(&[index]);
                }
                Standing::Here | Standing::Withdrawn => repeats.push(row),
                Standing::OnRoster => members.push(row),
                Standing::Archived => returning.push(row),
            },
            Match::Repeat(_) => repeats.push(row),
            Match::New | Match::NearRow(_) => {}
        }
    }
    let has_ratings = repeats.iter().any(|&row| listed[row].rating.is_some());
    let updating = if has_ratings { ", but take their latest grades or ratings" } else { "" };
    for (rows, state, same) in [
        (repeats, "would be on the list twice", format!("Leave out the repeats{updating}")),
        (members, "would be on the roster twice", "Enter the members whom it has already".into()),
        (returning, "matched the archive", "They are the same children: bring them back".into()),
    ] {
        if rows.is_empty() {
            continue;
        }
        let names: Vec<_> = rows.iter().map(|&row| &listed[row].name).collect();
        let others = "They are different people: add them all".into();
        let answers = vec![(SAME_CHILD[0], same), (SOMEONE_ELSE, others)];
        if questions.ask(format!("{} {state}.", some_of(&names)), answers) == Some(SOMEONE_ELSE) {
            rows.into_iter().for_each(|row| matches[row] = Match::New);
        }
    }
}

fn ask_who(
    questions: &mut Questions,
    destination: &Destination,
    person: &Person,
    candidates: &[usize],
) -> Match {
    let known: Vec<_> = candidates.iter().map(|&index| &destination.known[index]).collect();
    let place = match known[0].standing {
        Standing::Here | Standing::Withdrawn => "list",
        Standing::OnRoster | Standing::Archived => "roster",
    };
    let names: Vec<_> = known.iter().map(|known| &known.person.name).collect();
    let text = format!("Already on the {place}: {}. Who is “{}”?", some_of(&names), person.name);
    let same = SAME_CHILD.into_iter().zip(known.iter().map(|it| same_child_as(it, destination)));
    let answers = same.chain([(SOMEONE_ELSE, "Someone else: add them too".into())]).collect();
    let answer = questions.ask(text, answers);
    let chosen = SAME_CHILD.iter().position(|&same| Some(same) == answer);
    chosen.map_or(Match::New, |place| Match::Same(candidates[place]))
}

/// The answer that a name is this person, with what follows from that.
pub fn same_child_as(known: &Known, destination: &Destination) -> String {
    let same = format!("This is the same child as {}", described(&known.person));
    if let Some(section) = destination.other_section_of(known) {
        return format!("{same}, who is in {section}");
    }
    let consequence = match known.standing {
        Standing::Here => "",
        Standing::Withdrawn => ", who has withdrawn",
        Standing::OnRoster => ": enter them from the roster",
        Standing::Archived => ": bring them back from the archive",
    };
    same + consequence
}

/// A name, with whatever tells it from a namesake's.
pub fn described(Person { name, rating, codes, details }: &Person) -> String {
    let facts = [details.summary(), or_blank(*rating), or_blank(codes.ecf)];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    if facts.is_empty() { name.to_string() } else { format!("{name} ({})", facts.join(" · ")) }
}

/// Puts first those who may be the same child as `person`, in a list to merge them with.
pub fn likeliest_first<T>(others: &mut [T], person: &Person, person_of: impl Fn(&T) -> Person) {
    let likeness = person.likeness_to_each();
    others.sort_by_cached_key(|other| likeness(&person_of(other)) == Likeness::Different);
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
    let mut person = person(form)?;
    let changed = person.rating.as_mut().filter(|rating| Some(**rating) != was);
    let scale = settle_scale(&mut form.questions, changed.into_iter().collect(), scale);
    form.is_settled().then_some((person, scale))
}

/// The person in the fields, or `None` with the causes beside them.
pub fn person(form: &mut PersonFields) -> Option<Person> {
    let name = Name::new(form.given.text(), form.family.text());
    let rating = Rating::parse(form.rating.text());
    let (name, rating) = (form.given.check(name), form.rating.check(rating));
    let ecf = form.ecf.optional(EcfCode::from_str);
    let fide = form.fide.optional(|id| match id.parse() {
        Ok(id @ 1..=limits::FIDE_ID) => Ok(id),
        _ => Err("A FIDE id has only digits, and at most 11 of them."),
    });
    let details = read_details([&mut form.school, &mut form.year, &mut form.labels]);
    let (name, rating, codes) = (name?, rating?, Codes { ecf: ecf?, fide: fide? });
    (!form.has_errors()).then_some(Person { name, rating, codes, details })
}

/// A school, a year and labels, with the cause beside any that is too long.
pub fn read_details([school, year, labels]: [&mut Field; 3]) -> Details {
    for field in [&mut *school, &mut *year] {
        if field.text().chars().count() > limits::NAME_CHARACTERS {
            field.reject(format!("That can have at most {} characters.", limits::NAME_CHARACTERS));
        }
    }
    if labels.text().chars().count() > 5 * limits::NAME_CHARACTERS {
        labels.reject("That is too long. Use a few short labels, with commas between.");
    }
    Details::new(school.text(), year.text(), labels.text().split(','))
}

/// The first few, and how many more there are.
pub fn some_of(items: &[impl ToString]) -> String {
    let named = items.iter().take(MAX_NAMED).map(ToString::to_string);
    let more = items.len().checked_sub(MAX_NAMED).filter(|&more| more > 0);
    list(named.chain(more.map(|more| format!("{more} more"))))
}
