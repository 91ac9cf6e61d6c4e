//! Divides a field into sections.

use std::{cmp::Reverse, collections::BTreeSet};

use super::EventRefusal;
use crate::chess::{Details, Year, is_class_code, value_key};

/// Someone who is to be put in a section.
pub struct Candidate<'a> {
    pub details: &'a Details,
    /// Their grade or rating.
    pub strength: Option<i32>,
}

/// The sections of a new event that have been accepted so far.
#[derive(Default)]
pub struct NewSections {
    names: BTreeSet<String>,
}

impl NewSections {
    /// Accepts one more, if it has a name of its own and enough players for a game.
    pub fn admit(&mut self, name: &str, players: usize) -> Result<(), EventRefusal> {
        if players < 2 {
            Err(EventRefusal::TooFewForASection)
        } else if self.names.insert(value_key(name)) {
            Ok(())
        } else {
            Err(EventRefusal::NameIsTaken(name.to_owned()))
        }
    }
}

/// What decides each child's section.
#[derive(Clone, Debug)]
pub enum Split {
    /// One for each of these. Someone who has two goes by the first.
    Labels(Vec<String>),
    School,
    /// A new section starts at each of these years.
    Years(BTreeSet<Year>),
    /// A new section starts at each of these numbers. Those who have none go in the lowest.
    Bands(BTreeSet<i32>),
    /// So many, of equal size.
    Strength(usize),
}

/// One section that a split gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub scope: Scope,
    /// Indices into the field, in its order.
    pub players: Vec<usize>,
}

/// Whom a part is for, which is what it is first named after.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// Those with this label or school.
    Value(String),
    Years(Year, Year),
    Band {
        from: Option<i32>,
        under: Option<i32>,
    },
    /// From 1, the strongest first.
    Strength(usize),
    /// Those who have no such label, school or year.
    Others,
}

impl Split {
    /// The sections, in order. Everyone is in exactly one, and a section can be empty.
    pub fn parts(&self, field: &[Candidate]) -> Vec<Part> {
        match self {
            Self::Labels(labels) => sorted_into(field, values(labels), |it| {
                labels.iter().position(|label| it.details.has_label(label))
            }),
            Self::School => {
                let schools = in_order(field.iter().flat_map(|it| &it.details.school));
                let keys: Vec<_> = schools.iter().map(|school| value_key(school)).collect();
                sorted_into(field, values(&schools), |it| {
                    let own = it.details.school_key()?;
                    keys.iter().position(|key| *key == own)
                })
            }
            Self::Years(starts) => {
                let years = years(field);
                let runs: Vec<_> = years.chunk_by(|_, next| !starts.contains(next)).collect();
                let scope =
                    |run: &&[Year]| Scope::Years(run[0].clone(), run[run.len() - 1].clone());
                sorted_into(field, runs.iter().map(scope).collect(), |it| {
                    let year = it.details.year.as_ref()?;
                    runs.iter().position(|run| run.contains(year))
                })
            }
            Self::Bands(starts) => {
                let limits = || starts.iter().rev().copied().map(Some);
                let bands = limits().chain([None]).zip([None].into_iter().chain(limits()));
                let scopes = bands.map(|(from, under)| Scope::Band { from, under }).collect();
                sorted_into(field, scopes, |it| {
                    Some(limits().filter(|&from| it.strength < from).count())
                })
            }
            &Self::Strength(count) => {
                let mut order: Vec<_> = (0..field.len()).collect();
                order.sort_by_key(|&index| Reverse(field[index].strength));
                let edge = |part: usize| (part * field.len()).div_ceil(count);
                let part = |number| {
                    let mut players = order[edge(number - 1)..edge(number)].to_vec();
                    players.sort_unstable();
                    Part { scope: Scope::Strength(number), players }
                };
                (1..=count).map(part).collect()
            }
        }
    }
}

/// The years in a field, in order.
pub fn years(field: &[Candidate]) -> Vec<Year> {
    let years: BTreeSet<_> = field.iter().flat_map(|it| &it.details.year).collect();
    years.into_iter().cloned().collect()
}

/// The labels in a field, in order.
pub fn labels(field: &[Candidate]) -> Vec<String> {
    in_order(field.iter().flat_map(|it| &it.details.labels))
}

/// The labels that most likely came from a column of sections: those in one place among each
/// child's, of which most children have exactly one. Classes such as `5B` come second.
pub fn usual_labels(field: &[Candidate]) -> Vec<String> {
    let places = field.iter().map(|it| it.details.labels.len()).max().unwrap_or(0);
    let column = |place| in_order(field.iter().filter_map(|it| it.details.labels.get(place)));
    let divides = |labels: &Vec<String>| {
        let held =
            |it: &Candidate| it.details.labels.iter().filter(|own| labels.contains(own)).count();
        labels.len() > 1 && field.iter().filter(|it| held(it) == 1).count() * 2 > field.len()
    };
    let columns = (0..places).map(column).filter(divides);
    columns.min_by_key(|labels| labels.iter().any(|label| is_class_code(label))).unwrap_or_default()
}

/// Each value once, with `U9` before `U11`.
fn in_order<'a>(values: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut values: Vec<_> = values.collect::<BTreeSet<_>>().into_iter().cloned().collect();
    values.sort_by_cached_key(|value| {
        let key = value_key(value);
        let (start, rest) =
            key.split_at(key.find(|c: char| c.is_ascii_digit()).unwrap_or(key.len()));
        (start.to_owned(), rest.chars().take_while(char::is_ascii_digit).count(), rest.to_owned())
    });
    values.dedup_by_key(|value| value_key(value));
    values
}

fn values(texts: &[String]) -> Vec<Scope> {
    texts.iter().cloned().map(Scope::Value).collect()
}

/// Whoever has no `place` among the scopes goes in a last part.
fn sorted_into(
    field: &[Candidate],
    scopes: Vec<Scope>,
    place: impl Fn(&Candidate) -> Option<usize>,
) -> Vec<Part> {
    let (others, scopes) = (scopes.len(), scopes.into_iter().chain([Scope::Others]));
    let mut parts: Vec<_> = scopes.map(|scope| Part { scope, players: Vec::new() }).collect();
    for (index, candidate) in field.iter().enumerate() {
        parts[place(candidate).unwrap_or(others)].players.push(index);
    }
    parts.pop_if(|part| part.players.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_split_puts_each_child_in_one_section() {
        let details = [
            Details::new("Oak", "6", ["6B", "U11"]),
            Details::new("OAK", "3", ["3A", "U9"]),
            Details::new("Elm", "4", ["4A", "U9"]),
            Details::new("", "", []),
            Details::new("Elm", "5", ["5A", "U11"]),
        ];
        let strengths = [Some(1400), None, Some(1000), Some(999), Some(1500)];
        let field: Vec<_> = (details.iter().zip(strengths))
            .map(|(details, strength)| Candidate { details, strength })
            .collect();
        let players = |split: Split| -> Vec<_> {
            split.parts(&field).into_iter().map(|part| part.players).collect()
        };
        assert_eq!(usual_labels(&field), ["U9", "U11"]);
        assert_eq!(players(Split::Labels(usual_labels(&field))), [vec![1, 2], vec![0, 4], vec![3]]);
        assert_eq!(players(Split::School), [vec![2, 4], vec![0, 1], vec![3]]);
        let from_year_4 = Year::parse("4").into_iter().collect();
        assert_eq!(players(Split::Years(from_year_4)), [vec![1], vec![0, 2, 4], vec![3]]);
        let bands = Split::Bands([1000, 1400, 2000].into());
        assert_eq!(players(bands), [vec![], vec![0, 4], vec![2], vec![1, 3]]);
        assert_eq!(players(Split::Strength(2)), [vec![0, 2, 4], vec![1, 3]]);
    }
}
