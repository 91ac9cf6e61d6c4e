//! Matchings without weights, by Edmonds' search for augmenting paths.

use super::{
    Graph, VertexSet,
    augmenter::Augmenter,
    search::{Barrier, Search},
};

/// A set of edges that share no vertex, held as each vertex's mate.
#[derive(Clone, Debug)]
pub struct Matching {
    mates: Vec<Option<u32>>,
}

impl Matching {
    /// A matching of `order` vertices in which none has a mate.
    pub fn empty(order: usize) -> Self {
        Self { mates: vec![None; order] }
    }

    /// Finds a mate for every one of `vertices`, if that can be done.
    pub fn perfect(graph: &Graph, vertices: &VertexSet) -> Option<Self> {
        let mut matching = Self::empty(graph.order());
        matching.repair(graph, vertices).then_some(matching)
    }

    /// The same, starting from those of this matching's pairs that are edges among `vertices`.
    pub fn perfected(&self, graph: &Graph, vertices: &VertexSet) -> Option<Self> {
        let mut matching = Self::empty(graph.order());
        let kept = self.edges(vertices).filter(|&(_, b)| vertices.contains(b));
        kept.for_each(|(a, b)| matching.join(a, b));
        matching.repair(graph, vertices).then_some(matching)
    }

    /// The pairs among these ascending vertices, numbered as in [`Graph::induced`].
    pub fn induced(&self, vertices: &[usize]) -> Self {
        let mate = |&vertex| Some(vertices.binary_search(&self.mate(vertex)?).ok()? as u32);
        Self { mates: vertices.iter().map(mate).collect() }
    }

    /// How many of the vertices a largest matching leaves out.
    pub fn deficiency(graph: &Graph, vertices: &VertexSet) -> usize {
        let mut matching = Self::empty(graph.order());
        let exposed = matching.extend_greedily(graph, vertices);
        // A path needs two ends with neighbours, and a search that fails is the slowest kind.
        let ends =
            exposed.iter().filter(|&vertex| graph.first_neighbor(vertex, vertices).is_some());
        if ends.count() > 1 {
            matching.maximize(graph, vertices, exposed.clone());
        }
        exposed.iter().filter(|&vertex| matching.mate(vertex).is_none()).count()
    }

    /// Grows into a largest matching, and gives the Gallai-Edmonds decomposition: a vertex is outer
    /// if some largest matching leaves it out.
    pub(super) fn barrier(&mut self, graph: &Graph, vertices: &VertexSet) -> Barrier {
        let exposed = self.extend_greedily(graph, vertices);
        self.maximize(graph, vertices, exposed)
    }

    fn maximize(&mut self, graph: &Graph, vertices: &VertexSet, exposed: VertexSet) -> Barrier {
        let none = VertexSet::empty(graph.order());
        let mut barrier = Barrier { inner: none.clone(), outer: none };
        let (mut useful, mut paths) = (vertices.clone(), Augmenter::new(graph, self, exposed));
        while let Some(root) = paths.exposed.take_first() {
            if graph.first_neighbor(root, &useful).is_none() {
                barrier.outer.insert(root);
            } else if !paths.augment(&useful, root) {
                // No later path can pass through a tree that led nowhere.
                let tree = &paths.search;
                useful.remove_all(&tree.inner);
                useful.remove_all(&tree.outer);
                barrier.inner.insert_all(&tree.inner);
                barrier.outer.insert_all(&tree.outer);
            }
        }
        barrier
    }

    /// Lists the matched pairs among `vertices`, each once and with its lower end first.
    pub(super) fn edges(&self, vertices: &VertexSet) -> impl Iterator<Item = (usize, usize)> {
        vertices.iter().filter_map(|a| Some((a, self.mate(a).filter(|&b| a < b)?)))
    }

    /// The vertex that this one is matched to, if any.
    pub fn mate(&self, vertex: usize) -> Option<usize> {
        self.mates[vertex].map(|mate| mate as usize)
    }

    /// Makes the matching perfect again after the graph has lost edges, if that can be done.
    pub fn repair(&mut self, graph: &Graph, vertices: &VertexSet) -> bool {
        for vertex in vertices.iter() {
            self.mates[vertex].take_if(|mate| !graph.has(vertex, *mate as usize));
        }
        let exposed = self.extend_greedily(graph, vertices);
        if exposed.is_empty() {
            return true;
        }
        if exposed.iter().any(|vertex| graph.first_neighbor(vertex, vertices).is_none()) {
            return false;
        }
        let mut paths = Augmenter::new(graph, self, exposed);
        while let Some(root) = paths.exposed.take_first() {
            if !paths.augment(vertices, root) {
                return false;
            }
        }
        true
    }

    /// Gives `vertex` a new mate among `wishes` and keeps the matching perfect. Failing that,
    /// every perfect matching takes each of the barrier's inner vertices to an outer one.
    pub(super) fn rematch(
        &mut self,
        graph: &Graph,
        vertices: &VertexSet,
        vertex: usize,
        wishes: &VertexSet,
    ) -> Result<(), Barrier> {
        let old_mate = self.mate(vertex).expect("the matching is perfect");
        let swap = graph.neighbors(vertex, wishes).find_map(|wish| {
            let jilted = self.mate(wish).filter(|&jilted| graph.has(old_mate, jilted))?;
            vertices.contains(wish).then_some((wish, jilted))
        });
        if let Some((wish, jilted)) = swap {
            self.join(vertex, wish);
            self.join(old_mate, jilted);
            return Ok(());
        }
        if self.swap_three(graph, vertices, vertex, wishes) {
            return Ok(());
        }
        self.mates[old_mate] = None;
        let is_wish = |outer| wishes.contains(outer) && graph.has(vertex, outer);
        let mut search = Search::new(graph, self);
        let end_beside = |outer| is_wish(outer).then_some(vertex);
        if search.run(&vertices.without([vertex]), old_mate, end_beside).is_some() {
            return Ok(());
        }
        let mut barrier = Barrier { inner: search.inner, outer: search.outer };
        barrier.inner.insert(vertex);
        self.join(vertex, old_mate);
        Err(barrier)
    }

    /// Grants the first wish, if the two who are left over can share out one more pair. In a dense
    /// graph they nearly always can, which saves a search that would visit every vertex.
    fn swap_three(
        &mut self,
        graph: &Graph,
        vertices: &VertexSet,
        vertex: usize,
        wishes: &VertexSet,
    ) -> bool {
        let mate = |vertex: usize| self.mate(vertex).expect("the matching is perfect");
        let wish = graph.neighbors(vertex, wishes).find(|&wish| vertices.contains(wish));
        let Some(wish) = wish.filter(|&wish| wish != mate(vertex)) else { return false };
        let (old_mate, jilted) = (mate(vertex), mate(wish));
        let helps = |&other: &usize| {
            ![vertex, wish, jilted].contains(&other) && graph.has(jilted, mate(other))
        };
        let Some(other) = graph.neighbors(old_mate, vertices).find(helps) else { return false };
        let others_mate = mate(other);
        self.join(vertex, wish);
        self.join(old_mate, other);
        self.join(jilted, others_mate);
        true
    }

    /// Matches two vertices. Their former mates are the caller's to put right.
    pub(super) fn join(&mut self, a: usize, b: usize) {
        self.mates[a] = Some(b as u32);
        self.mates[b] = Some(a as u32);
    }

    /// Returns the vertices that are still exposed.
    fn extend_greedily(&mut self, graph: &Graph, vertices: &VertexSet) -> VertexSet {
        let unmatched = vertices.iter().filter(|&vertex| self.mates[vertex].is_none());
        let mut exposed = VertexSet::of(graph.order(), unmatched);
        for vertex in vertices.iter() {
            // An earlier vertex that is still exposed would have taken this one as its neighbour.
            if exposed.contains(vertex)
                && let Some(mate) = graph.next_neighbor(vertex, &exposed, vertex)
            {
                self.join(vertex, mate);
                exposed.remove(vertex);
                exposed.remove(mate);
            }
        }
        exposed
    }
}
