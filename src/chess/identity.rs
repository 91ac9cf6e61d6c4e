//! Whether two people are the same child, one pair at a time or for a whole list.

use std::{cmp::Reverse, iter::successors};

use foldhash::HashMap;

use super::{Codes, EcfCode, NameKey, Person, Year, is_class_code, value_key};

/// Only so many people who share a name, or a word of one, are compared with each newcomer. That
/// keeps the work in proportion to the list.
const MAX_CANDIDATES: usize = 200;
/// In a shorter name, one letter makes another name.
const SHORTEST_MISSPELT: usize = 8;

/// The verdict on two people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// They may be one child, so someone should be asked.
    Near,
    Different,
}

/// Who a listed person turns out to be. The numbers are indices into the two lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    New,
    /// This one of those present, who is matched with nobody else.
    Same(usize),
    /// Perhaps one of these who are present, so someone should be asked.
    Near(Vec<usize>),
    /// The same child as this earlier row, which it corrects.
    Repeat(usize),
    /// New, or perhaps the same child as this other row.
    NearRow(usize),
}

impl Person {
    /// Codes decide if both have one. Otherwise a name is the same child unless the school or class
    /// differs, and a slip, a short form, another order or another year is near.
    pub fn likeness(&self, other: &Self) -> Likeness {
        self.likeness_to_each()(other)
    }

    /// The same, for comparing one person with many.
    pub fn likeness_to_each(&self) -> impl Fn(&Self) -> Likeness {
        let own = Clues::of(self);
        move |other| own.likeness(&Clues::of(other))
    }
}

/// A match for each person listed, in time that grows in step with the lists.
pub fn match_list(present: &[Person], listed: &[Person]) -> Vec<Match> {
    let present: Vec<Clues> = present.iter().map(Clues::of).collect();
    let mut listed: Vec<Clues> = listed.iter().map(Clues::of).collect();
    let (mut matches, is_taken) = pair_off(&present, &listed);
    find_repeats(&mut listed, &mut matches);

    let (mut free, mut rows) = (Index::default(), Index::default());
    for (index, clues) in present.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
        free.add(clues.all_keys(), index);
    }
    for row in (0..listed.len()).filter(|&row| matches!(matches[row], Match::Same(_))) {
        rows.add(listed[row].all_keys(), row);
    }
    for (row, clues) in listed.iter().enumerate() {
        match matches[row] {
            Match::New => {
                // Between one list and the next, a child can change class or school.
                let may_be = |other: &Clues| {
                    clues.likeness(other) != Likeness::Different
                        || clues.key == other.key && clues.same_code(other).is_none()
                };
                let mut near = free.find(clues.all_keys());
                near.retain(|&index| may_be(&present[index]));
                let is_near = |&other: &usize| clues.likeness(&listed[other]) == Likeness::Near;
                if !near.is_empty() {
                    matches[row] = Match::Near(near);
                } else if let Some(other) = rows.find(clues.all_keys()).into_iter().find(is_near) {
                    matches[row] = Match::NearRow(other);
                }
                rows.add(clues.all_keys(), row);
            }
            Match::Same(chosen) => {
                let is_as_good = |other: &Clues| {
                    clues.likeness(other) == Likeness::Same
                        && clues.evidence(other) == clues.evidence(&present[chosen])
                };
                let mut rivals = free.find(clues.exact_keys());
                rivals.retain(|&index| is_as_good(&present[index]));
                if !rivals.is_empty() {
                    matches[row] = Match::Near([chosen].into_iter().chain(rivals).collect());
                }
            }
            _ => {}
        }
    }
    matches
}

/// Each child once, with the index of their first row. Later rows win, as they are corrections.
pub fn merge_repeats(listed: &[Person], matches: &[Match]) -> Vec<(usize, Person)> {
    let mut people: Vec<Option<Person>> = listed.iter().cloned().map(Some).collect();
    for (row, found) in matches.iter().enumerate() {
        // Someone's answer can make a repeat of a row that others repeat.
        let earlier = |&row: &usize| match matches[row] {
            Match::Repeat(first) => Some(first),
            _ => None,
        };
        if matches!(found, Match::Repeat(_))
            && let Some(first) = successors(Some(row), earlier).take(matches.len()).last()
            && let Some(later) = people[row].take()
            && let Some(person) = &mut people[first]
        {
            *person = Person { name: later.name.clone(), ..person.updated_by(&later) };
        }
    }
    people.into_iter().enumerate().filter_map(|(row, person)| Some((row, person?))).collect()
}

/// Matches the surest pairs first, so that namesakes go by their details and then their ratings.
/// Also returns who of those present is matched.
fn pair_off(present: &[Clues], listed: &[Clues]) -> (Vec<Match>, Vec<bool>) {
    let mut index = Index::default();
    present.iter().enumerate().for_each(|(place, clues)| index.add(clues.exact_keys(), place));
    let mut pairs = Vec::new();
    for (row, clues) in listed.iter().enumerate() {
        for place in index.find(clues.exact_keys()) {
            let other = &present[place];
            if clues.likeness(other) == Likeness::Same {
                let gap = clues.rating.abs_diff(other.rating);
                pairs.push((Reverse(clues.evidence(other)), gap, row, place));
            }
        }
    }
    pairs.sort_unstable();
    let (mut matches, mut is_taken) = (vec![Match::New; listed.len()], vec![false; present.len()]);
    for (_, _, row, place) in pairs {
        if matches[row] == Match::New && !is_taken[place] {
            (matches[row], is_taken[place]) = (Match::Same(place), true);
        }
    }
    (matches, is_taken)
}

/// Rows that were matched with two people who are present stay two.
fn find_repeats(listed: &mut [Clues], matches: &mut [Match]) {
    let mut firsts = Index::default();
    for row in 0..listed.len() {
        let (before, clues) = (&listed[..row], listed[row].clone());
        let is_repeated = |&first: &usize| {
            clues.likeness(&before[first]) == Likeness::Same
                && (matches[first] == Match::New || matches[row] == Match::New)
        };
        let repeated = firsts.find(clues.exact_keys()).into_iter().filter(is_repeated);
        let first = repeated.min_by_key(|&first| Reverse(clues.evidence(&before[first])));
        firsts.add(clues.exact_keys(), first.unwrap_or(row));
        if let Some(first) = first {
            listed[first].learn_from(clues);
            if let Match::Same(place) = std::mem::replace(&mut matches[row], Match::Repeat(first)) {
                matches[first] = Match::Same(place);
            }
        }
    }
}

/// A person, made ready for many comparisons.
#[derive(Clone)]
struct Clues {
    /// Of the name without a tag such as the "(5B)" of "Sam Elm (5B)".
    key: NameKey,
    letters: Vec<char>,
    words: Vec<String>,
    /// That tag, and any labels that name a class.
    classes: Vec<String>,
    school: Option<String>,
    year: Option<Year>,
    codes: Codes,
    /// 0 if unrated.
    rating: u16,
}

impl Clues {
    fn of(Person { name, rating, codes, details }: &Person) -> Self {
        let whole = name.to_string();
        let tagged = whole.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let key = NameKey::of(tagged.map_or(&whole, |(name, _)| name));
        let classes = details.labels.iter().map(String::as_str).filter(|it| is_class_code(it));
        Self {
            letters: key.letters().collect(),
            words: key.words().map(str::to_owned).collect(),
            key,
            classes: classes.chain(tagged.map(|(_, tag)| tag)).map(value_key).collect(),
            school: details.school_key(),
            year: details.year.clone(),
            codes: *codes,
            rating: rating.map_or(0, |rating| rating.0),
        }
    }

    /// Keeps a bare row from joining two children who have different codes or schools.
    fn learn_from(&mut self, repeat: Self) {
        self.codes = self.codes.or(repeat.codes);
        self.school = self.school.take().or(repeat.school);
        self.year = self.year.take().or(repeat.year);
        if self.classes.is_empty() {
            self.classes = repeat.classes;
        }
    }

    fn same_code(&self, other: &Self) -> Option<bool> {
        agree(&self.codes.ecf, &other.codes.ecf).or(agree(&self.codes.fide, &other.codes.fide))
    }

    /// Whether the school, the class and the year agree, where both are known.
    fn same_details(&self, other: &Self) -> [Option<bool>; 3] {
        let class = (!self.classes.is_empty() && !other.classes.is_empty())
            .then(|| self.classes.iter().any(|class| other.classes.contains(class)));
        [agree(&self.school, &other.school), class, agree(&self.year, &other.year)]
    }

    fn likeness(&self, other: &Self) -> Likeness {
        let is_namesake = self.letters == other.letters;
        match self.same_code(other) {
            Some(true) => Likeness::Same,
            None if is_namesake || self.is_spelt_like(other) => match self.same_details(other) {
                [Some(false), _, _] | [_, Some(false), _] => Likeness::Different,
                [_, _, Some(false)] if is_namesake => Likeness::Near,
                [_, _, Some(false)] => Likeness::Different,
                _ if is_namesake => Likeness::Same,
                _ => Likeness::Near,
            },
            _ => Likeness::Different,
        }
    }

    /// Greater for the likelier of two who could both be this child.
    fn evidence(&self, other: &Self) -> (Option<bool>, usize, bool) {
        let details = self.same_details(other).into_iter().filter(|&same| same == Some(true));
        (self.same_code(other), details.count(), self.rating == other.rating)
    }

    /// They share a word, and the rest differs by a slip, by order, or by being cut short.
    fn is_spelt_like(&self, other: &Self) -> bool {
        let is_within = |short: &Self, long: &Self| {
            let starts = |word: &String, whole: &String| {
                whole == word || whole.starts_with(word) && !whole.contains(char::is_numeric)
            };
            let has = |word: &String| long.words.iter().any(|whole| starts(word, whole));
            short.letters.len() <= long.letters.len() && short.words.iter().all(has)
        };
        self.words.iter().any(|word| other.words.contains(word))
            && (is_slip(&self.letters, &other.letters)
                || is_within(self, other)
                || is_within(other, self))
    }

    fn exact_keys(&self) -> impl Iterator<Item = Key> {
        let codes = [self.codes.ecf.map(Key::Ecf), self.codes.fide.map(Key::Fide)];
        codes.into_iter().flatten().chain([Key::Name(self.key.clone())])
    }

    fn all_keys(&self) -> impl Iterator<Item = Key> {
        self.exact_keys().chain(self.words.iter().cloned().map(Key::Word))
    }
}

fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> Option<bool> {
    Some(one.as_ref()? == other.as_ref()?)
}

/// One letter added, dropped or changed, or two swapped. Another digit is another person.
fn is_slip(one: &[char], other: &[char]) -> bool {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (a, b) = (&one[start..], &other[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let is_swap = matches!((a, b), ([p, q], [r, s]) if p == s && q == r);
    one.len().max(other.len()) >= SHORTEST_MISSPELT
        && (a.len().max(b.len()) == 1 || is_swap)
        && !a.iter().chain(b).any(|c| c.is_numeric())
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Ecf(EcfCode),
    Fide(u64),
    Name(NameKey),
    Word(String),
}

/// Finds who is worth comparing with someone.
#[derive(Default)]
struct Index(HashMap<Key, Vec<usize>>);

impl Index {
    fn add(&mut self, keys: impl Iterator<Item = Key>, person: usize) {
        for key in keys {
            let people = self.0.entry(key).or_default();
            if people.len() < MAX_CANDIDATES && people.last() != Some(&person) {
                people.push(person);
            }
        }
    }

    fn find(&self, keys: impl Iterator<Item = Key>) -> Vec<usize> {
        let found = keys.filter_map(|key| self.0.get(&key)).flatten();
        let mut people: Vec<usize> = found.copied().take(3 * MAX_CANDIDATES).collect();
        people.sort();
        people.dedup();
        people
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Details, Name, Rating};

    /// A name, and then any of a rating, an ECF code, a year, a class and a school.
    fn person(text: &str) -> Person {
        let mut parts = text.split('/');
        let name = Name::guess(parts.next().unwrap()).unwrap();
        let mut person =
            Person { name, rating: None, codes: Codes::default(), details: Details::default() };
        for part in parts {
            match (part.parse(), part.parse(), Year::from_label(part)) {
                (Ok(rating), ..) => person.rating = Some(Rating(rating)),
                (_, Ok(code), _) => person.codes.ecf = Some(code),
                (.., Some(year)) => person.details.year = Some(year),
                _ if is_class_code(part) => person.details.add_label(part),
                _ => person.details.set_school(part),
            }
        }
        person
    }

    fn people(text: &str) -> Vec<Person> {
        text.split_terminator("; ").map(person).collect()
    }

    #[test]
    fn judges_two_people() {
        use Likeness::*;
        for (one, other, verdict) in [
            ("Seán O’Brien", "sean o'brien/900", Same),
            ("Sam Elm/123456A", "Samuel Elm-Ash/123456A", Same),
            ("Sam Elm (5B)", "Sam Elm/5b", Same),
            ("Sam Elm/St Mary’s", "Sam Elm/ST MARY'S/Y4", Same),
            ("Sam Elm/123456A", "Sam Elm/900001L", Different),
            ("Sam Elm (5B)", "Sam Elm (6C)", Different),
            ("Sam Elm/5B", "Sam Elm/5C", Different),
            ("Sam Elm/Oakley", "Sam Elm/Dunmore", Different),
            ("Sam Elm/Y4", "Sam Elm/Y5", Near),
            ("Sam Elm", "Samuel Elm", Near),
            ("Sam Elm", "Elm Sam", Near),
            ("Amara Okafor", "Amara Grace Okafor", Near),
            ("Amara Okafor", "Amara O.", Near),
            ("Amara Okafor", "Amara", Near),
            ("Katherine Hill", "Catherine Hill", Near),
            ("Amara Okafor", "Amara Okafro", Near),
            ("Sam Elm/Y2", "Samuel Elm/Y6", Different),
            ("Amara Okafor", "Kofi Okafor", Different),
            ("Ada Ash", "Ava Ash", Different),
            ("Player 11", "Player 12", Different),
            ("Player 1", "Player 12", Different),
        ] {
            let (a, b) = (person(one), person(other));
            assert_eq!((a.likeness(&b), b.likeness(&a)), (verdict, verdict), "{one}, {other}");
        }
    }

    #[test]
    fn matches_a_list_with_those_present() {
        use Match::*;
        for (present, listed, expected) in [
            ("Sam Elm/900; Sam Elm/600", "Sam Elm/620; Sam Elm/880", vec![Same(1), Same(0)]),
            ("Sam Elm/5B; Sam Elm/6C", "Sam Elm/6C", vec![Same(1)]),
            ("Sam Elm/900; Sam Elm/600", "Sam Elm/700", vec![Near(vec![1, 0])]),
            ("Sam Elm/123456A", "Sam Elm/900001L", vec![New]),
            ("Sam Elm/123456A", "Sam Elm; Samuel Elm/123456A", vec![NearRow(1), Same(0)]),
            ("Sam Elm/5B", "Sam Elm/6B", vec![Near(vec![0])]),
            ("Sam Elm/5B", "Sam Elm/6C; Sam Elm/5B", vec![New, Same(0)]),
            ("Sam Elm/600", "Sam Elm/900; Sam Elm/600", vec![Same(0), Repeat(0)]),
            ("", "Sam Elm; Sam Elm/123456A; Sam Elm/900001L", vec![New, Repeat(0), New]),
            ("", "Sam Elm; Samuel Elm", vec![New, NearRow(0)]),
        ] {
            assert_eq!(match_list(&people(present), &people(listed)), expected, "{listed}");
        }
    }

    #[test]
    fn a_later_row_corrects_an_earlier_one() {
        let listed = people("Sam Elk/900/123456A/Oakley; Bo Birch; Sam Elm/950/123456A");
        assert_eq!(
            merge_repeats(&listed, &match_list(&[], &listed)),
            [(0, person("Sam Elm/950/123456A/Oakley")), (1, person("Bo Birch"))]
        );
    }

    #[test]
    fn ten_thousand_people_find_themselves_in_any_order() {
        let name = |number| format!("Given{} Family{}", number % 97, number / 97);
        let present: Vec<Person> = (0..10_000).map(|number| person(&name(number))).collect();
        let listed: Vec<Person> = present.iter().rev().cloned().collect();
        assert_eq!(
            match_list(&present, &listed),
            Vec::from_iter((0..10_000).rev().map(Match::Same))
        );
    }
}
