//! What to offer when no legal pairing exists.

use super::{Request, Schoolmates, Strength, plan::avoided_places};
use crate::{
    chess::Seed,
    pairing::{
        matching::{Graph, Matching, Method, Shortlist, VertexSet},
        swiss::{
            explain::Obstacle,
            field::{Field, Place},
        },
    },
};

/// The organiser's own rules that stand in the way of a legal pairing.
pub struct Obstacles {
    /// The indices of "never" entries.
    pub entries: Vec<usize>,
    /// Whether the rule that schoolmates never meet does.
    pub schools: bool,
}

/// Finds what is in the way. The "never" entries are all lifted, then put back in list order, and
/// the schools last. One is in the way if putting it back leaves more players without a legal
/// opponent.
pub fn obstacles(
    request: &Request,
    schoolmates: &Schoolmates,
    field: &Field,
    excused: Option<Seed>,
) -> Obstacles {
    let mut graph = Field::without(&request.position, excused).graph;
    let fewest = Matching::deficiency(&graph, &field.present);
    let mut entries = Vec::new();
    for entry in avoided_places(request, Strength::Never, field).chunk_by(|a, b| a.0 == b.0) {
        let mut with_entry = graph.clone();
        entry.iter().for_each(|&(_, (a, b))| with_entry.cut(a, b));
        if Matching::deficiency(&with_entry, &field.present) > fewest {
            entries.push(entry[0].0);
        } else {
            graph = with_entry;
        }
    }
    for school in schoolmates.places_at(Strength::Never, field) {
        graph.cut_all(&school, &school);
    }
    Obstacles { entries, schools: Matching::deficiency(&graph, &field.present) > fewest }
}

/// Allows the fewest and mildest exceptions with which the field can be paired. Returns those who
/// have no opponent even then, and takes them out of it.
pub fn concede(schoolmates: &Schoolmates, field: &mut Field) -> Vec<Place> {
    let pairing = Offers::new(schoolmates, field).least_harmful();
    let mut unpaired = Vec::new();
    for (player, mate) in pairing {
        match mate {
            Some(mate) => field.graph.join(player, mate),
            None => unpaired.push(player),
        }
    }
    if let [holder] = unpaired[..] {
        let as_deserving = field.those(|player| player.free_wins == field[holder].free_wins);
        field.graph.join_all(&field.set([field.bye()]), &as_deserving);
        return Vec::new();
    }
    field.dismiss(unpaired.iter().copied());
    unpaired
}

/// Pairings that may break any rule but a forbidden or "never" pair, with as few byes as can be.
struct Offers<'a> {
    field: &'a Field<'a>,
    /// The shortlist's first vertices. The rest are byes.
    players: Vec<Place>,
    shortlist: Shortlist,
}

impl<'a> Offers<'a> {
    fn new(schoolmates: &Schoolmates, field: &'a Field) -> Self {
        let players: Vec<Place> = field.places().collect();
        let present = field.set(field.places());
        let mut graph = Graph::empty(field.graph.order());
        graph.join_all(&present, &present);
        for &a in &players {
            field.avoided.neighbors(a, &present).for_each(|b| graph.cut(a, b));
        }
        for school in schoolmates.places_at(Strength::Never, field) {
            graph.cut_all(&school, &school);
        }
        for &(a, b) in &field.position.forbidden {
            field.place(a).zip(field.place(b)).into_iter().for_each(|(a, b)| graph.cut(a, b));
        }
        let mut graph = graph.induced(&players, Matching::deficiency(&graph, &present));
        let order = graph.order();
        let byes = VertexSet::of(order, players.len()..order);
        graph.join_all(&byes, &VertexSet::of(order, 0..players.len()));
        let shortlist = Shortlist::new(graph, VertexSet::of(order, 0..order), Method::Shortcuts)
            .expect("there is a bye for everyone left out");
        Self { field, players, shortlist }
    }

    /// Avoiding the last step comes first, so a step is used only when those before it are not
    /// enough. The lowest bye and the closest scores settle what is left.
    fn least_harmful(mut self) -> Vec<(Place, Option<Place>)> {
        let field = self.field;
        let met = |a, b| match field.bar(a, b) {
            Some(Obstacle::Met { round }) => Some(round),
            _ => None,
        };
        let score = |place: Place| i64::from(field[place].score.tenths());

        self.charge_boards(|a, b| met(a, b).is_some().into());
        self.charge_byes(|holder| field[holder].free_wins as i64);
        if self.example().any(|(a, b)| b.is_some_and(|b| met(a, b).is_some())) {
            for round in (2..=field.position.rounds_paired()).rev() {
                self.charge_boards(|a, b| (met(a, b) == Some(round)).into());
            }
        }
        self.charge_boards(|a, b| field[a].barring_color(&field[b]).is_some().into());
        self.charge_byes(score);
        self.charge_boards(|a, b| (score(a) - score(b)).pow(2));
        self.example().collect()
    }

    /// Each player with an opponent, or none for a bye.
    fn example(&self) -> impl Iterator<Item = (Place, Option<Place>)> {
        let opponent = |vertex| self.players.get(self.shortlist.mate(vertex)).copied();
        self.players.iter().enumerate().map(move |(vertex, &player)| (player, opponent(vertex)))
    }

    fn charge_boards(&mut self, cost: impl Fn(Place, Place) -> i64) {
        let player = |vertex: usize| self.players.get(vertex).copied();
        self.shortlist
            .minimize(player, |a, b| player(a).zip(player(b)).map_or(0, |(a, b)| cost(a, b)));
    }

    fn charge_byes(&mut self, cost: impl Fn(Place) -> i64) {
        let cost = |vertex: usize| self.players.get(vertex).map(|&player| cost(player));
        self.shortlist.minimize(cost, |a, b| cost(a).xor(cost(b)).unwrap_or(0));
    }
}
