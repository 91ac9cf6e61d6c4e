//! What to offer when no legal pairing exists.

use super::{Request, Schoolmates, Strength, plan::never_families};
use crate::{
    chess::Seed,
    pairing::{
        matching::{Graph, Matching, Method, Shortlist, VertexSet},
        swiss::field::{Field, Place},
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
    let families = never_families(request, field);
    let schools = schoolmates.places_at(Strength::Never, field);
    let mut entries = Vec::new();
    if families.is_empty() && schools.is_empty() {
        return Obstacles { entries, schools: false };
    }
    let mut graph = Field::without(&request.position, excused).graph;
    let fewest = Matching::deficiency(&graph, &field.present);
    // A run of entries that leaves nobody out goes back at once, and any other is halved.
    let mut runs = Vec::from_iter((!families.is_empty()).then_some(&families[..]));
    while let Some(run) = runs.pop() {
        let mut with_run = graph.clone();
        run.iter().for_each(|(_, family)| with_run.cut_all(family, family));
        if Matching::deficiency(&with_run, &field.present) == fewest {
            graph = with_run;
        } else if let [(entry, _)] = run {
            entries.push(*entry);
        } else {
            let (earlier, later) = run.split_at(run.len() / 2);
            runs.extend([later, earlier]);
        }
    }
    schools.iter().for_each(|school| graph.cut_all(school, school));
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
    /// How many vertices there are, with the byes.
    order: usize,
    shortlist: Shortlist,
}

impl<'a> Offers<'a> {
    fn new(schoolmates: &Schoolmates, field: &'a Field) -> Self {
        let players: Vec<Place> = field.places().collect();
        let present = field.set(field.places());
        let mut graph = Graph::empty(field.graph.order());
        graph.join_all(&present, &present);
        graph.cut_edges_of(&field.avoided);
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
        Self { field, players, order, shortlist }
    }

    /// Avoiding the last step comes first, so a step is used only when those before it are not
    /// enough. The lowest bye and the closest scores settle what is left.
    fn least_harmful(mut self) -> Vec<(Place, Option<Place>)> {
        let field = self.field;
        let score = |place: Place| i64::from(field[place].score.tenths());
        let rematches = self.rematches();

        self.fewest_of(rematches.iter().map(|&(pair, _)| pair));
        self.charge_byes(|holder| field[holder].free_wins as i64);
        if rematches.iter().any(|&((a, b), _)| self.shortlist.mate(a) == b) {
            for round in (2..=field.position.rounds_paired()).rev() {
                self.fewest_of(rematches.iter().filter(|it| it.1 == round).map(|&(pair, _)| pair));
            }
        }
        self.charge_boards(
            |place| field[place].binding_color(),
            |a, b| (a.is_some() && a == b).into(),
        );
        self.charge_byes(score);
        self.charge_boards(score, |a, b| (a - b).pow(2));
        self.example().collect()
    }

    /// The pairs of vertices who have met, each with the latest round in which they did.
    fn rematches(&self) -> Vec<((usize, usize), usize)> {
        let (field, mut rematches) = (self.field, Vec::new());
        for (vertex, &a) in self.players.iter().enumerate() {
            let known = rematches.len();
            for (round, past) in field.position.past_rounds(field[a].seed).enumerate().rev() {
                let b = past.opponent.and_then(|seed| field.place(seed)).filter(|&b| a < b);
                if let Some(other) = b.and_then(|b| self.players.binary_search(&b).ok())
                    && rematches[known..].iter().all(|&(pair, _)| pair != (vertex, other))
                {
                    rematches.push(((vertex, other), round + 1));
                }
            }
        }
        rematches
    }

    /// Each player with an opponent, or none for a bye.
    fn example(&self) -> impl Iterator<Item = (Place, Option<Place>)> {
        let opponent = |vertex| self.players.get(self.shortlist.mate(vertex)).copied();
        self.players.iter().enumerate().map(move |(vertex, &player)| (player, opponent(vertex)))
    }

    fn fewest_of(&mut self, pairs: impl Iterator<Item = (usize, usize)>) {
        let mut charged = Graph::empty(self.order);
        pairs.for_each(|(a, b)| charged.join(a, b));
        self.shortlist.minimize_on(&charged, |_| (), |_, _| 1);
    }

    fn charge_boards<Fact: Ord>(
        &mut self,
        fact: impl Fn(Place) -> Fact,
        cost: impl Fn(Fact, Fact) -> i64,
    ) {
        let fact = |vertex: usize| self.players.get(vertex).map(|&player| fact(player));
        self.shortlist.minimize(fact, |a, b| fact(a).zip(fact(b)).map_or(0, |(a, b)| cost(a, b)));
    }

    fn charge_byes(&mut self, cost: impl Fn(Place) -> i64) {
        let cost = |vertex: usize| self.players.get(vertex).map(|&player| cost(player));
        self.shortlist.minimize(cost, |a, b| cost(a).xor(cost(b)).unwrap_or(0));
    }
}
