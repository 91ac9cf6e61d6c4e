//! How a team event is paired, as record `192` spells it.

use crate::{
    chess::teams::Unit,
    files::trf::Headers,
    pairing::{
        round_robin,
        swiss::teams::{Preferences, Rules},
    },
    standings::{RankingMethod, teams::Schedule},
};

/// How the teams are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairingMethod {
    Swiss(Rules),
    /// By the Berger tables, once or twice through.
    AllPlayAll {
        cycles: usize,
    },
}

impl PairingMethod {
    /// The format that a file names, and its primary score. One that names none is a Swiss with
    /// FIDE's defaults.
    pub(super) fn named_by(headers: &Headers) -> (Self, Unit) {
        let code = headers.type_code.to_ascii_uppercase();
        let has = |wanted| code.split('_').any(|word| word == wanted);
        let mut units = code.split('_').filter_map(|word| match word {
            "MP" => Some(Unit::MatchPoints),
            "GP" => Some(Unit::GamePoints),
            _ => None,
        });
        let (primary, secondary) = (units.next(), units.next());
        let format = if headers.system() == RankingMethod::RoundRobin || has("SCHEVENINGEN") {
            let stated = if code.is_empty() { &headers.type_text } else { &code };
            Self::AllPlayAll {
                cycles: if stated.to_uppercase().contains("DOUBLE") { 2 } else { 1 },
            }
        } else {
            let preferences = match primary {
                _ if has("TYPEB") => Preferences::TypeB,
                Some(_) if !has("TYPEA") => Preferences::None,
                _ => Preferences::TypeA,
            };
            Self::Swiss(Rules {
                preferences,
                uses_secondary: primary.is_some() == secondary.is_some(),
            })
        };
        (format, primary.unwrap_or(Unit::MatchPoints))
    }

    /// The text of record `092` and the code of `192`. FIDE's codes for an all-play-all have no
    /// place for the primary score, so `_GP` is added where it is not the usual one.
    pub(super) fn names(self, primary: Unit) -> (&'static str, String) {
        let word = |unit| if unit == Unit::MatchPoints { "_MP" } else { "_GP" };
        let unusual = if primary == Unit::MatchPoints { "" } else { word(primary) };
        match self {
            Self::AllPlayAll { cycles: 1 } => {
                ("Team: Round-Robin", format!("FIDE_TEAM_ROUNDROBIN{unusual}"))
            }
            Self::AllPlayAll { .. } => {
                ("Team: Double Round-Robin", format!("FIDE_TEAM_DOUBLEROUNDROBIN{unusual}"))
            }
            Self::Swiss(Rules { preferences, uses_secondary }) => {
                let kind = match preferences {
                    Preferences::TypeA => "_TYPEA",
                    Preferences::TypeB => "_TYPEB",
                    Preferences::None => "",
                };
                let secondary = if uses_secondary { word(!primary) } else { "" };
                ("Team: Swiss-System", format!("FIDE_TEAM{kind}{}{secondary}", word(primary)))
            }
        }
    }

    /// How the event is ranked.
    pub fn schedule(self) -> Schedule {
        match self {
            Self::Swiss(_) => Schedule::Swiss,
            Self::AllPlayAll { .. } => Schedule::AllPlayAll,
        }
    }

    /// The number of rounds, where the format fixes it.
    pub(super) fn scheduled_rounds(self, teams: usize) -> Option<usize> {
        match self {
            Self::Swiss(_) => None,
            Self::AllPlayAll { cycles } => Some(cycles * round_robin::rounds(teams)),
        }
    }
}
