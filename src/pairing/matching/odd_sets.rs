//! Nested sets of vertices, each of which a cheapest matching leaves by exactly one edge.

use super::VertexSet;

/// Records which of the nested sets hold each vertex.
#[derive(Clone, Debug, Default)]
pub struct OddSets {
    /// By vertex, an index into `nests`. It is empty until there has been a set.
    nest_of: Vec<Option<u32>>,
    /// The numbers of the sets around some vertices, from the outside in.
    nests: Vec<Vec<usize>>,
    /// The numbers of all the sets.
    sets: Vec<usize>,
}

impl OddSets {
    /// Whether no vertex is in any set.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// How many sets there are.
    pub fn count(&self) -> usize {
        self.sets.len()
    }

    /// The sets that hold a vertex, from the outside in.
    pub fn around(&self, vertex: usize) -> &[usize] {
        self.nest_of.get(vertex).copied().flatten().map_or(&[], |nest| &self.nests[nest as usize])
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

    /// Puts a new outermost set around the vertices, which may not be only part of any set.
    pub fn enclose(&mut self, vertices: &VertexSet, set: usize) {
        let bare = self.nests.len() as u32;
        self.nests.push(Vec::new());
        self.sets.push(set);
        for vertex in vertices.iter() {
            if self.around(vertex).is_empty() {
                self.nest_of.resize(self.nest_of.len().max(vertex + 1), None);
                self.nest_of[vertex] = Some(bare);
            }
            let nest = &mut self.nests[self.nest_of[vertex].unwrap_or(bare) as usize];
            if nest.first() != Some(&set) {
                nest.insert(0, set);
            }
        }
    }

    /// Dissolves the sets that `keep` rejects.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.sets.retain(|&set| keep(set));
        self.nests.iter_mut().for_each(|nest| nest.retain(|&set| keep(set)));
    }
}
