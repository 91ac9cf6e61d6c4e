//! Chooses who plays whom.

mod board;
pub mod club;
mod colors;
pub mod dutch;
mod explain;
mod field;
mod matching;
mod player;
mod position;

pub use board::{Board, NoLegalPairing, Pairings};
pub use explain::{Explanation, Sentence};
pub use position::{Position, VirtualPoints};
