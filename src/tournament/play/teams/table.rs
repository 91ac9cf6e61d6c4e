//! Derives the teams' table and standings from the cards.

use std::collections::{HashMap, HashSet};

use super::{BoardScore, Card, Squads, Teams};
use crate::{
    chess::{
        ByeKind, Color, EntryId, Points, Seed,
        teams::{Match, TeamId, TeamRound, TeamRow, TeamTable, Unit},
    },
    standings::teams::{Line, Standings},
};

/// All that pages show of the teams, worked out once.
pub struct TeamResults {
    pub squads: Squads,
    /// Every match, by round and then by table, those of a draft included.
    pub cards: Vec<Card>,
    /// Of the published rounds.
    pub table: TeamTable,
    pub standings: Standings,
    /// For each board, those who played most of their games on it, the best first.
    pub boards: Vec<Vec<BoardScore>>,
    /// Everyone who has had a board in a published round.
    pub fielded: HashSet<EntryId>,
    seeds: HashMap<TeamId, Seed>,
}

impl Teams {
    /// The teams' table for the first `rounds` rounds.
    pub fn team_table(&self, rounds: usize) -> TeamTable {
        self.table_from(&self.cards(1..=rounds), rounds).0
    }

    fn table_from(&self, cards: &[Card], rounds: usize) -> (TeamTable, HashMap<TeamId, Seed>) {
        let order = self.order();
        let seeds: HashMap<_, _> = order.iter().copied().zip((0..).map(Seed)).collect();
        let row = |&id| TeamRow { id, rounds: vec![TeamRound::Bye(ByeKind::ZeroPoint); rounds] };
        let mut rows: Vec<_> = order.iter().map(row).collect();
        for card in cards {
            for (side, color) in [Color::White, Color::Black].into_iter().enumerate() {
                let boards = card.boards.iter().map(|board| board.result(side)).collect();
                let found = Match { opponent: seeds[&card.teams[1 - side]], color, boards };
                rows[seeds[&card.teams[side]].0].rounds[card.round - 1] = TeamRound::Match(found);
            }
        }
        for ((round, team), bye) in self.state().byes.iter().filter(|((it, _), _)| *it <= rounds) {
            rows[seeds[team].0].rounds[round - 1] = TeamRound::Bye(bye.kind);
        }
        (TeamTable { scoring: self.options().scoring(self.settings.scoring), rows }, seeds)
    }

    /// Works out all that pages show of the teams.
    pub fn results(&self) -> TeamResults {
        let (cards, rounds) = (self.cards(1..=self.rounds.len()), self.published_rounds());
        let published = &cards[..cards.partition_point(|card| card.round <= rounds)];
        let (table, seeds) = self.table_from(published, rounds);
        let (schedule, boards) = (self.options().format.schedule(), self.board_scores(published));
        let standings = Standings::new(&table, &self.settings.team_tie_breaks, schedule);
        let seats = published.iter().flat_map(|card| &card.boards).flat_map(|board| board.players);
        let fielded = seats.flatten().collect();
        TeamResults { squads: self.squads(), cards, table, standings, boards, fielded, seeds }
    }
}

impl TeamResults {
    /// A team's place in the pairing order.
    pub fn seed(&self, team: TeamId) -> Option<Seed> {
        self.seeds.get(&team).copied()
    }

    /// The team that a line of the standings is for.
    pub fn id(&self, line: &Line) -> TeamId {
        self.table[line.team].id
    }

    /// A team's line in the standings.
    pub fn line(&self, team: TeamId) -> Option<&Line> {
        self.standings.lines().iter().find(|line| self.id(line) == team)
    }

    /// The matches of one round, by table.
    pub fn cards_in(&self, round: usize) -> &[Card] {
        let end = |round: usize| self.cards.partition_point(|card| card.round < round);
        &self.cards[end(round)..end(round + 1)]
    }

    /// Each team's game points in a match so far. `None` in a draft.
    pub fn score(&self, card: &Card) -> Option<[Points; 2]> {
        let points = |team| self.table.points_in(self.seeds[&team], card.round, Unit::GamePoints);
        (card.round <= self.table.rounds()).then(|| card.teams.map(points))
    }

    /// The latest round before a match in which its teams met.
    pub fn earlier_meeting(&self, card: &Card) -> Option<usize> {
        let [ours, theirs] = card.teams.map(|team| self.seeds[&team]);
        let is_meeting = |it: &TeamRound| it.meeting().is_some_and(|it| it.opponent == theirs);
        self.table[ours].rounds[..card.round - 1].iter().rposition(is_meeting).map(|it| it + 1)
    }
}
