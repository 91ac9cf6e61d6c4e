//! Chooses who plays whom.

mod board;
pub mod drop_in;
pub mod keizer;
pub mod knockout;
mod matching;
pub mod round_robin;
pub mod swiss;

pub use board::{Board, NoLegalPairing, Pairings};
