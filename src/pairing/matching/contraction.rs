//! A graph in which each odd set has been shrunk to a single node.

use std::collections::BTreeMap;

use super::{Graph, Matching, VertexSet, odd_sets::OddSets};

/// A graph with one more vertex for each odd set. A *node* is a set's vertex, or a plain vertex,
/// which keeps its number.
pub struct Contraction<'a> {
    pub graph: Graph,
    /// The nodes that lie in no set.
    pub outermost: VertexSet,
    odd_sets: &'a OddSets,
    /// The number of plain vertices.
    plain: usize,
    /// The number and the vertices of each later node's set.
    sets: Vec<(usize, VertexSet)>,
}

impl<'a> Contraction<'a> {
    /// Shrinks the outermost sets. The graph must have `odd_sets.count()` vertices to spare.
    pub fn new(graph: Graph, vertices: &VertexSet, odd_sets: &'a OddSets) -> Self {
        let (plain, outermost) = (graph.order() - odd_sets.count(), VertexSet::empty(0));
        let mut contraction = Self { graph, outermost, odd_sets, plain, sets: Vec::new() };
        contraction.outermost = contraction.shrink(vertices, 0);
        contraction
    }

    /// Shrinks the sets that lie `depth` sets deep among the vertices, and returns the nodes.
    fn shrink(&mut self, vertices: &VertexSet, depth: usize) -> VertexSet {
        let order = self.graph.order();
        let (mut nodes, mut sets) = (VertexSet::empty(order), BTreeMap::new());
        for vertex in vertices.iter() {
            match self.odd_sets.around(vertex).get(depth) {
                Some(&set) => sets.entry(set).or_insert_with(|| VertexSet::empty(order)),
                None => &mut nodes,
            }
            .insert(vertex);
        }
        let first = self.sets.len();
        for (set, members) in sets {
            let (node, mut reach) = (self.plain + self.sets.len(), self.graph.reach(&members));
            for (other, (_, vertices)) in self.sets.iter().enumerate().skip(first) {
                if reach.meets(vertices) {
                    reach.insert(self.plain + other);
                }
            }
            reach.keep_only(&nodes);
            reach.iter().for_each(|other| self.graph.join(other, node));
            nodes.insert(node);
            self.sets.push((set, members));
        }
        nodes
    }

    /// The plain vertices that these nodes stand for.
    pub fn vertices(&self, nodes: impl IntoIterator<Item = usize>) -> VertexSet {
        let mut vertices = VertexSet::empty(self.plain);
        for node in nodes {
            match node.checked_sub(self.plain) {
                Some(set) => vertices.insert_all(&self.sets[set].1),
                None => vertices.insert(node),
            }
        }
        vertices
    }

    /// The lowest of the plain vertices that a node stands for.
    fn first_vertex(&self, node: usize) -> usize {
        let set = node.checked_sub(self.plain).map(|set| &self.sets[set].1);
        set.and_then(|set| set.iter().next()).unwrap_or(node)
    }

    /// A matching of the outermost nodes, with as many of these pairs of vertices as are edges.
    pub fn matching_like(&self, pairs: &[(usize, usize)]) -> Matching {
        let node = |vertex| match self.odd_sets.around(vertex).first() {
            Some(&set) => self.plain + self.sets.partition_point(|other| other.0 < set),
            None => vertex,
        };
        let mut matching = Matching::empty(self.graph.order());
        for (a, b) in pairs.iter().map(|&(a, b)| (node(a), node(b))) {
            if self.graph.has(a, b) && matching.mate(a).or(matching.mate(b)).is_none() {
                matching.join(a, b);
            }
        }
        matching
    }

    /// The pairs of a matching of the outermost nodes, with one vertex standing for each node.
    pub fn pairs(&self, matching: &Matching) -> Vec<(usize, usize)> {
        let edges = matching.edges(&self.outermost);
        edges.map(|(a, b)| (self.first_vertex(a), self.first_vertex(b))).collect()
    }

    /// A perfect matching that leaves each odd set once, and the plain graph. The outermost nodes
    /// must have a perfect matching, and so must the inside of each set, less any one node.
    pub fn unfold(mut self) -> (Matching, Graph) {
        let mut matching = Matching::empty(self.plain);
        let mut pairs = Matching::empty(self.graph.order());
        let mut pending = vec![(self.outermost.clone(), 0)];
        while let Some((nodes, depth)) = pending.pop() {
            self.match_nodes(&nodes, &mut pairs, &mut matching);
            let plain = self.plain;
            for set in nodes.iter().filter(|&node| node >= plain) {
                pending.push((self.shrink(&self.vertices([set]), depth + 1), depth + 1));
            }
        }
        (matching, self.graph.truncated(self.plain))
    }

    /// Joins the nodes in `pairs`, apart from one that already has an edge to the outside, and
    /// takes an edge for each pair into the `matching`.
    fn match_nodes(&self, nodes: &VertexSet, pairs: &mut Matching, matching: &mut Matching) {
        let is_taken = |&node: &usize| match node.checked_sub(self.plain) {
            Some(set) => self.sets[set].1.iter().any(|vertex| matching.mate(vertex).is_some()),
            None => matching.mate(node).is_some(),
        };
        let free = nodes.without(nodes.iter().find(is_taken));
        assert!(pairs.repair(&self.graph, &free), "the nodes can be matched");
        for (a, b) in pairs.edges(&free) {
            if b < self.plain {
                matching.join(a, b);
                continue;
            }
            let (near, far) = (self.vertices([a]), self.vertices([b]));
            let edge = near.iter().find_map(|a| Some((a, self.graph.first_neighbor(a, &far)?)));
            let (a, b) = edge.expect("the nodes are adjacent");
            matching.join(a, b);
        }
    }
}
