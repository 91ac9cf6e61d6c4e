//! Every way to pair some players, held at once and narrowed one criterion after another.

use crate::pairing::{
    matching::{Graph, Method, Shortlist, VertexSet},
    swiss::{explain::Obstacle, field::Place},
};

/// The ways to pair some players that are still in the running.
pub struct Candidates<Step = Obstacle> {
    /// By vertex.
    places: Vec<Place>,
    /// By place.
    vertices: Vec<Option<usize>>,
    shortlist: Shortlist,
    /// The shortlist after each step, with the obstacle that the step is.
    stages: Vec<(Step, Shortlist)>,
}

/// Some of the players of one [`Candidates`].
pub struct Group(VertexSet);

impl<Step: Copy> Candidates<Step> {
    /// Starts with every legal way to pair `places`. `places` must be pairable, and are listed in
    /// the order in which opponents are preferred. `entry` is what stands in the way of any pair
    /// that is not among the candidates at all.
    pub fn new(graph: &Graph, places: Vec<Place>, entry: Step) -> Self {
        let mut vertices = vec![None; graph.order()];
        places.iter().enumerate().for_each(|(vertex, &place)| vertices[place] = Some(vertex));
        let everyone = VertexSet::of(places.len(), 0..places.len());
        let shortlist = Shortlist::new(graph.induced(&places, 0), everyone, Method::Shortcuts)
            .expect("the players can be paired");
        Self { places, vertices, stages: vec![(entry, shortlist.clone())], shortlist }
    }

    /// The players here who pass the test.
    pub fn group(&self, test: impl Fn(Place) -> bool) -> Group {
        let order = self.places.len();
        Group(VertexSet::of(order, (0..order).filter(|&vertex| test(self.places[vertex]))))
    }

    /// A group's players, in the order listed.
    pub fn members(&self, group: &Group) -> Vec<Place> {
        group.0.iter().map(|vertex| self.places[vertex]).collect()
    }

    /// Keeps the candidates with the fewest pairs from one group to the other. They may not overlap.
    pub fn fewest_between(&mut self, these: &Group, those: &Group) {
        self.fewest([these, those], [those, these]);
    }

    /// Keeps the candidates with the fewest pairs inside either group. They may not overlap.
    pub fn fewest_within(&mut self, these: &Group, those: &Group) {
        self.fewest([these, those], [these, those]);
    }

    fn fewest(&mut self, groups: [&Group; 2], [first, second]: [&Group; 2]) {
        let kind = |vertex| groups.iter().position(|group| group.0.contains(vertex)).unwrap_or(2);
        let shunned = [first.0.clone(), second.0.clone(), VertexSet::empty(self.places.len())];
        self.shortlist.fewest(kind, &shunned);
    }

    /// Like [`Self::fewest_between`], but changes nothing unless that leaves at most `limit` pairs.
    pub fn try_at_most_between(&mut self, limit: usize, these: &Group, those: &Group) {
        let before = self.shortlist.clone();
        self.fewest_between(these, those);
        if self.drawn_from(those, these).count() > limit {
            self.shortlist = before;
        }
    }

    /// In one of the candidates, the players of `these` whose opponent is in `those`.
    pub fn drawn_from(&self, these: &Group, those: &Group) -> impl Iterator<Item = Place> {
        let crosses = |&vertex: &usize| those.0.contains(self.shortlist.mate(vertex));
        these.0.iter().filter(crosses).map(|vertex| self.places[vertex])
    }

    /// Names the criterion that has been applied since the last call.
    pub fn applied(&mut self, criterion: Step) {
        self.stages.push((criterion, self.shortlist.clone()));
    }

    /// Keeps the candidates that give a player an opponent in the group, if there are any.
    pub fn insist(&mut self, player: Place, opponents: &Group) -> bool {
        self.shortlist.insist(self.vertex(player), &opponents.0)
    }

    /// Gives a player, for good, the earliest-listed opponent that they can have.
    pub fn settle(&mut self, player: Place) -> Place {
        let vertex = self.vertex(player);
        self.places[self.shortlist.settle(vertex)]
    }

    /// Settles on the candidate with the earliest-listed top members, and then their earliest
    /// opponents (C.04.5 and C.04.6, article 3.6). Each pair has its top member first.
    pub fn first_by_identifier(&mut self) -> Vec<(Place, Place)> {
        let order = self.places.len();
        let mut later = VertexSet::of(order, 0..order);
        let can_be_top = |&vertex: &usize| {
            later.remove(vertex);
            self.shortlist.insist(vertex, &later)
        };
        let tops: Vec<usize> = (0..order).filter(can_be_top).take(order / 2).collect();
        tops.into_iter().map(|top| (self.places[top], self.settle(self.places[top]))).collect()
    }

    /// The step at which a pair dropped out. Most do late or never, so this works backwards.
    pub fn blame(&mut self, a: Place, b: Place) -> Option<Step> {
        let Some((a, b)) = self.vertices[a].zip(self.vertices[b]) else {
            return Some(self.stages[0].0);
        };
        let wish = VertexSet::of(self.places.len(), [b]);
        let without_it = |(obstacle, shortlist): &mut (Step, Shortlist)| {
            (!shortlist.allows(a, &wish)).then_some(*obstacle)
        };
        self.stages.iter_mut().rev().map_while(without_it).last()
    }

    fn vertex(&self, player: Place) -> usize {
        self.vertices[player].expect("the player is one of those being paired")
    }
}
