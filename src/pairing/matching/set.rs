//! Sets of vertices, one bit each.

use std::ops::Range;

/// How many vertices one word of a set holds.
pub(super) const WORD: usize = u64::BITS as usize;

/// Some of a graph's vertices. Sets that are combined must have been made for the same number of
/// vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexSet {
    pub(super) words: Vec<u64>,
}

impl VertexSet {
    /// An empty set with room for `order` vertices.
    pub fn empty(order: usize) -> Self {
        Self { words: vec![0; order.div_ceil(WORD)] }
    }

    /// The set of these vertices, with room for `order`.
    pub fn of(order: usize, vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(order);
        vertices.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }

    /// The set of a range of vertices, with room for `order`.
    pub fn range(order: usize, Range { start, end }: Range<usize>) -> Self {
        let from = |vertex: usize, word: usize| {
            u64::MAX.unbounded_shl(vertex.saturating_sub(word * WORD) as u32)
        };
        let words = (0..order.div_ceil(WORD)).map(|word| from(start, word) & !from(end, word));
        Self { words: words.collect() }
    }

    /// Whether the vertex is in the set.
    pub fn contains(&self, vertex: usize) -> bool {
        self.words[vertex / WORD] >> (vertex % WORD) & 1 == 1
    }

    /// Adds a vertex.
    pub fn insert(&mut self, vertex: usize) {
        self.words[vertex / WORD] |= 1 << (vertex % WORD);
    }

    /// Takes out a vertex, if it is there.
    pub fn remove(&mut self, vertex: usize) {
        self.words[vertex / WORD] &= !(1 << (vertex % WORD));
    }

    /// Takes out every vertex.
    pub(super) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Takes out the lowest-numbered vertex and returns it.
    pub(super) fn take_first(&mut self) -> Option<usize> {
        let first = self.iter().next()?;
        self.remove(first);
        Some(first)
    }

    /// Adds every vertex of the other set.
    pub fn insert_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Takes out every vertex of the other set.
    pub fn remove_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    /// Takes out every vertex that the other set lacks.
    pub fn keep_only(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    /// Whether the sets share a vertex.
    pub fn meets(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).any(|(word, other)| word & other != 0)
    }

    /// Whether the other set has every vertex of this one.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(word, other)| word & !other == 0)
    }

    /// Whether the set has no vertex.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// A copy that lacks these vertices.
    pub fn without(&self, vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut rest = self.clone();
        vertices.into_iter().for_each(|vertex| rest.remove(vertex));
        rest
    }

    /// How many vertices the set holds.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Lists the vertices in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        ones(self.words.iter().copied())
    }
}

/// The positions of the set bits, in ascending order.
pub(super) fn ones(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut word, mut end) = (0, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            end += WORD;
        }
        let position = end - WORD + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(position)
    })
}
