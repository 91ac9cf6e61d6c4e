//! The commands. Results go to standard output and messages to standard error.

mod check;
mod failure;
mod input;
mod pair;
mod roster;
mod standings;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Runs over-the-board chess for schools, clubs and camps.
#[derive(Parser)]
#[command(name = "nextboard", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Pair the next round of a TRF file.
    Pair(pair::Options),
    /// Pair every round of TRF files again and report the differences.
    Check(check::Options),
    /// Print the standings of a TRF file as CSV.
    Standings(standings::Options),
    /// Show how a class list would be read.
    Roster(roster::Options),
}

/// Runs the command named by the process's arguments.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Pair(options) => pair::run(options),
        Command::Check(options) => check::run(options),
        Command::Standings(options) => standings::run(options),
        Command::Roster(options) => roster::run(options),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
