//! Edmonds' search for an augmenting path.

use std::collections::BTreeMap;

use super::{Graph, Matching, VertexSet};

/// Why a matching cannot grow: outer vertices have no neighbours but inner ones and those of their
/// own odd component, and there are more such components than inner vertices.
pub(super) struct Barrier {
    pub inner: VertexSet,
    pub outer: VertexSet,
}

/// An alternating tree. Its *outer* vertices are those that an even path reaches from the root.
/// One search can grow many trees in turn, and each then costs only as much as it visits.
pub(super) struct Search<'a> {
    graph: &'a Graph,
    pub matching: &'a mut Matching,
    unreached: VertexSet,
    pub inner: VertexSet,
    pub outer: VertexSet,
    /// The outer vertices in the order found.
    queue: Vec<usize>,
    /// The next vertex towards the root, along an unmatched edge.
    previous: Vec<u32>,
    /// A union-find forest whose roots are the bases of the blossoms. Only an outer vertex has a
    /// parent.
    parents: Vec<Option<u32>>,
    /// The vertices of each blossom, by its base. A dense graph soon becomes a few blossoms, whose
    /// own edges need not be looked at.
    blossoms: BTreeMap<usize, VertexSet>,
    /// Working space, which is kept to save allocations.
    strangers: VertexSet,
    seen: VertexSet,
}

impl<'a> Search<'a> {
    /// Prepares to search `graph` for changes to `matching`.
    pub fn new(graph: &'a Graph, matching: &'a mut Matching) -> Self {
        let (order, none) = (graph.order(), || VertexSet::empty(graph.order()));
        Self {
            graph,
            matching,
            unreached: none(),
            inner: none(),
            outer: none(),
            queue: Vec::with_capacity(order),
            previous: vec![0; order],
            parents: vec![None; order],
            blossoms: BTreeMap::new(),
            strangers: none(),
            seen: none(),
        }
    }

    /// Grows a tree among `vertices` until `end_beside` offers an end for a path, and augments
    /// along that path. If it never does, the tree is a barrier.
    pub fn run(
        &mut self,
        vertices: &VertexSet,
        root: usize,
        mut end_beside: impl FnMut(usize) -> Option<usize>,
    ) -> Option<usize> {
        self.plant(vertices, root);
        let (mut tried, mut grown, mut scanned) = (0, 0, 0);
        // The vertex being grown from has no unreached neighbour below this one.
        let mut last = 0;
        loop {
            if let Some(&vertex) = self.queue.get(tried) {
                if let Some(end) = end_beside(vertex) {
                    self.flip_path(end, vertex);
                    return Some(end);
                }
                tried += 1;
            } else if let Some(&vertex) = self.queue.get(grown) {
                match self.graph.next_neighbor(vertex, &self.unreached, last) {
                    Some(next) => {
                        self.grow(vertex, next);
                        last = next;
                    }
                    None => (grown, last) = (grown + 1, 0),
                }
            } else {
                self.shrink_blossoms_at(*self.queue.get(scanned)?);
                scanned += 1;
            }
        }
    }

    /// Clears away the last tree, and starts another.
    fn plant(&mut self, vertices: &VertexSet, root: usize) {
        self.queue.drain(..).for_each(|vertex| self.parents[vertex] = None);
        self.blossoms.clear();
        [&mut self.unreached, &mut self.inner, &mut self.outer]
            .into_iter()
            .for_each(VertexSet::clear);
        self.unreached.insert_all(vertices);
        self.unreached.remove(root);
        self.make_outer(root);
    }

    /// Adds `next` and its mate to the tree, beside `vertex`.
    fn grow(&mut self, vertex: usize, next: usize) {
        let mate = self.mate(next);
        self.previous[next] = vertex as u32;
        self.unreached.remove(next);
        self.unreached.remove(mate);
        self.inner.insert(next);
        self.make_outer(mate);
    }

    fn make_outer(&mut self, vertex: usize) {
        self.inner.remove(vertex);
        self.outer.insert(vertex);
        self.queue.push(vertex);
    }

    fn shrink_blossoms_at(&mut self, vertex: usize) {
        if !self.graph.collect_neighbors(vertex, &self.outer, &mut self.strangers) {
            return;
        }
        loop {
            let base = self.base(vertex);
            self.blossoms.get(&base).into_iter().for_each(|own| self.strangers.remove_all(own));
            let Some(other) = self.strangers.take_first() else { return };
            let base = self.common_base(vertex, other);
            let known = self.blossoms.remove(&base);
            let mut blossom = known.unwrap_or_else(|| VertexSet::of(self.graph.order(), [base]));
            self.shrink_side(vertex, other, base, &mut blossom);
            self.shrink_side(other, vertex, base, &mut blossom);
            self.blossoms.insert(base, blossom);
        }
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
                climber = self.matching.mate(base).map(|mate| self.previous[mate] as usize);
            }
            std::mem::swap(&mut climber, &mut waiting);
        }
    }

    fn shrink_side(
        &mut self,
        mut vertex: usize,
        mut across: usize,
        base: usize,
        blossom: &mut VertexSet,
    ) {
        while self.base(vertex) != base {
            self.previous[vertex] = across as u32;
            across = self.mate(vertex);
            if self.inner.contains(across) {
                self.make_outer(across);
            }
            for member in [vertex, across] {
                if member != base && self.parents[member].is_none() {
                    self.parents[member] = Some(base as u32);
                    match self.blossoms.remove(&member) {
                        Some(members) => blossom.insert_all(&members),
                        None => blossom.insert(member),
                    }
                }
            }
            vertex = self.previous[across] as usize;
        }
    }

    fn base(&mut self, mut vertex: usize) -> usize {
        while let Some(parent) = self.parents[vertex] {
            let above = self.parents[parent as usize].unwrap_or(parent);
            self.parents[vertex] = Some(above);
            vertex = above as usize;
        }
        vertex
    }

    fn mate(&self, vertex: usize) -> usize {
        self.matching.mate(vertex).expect("an exposed vertex would have ended the search")
    }

    fn flip_path(&mut self, end: usize, outer: usize) {
        let mut edge = Some((end, outer));
        while let Some((vertex, outer)) = edge {
            edge = self.matching.mate(outer).map(|freed| (freed, self.previous[freed] as usize));
            self.matching.join(vertex, outer);
        }
    }
}
