//! Finds whom each team met in each round. The games and every record must agree about it.

use std::collections::{BTreeMap, HashMap};

use super::{
    Cause,
    records::{Claim, Fixture, Records, TeamLine},
};
use crate::{
    chess::{ByeKind, Seed, teams::TeamId},
    files::trf::{
        Error,
        games::Field,
        player_line::{Entry, PlayerLine},
        squads,
    },
};

/// The teams, and all that is known of each round. A [`Seed`] is a team here, and a player is an
/// index into the field's lines.
pub struct Fixtures<'a> {
    pub field: &'a Field<'a>,
    /// In the order of their numbers.
    pub teams: &'a [TeamLine],
    pub squads: Vec<Vec<usize>>,
    /// The rounds paired. A later one holds only requested byes.
    pub rounds: usize,
    /// By round and team, with the line that first said so.
    known: BTreeMap<(usize, Seed), (Fixture<Seed>, usize)>,
    claims: HashMap<(usize, Seed), Vec<&'a Claim>>,
}

impl<'a> Fixtures<'a> {
    /// `records` must have its teams in the order of their numbers.
    pub fn new(field: &'a Field<'a>, records: &'a Records<'a>) -> Result<Self, Error> {
        let squads = squads::seeds(field, records.teams.iter().map(|team| &team.squad))?;
        let squads = squads.iter().map(|squad| squad.iter().map(|seed| seed.0).collect()).collect();
        let (known, claims) = (BTreeMap::new(), HashMap::new());
        let mut fixtures = Self { field, teams: &records.teams, squads, rounds: 0, known, claims };
        fixtures.enter_games()?;
        records.claims.iter().try_for_each(|claim| fixtures.enter_claim(claim))?;
        let longest = fixtures.known.keys().last().map_or(0, |&(round, _)| round);
        let next = fixtures.last_paired(longest) + 1;
        for record in &records.common.byes {
            for number in &record.players {
                let team = fixtures.seed(TeamId(number.0)).map_err(|it| it.at(record.line))?;
                let round = record.round.unwrap_or(next);
                fixtures.enter(round, team, Fixture::Bye(record.kind), record.line)?;
            }
        }
        fixtures.rounds = fixtures.last_paired(longest);
        Ok(fixtures)
    }

    /// The team with this number.
    pub fn seed(&self, id: TeamId) -> Result<Seed, Cause> {
        let found = self.teams.binary_search_by_key(&id, |team| team.id);
        found.map(Seed).map_err(|_| Cause::UnknownTeam(id))
    }

    /// What the games or a record say that a team did in a round.
    pub fn stated(&self, round: usize, team: Seed) -> Option<Fixture<Seed>> {
        self.known.get(&(round, team)).map(|&(fixture, _)| fixture)
    }

    /// The records about a team's round.
    pub fn claims(&self, round: usize, team: Seed) -> &[&'a Claim] {
        self.claims.get(&(round, team)).map_or(&[], Vec::as_slice)
    }

    /// What the squad's own lines have for a round.
    pub fn entries(&self, round: usize, team: Seed) -> impl Iterator<Item = Entry> {
        self.squads[team.0].iter().map(move |&player| self.field.lines[player].entry(round))
    }

    /// The bye that a squad's own lines show, as files without team records have it.
    pub fn bye_of_players(&self, round: usize, team: Seed) -> ByeKind {
        let has = |wanted| self.entries(round, team).any(|entry| entry == wanted);
        let kinds = [ByeKind::Pairing, ByeKind::FullPoint, ByeKind::HalfPoint];
        let lettered = kinds.into_iter().find(|&kind| has(Entry::Bye(kind)));
        let won = has(Entry::WinWithoutOpponent).then_some(ByeKind::FullPoint);
        lettered.or(won).unwrap_or(ByeKind::ZeroPoint)
    }

    fn enter_games(&mut self) -> Result<(), Error> {
        let field = self.field;
        let mut team_of = vec![None; field.lines.len()];
        for (team, squad) in self.squads.iter().enumerate() {
            squad.iter().for_each(|&player| team_of[player] = Some(Seed(team)));
        }
        for (player, own) in field.lines.iter().enumerate() {
            // This checks each game against the opponent's line.
            let cells = field.cells(own, &mut Vec::new())?;
            for (round, cell) in (1..).zip(cells) {
                let Some((opponent, _)) = cell.scheduled() else { continue };
                let team = |player: usize| {
                    let PlayerLine { line, start, .. } = field.lines[player];
                    team_of[player].ok_or_else(|| Cause::InNoTeam { round, player: start }.at(line))
                };
                self.enter(round, team(player)?, Fixture::Against(team(opponent.0)?), own.line)?;
            }
        }
        Ok(())
    }

    fn enter_claim(&mut self, claim @ &Claim { line, round, .. }: &'a Claim) -> Result<(), Error> {
        let seed = |id| self.seed(id).map_err(|cause| cause.at(line));
        let team = seed(claim.team)?;
        let fixture = match claim.fixture {
            Fixture::Against(opponent) => Fixture::Against(seed(opponent)?),
            Fixture::Bye(kind) => Fixture::Bye(kind),
        };
        self.claims.entry((round, team)).or_default().push(claim);
        self.enter(round, team, fixture, line)
    }

    /// Enters a bye, or a match for both of its teams.
    fn enter(
        &mut self,
        round: usize,
        team: Seed,
        fixture: Fixture<Seed>,
        line: usize,
    ) -> Result<(), Error> {
        let other_side = match fixture {
            Fixture::Against(opponent) if opponent == team => {
                return Err(Cause::OwnOpponent { round, team: self.teams[team.0].id }.at(line));
            }
            Fixture::Against(opponent) => Some((opponent, Fixture::Against(team))),
            Fixture::Bye(_) => None,
        };
        for (team, fixture) in [(team, fixture)].into_iter().chain(other_side) {
            let &mut (known, other_line) =
                self.known.entry((round, team)).or_insert((fixture, line));
            if known != fixture {
                let team = self.teams[team.0].id;
                return Err(Cause::Contradiction { round, team, other_line }.at(line));
            }
        }
        Ok(())
    }

    /// The last round with a match, or with a pairing-allocated bye that leaves none to make.
    fn last_paired(&self, longest: usize) -> usize {
        let is_paired = |&round: &usize| {
            let stated = || (0..self.teams.len()).map(|team| self.stated(round, Seed(team)));
            stated().any(|fixture| matches!(fixture, Some(Fixture::Against(_))))
                || stated().any(|fixture| fixture == Some(Fixture::Bye(ByeKind::Pairing)))
                    && stated().filter(Option::is_none).count() < 2
        };
        (1..=longest).rfind(is_paired).unwrap_or(0)
    }
}
