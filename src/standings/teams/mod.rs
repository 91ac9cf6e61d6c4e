//! A team event's table: the primary score, then the team tie-breaks, each with its working.

mod scores;
mod tie_break;

use std::cmp::Reverse;

use scores::Scores;
pub use tie_break::{BoardRule, TieBreak, UnknownTieBreak};

use super::Value;
use crate::chess::{
    Points, Seed,
    teams::{TeamTable, Unit},
};

/// How the teams were paired, which decides what unplayed rounds count as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    Swiss,
    /// Forfeits count as matches, the free round counts for nothing, and Buchholz is dropped.
    AllPlayAll,
}

/// The table after the last round.
pub struct Standings {
    scores: Scores,
    tie_breaks: Vec<TieBreak>,
    dropped: Vec<TieBreak>,
    lines: Vec<Line>,
}

/// One team's place in the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub team: Seed,
    /// From 1. After two teams that share 3 comes 5.
    pub rank: usize,
    pub is_shared: bool,
    pub match_points: Points,
    pub game_points: Points,
    /// One for each of [`Standings::tie_breaks`]. Direct encounter, `TBR` and `BBE` give a place
    /// among the teams that were level, or 0 if they separate nobody.
    pub values: Vec<Value>,
    /// The last tie-break that separated the team from another on the same score.
    pub decided_by: Option<TieBreak>,
    /// For each tie-break, the rank that the team shared before it.
    ranks_before: Vec<usize>,
}

/// How a team's value for a tie-break was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Working {
    /// Round by round as for a player, with a match for each game and a team for each seed.
    Rounds(Unit, super::Working),
    /// The team's own score.
    Score(Unit, Points),
    /// `secondary + buchholz ÷ divisor`.
    ScoreAndSchedule { secondary: Points, buchholz: super::Working, divisor: u32 },
    /// The matches among the level teams, in the primary score and then in the secondary.
    Encounters([(Unit, super::Working); 2]),
    /// The game points on each board from board 1, of every team that was level.
    Boards(Vec<(Seed, Vec<Points>)>),
}

impl Standings {
    /// Ranks as if the event had exactly the table's rounds.
    pub fn new(table: &TeamTable, wanted: &[TieBreak], schedule: Schedule) -> Self {
        let scores = Scores::new(table, schedule);
        let (tie_breaks, dropped): (Vec<_>, _) = wanted.iter().partition(|&&it| scores.allows(it));
        let mut lines: Vec<Line> = table.seeds().map(|team| Line::new(table, team)).collect();
        let mut groups = tiers(table.seeds(), |team| Reverse(scores.primary(team)));
        for &tie_break in &tie_breaks {
            let mut refined = Vec::with_capacity(groups.len());
            for (rank, group) in ranked(&groups) {
                let tiers = scores.split(group, tie_break);
                for (place, tier) in ranked(&tiers) {
                    let place = Value::count(if tiers.len() == 1 { 0 } else { place });
                    for &team in tier {
                        let line = &mut lines[team.0];
                        line.values.push(scores.value(team, tie_break).unwrap_or(place));
                        line.ranks_before.push(rank);
                        line.decided_by =
                            (tiers.len() > 1).then_some(tie_break).or(line.decided_by);
                    }
                }
                refined.extend(tiers);
            }
            groups = refined;
        }
        for (rank, group) in ranked(&groups) {
            for team in group {
                (lines[team.0].rank, lines[team.0].is_shared) = (rank, group.len() > 1);
            }
        }
        lines.sort_by_key(|line| line.rank);
        Self { scores, tie_breaks, dropped, lines }
    }

    /// Best first. Teams that share a rank are in the order of their pairing numbers.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The lines down to the last of so many `places`, but for teams that have scored nothing.
    pub fn winners(&self, places: usize) -> impl Iterator<Item = &Line> {
        let placed = self.lines.iter().take_while(move |line| line.rank <= places);
        placed.filter(|line| line.game_points > Points::ZERO)
    }

    /// Those that made the ranking: the ones asked for, less the dropped.
    pub fn tie_breaks(&self) -> &[TieBreak] {
        &self.tie_breaks
    }

    /// Those that an all-play-all cannot use, as everyone has the same opponents (article 8).
    pub fn dropped(&self) -> &[TieBreak] {
        &self.dropped
    }

    /// The working of the value at `step` of one of the lines.
    pub fn working(&self, line: &Line, step: usize) -> Working {
        let level = self.lines.iter().filter(|it| it.ranks_before[step] == line.ranks_before[step]);
        let mut level: Vec<Seed> = level.map(|other| other.team).collect();
        level.sort_unstable();
        self.scores.working(line.team, self.tie_breaks[step], &level)
    }
}

impl Line {
    /// Not yet ranked.
    fn new(table: &TeamTable, team: Seed) -> Self {
        Self {
            team,
            rank: 0,
            is_shared: false,
            match_points: table.points(team, Unit::MatchPoints),
            game_points: table.points(team, Unit::GamePoints),
            values: Vec::new(),
            decided_by: None,
            ranks_before: Vec::new(),
        }
    }
}

/// The teams in sets that share a key, lowest key first. Each set keeps the order given.
fn tiers<Key: Ord>(teams: impl Iterator<Item = Seed>, key: impl Fn(Seed) -> Key) -> Vec<Vec<Seed>> {
    let mut keyed: Vec<(Key, Seed)> = teams.map(|team| (key(team), team)).collect();
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let sets = keyed.chunk_by(|a, b| a.0 == b.0);
    sets.map(|set| set.iter().map(|&(_, team)| team).collect()).collect()
}

/// Each set with the rank that its teams share.
fn ranked(sets: &[Vec<Seed>]) -> impl Iterator<Item = (usize, &[Seed])> {
    sets.iter().scan(1, |rank, set| Some((std::mem::replace(rank, *rank + set.len()), &set[..])))
}
