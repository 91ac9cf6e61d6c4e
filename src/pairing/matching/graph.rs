//! Undirected graphs as bit matrices, which suits graphs that are nearly complete.

use super::set::{VertexSet, WORD, ones};

/// Says which vertices may be matched with which.
#[derive(Clone, Debug)]
pub struct Graph {
    order: usize,
    /// Words to a row.
    stride: usize,
    words: Vec<u64>,
}

impl Graph {
    /// A graph of `order` vertices and no edges.
    pub fn empty(order: usize) -> Self {
        let stride = order.div_ceil(WORD);
        Self { order, stride, words: vec![0; order * stride] }
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Whether an edge joins the two.
    pub fn has(&self, a: usize, b: usize) -> bool {
        self.words[a * self.stride + b / WORD] >> (b % WORD) & 1 == 1
    }

    /// Adds the edge between two vertices.
    pub fn join(&mut self, a: usize, b: usize) {
        self.row_mut(a)[b / WORD] |= 1 << (b % WORD);
        self.row_mut(b)[a / WORD] |= 1 << (a % WORD);
    }

    /// Removes the edge between two vertices.
    pub fn cut(&mut self, a: usize, b: usize) {
        self.row_mut(a)[b / WORD] &= !(1 << (b % WORD));
        self.row_mut(b)[a / WORD] &= !(1 << (a % WORD));
    }

    /// Joins each of `these` to each of `those`, but none to itself.
    pub fn join_all(&mut self, these: &VertexSet, those: &VertexSet) {
        for (from, to) in [(these, those), (those, these)] {
            from.iter().for_each(|vertex| self.join_in_row(vertex, to));
        }
    }

    /// Half of a join: the caller owes the other half, to keep the graph undirected.
    pub(super) fn join_in_row(&mut self, vertex: usize, others: &VertexSet) {
        let row = self.row_mut(vertex);
        row.iter_mut().zip(&others.words).for_each(|(word, other)| *word |= other);
        row[vertex / WORD] &= !(1 << (vertex % WORD));
    }

    /// Removes every edge from one of `these` to one of `those`.
    pub fn cut_all(&mut self, these: &VertexSet, those: &VertexSet) {
        for (from, to) in [(these, those), (those, these)] {
            from.iter().for_each(|vertex| self.cut_from_row(vertex, to));
        }
    }

    /// Removes every edge from `vertex` to one of `those`.
    pub(super) fn cut_from(&mut self, vertex: usize, those: &VertexSet) {
        for index in 0..self.stride {
            let cut = self.row(vertex)[index] & those.words[index];
            self.row_mut(vertex)[index] ^= cut;
            for other in ones([cut].into_iter()).map(|bit| index * WORD + bit) {
                self.words[other * self.stride + vertex / WORD] &= !(1 << (vertex % WORD));
            }
        }
    }

    /// Removes every edge that the other graph has.
    pub fn cut_edges_of(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    /// Half of a cut: the caller owes the other half, to keep the graph undirected.
    pub(super) fn cut_from_row(&mut self, vertex: usize, others: &VertexSet) {
        self.row_mut(vertex).iter_mut().zip(&others.words).for_each(|(word, cut)| *word &= !cut);
    }

    /// The graph on the first `order` vertices.
    pub(super) fn truncated(mut self, order: usize) -> Self {
        if order < self.order {
            let stride = order.div_ceil(WORD);
            for vertex in 0..order {
                let start = vertex * self.stride;
                self.words[start + stride - 1] &= u64::MAX >> (stride * WORD - order);
                self.words.copy_within(start..start + stride, vertex * stride);
            }
            self.words.truncate(order * stride);
            (self.order, self.stride) = (order, stride);
        }
        self
    }

    /// Lists a vertex's neighbours within a set, in ascending order.
    pub fn neighbors<'a>(
        &'a self,
        vertex: usize,
        within: &'a VertexSet,
    ) -> impl Iterator<Item = usize> + 'a {
        ones(self.row(vertex).iter().zip(&within.words).map(|(word, within)| word & within))
    }

    /// Makes `found` those neighbours, and says whether there are any.
    pub(super) fn collect_neighbors(
        &self,
        vertex: usize,
        within: &VertexSet,
        found: &mut VertexSet,
    ) -> bool {
        let mut any = 0;
        for (found, (word, within)) in
            found.words.iter_mut().zip(self.row(vertex).iter().zip(&within.words))
        {
            *found = word & within;
            any |= *found;
        }
        any != 0
    }

    /// The lowest-numbered neighbour that is in `within`.
    pub fn first_neighbor(&self, vertex: usize, within: &VertexSet) -> Option<usize> {
        self.next_neighbor(vertex, within, 0)
    }

    /// The same, when there is known to be none below `from`.
    pub(super) fn next_neighbor(
        &self,
        vertex: usize,
        within: &VertexSet,
        from: usize,
    ) -> Option<usize> {
        let (row, within) = (&self.row(vertex)[from / WORD..], &within.words[from / WORD..]);
        let common = row.iter().zip(within).map(|(word, within)| word & within);
        let (index, word) = common.enumerate().find(|&(_, word)| word != 0)?;
        Some((from / WORD + index) * WORD + word.trailing_zeros() as usize)
    }

    /// Whether `vertex` has a neighbour that is in both of `within` and not in `except`.
    pub(super) fn reaches(
        &self,
        vertex: usize,
        within: [&VertexSet; 2],
        except: &VertexSet,
    ) -> bool {
        let sets = within[0].words.iter().zip(&within[1].words).zip(&except.words);
        self.row(vertex).iter().zip(sets).any(|(row, ((a, b), except))| row & a & b & !except != 0)
    }

    /// Every neighbour of any of these vertices.
    pub(super) fn reach(&self, vertices: &VertexSet) -> VertexSet {
        let mut reach = VertexSet::empty(self.order);
        for vertex in vertices.iter() {
            reach.words.iter_mut().zip(self.row(vertex)).for_each(|(word, row)| *word |= row);
        }
        reach
    }

    /// The connected parts of the graph on `vertices`.
    pub(super) fn components(&self, vertices: &VertexSet) -> impl Iterator<Item = Vec<usize>> {
        let mut unseen = vertices.clone();
        std::iter::from_fn(move || {
            let (mut component, mut visited) = (vec![unseen.take_first()?], 0);
            while let Some(&vertex) = component.get(visited) {
                let known = component.len();
                component.extend(self.neighbors(vertex, &unseen));
                component[known..].iter().for_each(|&found| unseen.remove(found));
                visited += 1;
            }
            Some(component)
        })
    }

    /// The graph on these vertices, numbered by their place in the list, followed by `extra`
    /// vertices without edges. It is quickest when the list has long runs of consecutive numbers.
    pub fn induced(&self, vertices: &[usize], extra: usize) -> Self {
        // Each run is cut so that it comes from one word and goes to one word.
        let mut runs: Vec<(usize, usize, usize)> = Vec::new();
        for (to, &from) in vertices.iter().enumerate() {
            match runs.last_mut() {
                Some((start, _, length))
                    if *start + *length == from && from % WORD != 0 && to % WORD != 0 =>
                {
                    *length += 1;
                }
                _ => runs.push((from, to, 1)),
            }
        }
        let mut induced = Self::empty(vertices.len() + extra);
        for (place, &vertex) in vertices.iter().enumerate() {
            let (source, target) = (self.row(vertex), induced.row_mut(place));
            for &(from, to, length) in &runs {
                let bits = source[from / WORD] >> (from % WORD) & u64::MAX >> (WORD - length);
                target[to / WORD] |= bits << (to % WORD);
            }
        }
        induced
    }

    pub(super) fn row(&self, vertex: usize) -> &[u64] {
        &self.words[vertex * self.stride..][..self.stride]
    }

    pub(super) fn row_mut(&mut self, vertex: usize) -> &mut [u64] {
        &mut self.words[vertex * self.stride..][..self.stride]
    }
}
