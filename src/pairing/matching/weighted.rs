//! Cheapest perfect matchings, by Edmonds' primal-dual method.
//!
//! Each phase finds a largest matching among the edges without slack, with the odd sets shrunk. If
//! it is not perfect, its barrier shows how to raise the duals. Small costs need only a few phases,
//! however many edges change. Costs are doubled, which keeps every dual value whole.
//!
//! Every largest matching has the same barrier. So the result depends on the edges and their costs
//! alone, and not on the hint, the kinds or the layers.

use std::collections::BTreeMap;

use super::{
    Graph, Matching, VertexSet, contraction::Contraction, layer::Layer, odd_sets::OddSets,
};

/// Describes all the cheapest perfect matchings at once. By complementary slackness, the cheapest
/// matchings are exactly the perfect matchings of `graph` that leave each of the odd sets once.
pub struct Optimum {
    pub graph: Graph,
    pub odd_sets: OddSets,
    pub example: Matching,
}

/// Finds the cheapest perfect matchings of a graph whose edges are shared out among `layers`. It
/// must have a perfect matching, and costs must be symmetric and not negative. The search starts
/// from the `hint`.
///
/// The cost of an edge may depend only on its layer and the `kind` of each end. Slack is worked out
/// for whole classes of vertices at once, so a phase is quick when there are few kinds.
pub fn minimize<Kind: Ord>(
    layers: &[Layer],
    vertices: &VertexSet,
    hint: &Matching,
    kind: impl Fn(usize) -> Kind,
    cost: impl Fn(usize, usize, usize) -> i64,
) -> Optimum {
    let mut kinds = BTreeMap::new();
    for vertex in vertices.iter() {
        let empty = || VertexSet::empty(layers[0].order());
        kinds.entry(kind(vertex)).or_insert_with(empty).insert(vertex);
    }
    let classes = kinds.into_values().enumerate();
    let classes: Vec<_> =
        classes.filter_map(|(kind, members)| Class::new(members, kind, 0)).collect();
    let costs =
        (0..layers.len()).map(|layer| cost_table(&classes, |a, b| cost(layer, a, b))).collect();
    let mut solver =
        Solver { layers, costs, classes, set_duals: Vec::new(), odd_sets: OddSets::default() };
    let mut pairs: Vec<_> = hint.edges(vertices).collect();
    loop {
        let nodes = Contraction::new(solver.tight_edges(), vertices, &solver.odd_sets);
        let mut matching = nodes.matching_like(&pairs);
        let barrier = matching.barrier(&nodes.graph, &nodes.outermost);
        if barrier.outer.is_empty() {
            let (example, graph) = nodes.unfold();
            return Optimum { graph, odd_sets: solver.odd_sets, example };
        }
        pairs = nodes.pairs(&matching);
        let components = nodes.graph.components(&barrier.outer).filter(|nodes| nodes.len() > 1);
        let new_sets: Vec<_> = components.map(|component| nodes.vertices(component)).collect();
        let [outer, inner] = [barrier.outer, barrier.inner].map(|side| nodes.vertices(side.iter()));
        solver.raise_duals(&outer, &inner, &new_sets);
    }
}

/// The doubled cost of an edge from each class to each.
fn cost_table(classes: &[Class], cost: impl Fn(usize, usize) -> i64) -> Vec<Vec<i64>> {
    let between = |a, b| if a == b { 0 } else { 2 * cost(a, b) };
    let row = |from: &Class| classes.iter().map(|to| between(from.first, to.second)).collect();
    classes.iter().map(row).collect()
}

/// Vertices of one kind, with the same dual and in the same odd sets.
struct Class {
    members: VertexSet,
    first: usize,
    /// The first, if there is no other.
    second: usize,
    kind: usize,
    dual: i64,
    /// Which way the dual is moving in this phase: 1, 0 or -1.
    direction: i64,
    outermost_set: Option<usize>,
}

impl Class {
    fn new(members: VertexSet, kind: usize, dual: i64) -> Option<Self> {
        let first = members.iter().next()?;
        let second = members.iter().nth(1).unwrap_or(first);
        Some(Self { members, first, second, kind, dual, direction: 0, outermost_set: None })
    }

    fn shares_set_with(&self, other: &Self) -> bool {
        self.outermost_set.is_some() && self.outermost_set == other.outermost_set
    }

    fn meets(&self, set: &VertexSet) -> bool {
        if self.first == self.second { set.contains(self.first) } else { set.meets(&self.members) }
    }

    fn add_to(&self, set: &mut VertexSet) {
        if self.first == self.second {
            set.insert(self.first)
        } else {
            set.insert_all(&self.members)
        }
    }
}

struct Solver<'a> {
    layers: &'a [Layer<'a>],
    /// By layer and the kind of each end.
    costs: Vec<Vec<Vec<i64>>>,
    classes: Vec<Class>,
    /// By the number of the set. A set is dropped when its dual returns to zero.
    set_duals: Vec<i64>,
    odd_sets: OddSets,
}

impl Solver<'_> {
    /// The duals of the sets that hold both vertices.
    fn shared_duals(&self, a: usize, b: usize) -> i64 {
        self.odd_sets.shared(a, b).iter().map(|&set| self.set_duals[set]).sum()
    }

    /// The edges without slack, in a graph that has a spare vertex for each odd set.
    fn tight_edges(&self) -> Graph {
        let order = self.layers[0].order();
        let mut tight = Graph::empty(order + self.odd_sets.count());
        let (mut ends, mut nests) = (VertexSet::empty(order), BTreeMap::<_, Vec<_>>::new());
        for class in &self.classes {
            nests.entry(self.odd_sets.around(class.first).last()).or_default().push(class);
        }
        for nest in nests.values() {
            // Those in the same sets share the same duals with any other class.
            let net_dual =
                |other: &Class| other.dual - self.shared_duals(nest[0].first, other.first);
            let others: Vec<_> =
                self.classes.iter().map(|it| (it.kind, net_dual(it), it)).collect();
            for class in nest {
                for (edges, costs) in self.layers.iter().zip(&self.costs) {
                    let costs = &costs[class.kind];
                    ends.clear();
                    for &(kind, dual, other) in &others {
                        if costs[kind] - dual == class.dual {
                            other.add_to(&mut ends);
                        }
                    }
                    if !ends.is_empty() {
                        edges.copy_rows(&class.members, &ends, &mut tight);
                    }
                }
            }
        }
        tight
    }

    /// Divides each class that lies partly in the set.
    fn split(&mut self, set: &VertexSet) {
        for index in 0..self.classes.len() {
            let Class { members, first, second, kind, dual, .. } = &self.classes[index];
            if first != second && members.meets(set) && !members.is_subset(set) {
                let (mut inside, mut outside) = (members.clone(), members.clone());
                inside.keep_only(set);
                outside.remove_all(set);
                let parts = [inside, outside].map(|part| Class::new(part, *kind, *dual));
                self.classes.extend(parts.into_iter().flatten());
                self.classes.swap_remove(index);
            }
        }
    }

    /// Raises the outer vertices and lowers the inner ones as far as they will go.
    fn raise_duals(&mut self, outer: &VertexSet, inner: &VertexSet, new_sets: &[VertexSet]) {
        [outer, inner].into_iter().chain(new_sets).for_each(|set| self.split(set));
        for set in new_sets {
            self.odd_sets.enclose(set, self.set_duals.len());
            self.set_duals.push(0);
        }
        for Class { first, direction, .. } in &mut self.classes {
            *direction = i64::from(outer.contains(*first)) - i64::from(inner.contains(*first));
        }
        self.note_outermost_sets();

        let step = self.longest_step();
        let mut set_directions = vec![0; self.set_duals.len()];
        for class in &mut self.classes {
            class.dual += step * class.direction;
            if let Some(set) = class.outermost_set {
                set_directions[set] = class.direction;
            }
        }
        for (dual, direction) in self.set_duals.iter_mut().zip(set_directions) {
            *dual += 2 * step * direction;
        }
        self.odd_sets.retain(|set| self.set_duals[set] > 0);
        self.note_outermost_sets();
    }

    fn note_outermost_sets(&mut self) {
        for class in &mut self.classes {
            class.outermost_set = self.odd_sets.around(class.first).first().copied();
        }
    }

    /// How far the duals can move before an edge loses its slack or an inner set its dual.
    fn longest_step(&self) -> i64 {
        let moving = |direction| self.classes.iter().filter(move |it| it.direction == direction);
        let inner_sets = moving(-1).filter_map(|class| class.outermost_set);
        let mut step = inner_sets.map(|set| self.set_duals[set] / 2).min().unwrap_or(i64::MAX);
        let (mut reach, mut sets) =
            (VertexSet::empty(self.layers[0].order()), BTreeMap::<_, Vec<_>>::new());
        moving(1).for_each(|class| sets.entry(class.outermost_set).or_default().push(class));
        for together in sets.values() {
            let others = moving(0).chain(moving(1)).filter(|it| !together[0].shares_set_with(it));
            let others: Vec<&Class> = others.collect();
            for class in together {
                for (edges, costs) in self.layers.iter().zip(&self.costs) {
                    let costs = &costs[class.kind];
                    edges.collect_reach(&class.members, &mut reach);
                    for other in &others {
                        // The slack of an edge between two outer vertices goes twice as fast.
                        let room = (costs[other.kind] - class.dual - other.dual) >> other.direction;
                        if room < step && other.meets(&reach) {
                            step = room;
                        }
                    }
                }
            }
        }
        assert!(step < i64::MAX, "a perfect matching exists");
        step
    }
}
