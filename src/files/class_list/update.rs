//! Finds who on a class list is here already, so that importing it again updates them.

use std::collections::{HashMap, VecDeque};

use crate::{
    group::{Group, Member, Person},
    tournament::Tournament,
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

/// In the order of the group's members.
pub fn people_of_group(group: &Group) -> Vec<Person> {
    group.members.iter().map(Member::person).collect()
}

/// In the order of the tournament's entries.
pub fn people_of_tournament(tournament: &Tournament) -> Vec<Person> {
    tournament.entries().values().map(Person::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Codes, Name};

    fn people(details: &[(&str, Option<u64>)]) -> Vec<Person> {
        let one = |&(name, fide)| Person {
            codes: Codes { ecf: None, fide },
            ..Person::named(Name::guess(name).unwrap())
        };
        details.iter().map(one).collect()
    }

    #[test]
    fn a_code_wins_and_namesakes_are_matched_one_each() {
        let present = people(&[("Sam Alder", Some(7)), ("Sam Alder", None), ("Bo Birch", None)]);
        let listed = people(&[("SAM ALDER", None), ("Samuel Alder", Some(7)), ("Sam Alder", None)]);
        assert_eq!(matches(&present, &listed), [Some(1), Some(0), None]);
    }
}
