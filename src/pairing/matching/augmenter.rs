//! Grows a matching by one augmenting path after another.

use super::{Graph, Matching, VertexSet, search::Search};

/// Matches exposed vertices, no two of which are neighbours. Searches from different roots cover
/// much the same ground, so it remembers where that led nowhere.
pub(super) struct Augmenter<'a> {
    graph: &'a Graph,
    pub search: Search<'a>,
    pub exposed: VertexSet,
    /// Vertices that are known to have no exposed neighbour, and so never will.
    barren: VertexSet,
    /// All the vertices but some whose mate is barren.
    promising: VertexSet,
}

impl<'a> Augmenter<'a> {
    /// Prepares to enlarge `matching` from the `exposed` vertices.
    pub fn new(graph: &'a Graph, matching: &'a mut Matching, exposed: VertexSet) -> Self {
        let order = graph.order();
        let (barren, promising) = (VertexSet::empty(order), VertexSet::range(order, 0..order));
        Self { graph, search: Search::new(graph, matching), exposed, barren, promising }
    }

    /// Matches `root` and one of the exposed vertices, which it takes off their list. Failing that,
    /// the search holds a barrier.
    pub fn augment(&mut self, vertices: &VertexSet, root: usize) -> bool {
        let end = self.short_path(vertices, root).or_else(|| self.any_path(vertices, root));
        end.inspect(|&end| self.exposed.remove(end)).is_some()
    }

    /// Takes the path of three edges that the search would find first, without growing a tree.
    fn short_path(&mut self, vertices: &VertexSet, root: usize) -> Option<usize> {
        let (graph, matching) = (self.graph, &mut *self.search.matching);
        let mut ways = self.promising.clone();
        ways.keep_only(vertices);
        for next in graph.neighbors(root, &ways) {
            let mate = matching.mate(next)?;
            // The search would enter this pair by its other end.
            if mate < next && graph.has(root, mate) {
                continue;
            }
            if let Some(end) = graph.first_neighbor(mate, &self.exposed) {
                matching.join(root, next);
                matching.join(mate, end);
                self.promising.insert(mate);
                return Some(end);
            }
            self.barren.insert(mate);
            self.promising.remove(next);
        }
        None
    }

    fn any_path(&mut self, vertices: &VertexSet, root: usize) -> Option<usize> {
        let Self { graph, search, exposed, barren, promising } = self;
        let end = search.run(vertices, root, |outer| {
            if barren.contains(outer) {
                return None;
            }
            let end = graph.first_neighbor(outer, exposed);
            if end.is_none() {
                barren.insert(outer);
            }
            end
        })?;
        // Anyone in the tree may have a new mate.
        promising.insert_all(&search.inner);
        promising.insert_all(&search.outer);
        Some(end)
    }
}
