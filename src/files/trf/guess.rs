//! What the reader decided where the file did not say, or said two things.

use std::fmt;

use crate::chess::{ByeKind, Color, EntryId, Points, Scoring};

/// A choice that the reader had to make. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    /// The file is not sound Unicode, and was read in the encoding of this name.
    Encoding(&'static str),
    /// Taken from the first game, or White if there is none.
    InitialColor(Color),
    /// The type names Baku acceleration, and no record says who has virtual points.
    Baku,
    Colors {
        round: usize,
        white: EntryId,
        black: EntryId,
    },
    /// A win with no opponent, which could be either kind of bye.
    ByeKind {
        round: usize,
        player: EntryId,
        kind: ByeKind,
    },
    ByeFromPoints {
        round: usize,
        player: EntryId,
        kind: ByeKind,
    },
    /// No record gives the scoring, and only this one explains the points fields.
    Scoring(Scoring),
    PointsDisagree {
        player: EntryId,
        stated: Points,
        counted: Points,
    },
    UnreadableRating {
        player: EntryId,
        found: String,
    },
    MoreRoundsThanAnnounced {
        announced: usize,
        paired: usize,
    },
}

impl Guess {
    /// Whether the guess could change the standings. Some matter only to pairing.
    pub fn bears_on_standings(&self) -> bool {
        !matches!(self, Self::InitialColor(_) | Self::Baku)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding(name) => {
                write!(f, "The file was read as {name}, so check the accents in names.")
            }
            Self::InitialColor(color) => {
                write!(f, "The top seed's first colour is not given, and was taken as {color}.")
            }
            Self::Baku => {
                write!(f, "Baku's virtual points were worked out as if nobody had entered late.")
            }
            Self::Colors { round, white, black } => write!(
                f,
                "Round {round} gives no colours for players {white} and {black}, so {white} was \
                 given White."
            ),
            Self::ByeKind { round, player, kind } => write!(
                f,
                "Player {player} wins round {round} without an opponent, which was taken as {}.",
                bye_name(*kind)
            ),
            Self::ByeFromPoints { round, player, kind } => write!(
                f,
                "Player {player} has more points than results, so the blank round {round} was \
                 taken as {}.",
                bye_name(*kind)
            ),
            Self::Scoring(Scoring { win, draw, loss, pairing_bye, .. }) => write!(
                f,
                "The scoring is not given. The players' points fit {win} for a win, {draw} for a \
                 draw, {loss} for a loss and {pairing_bye} for the bye."
            ),
            Self::PointsDisagree { player, stated, counted } => write!(
                f,
                "Player {player} is listed on {stated}, but the results add up to {counted}. The \
                 results were kept."
            ),
            Self::UnreadableRating { player, found } => {
                write!(f, "Player {player} was taken as unrated, as “{found}” is not a rating.")
            }
            Self::MoreRoundsThanAnnounced { announced, paired } => {
                write!(
                    f,
                    "The file announces {announced} rounds but holds {paired}. All were kept."
                )
            }
        }
    }
}

fn bye_name(kind: ByeKind) -> &'static str {
    match kind {
        ByeKind::Pairing => "the pairing-allocated bye",
        ByeKind::FullPoint => "a full-point bye",
        ByeKind::HalfPoint => "a half-point bye",
        ByeKind::ZeroPoint => "a zero-point bye",
    }
}
