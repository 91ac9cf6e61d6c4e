//! Reads each line on its own. Records come in any order, so players are still start numbers.

use std::ops::RangeInclusive;

use super::{
    Cause, Error, Headers,
    columns::{Columns, points, round_number, start_number, start_numbers},
    player_line::{PlayerLine, round_dates},
    scoring::StatedScoring,
    squads::SquadLine,
};
use crate::chess::{ByeKind, Color, EntryId, Points, limits, teams, tidy};

/// One line that holds a record.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// From 1.
    pub line: usize,
    /// The first three characters.
    pub kind: &'a str,
    /// The rest, without its padding.
    pub text: &'a str,
    pub whole: &'a str,
}

/// All that a file's lines say, before they are checked against each other.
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
    /// The `013` lines, which in an individual event give the schools.
    pub squads: Vec<SquadLine>,
}

/// Byes asked for in record `240` or `XXZ`.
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

/// Virtual points for a run of start numbers, over a run of rounds.
pub struct Acceleration {
    pub points: Points,
    pub rounds: RangeInclusive<usize>,
    pub players: RangeInclusive<EntryId>,
}

/// More than FIDE defines, so any further codes are repeats.
const MAX_TIE_BREAKS: usize = 50;
/// The rounds of a bar that has no end.
pub const EVERY_ROUND: RangeInclusive<usize> = 1..=limits::ROUNDS;

impl<'a> Records<'a> {
    /// Reads the records of an individual event.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        // Room that is never written to costs nothing, and growing would copy every line.
        let mut records = Self { players: Vec::with_capacity(limits::PLAYERS), ..Self::default() };
        for record in lines(text) {
            records.add(record).map_err(|cause| cause.at(record.line))?;
        }
        Ok(records)
    }

    /// Takes in one record. Unknown ones are passed over.
    pub fn add(
        &mut self,
        Record { line, kind: record, text, whole }: Record<'a>,
    ) -> Result<(), Cause> {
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
            "250" => {
                let points = points(Columns::of_characters(whole).field(10..=13))?;
                self.accelerations.push(acceleration(whole, points)?);
            }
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
            "013" => self.squads.push(SquadLine::parse_013(line, whole)?),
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
        if self.national.len() < teams::MAX_PLAYERS {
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

/// The file's records, without rulers, comments and records that hold nothing.
pub fn lines(text: &str) -> impl Iterator<Item = Record<'_>> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).filter_map(|(whole, line)| {
        let (kind, rest) = whole.split_at_checked(3)?;
        let text = rest.trim();
        let is_record = rest.starts_with([' ', '\t']) && !text.is_empty();
        is_record.then_some(Record { line, kind, text, whole })
    })
}

/// The line that makes the file a team event: a `310`, or a type that says so of its `013` lines.
pub fn team_event_line(text: &str) -> Option<usize> {
    let (mut stated, mut has_squads) = (None, false);
    for Record { line, kind, text, .. } in lines(text) {
        match kind {
            "310" => return Some(line),
            "013" => has_squads = true,
            "092" | "192" if names_team_play(text) => stated = stated.or(Some(line)),
            _ => {}
        }
    }
    stated.filter(|_| has_squads)
}

fn names_team_play(type_text: &str) -> bool {
    let words = type_text.to_lowercase();
    (words.contains("team") || words.contains("scheveningen")) && !words.contains("individual")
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

/// Reads who has these `points` and when, from a line such as `250       1.0 001 002 0001 0010`.
pub fn acceleration(whole: &str, points: Points) -> Result<Acceleration, Cause> {
    let columns = Columns::of_characters(whole);
    Ok(Acceleration {
        points,
        rounds: round_range(columns.field(15..=17), columns.field(19..=21))?,
        players: start_number(columns.field(23..=26))?..=start_number(columns.field(28..=31))?,
    })
}
