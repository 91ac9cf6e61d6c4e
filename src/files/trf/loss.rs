//! What the writer did about the things that a TRF cannot hold.

use std::fmt;

/// Something that a written file lacks or alters. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Renumbered,
    Spelling,
    Grades,
    OpenGames {
        as_draws: bool,
    },
    ExtraTeamByes,
    /// This and those after it arise only in TRF-16.
    TieBreaks,
    NationalDetails,
    LaterByes,
    ForbiddenRounds,
    TeamRecords,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Renumbered => "Players are numbered afresh, in ranking order.",
            Self::Spelling => "Names are written without accents, and cut to 33 characters.",
            Self::Grades => "Grades are left out, as other programs would take them for ratings.",
            Self::OpenGames { as_draws: true } => {
                "Owed and unfinished games are written as unrated draws, as they count for pairing."
            }
            Self::OpenGames { as_draws: false } => {
                "Owed and unfinished games have a blank result, which some programs refuse."
            }
            Self::ExtraTeamByes => {
                "A round can have one pairing-allocated bye, so any more are half-point byes."
            }
            Self::TeamRecords => {
                "Teams' byes, forfeits, line-ups and scoring are in records of TRF-2026, which an \
                 older program passes over."
            }
            Self::TieBreaks => "The list of tie-breaks is left out. TRF-2026 holds it.",
            Self::NationalDetails => {
                "National ratings and codes are left out. TRF-2026 holds them."
            }
            Self::LaterByes => "Byes after the coming round are left out. TRF-2026 holds them.",
            Self::ForbiddenRounds => {
                "A pair barred in only some rounds is barred throughout or not at all, as in the \
                 coming round. TRF-2026 holds the rounds."
            }
        })
    }
}
