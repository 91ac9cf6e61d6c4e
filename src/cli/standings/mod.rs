//! `nextboard standings`: a TRF's standings as CSV.

mod players;
mod teams;

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    str::FromStr,
};

use clap::builder::RangedU64ValueParser;

use super::{
    failure::Failure,
    input::{self, Event, SystemName},
};
use crate::{
    chess::limits,
    files::{spreadsheet, trf::Guess},
    standings::Value,
};

/// The arguments of `nextboard standings`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournament, as a TRF.
    file: PathBuf,
    /// FIDE's codes, in order [default: those in the file, or else BH,BH/C1,DE,WIN; for teams,
    /// MPvGP,EDE,SB].
    #[arg(long, value_name = "CODES", value_delimiter = ',', env = "NEXTBOARD_TIEBREAKS")]
    tiebreaks: Vec<String>,
    /// What the file's numbers are [default: whichever most of them look like].
    #[arg(long, env = "NEXTBOARD_SCALE")]
    scale: Option<ScaleName>,
    /// The system that the event was played by [default: the one that the file names].
    #[arg(long, value_enum)]
    system: Option<SystemName>,
    /// Rank the schools of an individual event, which the file's 013 lines give.
    #[arg(long)]
    schools: bool,
    /// How many of each school's players count [default: 4].
    #[arg(long, value_name = "N", requires = "schools", value_parser = counted_players())]
    best: Option<usize>,
    /// Rank the teams of a team event.
    #[arg(long, conflicts_with_all = ["schools", "system"])]
    teams: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScaleName {
    /// Three-digit ECF grades.
    Grade,
    /// Four-digit ratings.
    Rating,
}

/// A table with its heading.
type Rows = Vec<Vec<String>>;

fn counted_players() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=limits::PLAYERS as u64)
}

/// Prints the table.
pub fn run(options: Options) -> Result<(), Failure> {
    let rows = if options.teams { teams::table(&options)? } else { players::table(&options)? };
    Ok(io::stdout().write_all(&spreadsheet::to_csv(rows))?)
}

impl Options {
    /// Reads the file, and reports the guesses that could change its standings.
    fn event(&self) -> Result<Event, Failure> {
        let event = input::event(&self.file, self.system)?;
        let guesses: &[Guess] = match &event {
            Event::Swiss(document) | Event::Keizer(document) => &document.guesses,
            Event::Teams(document) => &document.guesses,
        };
        for guess in guesses.iter().filter(|guess| guess.bears_on_standings()) {
            eprintln!("nextboard: {guess}");
        }
        Ok(event)
    }

    /// The tie-breaks in the call, which are players' or teams'.
    fn asked_for<TieBreak: FromStr<Err: Display>>(&self) -> Result<Vec<TieBreak>, Failure> {
        let parsed: Result<_, TieBreak::Err> = self.tiebreaks.iter().map(|it| it.parse()).collect();
        parsed.map_err(|unknown| Failure::WrongCall(format!("--tiebreaks: {unknown}")))
    }
}

/// The tie-breaks that a file lists, or else the `usual` ones.
fn announced<TieBreak: FromStr + Clone>(codes: &[String], usual: &[TieBreak]) -> Vec<TieBreak> {
    let mut known = Vec::new();
    for code in codes {
        match code.parse() {
            Ok(tie_break) => known.push(tie_break),
            Err(_) => {
                eprintln!("nextboard: The file's tie-break {code:?} is unknown and is not used.")
            }
        }
    }
    if known.is_empty() { usual.to_vec() } else { known }
}

/// A cell for each of the `columns`, from the `values` of those that are `used`. A tie-break that
/// was dropped keeps its column, empty.
fn cells<TieBreak: PartialEq>(
    columns: &[TieBreak],
    used: &[TieBreak],
    mut values: impl Iterator<Item = Option<Value>>,
) -> Vec<String> {
    let value = |column| if used.contains(column) { values.next().flatten() } else { None };
    columns.iter().map(value).map(|value| value.map(Value::decimal).unwrap_or_default()).collect()
}
