//! Some of a graph's edges, picked out by another graph without being copied.

use super::{Graph, VertexSet};

/// The edges of a graph that another has too, or those that it lacks.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    graph: &'a Graph,
    filter: &'a Graph,
    /// All ones if the filter's edges are the ones to leave out.
    flip: u64,
}

impl<'a> Layer<'a> {
    /// The edges that `filter` has too.
    pub fn within(graph: &'a Graph, filter: &'a Graph) -> Self {
        Self { graph, filter, flip: 0 }
    }

    /// The edges that `filter` lacks.
    pub fn outside(graph: &'a Graph, filter: &'a Graph) -> Self {
        Self { graph, filter, flip: u64::MAX }
    }

    /// The number of vertices.
    pub fn order(self) -> usize {
        self.graph.order()
    }

    /// Makes `reach` every neighbour of any of these vertices.
    pub fn collect_reach(self, vertices: &VertexSet, reach: &mut VertexSet) {
        reach.clear();
        for vertex in vertices.iter() {
            reach.words.iter_mut().zip(self.row(vertex)).for_each(|(word, row)| *word |= row);
        }
    }

    /// Adds the edges from `these` to `those` to a graph. The caller owes the other half of each.
    pub fn copy_rows(self, these: &VertexSet, those: &VertexSet, to: &mut Graph) {
        for vertex in these.iter() {
            let edges = self.row(vertex).zip(&those.words).map(|(row, those)| row & those);
            to.row_mut(vertex).iter_mut().zip(edges).for_each(|(word, edges)| *word |= edges);
        }
    }

    fn row(self, vertex: usize) -> impl Iterator<Item = u64> {
        let words = self.graph.row(vertex).iter().zip(self.filter.row(vertex));
        words.map(move |(word, filter)| word & (filter ^ self.flip))
    }
}
