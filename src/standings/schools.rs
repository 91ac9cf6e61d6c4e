//! The school table of an individual event: each school's best few players, added up.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Entrant, Section, Standings, TieBreak, Value, share_ranks, tie_break::Best};
use crate::chess::{Points, School, Schools, Seed, Spellings};

/// Whose scores count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counting {
    /// How many of a school's players count. A smaller school adds what it has.
    pub best: usize,
    /// A school with fewer players is left out of the table.
    pub min_players: usize,
}

impl Default for Counting {
    fn default() -> Self {
        Self { best: 4, min_players: 1 }
    }
}

/// How a school's players in several sections are added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Across {
    /// Its best few from any section.
    #[default]
    BestOfAll,
    /// Its best few in each section.
    SumOfSections,
}

/// The schools in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Those that every section's standings have, less direct encounter.
    pub tie_breaks: Vec<TieBreak>,
    /// Best first. Schools that share a rank are in the order of their numbers.
    pub lines: Vec<Line>,
}

/// One school's row in the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub school: School,
    /// From 1. After two schools that share 3 comes 5.
    pub rank: usize,
    pub is_shared: bool,
    /// How many players the school has.
    pub players: usize,
    /// Those whose scores count, which are its first in the standings.
    pub counted: Vec<Entrant>,
    pub points: Points,
    /// For each of the table's tie-breaks, the counted players' sum. None if none has a value.
    pub values: Vec<Option<Value>>,
}

impl Table {
    /// Ranks the schools by the players' standings. Give no school to anyone who must not count.
    pub fn new(standings: &Standings, schools: &Schools, counting: Counting) -> Self {
        let entrants =
            |seeds: Vec<Seed>| seeds.into_iter().map(|seed| Entrant { section: 0, seed });
        let squads = schools.members().into_iter().map(|seeds| entrants(seeds).collect());
        Self::of_squads(&[standings], squads.collect(), counting, Across::BestOfAll)
    }

    /// Ranks the schools over some sections. Their names come back too, by [`School`].
    pub fn across(sections: &[Section], counting: Counting, across: Across) -> (Self, Vec<String>) {
        let entrants: Vec<_> = Entrant::all(sections).collect();
        let details = |it: &Entrant| sections[it.section].details[it.seed.0];
        let (schools, _) = Schools::group(entrants.iter().map(|it| details(it).school_key()));
        let squad = |places: Vec<Seed>| places.iter().map(|place| entrants[place.0]).collect();
        let squads: Vec<Vec<Entrant>> = schools.members().into_iter().map(squad).collect();
        let spellings = Spellings::of(entrants.iter().map(details));
        let name = |squad: &Vec<Entrant>| {
            let mut first = details(&squad[0]).clone();
            spellings.apply(&mut first);
            first.school.unwrap_or_default()
        };
        let names = squads.iter().map(name).collect();
        let standings: Vec<_> = sections.iter().map(|section| section.standings).collect();
        (Self::of_squads(&standings, squads, counting, across), names)
    }

    /// The last tie-break that it took to part a school from those on its points, if it took any.
    pub fn decided_by(&self, line: &Line) -> Option<TieBreak> {
        let rivals = self.lines.iter().filter(|other| other.points == line.points);
        let differs =
            |other: &Line| line.values.iter().zip(&other.values).position(|(a, b)| a != b);
        rivals.filter_map(differs).max().map(|step| self.tie_breaks[step])
    }

    fn of_squads(
        sections: &[&Standings],
        squads: Vec<Vec<Entrant>>,
        counting: Counting,
        across: Across,
    ) -> Self {
        let mut tie_breaks = sections.first().map_or(Vec::new(), |it| it.tie_breaks().to_vec());
        tie_breaks.retain(|tie_break| {
            !tie_break.is_direct_encounter()
                && sections.iter().all(|it| it.tie_breaks().contains(tie_break))
        });
        let is_across = sections.len() > 1 && across == Across::BestOfAll;
        let line = |(index, mut squad): (usize, Vec<Entrant>)| {
            let pool = |it: &Entrant| (across == Across::SumOfSections).then_some(it.section);
            squad.sort_by_key(|it| (pool(it), it.merit(sections[it.section], is_across)));
            let pools = squad.chunk_by(|a, b| pool(a) == pool(b));
            let counted: Vec<_> =
                pools.flat_map(|pool| pool.iter().take(counting.best)).copied().collect();
            let own = || counted.iter().map(|it| (sections[it.section], it.seed));
            let sum = |&tie_break: &TieBreak| {
                let mut values =
                    own().filter_map(|(it, seed)| it.value(seed, tie_break)).peekable();
                values.peek().is_some().then(|| values.sum())
            };
            Line {
                school: School(index),
                rank: 0,
                is_shared: false,
                players: squad.len(),
                points: own().map(|(it, seed)| it.contribution(seed, sections.len())).sum(),
                values: tie_breaks.iter().map(sum).collect(),
                counted,
            }
        };
        let mut lines: Vec<Line> = squads.into_iter().enumerate().map(line).collect();
        lines.retain(|line| line.players >= counting.min_players);
        lines.sort_by(|a, b| compare(a, b, &tie_breaks));
        share_ranks(
            &mut lines,
            |a, b| compare(a, b, &tie_breaks).is_eq(),
            |line, rank, is_shared| (line.rank, line.is_shared) = (rank, is_shared),
        );
        Self { tie_breaks, lines }
    }
}

/// The better school first.
fn compare(a: &Line, b: &Line, tie_breaks: &[TieBreak]) -> Ordering {
    let by_value = |((a, b), tie_break): ((&Option<Value>, _), &TieBreak)| match tie_break.best() {
        Best::Highest => a.cmp(b).reverse(),
        Best::Lowest => a.cmp(b),
    };
    let by_values = a.values.iter().zip(&b.values).zip(tie_breaks).map(by_value);
    by_values.fold(b.points.cmp(&a.points), Ordering::then)
}
