//! `nextboard standings`: a TRF's standings as CSV.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    chess::Scale,
    files::{spreadsheet, trf::Document},
    standings::{Line, Standings, TieBreak, Value},
};

/// The arguments of `nextboard standings`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournament, as a TRF.
    file: PathBuf,
    /// FIDE's codes, in order [default: those in the file, or else BH,BH/C1,DE,WIN].
    #[arg(long, value_name = "CODES", value_delimiter = ',', env = "NEXTBOARD_TIEBREAKS")]
    tiebreaks: Vec<TieBreak>,
    /// What the file's numbers are [default: whichever most of them look like].
    #[arg(long, env = "NEXTBOARD_SCALE")]
    scale: Option<ScaleName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScaleName {
    /// Three-digit ECF grades.
    Grade,
    /// Four-digit ratings.
    Rating,
}

/// Prints the table.
pub fn run(options: Options) -> Result<(), Failure> {
    let document = input::trf(&options.file)?;
    for guess in document.guesses.iter().filter(|guess| guess.bears_on_standings()) {
        eprintln!("nextboard: {guess}");
    }
    let columns = if options.tiebreaks.is_empty() {
        announced_tie_breaks(&document)
    } else {
        options.tiebreaks
    };
    let scale = match options.scale {
        Some(ScaleName::Grade) => Scale::Grade,
        Some(ScaleName::Rating) => Scale::Rating,
        None => Scale::proposed_for(document.table.rows.iter().filter_map(|row| row.rating))
            .unwrap_or(Scale::Rating),
    };
    let system = document.headers.system();
    let standings = Standings::new(&document.table, &columns, scale, system);
    for dropped in standings.dropped() {
        eprintln!("nextboard: {dropped}");
    }
    let rows = standings.lines().iter().map(|line| row(&document, &standings, &columns, line));
    Ok(io::stdout().write_all(&spreadsheet::to_csv([header(&columns)].into_iter().chain(rows)))?)
}

fn announced_tie_breaks(document: &Document) -> Vec<TieBreak> {
    let (known, unknown) = document.known_tie_breaks();
    for code in unknown {
        eprintln!("nextboard: The file's tie-break {code:?} is unknown and is not used.");
    }
    if known.is_empty() { TieBreak::DEFAULT.to_vec() } else { known }
}

fn header(columns: &[TieBreak]) -> Vec<String> {
    let codes = columns.iter().map(|tie_break| tie_break.code());
    let headings = ["rank", "start", "name", "rating", "points"].into_iter().chain(codes);
    headings.chain(["white", "black", "performance"]).map(String::from).collect()
}

/// A dropped tie-break keeps its column, empty.
fn row(
    document: &Document,
    standings: &Standings,
    columns: &[TieBreak],
    line: &Line,
) -> Vec<String> {
    let player = &document.players[line.player.0];
    let rating = document.table[line.player].rating;
    let decimal = |value: Option<Value>| value.map(Value::decimal).unwrap_or_default();
    let mut row = vec![
        line.rank.to_string(),
        player.start.to_string(),
        player.name().to_string(),
        rating.map(|rating| rating.to_string()).unwrap_or_default(),
        line.points.decimal(),
    ];
    let mut values = line.values.iter().copied();
    for tie_break in columns {
        let is_used = standings.tie_breaks().contains(tie_break);
        row.push(decimal(if is_used { values.next().flatten() } else { None }));
    }
    row.extend([line.whites.to_string(), line.blacks.to_string()]);
    row.push(decimal(line.performance.map(|performance| performance.value)));
    row
}
