//! FIDE's Tournament Report File: TRF-16, TRF-2026 and the `XX` and `BB` records of pairing
//! engines.
//!
//! Reading has three steps. `records` takes each line on its own, `games` checks the players'
//! lines against each other, and `read` puts the [`Document`] together.

mod acceleration;
mod columns;
mod dates;
mod document;
mod error;
pub mod export;
mod games;
mod guess;
pub mod import;
mod initial_color;
mod keizer;
mod loss;
mod match_byes;
mod matches;
mod pairing_records;
mod player_line;
mod points_field;
mod read;
mod records;
mod schedule;
mod scoring;
mod squads;
pub mod teams;
mod write;

pub use document::{Document, ForbiddenPair, Headers, NoNextRound, Player, RequestedBye};
pub use error::{Cause, Error};
pub use guess::Guess;
pub use loss::Loss;
pub use read::{Event, read, read_any, read_as};
pub use write::{Version, WriteOptions, write};
