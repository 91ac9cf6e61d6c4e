//! Nextboard runs over-the-board chess for schools, clubs and camps.
//!
//! It is a program, not a toolkit: scripts use its commands, and the library's one stable item
//! is [`run`].

mod app;
#[doc(hidden)]
pub mod chess;
mod cli;
mod english;
#[doc(hidden)]
pub mod event;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod group;
#[doc(hidden)]
pub mod pairing;
#[doc(hidden)]
pub mod patch;
#[doc(hidden)]
pub mod planner;
#[doc(hidden)]
pub mod standings;
mod store;
#[doc(hidden)]
pub mod tournament;
mod web;
#[doc(hidden)]
pub mod wording;

pub use cli::run;
