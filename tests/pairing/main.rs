//! The pairing engine: against recorded answers, against slower pairers, and the club's rules.

mod club;
mod commands;
mod enumerated;
mod explanations;
mod keizer;
mod literal;
mod properties;
mod schools;
mod setting;
mod simulation;
mod systems;
mod teams;
