//! The teams to be paired, who may meet whom (C1 and C2), and the bye.

use std::{cmp::Reverse, ops::Index};

use super::{Position, colors::Preference};
use crate::{
    chess::{
        ByeKind, Cell, Color, Points, Seed,
        teams::{TeamId, Unit},
    },
    pairing::{
        Board, NoLegalPairing,
        matching::{Graph, Method, Shortlist, VertexSet},
    },
};

/// A team's place by score and then pairing number, and its vertex in the field's graph.
pub type Place = usize;

/// What the rules read from one team's history (article 1).
pub struct Team {
    pub seed: Seed,
    pub id: TeamId,
    /// The primary score, with this round's virtual points.
    pub score: Points,
    pub secondary: Points,
    /// The colour on board 1 of each match played, earliest first.
    pub colors: Vec<Color>,
    pub preference: Option<Preference>,
    /// What C7 and C10 look at, which they do not in the last two rounds.
    pub has_floated: bool,
    /// Pairing-allocated byes, full-point byes and matches won by forfeit, which bar the bye (C2).
    pub free_wins: usize,
}

/// A legal pairing is a perfect matching of `graph` on `left`. One more vertex, after the teams,
/// stands for the bye: it is in `left` while they are odd in number.
pub struct Field<'a> {
    pub position: &'a Position,
    pub teams: Vec<Team>,
    pub graph: Graph,
    pub left: VertexSet,
    /// By seed.
    places: Vec<Option<Place>>,
}

impl Team {
    fn new(position: &Position, seed: Seed) -> Self {
        let table = &position.table;
        let (rounds, played) = (&table[seed].rounds, table.rounds());
        let colors: Vec<Color> =
            rounds.iter().filter_map(|round| Some(round.meeting()?.color)).collect();
        let score_in = |team, round| {
            points_after(position, team, round - 1, table.scoring.primary)
                + position.virtual_points.get(team, round)
        };
        let last_opponent = rounds.last().and_then(|round| Some(round.meeting()?.opponent));
        let is_free_win = |&round: &usize| {
            matches!(
                table.cell(seed, round),
                Cell::Bye(ByeKind::Pairing | ByeKind::FullPoint) | Cell::Forfeit { won: true, .. }
            )
        };
        let rounds_left = position.total_rounds.saturating_sub(played);
        Self {
            seed,
            id: table[seed].id,
            score: score_in(seed, played + 1),
            secondary: points_after(position, seed, played, !table.scoring.primary),
            preference: position.rules.preferences.after(&colors, rounds_left <= 1),
            colors,
            has_floated: rounds_left > 2
                && last_opponent.is_some_and(|it| score_in(it, played) != score_in(seed, played)),
            free_wins: (1..=played).filter(is_free_win).count(),
        }
    }

    /// Lowest for the team with the best claim to the bye (article 3.4).
    pub fn claim_to_bye(&self) -> impl Ord + use<> {
        (self.score, Reverse(self.colors.len()), Reverse(self.seed))
    }
}

fn points_after(position: &Position, team: Seed, rounds: usize, unit: Unit) -> Points {
    (1..=rounds).map(|round| position.table.pairing_points_in(team, round, unit)).sum()
}

impl<'a> Field<'a> {
    /// The teams that are not sitting out, each joined to its legal opponents.
    pub fn new(position: &'a Position) -> Self {
        let here = position.table.seeds().filter(|seed| !position.sitting_out.contains(seed));
        let mut teams: Vec<Team> = here.map(|seed| Team::new(position, seed)).collect();
        teams.sort_unstable_by_key(|team| (Reverse(team.score), team.seed));
        let mut places = vec![None; position.table.rows.len()];
        teams.iter().enumerate().for_each(|(place, team)| places[team.seed.0] = Some(place));
        let order = teams.len() + 1;
        let left = VertexSet::of(order, 0..teams.len().next_multiple_of(2));
        let mut field = Self { position, teams, graph: Graph::empty(order), left, places };
        field.graph = field.unforbidden();
        for place in 0..field.bye() {
            for round in &position.table[field[place].seed].rounds {
                let met = round.meeting().and_then(|found| field.places[found.opponent.0]);
                met.into_iter().for_each(|other| field.graph.cut(place, other));
            }
            if field[place].free_wins == 0 {
                field.graph.join(place, field.bye());
            }
        }
        field
    }

    /// Every pair of teams but the forbidden ones.
    pub fn unforbidden(&self) -> Graph {
        let (mut graph, teams) = (Graph::empty(self.graph.order()), self.set(0..self.bye()));
        graph.join_all(&teams, &teams);
        for &(a, b) in &self.position.forbidden {
            self.places[a.0].zip(self.places[b.0]).into_iter().for_each(|(a, b)| graph.cut(a, b));
        }
        graph
    }

    /// Checks that the field can be paired (C3), and takes out the team that has the bye.
    pub fn give_bye(&mut self) -> Result<Option<Place>, NoLegalPairing> {
        let mut pairings = Shortlist::new(self.graph.clone(), self.left.clone(), Method::Shortcuts)
            .ok_or(NoLegalPairing)?;
        if !self.left.contains(self.bye()) {
            return Ok(None);
        }
        let mut claims: Vec<Place> = self.places_left().collect();
        claims.sort_by_key(|&place| self[place].claim_to_bye());
        let holder = claims.into_iter().find(|&it| pairings.allows(self.bye(), &self.set([it])));
        self.left = self.left.without(holder.into_iter().chain([self.bye()]));
        Ok(holder)
    }

    /// The vertex that stands for the bye.
    pub fn bye(&self) -> Place {
        self.teams.len()
    }

    /// The teams that are still to be paired, in order.
    pub fn places_left(&self) -> impl Iterator<Item = Place> {
        self.left.iter().filter(|&place| place != self.bye())
    }

    /// These places as vertices.
    pub fn set(&self, places: impl IntoIterator<Item = Place>) -> VertexSet {
        VertexSet::of(self.graph.order(), places)
    }

    /// The latest round in which the two met.
    pub fn last_meeting(&self, a: Place, b: Place) -> Option<usize> {
        let mut rounds = self.position.table[self[a].seed].rounds.iter();
        let opponent = self[b].seed;
        let index = rounds.rposition(|it| it.meeting().is_some_and(|it| it.opponent == opponent));
        index.map(|index| index + 1)
    }

    /// A key that sorts matches into order (C.04.2 article 3.6). Virtual points do not count.
    pub fn match_order(&self, Board { white, black }: Board) -> impl Ord + use<> {
        let table = &self.position.table;
        let points =
            |team| points_after(self.position, team, table.rounds(), table.scoring.primary);
        let [white, black] = [white, black].map(|team| (Reverse(points(team)), team));
        let (high, low) = (white.min(black), white.max(black));
        (high.0, low.0, high.1)
    }
}

impl Index<Place> for Field<'_> {
    type Output = Team;

    fn index(&self, place: Place) -> &Team {
        &self.teams[place]
    }
}
