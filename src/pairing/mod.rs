//! Chooses who plays whom.

pub mod baku;
mod board;
mod brackets;
mod burstein;
pub mod club;
mod colors;
mod double_swiss;
pub mod drop_in;
pub mod dutch;
mod explain;
mod field;
pub mod knockout;
mod matching;
mod player;
mod position;
pub mod round_robin;
mod system;
mod turn;

pub use board::{Board, NoLegalPairing, Pairings};
pub use burstein::seeding_rounds;
pub use explain::Sentence;
pub use position::{Position, VirtualPoints};
pub use system::{System, pair};
