//! A bracket with as much of the field below it as has to be considered, as a matching problem.

use super::{
    bounds::Surplus,
    bracket::{Bracket, Candidate},
    criteria::{Criterion, Profile, Role},
    kinds::Kinds,
    order::{self, Shape},
};
use crate::pairing::{
    matching::{Matching, Method, Shortlist, VertexSet},
    swiss::field::{Field, Place},
};

/// How far down a window reaches. Short of the whole field, the players below are replaced by
/// *exits* that anyone may take. That only adds candidates, so the best one found is truly the
/// best if the field turns out to bear it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    Bracket,
    NextGroup,
    Field,
}

/// The candidates for one bracket, as far as a horizon lets them be seen. Its vertices are the
/// bracket, then the other players in view, then the bye or the exits.
#[derive(Clone)]
pub struct Window {
    horizon: Horizon,
    shape: Shape,
    /// Of the vertices that are not exits.
    places: Vec<Place>,
    /// Moved-down players who are left out of view, as they float in every best candidate.
    passing: Vec<Place>,
    shortlist: Shortlist,
    by_color: Kinds,
    by_standing: Kinds,
}

impl Window {
    /// Opens a window on a bracket. None if this horizon is too near to say anything.
    pub fn new(field: &Field, bracket: &Bracket, horizon: Horizon, method: Method) -> Option<Self> {
        let moved_down = &moved_down_in_view(field, bracket, horizon);
        let mut passing = bracket.moved_down.to_vec();
        passing.retain(|place| moved_down.binary_search(place).is_err());
        let bracket = &Bracket { moved_down, ..*bracket };
        let (places, exits) = view(field, bracket, horizon)?;
        let order = places.len() + exits;
        let mut graph = field.graph.induced(&places, exits);
        let everyone = VertexSet::of(order, 0..order);
        let exits = VertexSet::of(order, places.len()..order);
        graph.join_all(&exits, &everyone);
        let shortlist = Shortlist::new(graph, everyone, method)?;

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
            // With no pair there is one candidate. A nearer horizon still has to place its floaters.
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

/// The moved-down players who have to be looked at. Hundreds may be passing a handful of residents.
fn moved_down_in_view(field: &Field, bracket: &Bracket, horizon: Horizon) -> Vec<Place> {
    let below = if horizon == Horizon::NextGroup { bracket.next_group } else { &[] };
    let is_crowded = bracket.moved_down.len() > bracket.residents.len() + below.len();
    if horizon == Horizon::Field || !is_crowded || holds_bye(field, bracket.members()) {
        return bracket.moved_down.to_vec();
    }
    bracket.contenders(field, &[bracket.residents, below].concat())
}

/// Whether one of these may have the bye.
fn holds_bye(field: &Field, mut places: impl Iterator<Item = Place>) -> bool {
    field.present.contains(field.bye()) && places.any(|place| field.graph.has(place, field.bye()))
}

/// The places in view, in order, and the number of exits.
fn view(field: &Field, bracket: &Bracket, horizon: Horizon) -> Option<(Vec<Place>, usize)> {
    if horizon == Horizon::Field {
        return Some((field.present.iter().collect(), 0));
    }
    let mut places: Vec<Place> = bracket.members().collect();
    let mut exits = Matching::deficiency(&field.graph, &field.set(bracket.members()));
    if horizon == Horizon::NextGroup {
        // Enough for all the downfloaters to pass the next group by, even when a pair that is
        // asked about makes two more of them.
        let next_group = field.set(bracket.next_group.iter().copied());
        exits += Matching::deficiency(&field.graph, &next_group) + 2;
        places.extend(bracket.next_group);
    }
    if !holds_bye(field, places.iter().copied()) {
        // Downfloaters cannot meet each other, so the next group could not bear out more of them.
        let is_hopeless = horizon == Horizon::Bracket && exits > bracket.next_group.len();
        return (!is_hopeless).then_some((places, exits));
    }
    places.push(field.bye());
    (horizon == Horizon::Bracket && exits == 1).then_some((places, 0))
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
