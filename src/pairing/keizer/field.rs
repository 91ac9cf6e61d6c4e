//! The players in Keizer ranking order, and what the pairing rules read from their histories.

use super::{OpenGames, Ranking, Request};
use crate::{
    chess::{ByeKind, Cell, EntryId, Seed},
    pairing::{matching::VertexSet, swiss::club::Strength},
};

/// A place in the whole ranking, from 0, and a vertex of the pairer's graphs.
pub type Place = usize;

/// All the entrants, here or not.
pub struct Field<'a> {
    request: &'a Request,
    ranking: Ranking,
    /// By seed.
    places: Vec<Place>,
}

impl<'a> Field<'a> {
    /// Ranks the players, with each owed game as a draw.
    pub fn new(request: &'a Request) -> Self {
        let ranking = Ranking::new(&request.table, request.settings, OpenGames::Draws);
        let mut places = vec![0; ranking.order().len()];
        ranking.order().iter().enumerate().for_each(|(place, seed)| places[seed.0] = place);
        Self { request, ranking, places }
    }

    /// Where a player is in the ranking.
    pub fn place(&self, player: Seed) -> Place {
        self.places[player.0]
    }

    /// Each meeting's round and opponent, earliest first.
    pub fn meetings(&self, player: Place) -> impl DoubleEndedIterator<Item = (usize, Place)> {
        let cells = self.request.table[self.seed(player)].cells.iter().enumerate();
        cells.filter_map(|(index, cell)| Some((index + 1, self.places[cell.meeting()?.0.0])))
    }

    /// The meetings of the last `gap` rounds, earliest first.
    pub fn met_within(&self, player: Place, gap: usize) -> impl Iterator<Item = (usize, Place)> {
        let rounds = self.request.table.rounds();
        self.meetings(player).filter(move |&(round, _)| rounds - round < gap)
    }

    /// The latest round in which the two met.
    pub fn last_meeting(&self, a: Place, b: Place) -> Option<usize> {
        self.meetings(a).rfind(|&(_, other)| other == b).map(|(round, _)| round)
    }

    /// Whether a meeting in that round is within the gap.
    pub fn is_recent(&self, round: usize) -> bool {
        self.request.table.rounds() - round < self.request.settings.gap
    }

    /// How often a player has been the odd one out.
    pub fn earlier_byes(&self, player: Place) -> usize {
        let cells = &self.request.table[self.seed(player)].cells;
        cells.iter().filter(|&&cell| cell == Cell::Bye(ByeKind::Pairing)).count()
    }

    /// The leaders of the whole ranking are not kept apart, once there has been a round to lead.
    pub fn are_top_two(&self, a: Place, b: Place) -> bool {
        self.request.table.rounds() > 0 && a + b == 1
    }

    /// Whether the two are at one school.
    pub fn are_schoolmates(&self, a: Place, b: Place) -> bool {
        self.request.schoolmates.schools.shared_by(self.seed(a), self.seed(b))
    }

    /// Each school's players, if schoolmates are kept apart with this strength.
    pub fn schools(&self, strength: Strength) -> Vec<VertexSet> {
        let places = |members: Vec<Seed>| self.set(members.iter().map(|seed| self.places[seed.0]));
        self.request.schoolmates.members_at(strength).into_iter().map(places).collect()
    }

    /// These players as vertices.
    pub fn set(&self, places: impl IntoIterator<Item = Place>) -> VertexSet {
        VertexSet::of(self.places.len(), places)
    }

    /// Who is at a place, in the table.
    pub fn seed(&self, place: Place) -> Seed {
        self.ranking.order()[place]
    }

    /// Who is at a place, for a reason that is stored.
    pub fn id(&self, place: Place) -> EntryId {
        self.request.table[self.seed(place)].id
    }
}
