//! Nextboard runs over-the-board chess for schools, clubs and camps.
//!
//! It is a program, not a toolkit: scripts use its commands, and the library's one stable item
//! is [`run`].

mod app;
mod cli;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod pairing;
#[doc(hidden)]
pub mod planner;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod roster;
#[doc(hidden)]
pub mod standings;
mod store;
#[doc(hidden)]
pub mod tournament;
#[doc(hidden)]
pub mod transfer;
mod web;
mod words;

pub use cli::run;
