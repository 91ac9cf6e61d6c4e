//! The team tie-breaks and their codes (articles 12 and 13).

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    chess::teams::Unit,
    standings::{self, tie_break::Basis},
};

/// Written, read and stored as FIDE's code, such as `EMGSB/C1` or `BH:GP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum TieBreak {
    /// An individual tie-break with matches for games, on the score named or else the primary.
    OnMatches(standings::TieBreak, Option<Unit>),
    /// `MPvGP`: the secondary score.
    Secondary,
    /// `EMMSB` and its kin: each opponent's `total` times what was `scored` against them.
    SonnebornBerger {
        total: Unit,
        scored: Unit,
        is_cut: bool,
    },
    /// `EDE`, and its variants that go on to the boards if two teams are left level.
    DirectEncounter {
        then: &'static [BoardRule],
    },
    /// `SSSC`: the secondary score, and a share of Buchholz.
    ScoreAndSchedule,
    OnBoards(BoardRule),
}

/// A tie-break from the game points on each board over the whole event (article 12).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardRule {
    /// `BC`: the lowest sum of board number times points, among teams level on game points.
    BoardCount,
    /// `TBR`: the most points on board 1, then on board 2, and so on.
    TopBoards,
    /// `BBE`: the most points without the bottom board, then without the bottom two, and so on.
    BottomBoardElimination,
}

/// A code that is not a team tie-break.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownTieBreak(pub String);

const OWN_CODES: [(&str, TieBreak); 18] = {
    use BoardRule::*;
    use Unit::{GamePoints as G, MatchPoints as M};
    const fn extended(total: Unit, scored: Unit, is_cut: bool) -> TieBreak {
        TieBreak::SonnebornBerger { total, scored, is_cut }
    }
    [
        ("MPvGP", TieBreak::Secondary),
        ("EMMSB", extended(M, M, false)),
        ("EMGSB", extended(M, G, false)),
        ("EGMSB", extended(G, M, false)),
        ("EGGSB", extended(G, G, false)),
        ("EMMSB/C1", extended(M, M, true)),
        ("EMGSB/C1", extended(M, G, true)),
        ("EGMSB/C1", extended(G, M, true)),
        ("EGGSB/C1", extended(G, G, true)),
        ("EDE", TieBreak::DirectEncounter { then: &[] }),
        ("EDEBT", TieBreak::DirectEncounter { then: &[BoardCount, TopBoards] }),
        ("EDEBB", TieBreak::DirectEncounter { then: &[BoardCount, BottomBoardElimination] }),
        ("EDET", TieBreak::DirectEncounter { then: &[TopBoards] }),
        ("EDEB", TieBreak::DirectEncounter { then: &[BottomBoardElimination] }),
        ("SSSC", TieBreak::ScoreAndSchedule),
        ("BC", TieBreak::OnBoards(BoardCount)),
        ("TBR", TieBreak::OnBoards(TopBoards)),
        ("BBE", TieBreak::OnBoards(BottomBoardElimination)),
    ]
};
const UNIT_CODES: [(&str, Unit); 2] = [(":MP", Unit::MatchPoints), (":GP", Unit::GamePoints)];

impl TieBreak {
    /// For an event that names none. They suit a league as well as a Swiss.
    pub const DEFAULT: [Self; 3] = [
        Self::Secondary,
        Self::DirectEncounter { then: &[] },
        Self::OnMatches(standings::TieBreak::SonnebornBerger, None),
    ];

    /// The codes of those that only teams have.
    pub fn own_codes() -> impl Iterator<Item = &'static str> {
        OWN_CODES.into_iter().map(|(code, _)| code)
    }

    /// The most that a tournament can have.
    pub const MAX_CHOSEN: usize = 8;

    /// Whether its value is only a place among the teams that were level.
    pub fn gives_a_place(self) -> bool {
        match self {
            Self::OnMatches(individual, _) => individual.is_direct_encounter(),
            Self::OnBoards(rule) => rule != BoardRule::BoardCount,
            other => matches!(other, Self::DirectEncounter { .. }),
        }
    }

    /// Those that a page offers. A file can name others.
    pub fn offered() -> impl Iterator<Item = Self> {
        let on_matches = ["SB", "BH", "BH/C1", "BH:GP", "BH:GP/C1", "WIN"].map(str::parse);
        OWN_CODES.into_iter().map(|(_, own)| own).chain(on_matches.into_iter().flatten())
    }
}

impl FromStr for TieBreak {
    type Err = UnknownTieBreak;

    /// Takes either case, `-C1` for `/C1`, and the score's name before or after the cut.
    fn from_str(text: &str) -> Result<Self, UnknownTieBreak> {
        let code = text.trim().to_ascii_uppercase().replace('-', "/");
        if let Some(&(_, own)) = OWN_CODES.iter().find(|(own, _)| own.eq_ignore_ascii_case(&code)) {
            return Ok(own);
        }
        let named = UNIT_CODES.into_iter().find(|(suffix, _)| code.contains(suffix));
        let code = named.map_or(code.clone(), |(suffix, _)| code.replacen(suffix, "", 1));
        match code.parse::<standings::TieBreak>() {
            Ok(individual) if individual.basis() != Basis::Ratings => {
                Ok(Self::OnMatches(individual, named.map(|(_, unit)| unit)))
            }
            _ => Err(UnknownTieBreak(text.trim().to_owned())),
        }
    }
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self::OnMatches(individual, unit) = self else {
            let own = OWN_CODES.iter().find(|(_, own)| own == self);
            return f.write_str(own.map_or("EDE", |(code, _)| code));
        };
        let code = individual.code();
        let (name, cut) = code.split_at(code.find('/').unwrap_or(code.len()));
        let named = UNIT_CODES.into_iter().find(|&(_, other)| Some(other) == unit);
        write!(f, "{name}{}{cut}", named.map_or("", |(suffix, _)| suffix))
    }
}

impl TryFrom<String> for TieBreak {
    type Error = UnknownTieBreak;

    fn try_from(code: String) -> Result<Self, UnknownTieBreak> {
        code.parse()
    }
}

impl From<TieBreak> for String {
    fn from(tie_break: TieBreak) -> Self {
        tie_break.to_string()
    }
}
