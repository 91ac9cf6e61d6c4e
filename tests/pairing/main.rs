//! The pairing engine: against recorded answers, against slower pairers, and the club's rules.

mod club;
mod commands;
mod enumerated;
mod explanations;
mod literal;
mod properties;
mod setting;
mod simulation;
mod systems;
