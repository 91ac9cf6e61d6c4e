//! The nested odd cycles that the weighted search treats as single nodes.

use super::Matching;

/// A vertex, under its own number, or a blossom, under a higher one.
pub type Node = usize;
pub type Edge = (usize, usize);

/// An odd cycle of nodes. The first holds the base, the one vertex not matched within the cycle.
#[derive(Default)]
pub struct Cycle {
    pub nodes: Vec<Node>,
    /// Edge `i` leads from node `i` to the next. The odd ones are matched.
    pub edges: Vec<Edge>,
}

pub struct Blossoms {
    cycles: Vec<Cycle>,
    bases: Vec<usize>,
    parents: Vec<Option<Node>>,
    outermost: Vec<Node>,
    unused: Vec<Node>,
}

impl Blossoms {
    pub fn new(order: usize) -> Self {
        Self {
            cycles: (0..2 * order).map(|_| Cycle::default()).collect(),
            bases: (0..2 * order).collect(),
            parents: vec![None; 2 * order],
            outermost: (0..order).collect(),
            unused: (order..2 * order).collect(),
        }
    }

    pub fn outermost(&self, vertex: usize) -> Node {
        self.outermost[vertex]
    }

    pub fn base(&self, node: Node) -> usize {
        self.bases[node]
    }

    pub fn is_blossom(&self, node: Node) -> bool {
        node >= self.outermost.len()
    }

    /// The blossoms around a vertex, from the inside out.
    pub fn around(&self, vertex: usize) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(self.parents[vertex], |&node| self.parents[node])
    }

    pub fn vertices(&self, node: Node) -> Vec<usize> {
        let (mut vertices, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            if self.is_blossom(node) {
                pending.extend(&self.cycles[node].nodes);
            } else {
                vertices.push(node);
            }
        }
        vertices
    }

    pub fn shrink(&mut self, cycle: Cycle) -> Node {
        let blossom = self.unused.pop().expect("there are fewer blossoms than vertices");
        cycle.nodes.iter().for_each(|&node| self.parents[node] = Some(blossom));
        self.bases[blossom] = self.bases[cycle.nodes[0]];
        self.cycles[blossom] = cycle;
        self.make_outermost(blossom);
        blossom
    }

    pub fn expand(&mut self, blossom: Node) -> Cycle {
        let cycle = std::mem::take(&mut self.cycles[blossom]);
        cycle.nodes.iter().for_each(|&node| self.make_outermost(node));
        self.unused.push(blossom);
        cycle
    }

    /// Rematches the inside of `node` so that `vertex` is its base.
    pub fn rebase(&mut self, node: Node, vertex: usize, matching: &mut Matching) {
        let mut pending = vec![(node, vertex)];
        while let Some((node, vertex)) = pending.pop() {
            let mut child = vertex;
            while child != node && self.bases[node] != vertex {
                let parent = self.parents[child].expect("the node holds the vertex");
                let Cycle { nodes, edges } = &mut self.cycles[parent];
                let place = nodes.iter().position(|&node| node == child).expect("it is a child");
                let even_way = if place % 2 == 0 { 0..place } else { place + 1..nodes.len() };
                for index in even_way.step_by(2) {
                    let (a, b) = edges[index];
                    matching.join(a, b);
                    pending.extend([(nodes[index], a), (nodes[(index + 1) % nodes.len()], b)]);
                }
                nodes.rotate_left(place);
                edges.rotate_left(place);
                self.bases[parent] = vertex;
                child = parent;
            }
        }
    }

    fn make_outermost(&mut self, node: Node) {
        self.parents[node] = None;
        self.vertices(node).into_iter().for_each(|vertex| self.outermost[vertex] = node);
    }
}
