//! Perfect matchings in general graphs. Nothing here knows about chess.
//!
//! [`Matching`] answers whether everyone can be matched. [`Shortlist`] holds all the perfect
//! matchings at once and narrows them down, one objective after another.

mod augmenter;
mod cardinality;
mod contraction;
mod graph;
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
