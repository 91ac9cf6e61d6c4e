//! Chooses who plays whom.

mod board;
pub mod club;
mod colors;
pub mod drop_in;
pub mod dutch;
mod explain;
mod field;
pub mod knockout;
mod matching;
mod player;
mod position;
pub mod round_robin;

pub use board::{Board, NoLegalPairing, Pairings};
pub use explain::{Explanation, Sentence};
pub use position::{Position, VirtualPoints};
