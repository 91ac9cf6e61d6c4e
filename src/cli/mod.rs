//! The commands. Results go to standard output and messages to standard error.

mod backup;
mod check;
mod demo;
mod failure;
mod health;
mod import;
mod input;
mod pair;
mod plan;
mod ratings;
mod roster;
mod serve;
mod standings;
mod unpack;
mod user;
mod welcome;

use std::{env, path::Path, process::ExitCode};

use clap::{Parser, Subcommand};
use failure::Failure;

use crate::app::{App, Clock, Fault};

/// Runs over-the-board chess for schools, clubs and camps.
#[derive(Parser)]
#[command(name = "nextboard", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the web app. This is what happens when no command is given.
    Serve(serve::Options),
    /// Serve a throw-away school with tournaments in progress.
    Demo(demo::Options),
    /// Add an organiser, or reset a lost password.
    User(user::Options),
    /// Save every group and tournament in one file.
    Backup(backup::Options),
    /// Add what a backup holds. Tournaments that are here already are kept.
    Restore(backup::Options),
    /// Import a tournament from a TRF file.
    Import(import::Options),
    /// Work out the rounds, games and finish of each format.
    Plan(plan::Options),
    #[command(flatten)]
    Engine(EngineCommand),
    /// Pair every round of TRF files again and report the differences.
    Check(check::Options),
    /// Print the standings of a TRF file as CSV.
    Standings(standings::Options),
    /// Work out club ratings from a CSV list of games.
    Ratings(ratings::Options),
    /// Show how a class list would be read.
    Roster(roster::Options),
    /// Ask the server on this machine whether it is well, as a container's health check does.
    Health(health::Options),
    #[command(name = unpack::COMMAND, hide = true)]
    Unpack,
}

// This is a parser too, as building the one for every command takes a tenth of a small pairing run.
#[derive(Parser)]
#[command(name = "nextboard")]
enum EngineCommand {
    /// Pair the next round of a TRF file.
    Pair(pair::Options),
}

/// Runs the command named by the process's arguments.
pub fn run() -> ExitCode {
    let name = env::args_os().nth(1).unwrap_or_default();
    let is_for_engine = name.to_str().is_some_and(EngineCommand::has_subcommand);
    let outcome = if is_for_engine { run_engine(parse()) } else { run_any() };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn run_engine(EngineCommand::Pair(options): EngineCommand) -> Result<(), Failure> {
    pair::run(options)
}

// Inlined, this would have every command set up the server's large stack frame.
#[inline(never)]
fn run_any() -> Result<(), Failure> {
    let cli: Cli = parse();
    unpack::isolate_workbooks();
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(options),
        Command::Demo(options) => demo::run(options),
        Command::User(options) => user::run(options),
        Command::Backup(options) => backup::back_up(options),
        Command::Restore(options) => backup::restore(options),
        Command::Import(options) => import::run(options),
        Command::Plan(options) => plan::run(options),
        Command::Engine(command) => run_engine(command),
        Command::Check(options) => check::run(options),
        Command::Standings(options) => standings::run(options),
        Command::Ratings(options) => ratings::run(options),
        Command::Roster(options) => roster::run(options),
        Command::Health(options) => health::run(options),
        Command::Unpack => unpack::run(),
    }
}

/// Reads the process's arguments, or ends it with the help or the usage.
fn parse<T: Parser>() -> T {
    let mut matches = without_empty_variables(T::command()).get_matches();
    T::from_arg_matches_mut(&mut matches).unwrap_or_else(|cause| cause.exit())
}

/// An empty variable counts as unset, as that is how a compose file or a unit leaves one out.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let command = command.mut_args(|option| {
        let is_empty = option.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty());
        if is_empty { option.env(None) } else { option }
    });
    command.mut_subcommands(without_empty_variables)
}

/// For the commands that open the database. The others never start a runtime.
fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> Result<(), Failure> {
    if let Some(zone) = Clock::unknown_time_zone() {
        eprintln!(
            "nextboard: TZ is “{zone}”, which is not a time zone, so dates and times are in UTC. \
             Give a name such as Europe/London."
        );
    }
    // Each thread keeps a heap of its own, so there are only enough to pair on every core and
    // check a password.
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let outcome = runtime
        .enable_all()
        .max_blocking_threads(crate::app::cores() + 1)
        .build()?
        .block_on(command);
    outcome.map_err(|cause| {
        Failure::UnusableInput(match Fault::behind(&cause) {
            Some(fault) => {
                let (said, advice) = (fault.to_string(), fault.advice());
                let mut details: Vec<_> = cause.chain().map(ToString::to_string).collect();
                details.retain(|detail| *detail != said);
                details.truncate(2);
                format!("{}\n\n{said} Nothing was changed. {advice}", details.join(": "))
            }
            None => format!("{cause:#}"),
        })
    })
}

/// For a command that would only mislead if it made an empty database in the wrong folder.
async fn open_existing(folder: &Path) -> anyhow::Result<App> {
    let advice = "name the server's data folder with --data";
    anyhow::ensure!(
        App::has_data(folder),
        "there is no database in {}; {advice}",
        folder.display()
    );
    App::open(folder).await
}
