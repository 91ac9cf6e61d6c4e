//! The Swiss systems, and which of them pairs a field.

use serde::{Deserialize, Serialize};

use super::{
    Position,
    brackets::Method,
    burstein, double, dutch,
    explain::{Ground, Obstacle},
    field::{Field, Opponents, Place},
};
use crate::pairing::{NoLegalPairing, Pairings};

/// The set of FIDE's rules by which a Swiss is paired.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum System {
    /// The Dutch system (C.04.3).
    #[default]
    Dutch,
    /// The Burstein system (C.04.4.2).
    Burstein,
    /// Two-game matches (C.04.5).
    DoubleSwiss,
}

/// Pairs a round by its system's rules alone.
pub fn pair(position: &Position) -> Result<Pairings, NoLegalPairing> {
    let field = Field::new(position);
    Ok(field.pairings(&opponents(&field)?))
}

impl System {
    /// The system that a TRF's record `192` names, with or without a suffix such as `_BAKU`.
    pub fn of_type_code(code: &str) -> Self {
        let is_named = |system: &Self| code.starts_with(system.type_code());
        [Self::Burstein, Self::DoubleSwiss].into_iter().find(is_named).unwrap_or_default()
    }

    /// The system's name in a TRF's record `192`.
    pub fn type_code(self) -> &'static str {
        self.pick(["FIDE_DUTCH", "FIDE_BURSTEIN", "FIDE_DOUBLESWISS"])
    }

    /// How many cells of the table one pairing fills.
    pub fn games_per_round(self) -> usize {
        self.pick([1, 1, 2])
    }

    /// Chooses this system's value from one for each system.
    pub(crate) fn pick<T>(self, [dutch, burstein, double_swiss]: [T; 3]) -> T {
        match self {
            Self::Dutch => dutch,
            Self::Burstein => burstein,
            Self::DoubleSwiss => double_swiss,
        }
    }
}

/// None in a Dutch round, whose bye and brackets are decided together.
fn method(field: &Field) -> Option<Method> {
    field.position.rules().pick([None, Some(burstein::METHOD), Some(double::METHOD)])
}

/// Decides who meets whom, by the rules that apply to the round.
pub(super) fn opponents(field: &Field) -> Result<Opponents, NoLegalPairing> {
    method(field).map_or_else(|| dutch::opponents(field), |method| method.opponents(field))
}

/// Pairs the field, and gives the reasons by place. Those of a pair are under its lower place.
pub(super) fn explained(field: &Field) -> Result<(Opponents, Vec<Vec<Ground>>), NoLegalPairing> {
    method(field).map_or_else(|| dutch::explained(field), |method| method.explained(field))
}

/// The first rule that pairing these two would break or worsen. None if they are paired.
pub(super) fn obstacle(
    field: &Field,
    a: Place,
    b: Place,
) -> Result<Option<Obstacle>, NoLegalPairing> {
    method(field)
        .map_or_else(|| dutch::obstacle(field, a, b), |method| method.obstacle(field, a, b))
}
