//! Cheapest perfect matchings, by Edmonds' primal-dual method.
//!
//! One tree is grown for each pair of exposed vertices, in about n² steps, so a matching that is
//! nearly right is put right quickly. Costs are doubled, which keeps every dual value whole.

use super::{
    Graph, Matching, VertexSet,
    blossoms::{Blossoms, Cycle, Edge, Node},
    odd_sets::OddSets,
};

/// Turns `matching`, which must be perfect, into a cheapest one. Costs must not be negative.
///
/// By complementary slackness, the cheapest matchings are exactly the perfect matchings of the
/// graph returned that leave each of the odd sets once.
pub fn minimize(
    graph: &Graph,
    vertices: &VertexSet,
    matching: &mut Matching,
    cost: impl Fn(usize, usize) -> i64,
) -> (Graph, OddSets) {
    matching.retain(vertices, |a, b| cost(a, b) == 0);
    let order = graph.order();
    let mut solver = Solver {
        graph,
        vertices,
        matching,
        cost,
        blossoms: Blossoms::new(order),
        duals: vec![0; 2 * order],
        labels: vec![Label::Unreached; 2 * order],
        nearest: vec![None; order],
        unscanned: Vec::new(),
        raised: 0,
    };
    for root in vertices.iter() {
        if solver.matching.mate(root).is_none() {
            solver.augment_from(root);
        }
    }
    solver.certificate()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unreached,
    Outer,
    /// With the edge that leads to it from an outer node.
    Inner(Edge),
}

impl Label {
    /// Which way the node's dual moves when the tree's is raised.
    fn direction(self) -> i64 {
        match self {
            Self::Unreached => 0,
            Self::Outer => 1,
            Self::Inner(_) => -1,
        }
    }
}

/// What stops the duals from rising further.
enum Event {
    Tight(Edge),
    Spent(Node),
}

/// The outer vertex with the least slack to some vertex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearest {
    /// The slack, plus the two terms of it that change: that vertex's dual and `Solver::raised`.
    key: i64,
    outer: usize,
}

struct Solver<'a, Cost> {
    graph: &'a Graph,
    vertices: &'a VertexSet,
    matching: &'a mut Matching,
    cost: Cost,
    blossoms: Blossoms,
    /// By node. An edge's slack is twice its cost, less its ends' duals, plus those of the
    /// blossoms that hold both ends.
    duals: Vec<i64>,
    /// By outermost node.
    labels: Vec<Label>,
    nearest: Vec<Option<Nearest>>,
    unscanned: Vec<usize>,
    /// How far outer duals have risen in all.
    raised: i64,
}

impl<Cost: Fn(usize, usize) -> i64> Solver<'_, Cost> {
    fn augment_from(&mut self, root: usize) {
        self.labels.fill(Label::Unreached);
        self.nearest.fill(None);
        self.unscanned.clear();
        self.make_outer(root);
        while self.matching.mate(root).is_none() {
            if let Some(outer) = self.unscanned.pop() {
                self.scan(outer);
                continue;
            }
            let (step, event) = self.next_event().expect("a perfect matching exists");
            self.raise_duals(step);
            match event {
                Event::Tight(edge) => drop(self.follow(edge)),
                Event::Spent(blossom) => self.expand(blossom),
            }
        }
    }

    fn label(&self, vertex: usize) -> Label {
        self.labels[self.blossoms.outermost(vertex)]
    }

    fn apart(&self, a: usize, b: usize) -> bool {
        self.blossoms.outermost(a) != self.blossoms.outermost(b)
    }

    fn approach(&self, outer: usize, vertex: usize) -> Nearest {
        Nearest { key: 2 * (self.cost)(outer, vertex) - self.duals[outer] + self.raised, outer }
    }

    fn slack(&self, approach: Nearest, vertex: usize) -> i64 {
        approach.key - self.raised - self.duals[vertex]
    }

    fn make_outer(&mut self, node: Node) {
        self.labels[node] = Label::Outer;
        if self.blossoms.is_blossom(node) {
            self.unscanned.extend(self.blossoms.vertices(node));
        } else {
            self.unscanned.push(node);
        }
    }

    fn scan(&mut self, outer: usize) {
        for vertex in self.graph.neighbors(outer, self.vertices) {
            if !self.apart(outer, vertex) {
                continue;
            }
            let approach = self.approach(outer, vertex);
            if self.nearest[vertex].is_none_or(|nearest| approach.key < nearest.key) {
                self.nearest[vertex] = Some(approach);
            }
            if self.slack(approach, vertex) == 0 && self.follow((outer, vertex)) {
                return;
            }
        }
    }

    /// Takes a tight edge from an outer vertex, and says whether it completed an augmenting path.
    fn follow(&mut self, edge @ (_, vertex): Edge) -> bool {
        let node = self.blossoms.outermost(vertex);
        match (self.labels[node], self.matching.mate(self.blossoms.base(node))) {
            (Label::Inner(_), _) => {}
            (Label::Outer, _) => self.shrink(edge),
            (Label::Unreached, Some(mate)) => {
                self.labels[node] = Label::Inner(edge);
                self.make_outer(self.blossoms.outermost(mate));
            }
            (Label::Unreached, None) => {
                self.flip_path(edge);
                return true;
            }
        }
        false
    }

    fn next_event(&mut self) -> Option<(i64, Event)> {
        let mut first: Option<(i64, Event)> = None;
        for vertex in self.vertices.iter() {
            let limit = first.as_ref().map_or(i64::MAX, |&(step, _)| step);
            first = self.event_at(vertex, limit).filter(|&(step, _)| step < limit).or(first);
        }
        first
    }

    /// The event that `vertex` is heading for, which may be left out if it is not within `limit`.
    fn event_at(&mut self, vertex: usize, limit: i64) -> Option<(i64, Event)> {
        let node = self.blossoms.outermost(vertex);
        let closing_speed = match self.labels[node] {
            Label::Inner(_) => {
                let spent = (self.duals[node] / 2, Event::Spent(node));
                return self.blossoms.is_blossom(node).then_some(spent);
            }
            Label::Unreached => 1,
            Label::Outer => 2,
        };
        let mut nearest = self.nearest[vertex]?;
        if self.slack(nearest, vertex) / closing_speed >= limit {
            return None;
        }
        if !self.apart(nearest.outer, vertex) {
            self.nearest[vertex] = (self.graph.neighbors(vertex, self.vertices))
                .filter(|&other| self.apart(other, vertex) && self.label(other) == Label::Outer)
                .map(|outer| self.approach(outer, vertex))
                .min();
            nearest = self.nearest[vertex]?;
        }
        Some((self.slack(nearest, vertex) / closing_speed, Event::Tight((nearest.outer, vertex))))
    }

    fn raise_duals(&mut self, step: i64) {
        self.raised += step;
        for vertex in self.vertices.iter() {
            let node = self.blossoms.outermost(vertex);
            let change = step * self.labels[node].direction();
            self.duals[vertex] += change;
            if self.blossoms.is_blossom(node) && self.blossoms.base(node) == vertex {
                self.duals[node] += 2 * change;
            }
        }
    }

    /// The tree's edges from the node of `vertex` up to the root.
    fn way_to_root(&self, vertex: usize) -> Vec<Edge> {
        let edge_above = |vertex| {
            let node = self.blossoms.outermost(vertex);
            let base = self.blossoms.base(node);
            match self.labels[node] {
                Label::Inner((above, here)) => Some((here, above)),
                _ => self.matching.mate(base).map(|mate| (base, mate)),
            }
        };
        std::iter::successors(edge_above(vertex), |&(_, above)| edge_above(above)).collect()
    }

    fn shrink(&mut self, (a, b): Edge) {
        let (mut down, mut up) = (self.way_to_root(a), self.way_to_root(b));
        while !down.is_empty() && down.last() == up.last() {
            down.pop();
            up.pop();
        }
        let down = down.into_iter().rev().map(|(below, above)| (above, below));
        let edges: Vec<Edge> = down.chain([(a, b)]).chain(up).collect();
        let nodes: Vec<Node> = edges.iter().map(|edge| self.blossoms.outermost(edge.0)).collect();
        for &node in &nodes {
            if self.labels[node] != Label::Outer {
                self.make_outer(node);
            }
        }
        let blossom = self.blossoms.shrink(Cycle { nodes, edges });
        self.labels[blossom] = Label::Outer;
    }

    /// Opens an inner blossom. The even way round it stays in the tree.
    fn expand(&mut self, blossom: Node) {
        let Label::Inner(entry) = self.labels[blossom] else { unreachable!("it is inner") };
        let Cycle { nodes, edges } = self.blossoms.expand(blossom);
        nodes.iter().for_each(|&node| self.labels[node] = Label::Unreached);
        let entered = self.blossoms.outermost(entry.1);
        let place = nodes.iter().position(|&node| node == entered).expect("it is a child");
        self.labels[entered] = Label::Inner(entry);
        let unmatched: Vec<Edge> = if place % 2 == 0 {
            edges[..place].iter().step_by(2).map(|&(a, b)| (b, a)).collect()
        } else {
            edges[place + 1..].iter().step_by(2).copied().collect()
        };
        for edge @ (outer, inner) in unmatched {
            self.make_outer(self.blossoms.outermost(outer));
            self.labels[self.blossoms.outermost(inner)] = Label::Inner(edge);
        }
    }

    fn flip_path(&mut self, last: Edge) {
        let unmatched = self.way_to_root(last.0).into_iter().skip(1).step_by(2);
        for (a, b) in unmatched.chain([last]) {
            for end in [a, b] {
                self.blossoms.rebase(self.blossoms.outermost(end), end, self.matching);
            }
            self.matching.join(a, b);
        }
    }

    /// The edges without slack, and the blossoms whose dual is above zero.
    fn certificate(&self) -> (Graph, OddSets) {
        let nest = |vertex| {
            let binding = self.blossoms.around(vertex).filter(|&node| self.duals[node] > 0);
            let mut nest: Vec<Node> = binding.collect();
            nest.reverse();
            nest
        };
        let odd_sets = OddSets::new((0..self.graph.order()).map(nest).collect());
        let mut tight = self.graph.clone();
        let mut later = self.vertices.clone();
        for a in self.vertices.iter() {
            later.remove(a);
            for b in self.graph.neighbors(a, &later) {
                let shared: i64 = odd_sets.shared(a, b).iter().map(|&set| self.duals[set]).sum();
                if 2 * (self.cost)(a, b) + shared != self.duals[a] + self.duals[b] {
                    tight.cut(a, b);
                }
            }
        }
        (tight, odd_sets)
    }
}
