//! The players to be paired, and who may meet whom (C1 to C3).

use std::{ops::Index, rc::Rc};

use super::{Position, colors::Allocation, explain::Obstacle, player::Player};
use crate::{
    chess::{Color, EntryId, Schools, Seed},
    pairing::{
        Board, Pairings,
        matching::{Graph, Matching, VertexSet},
    },
};

/// A player's place in this round's rank order, and their vertex in the field's graph.
pub type Place = usize;

/// The players of a round in rank order, and who may meet whom. A legal pairing is a perfect
/// matching of `graph` on `present`. One more vertex, after the players, stands for the bye: it is
/// present when they are odd in number.
#[derive(Clone)]
pub struct Field<'a> {
    pub position: &'a Position,
    pub players: Vec<Player>,
    pub graph: Graph,
    pub present: VertexSet,
    /// The pairs that an avoid list has taken out of `graph`. Copies of a field share it.
    pub avoided: Rc<Graph>,
    /// The schools, once pairs have been taken out of `graph` to keep schoolmates apart.
    pub schools_apart: Option<&'a Schools>,
    /// A pairing that was once legal, or none. Searches start from it, and it decides nothing.
    pub hint: Matching,
    /// By seed.
    places: Vec<Option<Place>>,
}

/// Who meets whom, before colours and board order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opponents {
    /// The higher-ranked player first.
    pub pairs: Vec<(Place, Place)>,
    pub bye: Option<Place>,
}

impl<'a> Field<'a> {
    /// The field of everyone who is not sitting out.
    pub fn new(position: &'a Position) -> Self {
        Self::without(position, None)
    }

    /// The field as if one more player were sitting out.
    pub fn without(position: &'a Position, excused: Option<Seed>) -> Self {
        let is_here = |seed| !position.sitting_out.contains(&seed) && Some(seed) != excused;
        let mut players = Vec::with_capacity(position.table.rows.len());
        players.extend(Player::numbers(position, is_here).map(|it| Player::new(position, it)));
        players.sort_unstable_by_key(Player::rank);
        let mut places = vec![None; position.table.rows.len()];
        players.iter().enumerate().for_each(|(place, player)| places[player.seed.0] = Some(place));
        let order = players.len() + 1;
        let present = VertexSet::of(order, 0..players.len().next_multiple_of(2));
        let (graph, avoided) = (Graph::empty(order), Rc::new(Graph::empty(order)));
        let mut field = Self {
            position,
            players,
            graph,
            present,
            avoided,
            schools_apart: None,
            hint: Matching::empty(order),
            places,
        };
        field.join_legal_opponents();
        field
    }

    fn join_legal_opponents(&mut self) {
        let everyone = self.those(|_| true);
        self.graph.join_all(&everyone, &everyone);
        self.graph.join_all(&self.set([self.bye()]), &self.those(|player| player.free_wins == 0));
        for color in [Color::White, Color::Black] {
            let bound = self.those(|player| player.binding_color() == Some(color));
            self.graph.cut_all(&bound, &bound);
        }
        let position = self.position;
        for seed in position.table.seeds() {
            let met = position.past_rounds(seed).filter_map(|past| past.opponent);
            met.filter(|&other| seed < other).for_each(|other| self.forbid(seed, other));
        }
        position.forbidden.iter().for_each(|&(a, b)| self.forbid(a, b));
    }

    fn forbid(&mut self, a: Seed, b: Seed) {
        if let (Some(a), Some(b)) = (self.place(a), self.place(b)) {
            self.graph.cut(a, b);
        }
    }

    /// Bars two players from meeting.
    pub fn keep_apart(&mut self, a: Place, b: Place) {
        self.graph.cut(a, b);
        Rc::make_mut(&mut self.avoided).join(a, b);
    }

    /// Bars every two of a family from meeting.
    pub fn keep_all_apart(&mut self, family: &VertexSet) {
        self.graph.cut_all(family, family);
        Rc::make_mut(&mut self.avoided).join_all(family, family);
    }

    /// Why two players may not meet, if they may not.
    pub fn bar(&self, a: Place, b: Place) -> Option<Obstacle> {
        let (first, second) = (&self[a], &self[b]);
        if self.graph.has(a, b) {
            None
        } else if self.avoided.has(a, b) {
            Some(Obstacle::AvoidList)
        } else if self.position.forbids(first.seed, second.seed) {
            Some(Obstacle::Forbidden)
        } else if let Some(round) = self.position.last_meeting(first.seed, second.seed) {
            Some(Obstacle::Met { round })
        } else if let Some(color) = first.barring_color(second) {
            Some(Obstacle::SameColor(color))
        } else {
            Some(match self.schools_apart {
                Some(schools) if schools.shared_by(first.seed, second.seed) => {
                    Obstacle::Schoolmates
                }
                Some(_) => Obstacle::SchoolsScoreGap,
                None => Obstacle::ScoreGap,
            })
        }
    }

    /// Takes out players who have been dealt with.
    pub fn dismiss(&mut self, places: impl IntoIterator<Item = Place>) {
        self.present = self.present.without(places.into_iter().chain([self.bye()]));
        if self.present.count() % 2 == 1 {
            self.present.insert(self.bye());
        }
    }

    /// The vertex that stands for the bye.
    pub fn bye(&self) -> Place {
        self.players.len()
    }

    /// Finds a player in the rank order. None for someone who is sitting out.
    pub fn place(&self, player: Seed) -> Option<Place> {
        self.places.get(player.0).copied().flatten()
    }

    /// The same, but none for someone who has been dealt with.
    pub fn present_place(&self, player: Seed) -> Option<Place> {
        self.place(player).filter(|&place| self.present.contains(place))
    }

    /// These places as a set of the graph's vertices.
    pub fn set(&self, places: impl IntoIterator<Item = Place>) -> VertexSet {
        VertexSet::of(self.graph.order(), places)
    }

    /// The players who pass the test.
    pub fn those(&self, test: impl Fn(&Player) -> bool) -> VertexSet {
        self.set((0..self.players.len()).filter(|&place| test(&self[place])))
    }

    /// The players who are present, in rank order.
    pub fn places(&self) -> impl Iterator<Item = Place> + '_ {
        self.present.iter().filter(|&place| place != self.bye())
    }

    /// Whether these can all be paired among themselves (C4).
    pub fn can_pair(&self, vertices: &VertexSet) -> bool {
        self.hint.perfected(&self.graph, vertices).is_some()
    }

    /// Brings the hint up to date, which pays in a field that is hard to pair.
    pub fn renew_hint(&mut self) {
        if let Some(pairing) = self.hint.perfected(&self.graph, &self.present) {
            self.hint = pairing;
        }
    }

    /// The lasting ids of a pair, for storing.
    pub fn ids(&self, (a, b): (Place, Place)) -> [EntryId; 2] {
        [self[a].id, self[b].id]
    }

    /// Gives each pair its colours, and puts the boards in order.
    pub fn pairings(&self, opponents: &Opponents) -> Pairings {
        let board = |&(a, b)| Allocation::new(self.position, &self[a], &self[b]).board;
        let mut boards: Vec<Board> = opponents.pairs.iter().map(board).collect();
        boards.sort_by_cached_key(|board| board.order(&self.position.table));
        Pairings { boards, bye: opponents.bye.map(|place| self[place].seed) }
    }
}

impl Index<Place> for Field<'_> {
    type Output = Player;

    fn index(&self, place: Place) -> &Player {
        &self.players[place]
    }
}
