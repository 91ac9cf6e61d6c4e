//! The school table of an individual event: each school's best few players, added up.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Standings, TieBreak, Value, tie_break::Best};
use crate::chess::{Points, School, Schools, Seed};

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

/// The schools in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Those of the players' standings, less direct encounter.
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
    pub counted: Vec<Seed>,
    pub points: Points,
    /// For each of the table's tie-breaks, the counted players' sum. None if none has a value.
    pub values: Vec<Option<Value>>,
}

impl Table {
    /// Ranks the schools by the players' standings. Give no school to anyone who must not count.
    pub fn new(standings: &Standings, schools: &Schools, counting: Counting) -> Self {
        let steps = standings.tie_breaks().iter().copied().enumerate();
        let (steps, tie_breaks): (Vec<usize>, Vec<TieBreak>) =
            steps.filter(|(_, tie_break)| !tie_break.is_direct_encounter()).unzip();
        let line = |(index, mut counted): (usize, Vec<Seed>)| {
            let players = counted.len();
            counted.sort_by_key(|&player| standings.line(player).rank);
            counted.truncate(counting.best);
            let own = || counted.iter().map(|&player| standings.line(player));
            let sum = |&step: &usize| {
                let mut values = own().filter_map(|line| line.values[step]).peekable();
                values.peek().is_some().then(|| values.sum())
            };
            let (points, values) =
                (own().map(|it| it.points).sum(), steps.iter().map(sum).collect());
            Line {
                school: School(index),
                rank: 0,
                is_shared: false,
                players,
                counted,
                points,
                values,
            }
        };
        let mut lines: Vec<Line> = schools.members().into_iter().enumerate().map(line).collect();
        lines.retain(|line| line.players >= counting.min_players);
        lines.sort_by(|a, b| compare(a, b, &tie_breaks));
        let mut rank = 1;
        for level in lines.chunk_by_mut(|a, b| compare(a, b, &tie_breaks).is_eq()) {
            let size = level.len();
            level.iter_mut().for_each(|line| (line.rank, line.is_shared) = (rank, size > 1));
            rank += size;
        }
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
