//! Matchings without weights, by Edmonds' search for augmenting paths.

use super::{Graph, VertexSet};

/// A set of edges that share no vertex, held as each vertex's mate.
#[derive(Clone, Debug)]
pub struct Matching {
    mates: Vec<Option<usize>>,
}

/// Why a matching cannot grow: outer vertices have no neighbours but inner ones and those of their
/// own odd component, and there are more such components than inner vertices.
pub(super) struct Barrier {
    pub inner: VertexSet,
    pub outer: VertexSet,
}

impl Matching {
    /// A matching of `order` vertices in which none has a mate.
    pub(super) fn empty(order: usize) -> Self {
        Self { mates: vec![None; order] }
    }

    /// Finds a mate for every one of `vertices`, if that can be done.
    pub fn perfect(graph: &Graph, vertices: &VertexSet) -> Option<Self> {
        let mut matching = Self::empty(graph.order());
        matching.repair(graph, vertices).then_some(matching)
    }

    /// How many of the vertices a largest matching leaves out.
    pub fn deficiency(graph: &Graph, vertices: &VertexSet) -> usize {
        let mut matching = Self::empty(graph.order());
        let mut exposed = matching.extend_greedily(graph, vertices);
        if exposed.count() < 2 {
            return exposed.count();
        }
        let barrier = matching.maximize(graph, vertices, &mut exposed);
        barrier.outer.iter().filter(|&vertex| matching.mate(vertex).is_none()).count()
    }

    /// Grows into a largest matching, and gives the Gallai-Edmonds decomposition: a vertex is outer
    /// if some largest matching leaves it out.
    pub(super) fn barrier(&mut self, graph: &Graph, vertices: &VertexSet) -> Barrier {
        let mut exposed = self.extend_greedily(graph, vertices);
        self.maximize(graph, vertices, &mut exposed)
    }

    fn maximize(
        &mut self,
        graph: &Graph,
        vertices: &VertexSet,
        exposed: &mut VertexSet,
    ) -> Barrier {
        let none = VertexSet::empty(graph.order());
        let mut barrier = Barrier { inner: none.clone(), outer: none };
        let mut useful = vertices.clone();
        while let Some(root) = exposed.take_first() {
            if graph.first_neighbor(root, &useful).is_none() {
                barrier.outer.insert(root);
            } else if let Err(tree) = self.augment(graph, &useful, root, exposed) {
                // No later path can pass through a tree that led nowhere.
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
        vertices.iter().filter_map(|a| Some((a, self.mates[a].filter(|&b| a < b)?)))
    }

    /// The vertex that this one is matched to, if any.
    pub fn mate(&self, vertex: usize) -> Option<usize> {
        self.mates[vertex]
    }

    /// Makes the matching perfect again after the graph has lost edges, if that can be done.
    pub fn repair(&mut self, graph: &Graph, vertices: &VertexSet) -> bool {
        for vertex in vertices.iter() {
            self.mates[vertex].take_if(|mate| !graph.has(vertex, *mate));
        }
        let mut exposed = self.extend_greedily(graph, vertices);
        while let Some(root) = exposed.take_first() {
            if self.augment(graph, vertices, root, &mut exposed).is_err() {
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
        let old_mate = self.mates[vertex].expect("the matching is perfect");
        let swap = graph.neighbors(vertex, wishes).find_map(|wish| {
            let jilted = self.mates[wish].filter(|&jilted| graph.has(old_mate, jilted))?;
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
        let search = Search::new(graph, self, vertices.without([vertex]), old_mate);
        search.run(|outer| is_wish(outer).then_some(vertex)).map(drop).map_err(|mut barrier| {
            self.join(vertex, old_mate);
            barrier.inner.insert(vertex);
            barrier
        })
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
        let mate = |vertex: usize| self.mates[vertex].expect("the matching is perfect");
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
        self.mates[a] = Some(b);
        self.mates[b] = Some(a);
    }

    /// Returns the vertices that are still exposed.
    fn extend_greedily(&mut self, graph: &Graph, vertices: &VertexSet) -> VertexSet {
        let unmatched = vertices.iter().filter(|&vertex| self.mates[vertex].is_none());
        let mut exposed = VertexSet::of(graph.order(), unmatched);
        for vertex in vertices.iter() {
            if exposed.contains(vertex)
                && let Some(mate) = graph.first_neighbor(vertex, &exposed)
            {
                self.join(vertex, mate);
                exposed.remove(vertex);
                exposed.remove(mate);
            }
        }
        exposed
    }

    /// Matches `root` and one of the other exposed vertices, which it takes off their list.
    fn augment(
        &mut self,
        graph: &Graph,
        vertices: &VertexSet,
        root: usize,
        exposed: &mut VertexSet,
    ) -> Result<(), Barrier> {
        let search = Search::new(graph, self, vertices.clone(), root);
        let end = search.run(|outer| graph.first_neighbor(outer, exposed))?;
        exposed.remove(end);
        Ok(())
    }
}

/// An alternating tree. Its *outer* vertices are those that an even path reaches from the root.
struct Search<'a> {
    graph: &'a Graph,
    matching: &'a mut Matching,
    unreached: VertexSet,
    inner: VertexSet,
    outer: VertexSet,
    /// The outer vertices in the order found.
    queue: Vec<usize>,
    /// The next vertex towards the root, along an unmatched edge.
    previous: Vec<usize>,
    /// A union-find forest whose roots are the bases of the blossoms.
    bases: Vec<usize>,
    /// The last vertex scanned for blossoms, and vertices known to share its blossom. A dense
    /// graph soon becomes one blossom, whose own edges need not be looked at.
    known_blossom: (usize, VertexSet),
    /// Working space, which is kept to save allocations.
    strangers: Vec<usize>,
    seen: VertexSet,
}

impl<'a> Search<'a> {
    fn new(
        graph: &'a Graph,
        matching: &'a mut Matching,
        mut vertices: VertexSet,
        root: usize,
    ) -> Self {
        let order = graph.order();
        vertices.remove(root);
        Self {
            graph,
            matching,
            unreached: vertices,
            inner: VertexSet::empty(order),
            outer: VertexSet::of(order, [root]),
            queue: vec![root],
            previous: vec![root; order],
            bases: (0..order).collect(),
            known_blossom: (root, VertexSet::empty(order)),
            strangers: Vec::new(),
            seen: VertexSet::empty(order),
        }
    }

    /// Grows the tree until `end_beside` offers an end for a path, and augments along that path.
    fn run(mut self, end_beside: impl Fn(usize) -> Option<usize>) -> Result<usize, Barrier> {
        let (mut tried, mut grown, mut scanned) = (0, 0, 0);
        loop {
            if let Some(&vertex) = self.queue.get(tried) {
                if let Some(end) = end_beside(vertex) {
                    self.flip_path(end, vertex);
                    return Ok(end);
                }
                tried += 1;
            } else if let Some(&vertex) = self.queue.get(grown) {
                grown += usize::from(!self.grow_from(vertex));
            } else if let Some(&vertex) = self.queue.get(scanned) {
                self.shrink_blossoms_at(vertex);
                scanned += 1;
            } else {
                return Err(Barrier { inner: self.inner, outer: self.outer });
            }
        }
    }

    /// Adds one matched pair to the tree, if there is one beside `vertex`.
    fn grow_from(&mut self, vertex: usize) -> bool {
        let Some(next) = self.graph.first_neighbor(vertex, &self.unreached) else { return false };
        let mate = self.mate(next);
        self.previous[next] = vertex;
        self.unreached.remove(next);
        self.unreached.remove(mate);
        self.inner.insert(next);
        self.make_outer(mate);
        true
    }

    fn make_outer(&mut self, vertex: usize) {
        self.inner.remove(vertex);
        self.outer.insert(vertex);
        self.queue.push(vertex);
    }

    fn shrink_blossoms_at(&mut self, vertex: usize) {
        let graph = self.graph;
        if graph.first_neighbor(vertex, &self.outer).is_none() {
            return;
        }
        if self.base(vertex) != self.base(self.known_blossom.0) {
            self.known_blossom.0 = vertex;
            self.known_blossom.1.clear();
        }
        let mut strangers = std::mem::take(&mut self.strangers);
        strangers.clear();
        strangers.extend(graph.neighbors_except(vertex, &self.outer, &self.known_blossom.1));
        for &other in &strangers {
            if self.base(vertex) != self.base(other) {
                let base = self.common_base(vertex, other);
                self.shrink_side(vertex, other, base);
                self.shrink_side(other, vertex, base);
            }
            self.known_blossom.1.insert(other);
        }
        self.strangers = strangers;
    }

    /// The base nearest to both on their ways to the root.
    fn common_base(&mut self, a: usize, b: usize) -> usize {
        self.seen.clear();
        let (mut climber, mut waiting) = (Some(a), Some(b));
        loop {
            if let Some(vertex) = climber {
                let base = self.base(vertex);
                if self.seen.contains(base) {
                    return base;
                }
                self.seen.insert(base);
                climber = self.matching.mate(base).map(|mate| self.previous[mate]);
            }
            std::mem::swap(&mut climber, &mut waiting);
        }
    }

    fn shrink_side(&mut self, mut vertex: usize, mut across: usize, base: usize) {
        while self.base(vertex) != base {
            self.previous[vertex] = across;
            across = self.mate(vertex);
            if self.inner.contains(across) {
                self.make_outer(across);
            }
            for member in [vertex, across] {
                if self.bases[member] == member {
                    self.bases[member] = base;
                }
            }
            vertex = self.previous[across];
        }
    }

    fn base(&mut self, mut vertex: usize) -> usize {
        while self.bases[vertex] != vertex {
            self.bases[vertex] = self.bases[self.bases[vertex]];
            vertex = self.bases[vertex];
        }
        vertex
    }

    fn mate(&self, vertex: usize) -> usize {
        self.matching.mate(vertex).expect("an exposed vertex would have ended the search")
    }

    fn flip_path(&mut self, end: usize, outer: usize) {
        let mut edge = Some((end, outer));
        while let Some((vertex, outer)) = edge {
            edge = self.matching.mate(outer).map(|freed| (freed, self.previous[freed]));
            self.matching.join(vertex, outer);
        }
    }
}
