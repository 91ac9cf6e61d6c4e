//! Record `001`, and the national record that shares its columns.

use std::ops::RangeInclusive;

use super::{
    Cause,
    columns::{self, Columns},
};
use crate::chess::{ByeKind, Color, EntryId, Outcome, Points, limits};

const START: RangeInclusive<usize> = 5..=8;
const NAME: RangeInclusive<usize> = 15..=47;
/// How many characters of a player's name fit.
pub const NAME_WIDTH: usize = *NAME.end() - *NAME.start() + 1;
const RATING: RangeInclusive<usize> = 49..=52;
const ID: RangeInclusive<usize> = 58..=68;
const POINTS: RangeInclusive<usize> = 81..=84;
/// Each round is two spaces and then eight columns such as `  12 w 1`.
const ROUNDS_FROM: usize = 90;
const ROUND_WIDTH: usize = 10;
/// The blank columns that follow the name, rating, federation, id, birth date and points.
const GAPS: [usize; 6] = [48, 53, 57, 69, 80, 85];

/// A player's line, cut into its fields.
pub struct PlayerLine<'a> {
    pub line: usize,
    pub start: EntryId,
    pub name: &'a str,
    pub rating: &'a str,
    pub id: &'a str,
    pub points: Option<Points>,
    pub rounds: Vec<Entry>,
    pub unrated_rounds: Vec<usize>,
    pub unread_details: Vec<&'static str>,
}

/// One round as one line tells it, not yet checked against the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Game {
        opponent: EntryId,
        color: Option<Color>,
        result: Claim,
    },
    Bye(ByeKind),
    /// `0000 - +`, from before there were letters for byes.
    WinWithoutOpponent,
    /// `0000 -` with no result: some programs show what it earned only in the points field.
    Unscored,
    Empty,
}

/// A game's result, as one of its two lines tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Played(Outcome),
    Forfeit { won: bool },
    Open,
}

impl Entry {
    /// Whether the player took part in that round's pairing.
    pub fn is_paired(&self) -> bool {
        matches!(self, Self::Game { .. } | Self::Bye(ByeKind::Pairing))
    }

    /// Whether it is a game with no result yet.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Game { result: Claim::Open, .. })
    }

    /// The kind of bye, if it is one.
    pub fn bye(self) -> Option<ByeKind> {
        if let Self::Bye(kind) = self { Some(kind) } else { None }
    }
}

impl<'a> PlayerLine<'a> {
    /// Cuts a line by characters, or by bytes where only that lines its fields up.
    pub fn parse(line: usize, text: &'a str) -> Result<Self, Cause> {
        let by_characters = Self::cut(line, Columns::of_characters(text));
        let fits = |cut: &Result<_, _>, columns| cut.is_ok() && is_aligned(columns);
        if text.is_ascii() || fits(&by_characters, Columns::of_characters(text)) {
            return by_characters;
        }
        let by_bytes = Self::cut(line, Columns::of_bytes(text));
        if by_characters.is_err() && by_bytes.is_ok() || fits(&by_bytes, Columns::of_bytes(text)) {
            by_bytes
        } else {
            by_characters
        }
    }

    fn cut(line: usize, columns: Columns<'a>) -> Result<Self, Cause> {
        let start = columns::start_number(columns.field(START))?;
        let rounds_text = columns.from(ROUNDS_FROM);
        let rounds = entries(rounds_text)?;
        Ok(Self {
            line,
            start,
            name: columns.field(NAME),
            rating: columns.field(RATING),
            id: columns.field(ID),
            points: columns.field(POINTS).parse().ok(),
            unrated_rounds: unrated_rounds(rounds_text, &rounds),
            rounds,
            unread_details: unread_details(columns),
        })
    }

    /// What the line has for a round, counted from 1.
    pub fn entry(&self, round: usize) -> Entry {
        self.rounds.get(round - 1).copied().unwrap_or(Entry::Empty)
    }
}

/// Programs write an unknown birth date as zeros.
fn unread_details(columns: Columns<'_>) -> Vec<&'static str> {
    let details =
        [("sex", 10..=10), ("title", 11..=13), ("federation", 54..=56), ("birth date", 70..=79)];
    let is_given = |text: &str| text.contains(|c: char| c.is_alphanumeric() && c != '0');
    details
        .into_iter()
        .filter_map(|(what, at)| is_given(columns.field(at)).then_some(what))
        .collect()
}

/// The rounds of the games whose result is a letter, where `entries` were read from `text`.
fn unrated_rounds(text: &str, entries: &[Entry]) -> Vec<usize> {
    let results = text.as_bytes().iter().skip(ROUND_WIDTH - 1).step_by(ROUND_WIDTH);
    let is_unrated = |result: &u8, entry: &Entry| {
        matches!(result.to_ascii_uppercase(), b'W' | b'D' | b'L')
            && matches!(entry, Entry::Game { .. })
    };
    let rounds = results.zip(entries).zip(1..);
    rounds
        .filter_map(|((result, entry), round)| is_unrated(result, entry).then_some(round))
        .collect()
}

/// The dates of record `132`, each of which stands above its round.
pub fn round_dates(whole: &str) -> Vec<String> {
    let chunks = Columns::of_characters(whole).from(ROUNDS_FROM).as_bytes().chunks(ROUND_WIDTH);
    chunks.take(limits::ROUNDS).map(|date| String::from_utf8_lossy(date).trim().into()).collect()
}

fn is_aligned(columns: Columns<'_>) -> bool {
    GAPS.iter().all(|&gap| columns.field(gap..=gap).is_empty())
}

fn entries(text: &str) -> Result<Vec<Entry>, Cause> {
    let chunks = text.as_bytes().chunks(ROUND_WIDTH);
    let mut entries = Vec::with_capacity(chunks.len().min(limits::ROUNDS));
    for (chunk, round) in chunks.zip(1..) {
        if round > limits::ROUNDS {
            return Err(Cause::TooManyRounds);
        }
        let mut padded = [b' '; ROUND_WIDTH];
        padded[..chunk.len()].copy_from_slice(chunk);
        entries.push(entry(padded).ok_or_else(|| {
            let found = String::from_utf8_lossy(chunk).replace(char::is_control, " ");
            Cause::UnreadableRound { round, found: found.trim().into() }
        })?);
    }
    Ok(entries)
}

fn entry(columns: [u8; ROUND_WIDTH]) -> Option<Entry> {
    let [b' ', b' ', opponent @ .., b' ', color, b' ', result] = columns else { return None };
    let color = match color.to_ascii_lowercase() {
        b'w' => Some(Color::White),
        b'b' => Some(Color::Black),
        b'-' | b' ' => None,
        _ => return None,
    };
    let result = result.to_ascii_uppercase();
    match number(opponent.trim_ascii())? {
        0 if columns == [b' '; ROUND_WIDTH] => Some(Entry::Empty),
        0 => without_opponent(result),
        opponent => {
            Some(Entry::Game { opponent: EntryId(opponent), color, result: claim(result)? })
        }
    }
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |number, &digit| Some(number * 10 + char::from(digit).to_digit(10)?))
}

fn claim(code: u8) -> Option<Claim> {
    Some(match code {
        b'1' | b'W' => Claim::Played(Outcome::Win),
        b'=' | b'D' => Claim::Played(Outcome::Draw),
        b'0' | b'L' => Claim::Played(Outcome::Loss),
        b'+' => Claim::Forfeit { won: true },
        b'-' => Claim::Forfeit { won: false },
        b' ' | b'Z' | b'?' | b'X' | b'*' => Claim::Open,
        _ => return None,
    })
}

fn without_opponent(code: u8) -> Option<Entry> {
    Some(match code {
        b'U' => Entry::Bye(ByeKind::Pairing),
        b'F' => Entry::Bye(ByeKind::FullPoint),
        b'H' | b'=' | b'D' => Entry::Bye(ByeKind::HalfPoint),
        b'Z' | b'-' | b'0' | b'L' => Entry::Bye(ByeKind::ZeroPoint),
        b'+' | b'1' | b'W' => Entry::WinWithoutOpponent,
        b' ' => Entry::Unscored,
        _ => return None,
    })
}
