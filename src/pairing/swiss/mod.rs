//! FIDE's Swiss systems, the club rules around them, and the reason for each board.

pub mod baku;
mod brackets;
pub(crate) mod burstein;
pub mod club;
mod colors;
pub(crate) mod double;
pub mod dutch;
pub(crate) mod explain;
mod field;
mod past_round;
mod player;
mod position;
mod system;
pub mod teams;

pub use burstein::seeding_rounds;
pub(crate) use colors::ColorRule;
pub use position::{Position, VirtualPoints};
pub use system::{System, pair};
