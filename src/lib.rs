//! Nextboard runs over-the-board chess for schools, clubs and camps.
//!
//! It is a program, not a toolkit: scripts use its commands, and the library's one stable item
//! is [`run`].

mod cli;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod pairing;
#[doc(hidden)]
pub mod standings;
#[doc(hidden)]
pub mod tournament;

pub use cli::run;
