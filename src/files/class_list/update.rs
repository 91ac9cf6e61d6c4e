//! Finds who on a class list is here already, so that importing it again updates them.

use std::collections::{HashMap, VecDeque};

use crate::{
    chess::{Codes, Name, Rating},
    group::{Group, Member, Person},
    tournament::{Entry, Tournament},
};

/// For each person listed, their index in `present`. A code counts for more than a name, and
/// nobody is matched twice, so two namesakes stay two people.
pub fn matches(present: &[Person], listed: &[Person]) -> Vec<Option<usize>> {
    let keys: [fn(&Person) -> Option<String>; 3] = [
        |person| person.codes.ecf.map(|code| code.to_string()),
        |person| person.codes.fide.map(|id| id.to_string()),
        |person| Some(person.name.key().to_string()),
    ];
    let mut found = vec![None; listed.len()];
    let mut is_taken = vec![false; present.len()];
    for key in keys {
        let mut free: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, person) in present.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
            free.entry(key(person)).or_default().push_back(index);
        }
        free.remove(&None);
        for (person, found) in listed.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = free.get_mut(&key(person)).and_then(VecDeque::pop_front);
            found.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    found
}

/// A blank on the list erases nothing, and the name stays as the organiser has it.
pub fn updated(present: &Person, listed: &Person) -> Person {
    person(&present.name, listed.rating.or(present.rating), listed.codes.or(present.codes))
}

/// In the order of the group's members.
pub fn people_of_group(group: &Group) -> Vec<Person> {
    let details = |member: &Member| person(&member.name, member.rating, member.codes);
    group.members.iter().map(details).collect()
}

/// In the order of the tournament's entries.
pub fn people_of_tournament(tournament: &Tournament) -> Vec<Person> {
    let details = |entry: &Entry| person(&entry.name, entry.rating, entry.codes);
    tournament.entries().values().map(details).collect()
}

fn person(name: &Name, rating: Option<Rating>, codes: Codes) -> Person {
    Person { name: name.clone(), rating, codes }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(details: &[(&str, Option<u64>)]) -> Vec<Person> {
        let one =
            |&(name, fide)| person(&Name::guess(name).unwrap(), None, Codes { ecf: None, fide });
        details.iter().map(one).collect()
    }

    #[test]
    fn a_code_wins_and_namesakes_are_matched_one_each() {
        let present = people(&[("Sam Alder", Some(7)), ("Sam Alder", None), ("Bo Birch", None)]);
        let listed = people(&[("SAM ALDER", None), ("Samuel Alder", Some(7)), ("Sam Alder", None)]);
        assert_eq!(matches(&present, &listed), [Some(1), Some(0), None]);
    }
}
