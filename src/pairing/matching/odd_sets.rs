//! Nested sets of vertices, each of which a cheapest matching leaves by exactly one edge.

#[derive(Clone, Debug, Default)]
pub struct OddSets {
    /// For each vertex, the sets around it from the outside in. Empty when there are no sets.
    nests: Vec<Vec<usize>>,
}

impl OddSets {
    pub fn new(nests: Vec<Vec<usize>>) -> Self {
        if nests.iter().all(Vec::is_empty) { Self::default() } else { Self { nests } }
    }

    pub fn is_empty(&self) -> bool {
        self.nests.is_empty()
    }

    /// The sets that hold both vertices.
    pub fn shared(&self, a: usize, b: usize) -> &[usize] {
        if self.is_empty() {
            return &[];
        }
        let (a, b) = (&self.nests[a], &self.nests[b]);
        &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]
    }

    /// How many sets an edge leaves.
    pub fn crossings(&self, a: usize, b: usize) -> usize {
        if self.is_empty() {
            return 0;
        }
        self.nests[a].len() + self.nests[b].len() - 2 * self.shared(a, b).len()
    }
}
