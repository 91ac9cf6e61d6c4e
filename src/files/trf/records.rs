//! Reads each line on its own. Records come in any order, so players are still start numbers.

use std::ops::RangeInclusive;

use super::{
    Cause, Error, Headers,
    columns::{Columns, points, round_number, start_number},
    player_line::{PlayerLine, round_dates},
    scoring::StatedScoring,
};
use crate::chess::{ByeKind, Color, EntryId, Points, limits, tidy};

#[derive(Default)]
pub struct Records<'a> {
    pub headers: Headers,
    pub players: Vec<PlayerLine<'a>>,
    pub national: Vec<PlayerLine<'a>>,
    /// The text of record `172`, without which there are no national records.
    pub rating_method: Option<&'a str>,
    pub total_rounds: Option<usize>,
    pub initial_color: Option<Color>,
    /// `XXC rank`: the order of the lines is the ranking, whatever the start numbers.
    pub ranked_by_line: bool,
    pub scoring: StatedScoring,
    pub tie_breaks: Vec<String>,
    pub byes: Vec<ByeRecord>,
    pub bars: Vec<BarRecord>,
    pub accelerations: Vec<Acceleration>,
}

pub struct ByeRecord {
    pub line: usize,
    /// None for the round about to be paired.
    pub round: Option<usize>,
    pub kind: ByeKind,
    pub players: Vec<EntryId>,
}

/// No two of these players may meet.
pub struct BarRecord {
    pub line: usize,
    pub rounds: RangeInclusive<usize>,
    pub players: Vec<EntryId>,
}

pub struct Acceleration {
    pub points: Points,
    pub rounds: RangeInclusive<usize>,
    pub players: RangeInclusive<EntryId>,
}

/// More than FIDE defines, so any further codes are repeats.
const MAX_TIE_BREAKS: usize = 50;
pub const EVERY_ROUND: RangeInclusive<usize> = 1..=limits::ROUNDS;

impl<'a> Records<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let mut records = Self::default();
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for (text, line) in lines.zip(1..) {
            records.add(line, text).map_err(|cause| cause.at(line))?;
        }
        Ok(records)
    }

    /// Rulers, comments and unknown records are passed over.
    fn add(&mut self, line: usize, whole: &'a str) -> Result<(), Cause> {
        let Some((record, text)) = whole.split_at_checked(3) else { return Ok(()) };
        if !text.starts_with([' ', '\t']) {
            return Ok(());
        }
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        match record {
            "001" => self.add_player(line, whole)?,
            "142" | "XXR" => self.total_rounds = total_rounds(text)?,
            "152" | "XXC" => self.read_color(text)?,
            "162" => self.scoring.read_162(line, text)?,
            "XXS" => self.scoring.read_xxs(line, text)?,
            "BBW" | "BBD" | "BBL" | "BBZ" | "BBF" | "BBU" => {
                self.scoring.read_bb(line, record, text)?;
            }
            "172" => self.rating_method = Some(text),
            "202" | "212" => self.tie_breaks = tie_breaks(text),
            "240" => self.byes.push(requested_byes(line, whole)?),
            "XXZ" => {
                let players = start_numbers(text)?;
                self.byes.push(ByeRecord { line, round: None, kind: ByeKind::ZeroPoint, players });
            }
            "250" => self.accelerations.push(acceleration(whole)?),
            "XXA" => self.read_virtual_points(whole)?,
            "260" => {
                let columns = Columns::of_characters(whole);
                let rounds = round_range(columns.field(5..=7), columns.field(9..=11))?;
                self.bars.push(BarRecord {
                    line,
                    rounds,
                    players: start_numbers(columns.from(12))?,
                });
            }
            "XXP" => {
                self.bars.push(BarRecord {
                    line,
                    rounds: EVERY_ROUND,
                    players: start_numbers(text)?,
                });
            }
            "132" => self.headers.round_dates = round_dates(whole),
            "299" => return Err(Cause::UnusualAward),
            "013" | "300" | "310" | "320" | "330" | "352" | "362" | "801" | "802" => {
                return Err(Cause::TeamEvent);
            }
            _ if is_federation(record) => self.add_national(line, whole),
            _ => self.read_header(record, text),
        }
        Ok(())
    }

    fn add_player(&mut self, line: usize, whole: &'a str) -> Result<(), Cause> {
        if self.players.len() == limits::PLAYERS {
            return Err(Cause::TooManyPlayers);
        }
        self.players.push(PlayerLine::parse(line, whole)?);
        Ok(())
    }

    /// Any three capitals might be a federation, so a line that does not fit is something else.
    fn add_national(&mut self, line: usize, whole: &'a str) {
        if self.national.len() < limits::PLAYERS {
            self.national.extend(PlayerLine::parse(line, whole).ok());
        }
    }

    fn read_header(&mut self, record: &str, text: &str) {
        let headers = &mut self.headers;
        let header = match record {
            "012" => &mut headers.name,
            "022" => &mut headers.venue,
            "032" => &mut headers.federation,
            "042" => &mut headers.start_date,
            "052" => &mut headers.end_date,
            "092" => &mut headers.type_text,
            "102" => &mut headers.arbiter,
            "122" => &mut headers.time_control,
            "222" if headers.time_control.is_empty() => &mut headers.time_control,
            "192" => &mut headers.type_code,
            // The counts of players and teams, and the program that wrote the file.
            "062" | "072" | "082" | "182" => return,
            _ => {
                let is_numbered = record.bytes().all(|byte| byte.is_ascii_digit());
                return headers.unread_records.extend(is_numbered.then(|| record.to_owned()));
            }
        };
        *header = tidy(text);
    }

    fn read_color(&mut self, text: &str) -> Result<(), Cause> {
        for word in text.split_whitespace() {
            match word.to_ascii_lowercase().as_str() {
                "w" | "white1" => self.initial_color = Some(Color::White),
                "b" | "black1" => self.initial_color = Some(Color::Black),
                "rank" => self.ranked_by_line = true,
                _ => return Err(Cause::unreadable("W, B, white1, black1 or rank", word)),
            }
        }
        Ok(())
    }

    /// `XXA    6  1.0  1.0  0.5`, where a blank round is worth nothing.
    fn read_virtual_points(&mut self, whole: &str) -> Result<(), Cause> {
        let columns = Columns::of_characters(whole);
        let player = start_number(columns.field(5..=8))?;
        for round in EVERY_ROUND {
            let value = columns.field(4 + 5 * round..=8 + 5 * round);
            if !value.is_empty() {
                let (rounds, players) = (round..=round, player..=player);
                self.accelerations.push(Acceleration { points: points(value)?, rounds, players });
            }
        }
        Ok(())
    }
}

fn is_federation(record: &str) -> bool {
    // Tornelo's `DAT` lines also begin with a start number.
    record.bytes().all(|letter| letter.is_ascii_uppercase()) && record != "DAT"
}

fn total_rounds(text: &str) -> Result<Option<usize>, Cause> {
    if text.parse() == Ok(0) { Ok(None) } else { round_number(text).map(Some) }
}

fn tie_breaks(text: &str) -> Vec<String> {
    let codes = text.split([',', ' ']).filter(|code| !code.is_empty());
    codes.map(str::to_ascii_uppercase).filter(|code| code != "PTS").take(MAX_TIE_BREAKS).collect()
}

/// Zeros are padding.
fn start_numbers(text: &str) -> Result<Vec<EntryId>, Cause> {
    text.split_whitespace().filter(|word| word.parse() != Ok(0)).map(start_number).collect()
}

/// A blank or zero leaves that end open.
fn round_range(first: &str, last: &str) -> Result<RangeInclusive<usize>, Cause> {
    let bound = |text: &str, open: usize| match text.parse::<usize>() {
        Ok(round @ 1..) => Ok(round),
        Ok(0) => Ok(open),
        Err(_) if text.is_empty() => Ok(open),
        Err(_) => Err(Cause::unreadable("a round number", text)),
    };
    Ok(bound(first, 1)?..=bound(last, limits::ROUNDS)?.min(limits::ROUNDS))
}

/// `240 H 003 0012 0027`
fn requested_byes(line: usize, whole: &str) -> Result<ByeRecord, Cause> {
    let columns = Columns::of_characters(whole);
    let kind = match columns.field(5..=5) {
        "F" | "f" => ByeKind::FullPoint,
        "H" | "h" => ByeKind::HalfPoint,
        "Z" | "z" => ByeKind::ZeroPoint,
        other => return Err(Cause::unreadable("F, H or Z in column 5", other)),
    };
    let round = Some(round_number(columns.field(6..=9))?);
    Ok(ByeRecord { line, round, kind, players: start_numbers(columns.from(10))? })
}

/// `250       1.0 001 002 0001 0010`
fn acceleration(whole: &str) -> Result<Acceleration, Cause> {
    let columns = Columns::of_characters(whole);
    Ok(Acceleration {
        points: points(columns.field(10..=13))?,
        rounds: round_range(columns.field(15..=17), columns.field(19..=21))?,
        players: start_number(columns.field(23..=26))?..=start_number(columns.field(28..=31))?,
    })
}
