//! The schools, years and labels among some people, for choosing them by.

use std::collections::{BTreeMap, HashMap};

use super::views::sort_by_name;
use crate::{
    chess::{Details, EntryId, Year, value_key},
    group::Member,
    tournament::{SchoolWord, Tournament},
};

/// A list this short is taken in at a glance.
const FEW: usize = 8;

/// What the tools above a list of tick boxes need to know of its people.
pub struct Chooser {
    /// Only the kinds that someone has.
    pub facets: Vec<Facet>,
    people: usize,
}

/// One of the three kinds of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    School,
    Year,
    Label,
}

/// The values that one kind of detail has, in order.
pub struct Facet {
    pub kind: Kind,
    /// Its heading.
    pub name: &'static str,
    pub values: Vec<Value>,
}

/// A school, a year or a label, with the ids of those who have it.
pub struct Value {
    pub text: String,
    pub people: Vec<String>,
}

impl Chooser {
    /// Each person comes with the value of their tick box.
    pub fn new<'a>(people: impl IntoIterator<Item = (impl ToString, &'a Details)>) -> Self {
        let (mut schools, mut labels) = (HashMap::new(), HashMap::new());
        let (mut years, mut count) = (BTreeMap::<&Year, Value>::new(), 0);
        let blank = |text: String| Value { text, people: Vec::new() };
        for (id, details) in people {
            count += 1;
            for (values, texts) in
                [(&mut schools, details.school.as_slice()), (&mut labels, &details.labels[..])]
            {
                for text in texts {
                    let value =
                        values.entry(value_key(text)).or_insert_with(|| blank(text.clone()));
                    value.people.push(id.to_string());
                }
            }
            if let Some(year) = &details.year {
                let value = years.entry(year).or_insert_with(|| blank(year.to_string()));
                value.people.push(id.to_string());
            }
        }
        let by_name = |values: HashMap<String, Value>| {
            let mut values: Vec<_> = values.into_values().collect();
            sort_by_name(&mut values, |value| &value.text);
            values
        };
        let mut facets = vec![
            Facet { kind: Kind::School, name: SchoolWord::School.name(), values: by_name(schools) },
            Facet { kind: Kind::Year, name: "Year", values: years.into_values().collect() },
            Facet { kind: Kind::Label, name: "Label", values: by_name(labels) },
        ];
        facets.retain(|facet| !facet.values.is_empty());
        Self { facets, people: count }
    }

    /// For this many people, of whom only the names are shown.
    pub fn by_name_alone(people: usize) -> Self {
        Self { facets: Vec::new(), people }
    }

    /// For some of a group's members.
    pub fn of_members<'a>(members: impl IntoIterator<Item = &'a Member>) -> Self {
        Self::new(members.into_iter().map(|member| (member.id, &member.details)))
    }

    /// For some of a tournament's players.
    pub fn of_players(tournament: &Tournament, players: impl IntoIterator<Item = EntryId>) -> Self {
        Self::new(players.into_iter().map(|id| (id, &tournament.entries()[&id].details)))
            .with_word(tournament.settings().schools.word)
    }

    /// The same, with the organiser's word for a school.
    pub fn with_word(mut self, word: SchoolWord) -> Self {
        let schools = self.facets.iter_mut().filter(|facet| facet.kind == Kind::School);
        schools.for_each(|facet| facet.name = word.name());
        self
    }

    /// Whether the list is long enough for tools to help.
    pub fn is_needed(&self) -> bool {
        self.people > FEW
    }

    /// Whether anyone has this kind of detail.
    pub fn has(&self, kind: Kind) -> bool {
        self.facets.iter().any(|facet| facet.kind == kind)
    }
}
