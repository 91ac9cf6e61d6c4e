//! Lexicographic optimisation over perfect matchings, without wide weights.

use super::{
    Graph, Matching, VertexSet,
    layer::Layer,
    odd_sets::OddSets,
    weighted::{self, Optimum},
};

/// How a [`Shortlist`] is narrowed. The result is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Try an unweighted search first, and trust it only when it carries its own proof.
    Shortcuts,
    /// Solve every step by weights, as a check on the shortcuts.
    WeightsOnly,
}

/// The perfect matchings that are best by every objective so far. There is always at least one.
///
/// They are never listed. They are the perfect matchings of `graph` with the fewest crossings of
/// `odd_sets`, which is how the dual solution of the last objective describes them.
#[derive(Clone, Debug)]
pub struct Shortlist {
    graph: Graph,
    odd_sets: OddSets,
    /// The vertices whose mate is not yet settled.
    open: VertexSet,
    /// One of the matchings.
    example: Matching,
    method: Method,
}

impl Shortlist {
    /// All the perfect matchings of `vertices`, if there are any.
    pub fn new(graph: Graph, vertices: VertexSet, method: Method) -> Option<Self> {
        Self::with_hint(&Matching::empty(graph.order()), graph, vertices, method)
    }

    /// The same, found sooner if the `hint` is nearly one of them.
    pub fn with_hint(
        hint: &Matching,
        graph: Graph,
        vertices: VertexSet,
        method: Method,
    ) -> Option<Self> {
        let example = hint.perfected(&graph, &vertices)?;
        Some(Self { graph, odd_sets: OddSets::default(), open: vertices, example, method })
    }

    /// The mate of `vertex` in one of the matchings: the same one until the next `&mut` call.
    pub fn mate(&self, vertex: usize) -> usize {
        self.example.mate(vertex).expect("the matching is perfect")
    }

    /// Keeps the cheapest matchings. Costs must be symmetric and not negative, and may depend only
    /// on the `kind` of each end. The fewer the kinds, the quicker.
    pub fn minimize<Kind: Ord>(
        &mut self,
        kind: impl Fn(usize) -> Kind,
        cost: impl Fn(usize, usize) -> i64,
    ) {
        self.solve(None, kind, cost);
    }

    /// The same when only the edges that are also in `charged` cost anything.
    pub fn minimize_on<Kind: Ord>(
        &mut self,
        charged: &Graph,
        kind: impl Fn(usize) -> Kind,
        cost: impl Fn(usize, usize) -> i64,
    ) {
        self.solve(Some(charged), kind, cost);
    }

    fn solve<Kind: Ord>(
        &mut self,
        charged: Option<&Graph>,
        kind: impl Fn(usize) -> Kind,
        cost: impl Fn(usize, usize) -> i64,
    ) {
        let paid = self.example.edges(&self.open);
        let paid = paid.filter(|&(a, b)| charged.is_none_or(|charged| charged.has(a, b)));
        // One crossing too many then costs more than the example does in all.
        let toll = 1 + paid.map(|(a, b)| cost(a, b)).sum::<i64>();
        // The first layer is the one that is charged.
        let mut layers = vec![Layer::within(&self.graph, charged.unwrap_or(&self.graph))];
        layers.extend(charged.map(|charged| Layer::outside(&self.graph, charged)));
        let sets = &self.odd_sets;
        let Optimum { graph, odd_sets, example } = weighted::minimize(
            &layers,
            &self.open,
            &self.example,
            |vertex| (kind(vertex), sets.around(vertex).last()),
            |layer, a, b| {
                (if layer == 0 { cost(a, b) } else { 0 }) + toll * sets.crossings(a, b) as i64
            },
        );
        (self.graph, self.odd_sets) = (graph, odd_sets);
        self.open
            .iter()
            .for_each(|a| self.example.join(a, example.mate(a).expect("it is perfect")));
    }

    /// Keeps the matchings with the fewest edges from any vertex to one that it shuns. `shunned`
    /// is indexed by kind, and shunning must be mutual.
    pub fn fewest(&mut self, kind: impl Fn(usize) -> usize + Copy, shunned: &[VertexSet]) {
        if !self.is_unavoidable(|vertex| &shunned[kind(vertex)]) && !self.try_ban(kind, shunned) {
            let mut charged = Graph::empty(self.graph.order());
            self.open.iter().for_each(|vertex| charged.join_in_row(vertex, &shunned[kind(vertex)]));
            self.minimize_on(&charged, |_| (), |_, _| 1);
        }
    }

    /// Keeps the matchings with the fewest edges from `these` to `those`, which may not overlap.
    /// When few of `these` have a choice it is quick, however large the graph.
    pub fn fewest_between(&mut self, these: &VertexSet, those: &VertexSet) {
        if self.method == Method::WeightsOnly || !self.try_part(these, those) {
            let kind = |vertex| (these.contains(vertex), those.contains(vertex));
            let leads = |a, b| these.contains(a) && those.contains(b);
            self.minimize(kind, |a, b| (leads(a, b) || leads(b, a)).into());
        }
    }

    /// Keeps the matchings in which only those of `these` who must be are matched to `those`, if an
    /// unweighted search finds one.
    fn try_part(&mut self, these: &VertexSet, those: &VertexSet) -> bool {
        let mut others = self.open.clone();
        others.remove_all(those);
        let (mut free, mut all_stuck) = (VertexSet::empty(self.graph.order()), true);
        for vertex in these.iter() {
            if !self.open.contains(vertex) || self.graph.first_neighbor(vertex, &others).is_none() {
                continue;
            }
            // A failed search cuts the edges of many vertices, so searches go on while they fail.
            if all_stuck && those.contains(self.mate(vertex)) {
                all_stuck = self.rules_out(vertex, &others);
                if all_stuck {
                    continue;
                }
            }
            free.insert(vertex);
        }
        if free.iter().any(|vertex| those.contains(self.mate(vertex))) {
            let kind = |vertex| {
                usize::from(free.contains(vertex)) + 2 * usize::from(those.contains(vertex))
            };
            return self.try_ban(kind, &[VertexSet::empty(0), those.clone(), free.clone()]);
        }
        if !free.is_empty() {
            self.graph.cut_all(&free, those);
        }
        true
    }

    /// Whether every matching plainly has as many shunned edges as every other: each such edge has
    /// exactly one end that is trapped, with no edge of another sort.
    fn is_unavoidable<'a>(&self, shunned: impl Fn(usize) -> &'a VertexSet) -> bool {
        if self.method == Method::WeightsOnly {
            return false;
        }
        let Self { graph, open, .. } = self;
        let trapped =
            open.iter().filter(|&vertex| !graph.reaches(vertex, [open, open], shunned(vertex)));
        let trapped = VertexSet::of(graph.order(), trapped);
        open.iter().all(|vertex| {
            if trapped.contains(vertex) {
                graph.first_neighbor(vertex, &trapped).is_none()
            } else {
                !graph.reaches(vertex, [open, shunned(vertex)], &trapped)
            }
        })
    }

    /// Keeps the matchings with no such edge, if an unweighted search finds one. Otherwise
    /// nothing changes and nothing is proved.
    pub fn try_ban(&mut self, kind: impl Fn(usize) -> usize, shunned: &[VertexSet]) -> bool {
        if self.method == Method::WeightsOnly {
            return false;
        }
        let (mut graph, mut example) = (self.graph.clone(), self.example.clone());
        self.open.iter().for_each(|vertex| graph.cut_from_row(vertex, &shunned[kind(vertex)]));
        let found = example.repair(&graph, &self.open) && self.is_listed(&example);
        if found {
            (self.graph, self.example) = (graph, example);
        }
        found
    }

    /// Whether any of the matchings gives `vertex` a mate among `wishes`.
    pub fn allows(&mut self, vertex: usize, wishes: &VertexSet) -> bool {
        self.search(vertex, wishes).unwrap_or_else(|| self.clone().weigh(vertex, wishes))
    }

    /// Whether an unweighted search shows that no matching gives `vertex` a mate among `wishes`.
    pub fn rules_out(&mut self, vertex: usize, wishes: &VertexSet) -> bool {
        let is_ruled_out = self.search(vertex, wishes) == Some(false);
        if is_ruled_out {
            self.graph.cut_from(vertex, wishes);
        }
        is_ruled_out
    }

    /// Keeps the matchings that give `vertex` a mate among `wishes`, if there are any.
    pub fn insist(&mut self, vertex: usize, wishes: &VertexSet) -> bool {
        let found = self.search(vertex, wishes).unwrap_or_else(|| self.weigh(vertex, wishes));
        if found {
            let mut others = self.open.clone();
            others.remove_all(wishes);
            self.graph.cut_from(vertex, &others);
        }
        found
    }

    /// Gives `vertex` the lowest-numbered mate that it can have, for good.
    pub fn settle(&mut self, vertex: usize) -> usize {
        loop {
            let first = self.graph.first_neighbor(vertex, &self.open).expect("it has a mate");
            match self.search(vertex, &self.only(first)) {
                Some(true) => break,
                // The failed search has cut every edge of this vertex that it could disprove.
                Some(false) => {}
                None => {
                    self.bisect_mates(vertex);
                    break;
                }
            }
        }
        let mate = self.mate(vertex);
        self.open.remove(vertex);
        self.open.remove(mate);
        mate
    }

    /// Tries to make the example grant a wish. Ignoring the odd sets only adds matchings, so a
    /// "no" is final, but a "yes" that crosses them too often decides nothing.
    fn search(&mut self, vertex: usize, wishes: &VertexSet) -> Option<bool> {
        if self.method == Method::WeightsOnly {
            return None;
        }
        if wishes.contains(self.mate(vertex)) {
            return Some(true);
        }
        if !self.graph.neighbors(vertex, wishes).any(|wish| self.open.contains(wish)) {
            return Some(false);
        }
        let before = (!self.odd_sets.is_empty()).then(|| self.example.clone());
        if let Err(barrier) = self.example.rematch(&self.graph, &self.open, vertex, wishes) {
            let mut hopeless = self.open.clone();
            hopeless.remove_all(&barrier.outer);
            self.graph.cut_all(&barrier.inner, &hopeless);
            return Some(false);
        }
        match before {
            Some(before) if !self.is_listed(&before) => {
                self.example = before;
                None
            }
            _ => Some(true),
        }
    }

    fn weigh(&mut self, vertex: usize, wishes: &VertexSet) -> bool {
        let disappoints = |a, b| a == vertex && !wishes.contains(b);
        self.minimize(
            |other| (other == vertex, wishes.contains(other)),
            |a, b| (disappoints(a, b) || disappoints(b, a)).into(),
        );
        wishes.contains(self.mate(vertex))
    }

    /// Keeps the matchings that give `vertex` its lowest possible mate.
    fn bisect_mates(&mut self, vertex: usize) {
        let mates: Vec<usize> = self.graph.neighbors(vertex, &self.open).collect();
        let mut possible = &mates[..];
        while possible.len() > 1 {
            let (lower, higher) = possible.split_at(possible.len() / 2);
            let wishes = VertexSet::of(self.graph.order(), lower.iter().copied());
            possible = if self.insist(vertex, &wishes) { lower } else { higher };
        }
    }

    /// Whether `matching` crosses the odd sets exactly as often as the example.
    fn is_listed(&self, matching: &Matching) -> bool {
        let extra_crossings = |vertex| {
            let (new, old) = (matching.mate(vertex).expect("it is perfect"), self.mate(vertex));
            let crossings = |mate| self.odd_sets.crossings(vertex, mate) as isize;
            if new == old { 0 } else { crossings(new) - crossings(old) }
        };
        self.odd_sets.is_empty() || self.open.iter().map(extra_crossings).sum::<isize>() == 0
    }

    fn only(&self, vertex: usize) -> VertexSet {
        VertexSet::of(self.graph.order(), [vertex])
    }
}
