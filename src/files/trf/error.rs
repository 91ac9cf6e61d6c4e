//! Why a file was refused.

use super::teams;
use crate::chess::{EntryId, limits};

/// A refusal, with the line that it is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Error {
    /// From 1. None when the fault is the whole file's.
    pub line: Option<usize>,
    pub cause: Cause,
}

/// More forbidden pairs than this would take long to expand, and no event has them.
pub(super) const MAX_FORBIDDEN_PAIRS: usize = 500_000;

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is larger than the limit of {} MB", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("this is not a tournament report file (TRF): no line starts with “001” and a player")]
    NoPlayers,
    #[error("a tournament can have at most {} players", limits::PLAYERS)]
    TooManyPlayers,
    #[error("a tournament can have at most {} rounds", limits::ROUNDS)]
    TooManyRounds,
    #[error("a file can forbid at most {MAX_FORBIDDEN_PAIRS} pairs")]
    TooManyForbiddenPairs,
    #[error("this is a team event, and only an individual event can be used here")]
    TeamEvent,
    #[error(transparent)]
    Teams(teams::Cause),
    #[error("record 299 awards points outside the results, which Nextboard cannot keep")]
    UnusualAward,
    #[error("{0} must score the same as {1}")]
    UnevenScoring(&'static str, &'static str),
    #[error("the bye of a Double Swiss must be worth at least a drawn game")]
    MatchByeBelowDraw,
    #[error("expected {expected}, but found {}", quoted(found))]
    Unreadable { expected: &'static str, found: String },
    #[error(
        "round {round} reads “{found}”; expected an opponent, a colour and a result such as \
         “12 w 1”, with the result in column {}", 89 + 10 * round
    )]
    UnreadableRound { round: usize, found: String },
    #[error("start number {player} is already used on line {first_line}")]
    RepeatedStartNumber { player: EntryId, first_line: usize },
    #[error("player {player} is already listed on line {first_line}, and can be in only one team")]
    ListedTwice { player: EntryId, first_line: usize },
    #[error("expected the players' start numbers to begin in column {column}, after the name")]
    MisplacedSquad { column: usize },
    #[error("no player has start number {0}")]
    UnknownPlayer(EntryId),
    #[error("in round {round}, player {player} is their own opponent")]
    OwnOpponent { round: usize, player: EntryId },
    #[error("in round {round}, player {player} meets {opponent}, but line {other_line} {conflict}")]
    Contradiction {
        round: usize,
        player: EntryId,
        opponent: EntryId,
        other_line: usize,
        conflict: &'static str,
    },
}

fn quoted(text: &str) -> String {
    if text.is_empty() { "nothing".into() } else { format!("“{text}”") }
}

impl Cause {
    /// A field that is not what was `expected`. Only the start of it is quoted.
    pub(super) fn unreadable(expected: &'static str, found: &str) -> Self {
        let shown = found.trim().chars().filter(|c| !c.is_control()).take(40);
        Self::Unreadable { expected, found: shown.collect() }
    }

    /// Blames a line.
    pub(super) fn at(self, line: usize) -> Error {
        Error { line: Some(line), cause: self }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}
