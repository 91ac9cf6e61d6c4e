//! FIDE's Tournament Report File: TRF-16, TRF-2026 and the `XX` and `BB` records of pairing
//! engines.
//!
//! Reading has three steps. `records` takes each line on its own, `games` checks the players'
//! lines against each other, and `read` puts the [`Document`] together.

mod columns;
mod document;
mod error;
mod games;
mod guess;
mod player_line;
mod points_field;
mod read;
mod records;
mod scoring;

pub use document::{Document, ForbiddenPair, Headers, NoNextRound, Player, RequestedBye};
pub use error::{Cause, Error};
pub use guess::Guess;
pub use read::read;
