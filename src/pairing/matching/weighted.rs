//! Cheapest perfect matchings, by Edmonds' primal-dual method.
//!
//! Each phase finds a largest matching among the edges without slack, with the odd sets shrunk. If
//! it is not perfect, its barrier shows how to raise the duals. Small costs need only a few phases,
//! however many edges change. Costs are doubled, which keeps every dual value whole.

use super::{
    Graph, Matching, VertexSet, cardinality::Barrier, contraction::Contraction, odd_sets::OddSets,
};

/// Describes all the cheapest perfect matchings at once. By complementary slackness, the cheapest
/// matchings are exactly the perfect matchings of `graph` that leave each of the odd sets once.
pub struct Optimum {
    pub graph: Graph,
    pub odd_sets: OddSets,
    pub example: Matching,
}

/// Finds the cheapest perfect matchings. The graph must have a perfect matching, and costs must be
/// symmetric and not negative.
///
/// The cost of an edge may depend only on the `kind` of each end. Slack is worked out for whole
/// classes of vertices at once, so a phase is quick when there are few kinds.
pub fn minimize<Kind: Ord>(
    graph: &Graph,
    vertices: &VertexSet,
    kind: impl Fn(usize) -> Kind,
    cost: impl Fn(usize, usize) -> i64,
) -> Optimum {
    let vertices: Vec<usize> = vertices.iter().collect();
    let mut solver = Solver {
        graph,
        cost,
        classes: Vec::new(),
        vertex_duals: vec![0; graph.order()],
        set_duals: Vec::new(),
        odd_sets: OddSets::default(),
    };
    solver.classes = split(vec![vertices.clone()], kind);
    loop {
        let tight = solver.tight_edges();
        let nodes = Contraction::new(&tight, &vertices, &solver.odd_sets, 0);
        let barrier = Matching::barrier(&nodes.graph, &nodes.nodes());
        if barrier.outer.count() == 0 {
            let example = nodes.unfold(&tight, &solver.odd_sets);
            return Optimum { graph: tight, odd_sets: solver.odd_sets, example };
        }
        solver.raise_duals(&nodes, &barrier);
    }
}

/// Divides each class by `key`.
fn split<Key: Ord>(classes: Vec<Vec<usize>>, key: impl Fn(usize) -> Key) -> Vec<Vec<usize>> {
    let mut parts = Vec::with_capacity(classes.len());
    for mut class in classes {
        if class.windows(2).all(|pair| key(pair[0]) == key(pair[1])) {
            parts.extend((!class.is_empty()).then_some(class));
        } else {
            class.sort_by_key(|&vertex| key(vertex));
            parts.extend(class.chunk_by(|&a, &b| key(a) == key(b)).map(<[usize]>::to_vec));
        }
    }
    parts
}

struct Solver<'a, Cost> {
    graph: &'a Graph,
    cost: Cost,
    /// Vertices of one kind, with the same dual and in the same odd sets.
    classes: Vec<Vec<usize>>,
    vertex_duals: Vec<i64>,
    /// By the number of the set. A set is dropped when its dual returns to zero.
    set_duals: Vec<i64>,
    odd_sets: OddSets,
}

impl<Cost: Fn(usize, usize) -> i64> Solver<'_, Cost> {
    /// The slack of every edge from one class to another, or within one. None for a lone vertex
    /// and itself.
    fn slack(&self, from: &[usize], to: &[usize]) -> Option<i64> {
        let (a, b) = (from[0], to[to.len() - 1]);
        let shared: i64 = self.odd_sets.shared(a, b).iter().map(|&set| self.set_duals[set]).sum();
        (a != b)
            .then(|| 2 * (self.cost)(a, b) + shared - self.vertex_duals[a] - self.vertex_duals[b])
    }

    fn tight_edges(&self) -> Graph {
        let mut tight = self.graph.clone();
        for class in &self.classes {
            let slack = self.classes.iter().filter(|other| self.slack(class, other) != Some(0));
            let slack = VertexSet::of(tight.order(), slack.flatten().copied());
            class.iter().for_each(|&vertex| tight.cut_from_row(vertex, &slack));
        }
        tight
    }

    /// Raises the outer nodes and lowers the inner ones as far as they will go.
    fn raise_duals(&mut self, nodes: &Contraction, barrier: &Barrier) {
        let mut directions = vec![0; self.graph.order()];
        for (side, direction) in [(&barrier.outer, 1), (&barrier.inner, -1)] {
            let vertices = side.iter().flat_map(|node| nodes.vertices(node));
            vertices.for_each(|&vertex| directions[vertex] = direction);
        }
        for component in nodes.graph.components(&barrier.outer).filter(|nodes| nodes.len() > 1) {
            let vertices = component.iter().flat_map(|&node| nodes.vertices(node));
            vertices.for_each(|&vertex| self.odd_sets.enclose(vertex, self.set_duals.len()));
            self.set_duals.push(0);
        }
        let outermost = |vertex| self.odd_sets.around(vertex).first().copied();
        let classes = std::mem::take(&mut self.classes);
        self.classes = split(classes, |vertex| (directions[vertex], outermost(vertex)));

        let step = self.longest_step(&directions).expect("a perfect matching exists");
        let mut set_directions = vec![0; self.set_duals.len()];
        for &vertex in self.classes.iter().flatten() {
            self.vertex_duals[vertex] += step * directions[vertex];
            outermost(vertex).into_iter().for_each(|set| set_directions[set] = directions[vertex]);
        }
        for (dual, direction) in self.set_duals.iter_mut().zip(set_directions) {
            *dual += 2 * step * direction;
        }
        self.odd_sets.retain(|set| self.set_duals[set] > 0);
    }

    /// How far the duals can move before an edge loses its slack or an inner set its dual.
    fn longest_step(&self, directions: &[i64]) -> Option<i64> {
        let moving = |direction| self.classes.iter().filter(move |c| directions[c[0]] == direction);
        let inner_sets = moving(-1).filter_map(|class| self.odd_sets.around(class[0]).first());
        let mut step = inner_sets.map(|&set| self.set_duals[set] / 2).min();
        for class in moving(1) {
            let reach = self.graph.reach(class);
            for other in moving(0).chain(moving(1)) {
                if self.odd_sets.shared(class[0], other[0]).is_empty()
                    && other.iter().any(|&vertex| reach.contains(vertex))
                    && let Some(slack) = self.slack(class, other)
                {
                    let room = slack / (1 + directions[other[0]]);
                    step = Some(step.map_or(room, |step| step.min(room)));
                }
            }
        }
        step
    }
}
