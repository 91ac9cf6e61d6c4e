//! Who meets whom: the next round of the Berger tables, or the answer of FIDE's team Swiss.

use std::collections::{BTreeSet, HashMap};

use super::{Match, MatchId, TeamFormat, Teams};
use crate::{
    chess::{ByeKind, EntryId, Seed, limits, teams::TeamId},
    pairing::{
        round_robin,
        swiss::{
            VirtualPoints,
            club::Strength,
            teams::{self as swiss, Position, Proposal},
        },
    },
    tournament::{
        Absence, Bye, Question, Reason, Refusal, Seat,
        play::{Judge, Pairer},
    },
};

/// Everything that decides a round of matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TeamQuestion {
    /// The schedule has decided already.
    Fixtures(Vec<[TeamId; 2]>),
    /// Unless `is_strict`, the forbidden pairs are let meet before the rules are bent.
    Swiss { position: Box<Position>, is_strict: bool },
}

/// A round of matches as the pairer would have it.
#[derive(Clone, Debug, Default)]
pub struct TeamAnswer {
    /// In table order. The first team has White on board 1.
    pub matches: Vec<([TeamId; 2], Reason)>,
    pub byes: Vec<(TeamId, Reason)>,
}

impl TeamQuestion {
    /// Pairs the round, and says whether it is a dead end.
    pub(in crate::tournament) fn answer(&self) -> (TeamAnswer, bool) {
        let (position, is_strict) = match self {
            Self::Swiss { position, is_strict } => (position, *is_strict),
            Self::Fixtures(pairs) => {
                let matches = pairs.iter().map(|&teams| (teams, Reason::Schedule)).collect();
                return (TeamAnswer { matches, byes: Vec::new() }, false);
            }
        };
        let mut outcome = swiss::pair_explained(position);
        if outcome.is_err() && !is_strict && !position.forbidden.is_empty() {
            outcome =
                swiss::pair_explained(&Position { forbidden: Vec::new(), ..*position.clone() });
        }
        let is_dead_end = outcome.is_err();
        let Proposal { matches, byes } = outcome.unwrap_or_else(|dead_end| dead_end.offer);
        let id = |seed: Seed| position.table[seed].id;
        let reason = |why: Vec<swiss::Reason>| Reason::Teams(why.into());
        let matches =
            matches.into_iter().map(|(it, why)| ([it.white, it.black].map(id), reason(why)));
        let byes = byes.into_iter().map(|(team, why)| (id(team), reason(why)));
        (TeamAnswer { matches: matches.collect(), byes: byes.collect() }, is_dead_end)
    }
}

impl Pairer for Teams {
    fn require_field(&self, round: usize) -> Result<(), Refusal> {
        self.require_teams()?;
        let is_swiss = self.options().format == TeamFormat::Swiss;
        if is_swiss && self.teams_present(round).len() < 2 {
            return Err(Refusal::TooFewTeams);
        }
        Ok(())
    }

    /// A team that is away sits a Swiss round out, and forfeits a fixture.
    fn question(&self, round: usize, _: &[EntryId]) -> Question {
        if self.options().format != TeamFormat::Swiss {
            let next = self.fixtures_from(round).into_iter().next().unwrap_or_default();
            return Question::Teams(TeamQuestion::Fixtures(next));
        }
        let (table, present) = (self.team_table(round - 1), self.teams_present(round));
        let position = Position {
            rules: self.options().colors,
            total_rounds: self.planned_rounds().max(round),
            initial_color: self.settings.initial_color,
            sitting_out: table.seeds().filter(|&it| !present.contains(&table[it].id)).collect(),
            forbidden: self.kept_apart(),
            virtual_points: VirtualPoints::default(),
            table,
        };
        let is_strict = self.settings.schools.apart == Some(Strength::Never);
        Question::Teams(TeamQuestion::Swiss { position: Box::new(position), is_strict })
    }

    fn usual_absence(&self, _: Seat) -> Absence {
        Absence::NoPoints
    }

    fn judge(&self) -> Option<&dyn Judge> {
        None
    }
}

impl Teams {
    /// Refuses a number of teams that the format cannot play with.
    pub fn require_teams(&self) -> Result<(), Refusal> {
        let (teams, format) = (self.state().teams.len(), self.options().format);
        if teams < 2 {
            Err(Refusal::TooFewTeams)
        } else if teams > format.most_teams() {
            Err(Refusal::TooManyTeams(format.most_teams()))
        } else if format == TeamFormat::Swiss {
            Ok(())
        } else if self.scheduled_rounds() > limits::ROUNDS {
            Err(Refusal::LeagueTooLong(self.scheduled_rounds()))
        } else if self.scheduled_rounds() < self.rounds.len() {
            Err(Refusal::RoundsAlreadyPaired(self.rounds.len()))
        } else {
            Ok(())
        }
    }

    /// Whether the rounds so far leave the rest of the schedule whole, as a file's may not.
    pub fn can_keep_to_schedule(&self) -> bool {
        let played = self.rounds.len();
        self.options().format == TeamFormat::Swiss
            || played == self.scheduled_rounds()
            || played + self.fixtures_from(played + 1).len() == self.scheduled_rounds()
    }

    /// How many rounds it takes for all to play all.
    pub(super) fn scheduled_rounds(&self) -> usize {
        round_robin::rounds(self.state().teams.len().max(2)) * self.options().cycles()
    }

    /// The rounds of the schedule that are left when those before `round` are taken out. A return
    /// match reverses the colours that the first really had.
    pub fn fixtures_from(&self, round: usize) -> Vec<Vec<[TeamId; 2]>> {
        if self.options().format == TeamFormat::Swiss || self.scheduled_rounds() > limits::ROUNDS {
            return Vec::new();
        }
        let (order, cycles) = (self.order(), self.options().cycles());
        let mut earlier: Vec<_> =
            self.state().matches.values().filter(|it| it.round < round).collect();
        earlier.sort_by_key(|found| found.round);
        let mut meetings: HashMap<_, Vec<_>> = HashMap::new();
        for found in earlier {
            meetings.entry(BTreeSet::from(found.teams)).or_default().push(found.teams);
        }
        let (mut seen, mut rounds) = (HashMap::new(), Vec::new());
        for boards in round_robin::schedule(order.len(), cycles) {
            let still_to_play = boards.iter().filter_map(|board| {
                let teams = [board.white, board.black].map(|seed| order[seed.0]);
                let met = meetings.get(&BTreeSet::from(teams)).map_or(&[][..], Vec::as_slice);
                let leg =
                    seen.entry(BTreeSet::from(teams)).and_modify(|leg| *leg += 1).or_insert(0);
                (*leg >= met.len())
                    .then(|| met.last().map_or(teams, |&[white, black]| [black, white]))
            });
            rounds.push(Vec::from_iter(still_to_play));
        }
        rounds.retain(|fixtures| !fixtures.is_empty());
        rounds
    }

    /// The teams that have anyone here for a round.
    pub fn teams_present(&self, round: usize) -> BTreeSet<TeamId> {
        let is_here = |squad: &[EntryId]| self.present(round, squad).next().is_some();
        self.squads().into_iter().filter(|(_, squad)| is_here(squad)).map(|(id, _)| id).collect()
    }

    /// The teams of one school, where the organiser keeps schoolmates apart.
    pub fn kept_apart(&self) -> Vec<(Seed, Seed)> {
        if self.settings.schools.apart.is_none() || self.options().format != TeamFormat::Swiss {
            return Vec::new();
        }
        let (squads, mut pairs) = (self.squads(), Vec::new());
        let mut by_school: HashMap<_, Vec<Seed>> = HashMap::new();
        for (place, team) in self.order().iter().enumerate() {
            let Some(school) = self.school_of(&squads[team]) else { continue };
            let mates = by_school.entry(school).or_default();
            pairs.extend(mates.iter().map(|&mate| (mate, Seed(place))));
            mates.push(Seed(place));
        }
        pairs
    }

    /// Writes down the pairer's answer, which fixes the pairing numbers, and lines the teams up.
    pub(in crate::tournament) fn seat_matches(&mut self, round: usize, answer: TeamAnswer) {
        self.number(&self.order());
        for ((teams, reason), table) in answer.matches.into_iter().zip(1..) {
            let id = MatchId(self.new_id());
            self.state_mut().matches.insert(id, Match::new(round, table, teams, reason));
        }
        let bye = |(team, reason)| ((round, team), Bye { kind: ByeKind::Pairing, reason });
        self.state_mut().byes.extend(answer.byes.into_iter().map(bye));
        self.line_up_draft();
    }

    /// A draft says so when a team has come or gone since it was paired.
    pub(super) fn outdate_draft_if_field_changed(&mut self) {
        let Some(round) = self.draft() else { return };
        let (state, present) = (self.state(), self.teams_present(round));
        let playing: BTreeSet<_> = state.matches_in(round).flat_map(|(_, it)| it.teams).collect();
        let is_placed = |team| playing.contains(team) || state.byes.contains_key(&(round, *team));
        if !playing.is_subset(&present) || !present.iter().all(is_placed) {
            self.0.rounds.entry(round).and_modify(|draft| draft.is_out_of_date = true);
        }
    }
}
