//! Chooses who plays whom.

mod position;

pub use position::{Position, VirtualPoints};
