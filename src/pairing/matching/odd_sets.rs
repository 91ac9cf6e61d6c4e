//! Nested sets of vertices, each of which a cheapest matching leaves by exactly one edge.

/// Records which of the nested sets hold each vertex.
#[derive(Clone, Debug, Default)]
pub struct OddSets {
    /// For each vertex, the numbers of the sets around it from the outside in. It is only as long
    /// as it needs to be, and so is empty until there has been a set.
    nests: Vec<Vec<usize>>,
}

impl OddSets {
    /// Whether no vertex is in any set.
    pub fn is_empty(&self) -> bool {
        self.nests.iter().all(Vec::is_empty)
    }

    /// The sets that hold a vertex, from the outside in.
    pub fn around(&self, vertex: usize) -> &[usize] {
        self.nests.get(vertex).map_or(&[], Vec::as_slice)
    }

    /// The sets that hold both vertices.
    pub fn shared(&self, a: usize, b: usize) -> &[usize] {
        let (a, b) = (self.around(a), self.around(b));
        &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]
    }

    /// How many sets an edge leaves.
    pub fn crossings(&self, a: usize, b: usize) -> usize {
        self.around(a).len() + self.around(b).len() - 2 * self.shared(a, b).len()
    }

    /// Puts a new outermost set around the vertex.
    pub fn enclose(&mut self, vertex: usize, set: usize) {
        if self.nests.len() <= vertex {
            self.nests.resize(vertex + 1, Vec::new());
        }
        self.nests[vertex].insert(0, set);
    }

    /// Dissolves the sets that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.nests.iter_mut().for_each(|nest| nest.retain(|&set| keep(set)));
    }
}
