//! A graph in which each odd set has been shrunk to a single node.

use std::collections::BTreeMap;

use super::{Graph, Matching, VertexSet, odd_sets::OddSets};

/// The shrunken graph, with the vertices that each of its nodes stands for.
pub struct Contraction {
    pub graph: Graph,
    /// The first nodes, which are plain vertices.
    singles: Vec<usize>,
    /// The vertices of each later node.
    sets: Vec<Vec<usize>>,
}

impl Contraction {
    /// Shrinks the sets that lie `depth` sets deep, which is 0 for the outermost.
    pub fn new(graph: &Graph, vertices: &[usize], odd_sets: &OddSets, depth: usize) -> Self {
        let (mut singles, mut sets) = (Vec::new(), BTreeMap::<usize, Vec<usize>>::new());
        for &vertex in vertices {
            match odd_sets.around(vertex).get(depth) {
                Some(&set) => sets.entry(set).or_default().push(vertex),
                None => singles.push(vertex),
            }
        }
        let sets: Vec<Vec<usize>> = sets.into_values().collect();
        let mut contraction = Self { graph: graph.induced(&singles, sets.len()), singles, sets };
        for set in contraction.singles.len()..contraction.graph.order() {
            let reach = graph.reach(contraction.vertices(set));
            for node in 0..set {
                if contraction.vertices(node).iter().any(|&vertex| reach.contains(vertex)) {
                    contraction.graph.join(node, set);
                }
            }
        }
        contraction
    }

    /// All the nodes of the shrunken graph.
    pub fn nodes(&self) -> VertexSet {
        VertexSet::of(self.graph.order(), 0..self.graph.order())
    }

    /// The original vertices that a node stands for.
    pub fn vertices(&self, node: usize) -> &[usize] {
        match self.singles.get(node) {
            Some(vertex) => std::slice::from_ref(vertex),
            None => &self.sets[node - self.singles.len()],
        }
    }

    /// A perfect matching of `graph` that leaves each odd set once. The outermost contraction must
    /// have a perfect matching, and so must the inside of each set, less any one node.
    pub fn unfold(self, graph: &Graph, odd_sets: &OddSets) -> Matching {
        let mut matching = Matching::empty(graph.order());
        let mut pending = vec![(self, 0)];
        while let Some((level, depth)) = pending.pop() {
            level.match_nodes(graph, &mut matching);
            let inside = |set: &Vec<usize>| Self::new(graph, set, odd_sets, depth + 1);
            pending.extend(level.sets.iter().map(|set| (inside(set), depth + 1)));
        }
        matching
    }

    /// Joins the nodes in pairs, apart from one that already has an edge to the outside.
    fn match_nodes(&self, graph: &Graph, matching: &mut Matching) {
        let is_free =
            |&node: &usize| self.vertices(node).iter().all(|&v| matching.mate(v).is_none());
        let free = VertexSet::of(self.graph.order(), (0..self.graph.order()).filter(is_free));
        let pairs = Matching::perfect(&self.graph, &free).expect("the nodes can be matched");
        for (a, b) in pairs.edges(&free) {
            let (near, far) = (self.vertices(a), self.vertices(b));
            let mut ends = near.iter().flat_map(|&a| far.iter().map(move |&b| (a, b)));
            let (a, b) = ends.find(|&(a, b)| graph.has(a, b)).expect("the nodes are adjacent");
            matching.join(a, b);
        }
    }
}
