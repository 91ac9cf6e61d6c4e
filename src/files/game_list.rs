//! A list of dated games as CSV, from which club ratings are worked out.

use csv::StringRecord;

use super::encoding;
use crate::{
    chess::{Color, Rating},
    group::club_rating::Game,
};

/// The largest list that is read, which holds about a million games.
pub const MAX_BYTES: usize = 50_000_000;
const HEADER: [&str; 6] = ["date", "white", "black", "result", "white_rating", "black_rating"];

/// Why a list was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is larger than the limit of {} MB", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error("line {0}: {1}")]
    Line(usize, Cause),
}

/// What is wrong with one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("expected the heading {}", HEADER.join(","))]
    Heading,
    #[error("expected {} columns, but found {found}; quote a name with a comma", HEADER.len())]
    Columns { found: usize },
    #[error("expected {expected}, but found “{found}”")]
    Unreadable { expected: &'static str, found: String },
    #[error("{0} has no name")]
    NoName(Color),
    #[error("White and Black are the same player")]
    OwnOpponent,
}

/// Reads the games in the file's order. A player is their exact name.
pub fn read(bytes: &[u8]) -> Result<Vec<Game<String>>, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let (text, _) = encoding::decode(bytes);
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = (reader.into_records())
        .map(|row| row.expect("text in memory is valid UTF-8, and rows may be any length"))
        .filter(|row| !cells(row).is_empty());
    let is_header = |row: &StringRecord| {
        cells(row).iter().map(|cell| cell.trim().to_ascii_lowercase()).eq(HEADER)
    };
    match rows.next() {
        Some(first) if is_header(&first) => {}
        first => {
            return Err(Error::Line(first.map_or(1, |row| line(&text, &row)), Cause::Heading));
        }
    }
    rows.map(|row| game(&row).map_err(|cause| Error::Line(line(&text, &row), cause))).collect()
}

/// A row without the blank cells that a spreadsheet leaves at its end.
fn cells(row: &StringRecord) -> Vec<&str> {
    let mut cells: Vec<&str> = row.iter().collect();
    while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
    cells
}

/// The line on which a row starts. The reader's own count is of where the row before it ended.
fn line(text: &str, row: &StringRecord) -> usize {
    let from = row.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
    text[..start].replace("\r\n", "\n").matches(['\r', '\n']).count() + 1
}

fn game(row: &StringRecord) -> Result<Game<String>, Cause> {
    let cells = cells(row);
    if cells.len() > HEADER.len() {
        return Err(Cause::Columns { found: cells.len() });
    }
    let [date, white, black, result, white_rating, black_rating] =
        std::array::from_fn(|column| cells.get(column).copied().unwrap_or_default());
    let date = date.trim().parse().map_err(|_| unreadable("a date such as 2026-09-07", date))?;
    let name = |name: &str, color| match name.trim() {
        "" => Err(Cause::NoName(color)),
        _ => Ok(name.to_owned()),
    };
    let players = [name(white, Color::White)?, name(black, Color::Black)?];
    if white == black {
        return Err(Cause::OwnOpponent);
    }
    let winner = match result.trim() {
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        "1/2" => None,
        other => return Err(unreadable("the result 1-0, 0-1 or 1/2", other)),
    };
    let rating = |text| Rating::parse(text).map_err(|_| unreadable("a rating such as 1450", text));
    Ok(Game { date, players, official: [rating(white_rating)?, rating(black_rating)?], winner })
}

fn unreadable(expected: &'static str, found: &str) -> Cause {
    let shown = found.trim().chars().filter(|c| !c.is_control()).take(40);
    Cause::Unreadable { expected, found: shown.collect() }
}
