//! A bracket with as much of the field below it as has to be considered, as a matching problem.

use super::{
    bounds::Surplus,
    bracket::{Bracket, Candidate},
    criteria::{Criterion, Profile, Role},
    kinds::Kinds,
    order::{self, Shape},
    view::{Horizon, View},
};
use crate::pairing::{
    matching::{Method, Shortlist, VertexSet},
    swiss::field::{Field, Place},
};

/// The candidates for one bracket, as far as a horizon lets them be seen. Its vertices are the
/// bracket, then the other players in view, then the bye or the exits.
#[derive(Clone)]
pub struct Window {
    horizon: Horizon,
    shape: Shape,
    /// Of the vertices that are not exits.
    places: Vec<Place>,
    /// The moved-down players who are out of view.
    passing: Vec<Place>,
    shortlist: Shortlist,
    by_color: Kinds,
    by_standing: Kinds,
}

impl Window {
    /// Opens a window on a bracket. None if this horizon is too near to say anything.
    pub fn new(field: &Field, bracket: &Bracket, horizon: Horizon, method: Method) -> Option<Self> {
        let View { places, exits, passing } = View::new(field, bracket, horizon)?;
        let moved_down = &places[..bracket.moved_down.len() - passing.len()];
        let bracket = &Bracket { moved_down, ..*bracket };
        let order = places.len() + exits;
        let mut graph = field.graph.induced(&places, exits);
        let everyone = VertexSet::of(order, 0..order);
        let exits = VertexSet::of(order, places.len()..order);
        graph.join_all(&exits, &everyone);
        let shortlist = match horizon {
            Horizon::Field => {
                Shortlist::with_hint(&field.hint.induced(&places), graph, everyone, method)
            }
            _ => Shortlist::new(graph, everyone, method),
        }?;

        let has_bye = places.last() == Some(&field.bye());
        let profile = |vertex| match places.get(vertex) {
            Some(&place) => profile(field, bracket, vertex, place, has_bye),
            None => Profile::default(),
        };
        let by_color = Kinds::new(order, |vertex| profile(vertex).color_only());
        let by_standing = Kinds::new(order, |vertex| profile(vertex).without_color());
        let shape = Shape { moved_down: bracket.moved_down.len(), members: bracket.size(), order };
        Some(Self { horizon, shape, places, passing, shortlist, by_color, by_standing })
    }

    /// Applies one criterion, and says whether it had anything to judge. They must come in order.
    pub fn narrow(&mut self, criterion: Criterion) -> bool {
        if !self.is_open(criterion) {
            return false;
        }
        if self.meets_color_bound(criterion) {
            return true;
        }
        if criterion.is_about_color() {
            let kinds = &self.by_color;
            let offences = kinds.offences(|a, b| criterion.charge(a, b).is_some());
            if !offences.is_empty() {
                self.shortlist.fewest(|vertex| kinds.of(vertex), &kinds.shunned(&offences));
            }
            return !offences.is_empty();
        }
        let sides = self.by_standing.sides(|a, b| criterion.charge(a, b));
        sides.values().rev().for_each(|[high, low]| self.shortlist.fewest_between(high, low));
        !sides.is_empty()
    }

    /// Whether the criterion can tell this window's candidates apart.
    fn is_open(&self, criterion: Criterion) -> bool {
        match criterion {
            Criterion::MostPairs
            | Criterion::NextBracketPairs
            | Criterion::NextBracketDownfloaters => self.horizon != Horizon::Bracket,
            // The bye must be certain to go to the bracket's only downfloater.
            Criterion::ByeUnplayedGames => self.floaters().count() == 1,
            _ => true,
        }
    }

    fn meets_color_bound(&mut self, criterion: Criterion) -> bool {
        if !criterion.is_about_color() {
            return false;
        }
        let kinds = &self.by_color;
        let members = (0..self.shape.members).map(|vertex| kinds.profile(vertex));
        let surplus = Surplus::find(members, self.floaters().count());
        surplus.filter(|surplus| surplus.bounds(criterion)).is_some_and(|surplus| {
            let shunned =
                kinds.shunned(&kinds.offences(|a, b| surplus.is_wasted_by(criterion, a, b)));
            self.shortlist.try_ban(|vertex| kinds.of(vertex), &shunned)
        })
    }

    fn floaters(&self) -> impl Iterator<Item = Place> + '_ {
        self.leaving(self.shape.members)
    }

    /// Those of the first `count` vertices whose mate is not among them.
    fn leaving(&self, count: usize) -> impl Iterator<Item = Place> + '_ {
        let leaves = move |&vertex: &usize| self.shortlist.mate(vertex) >= count;
        (0..count).filter(leaves).map(|vertex| self.places[vertex])
    }

    /// Whether a candidate that is still in the running pairs these two or, with no opponent
    /// given, floats the player down.
    pub fn allows(&mut self, player: Place, opponent: Option<Place>) -> bool {
        let vertex = |place| self.places.binary_search(&place).expect("the player is in view");
        let Shape { members, order, .. } = self.shape;
        let wishes = match opponent {
            Some(opponent) => VertexSet::of(order, [vertex(opponent)]),
            None => VertexSet::of(order, members..order),
        };
        self.shortlist.allows(vertex(player), &wishes)
    }

    /// The best candidate in view, and everyone who is then left to be paired out of view.
    pub fn choose(mut self, field: &Field) -> (Candidate, VertexSet) {
        for (criterion, _) in Criterion::ALL {
            self.narrow(criterion);
            // With no pair there is one candidate, and no floater is left to place out of view.
            if self.horizon == Horizon::Field && self.floaters().count() == self.shape.members {
                break;
            }
        }
        let pairs = order::first_candidate(&mut self.shortlist, self.shape);
        let mut floaters: Vec<Place> =
            self.floaters().chain(self.passing.iter().copied()).collect();
        floaters.sort();
        let candidate = Candidate {
            pairs: pairs.into_iter().map(|(a, b)| (self.places[a], self.places[b])).collect(),
            floaters,
            horizon: self.horizon,
        };
        let mut rest = field.present.without(self.places.iter().copied());
        self.leaving(self.places.len()).for_each(|place| rest.insert(place));
        (candidate, rest)
    }
}

fn profile(
    field: &Field,
    bracket: &Bracket,
    vertex: usize,
    place: Place,
    has_bye: bool,
) -> Profile {
    let role = match vertex {
        _ if place == field.bye() => Role::Bye,
        _ if vertex < bracket.moved_down.len() => Role::MovedDown,
        _ if vertex < bracket.size() => Role::Resident,
        _ if vertex < bracket.size() + bracket.next_group.len() => Role::NextGroup,
        _ => Role::Beyond,
    };
    if role > Role::Resident {
        return Profile { role, ..Profile::default() };
    }
    let player = &field[place];
    let may_get_bye = has_bye && field.graph.has(place, field.bye());
    Profile {
        role,
        score: player.score,
        preference: player.preference,
        floats: player.floats,
        unplayed_rounds: if may_get_bye { player.unplayed_rounds } else { 0 },
    }
}
