//! Perfect matchings in general graphs. Nothing here knows about chess.
//!
//! [`Matching`] answers whether everyone can be matched. [`Shortlist`] holds all the perfect
//! matchings at once and narrows them down, one objective after another.
//!
//! Where objectives leave a tie, a dead end's offer and the choice of schoolmates take the example
//! that they find. So a change to the order of any search here can change those pairings.

mod augmenter;
mod cardinality;
mod contraction;
mod graph;
mod layer;
mod odd_sets;
mod search;
mod set;
mod shortlist;
#[cfg(test)]
mod tests;
mod weighted;

pub use cardinality::Matching;
pub use graph::Graph;
pub use set::VertexSet;
pub use shortlist::{Method, Shortlist};
