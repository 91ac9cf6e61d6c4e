//! What a team tournament keeps besides its players and their games.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    num::ParseIntError,
    str::FromStr,
};

use crate::{
    chess::{limits, teams::TeamId, value_key},
    patch::{Conflict, Rows, changed_rows, revert_rows},
    tournament::{Bye, Reason},
};

/// The teams, their matches and their byes. Each player's entry names their team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamState {
    pub teams: BTreeMap<TeamId, Team>,
    pub matches: BTreeMap<MatchId, Match>,
    /// By round. A team with neither a match nor a bye in a round scored nothing in it.
    pub byes: BTreeMap<(usize, TeamId), Bye>,
}

/// One team. Its squad is the players who name it, in the order of the ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team {
    pub name: String,
    /// What fixes its place in the pairing order. Without one it goes by its players' ratings.
    pub number: Option<usize>,
}

/// Forms name a match by this and never by its table, which another match may have taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MatchId(pub u32);

/// Two teams at a table. With four boards a match, table 2 has the round's boards 5 to 8.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub round: usize,
    /// From 1.
    pub table: usize,
    /// The first has White on board 1.
    pub teams: [TeamId; 2],
    pub reason: Reason,
    /// The organiser has reversed the colours that `reason` explains.
    pub colors_swapped: bool,
    /// For each team, whether its line-up in a draft has stopped following the register.
    pub is_by_hand: [bool; 2],
}

/// The part of a patch that is about teams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamPatch {
    pub teams: Rows<TeamId, Team>,
    pub matches: Rows<MatchId, Match>,
    pub byes: Rows<(usize, TeamId), Bye>,
}

impl FromStr for MatchId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Match {
    /// A match whose line-ups follow the register.
    pub fn new(round: usize, table: usize, teams: [TeamId; 2], reason: Reason) -> Self {
        Self { round, table, teams, reason, colors_swapped: false, is_by_hand: [false; 2] }
    }

    /// Which of its two teams this is, if either.
    pub fn side_of(&self, team: TeamId) -> Option<usize> {
        self.teams.iter().position(|&other| other == team)
    }
}

impl TeamState {
    /// `name`, with a number after it if a team has it already.
    pub fn free_name(&self, name: &str) -> String {
        let taken: HashSet<_> = self.teams.values().map(|team| value_key(&team.name)).collect();
        let stem: String = name.chars().take(limits::NAME_CHARACTERS - 6).collect();
        let numbered = (2..).map(|number| format!("{} ({number})", stem.trim_end()));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(&value_key(name))).expect("the numbers have no end")
    }

    /// The matches of one round, in no particular order.
    pub fn matches_in(&self, round: usize) -> impl Iterator<Item = (MatchId, &Match)> {
        let all = self.matches.iter().map(|(&id, found)| (id, found));
        all.filter(move |(_, found)| found.round == round)
    }

    /// The byes of one round.
    pub fn byes_in(&self, round: usize) -> impl Iterator<Item = (TeamId, &Bye)> {
        let of_round = self.byes.range((round, TeamId(0))..=(round, TeamId(u32::MAX)));
        of_round.map(|(&(_, team), bye)| (team, bye))
    }

    pub(in crate::tournament) fn revert(&mut self, patch: TeamPatch) -> Result<(), Conflict> {
        revert_rows(&mut self.teams, patch.teams)?;
        revert_rows(&mut self.matches, patch.matches)?;
        revert_rows(&mut self.byes, patch.byes)
    }
}

impl TeamPatch {
    pub(in crate::tournament) fn between(before: &TeamState, after: &TeamState) -> Self {
        Self {
            teams: changed_rows(&before.teams, &after.teams),
            matches: changed_rows(&before.matches, &after.matches),
            byes: changed_rows(&before.byes, &after.byes),
        }
    }

    /// Whether later rounds are paired from what it changed, as from all but a team's name.
    pub(in crate::tournament) fn is_built_on(&self) -> bool {
        let number = |team: &Option<Team>| team.as_ref().map(|team| team.number);
        !(self.matches.is_empty() && self.byes.is_empty())
            || self.teams.iter().any(|(_, row)| number(&row.before) != number(&row.after))
    }
}
