//! The JSON in the database, as types of its own, so that the domain can change shape without
//! breaking a released database or its Undo.
//!
//! Nothing here may be renamed or removed, and a new field must have a default. Actions and the
//! reasons for pairings are ids and codes, and are stored under their own serde names.

/// Declares frozen structs whose fields answer one for one to those of a domain type.
macro_rules! structs {
    ($($name:ident: $domain:ty { $($(#[$meta:meta])* $field:ident: $kind:ty,)* })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name { $($(#[$meta])* $field: $kind,)* }

        impl super::Frozen<$domain> for $name {
            fn freeze(value: &$domain) -> Self {
                Self { $($field: super::Frozen::freeze(&value.$field),)* }
            }

            fn thaw(self) -> anyhow::Result<$domain> {
                type Domain = $domain;
                Ok(Domain { $($field: super::Frozen::thaw(self.$field)?,)* })
            }
        }
    )*};
}

/// Declares frozen enums whose variants answer one for one to those of a domain type.
macro_rules! enums {
    ($($name:ident: $domain:ty {
        $($variant:ident $(($inner:ident: $kind:ty))? $({ $field:ident: $field_kind:ty })?),*
    })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant $(($kind))? $({ $field: $field_kind })?,)* }

        impl super::Frozen<$domain> for $name {
            fn freeze(value: &$domain) -> Self {
                type Domain = $domain;
                match value {$(
                    Domain::$variant $(($inner))? $({ $field })? => Self::$variant
                        $((super::Frozen::freeze($inner)))? $({ $field: *$field })?,
                )*}
            }

            fn thaw(self) -> anyhow::Result<$domain> {
                type Domain = $domain;
                Ok(match self {$(
                    Self::$variant $(($inner))? $({ $field })? => Domain::$variant
                        $((super::Frozen::thaw($inner)?))? $({ $field })?,
                )*})
            }
        }
    )*};
}

mod journal;
mod patch;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::changes::ChangePatch;
use crate::{
    chess::{
        EntryId, EventId, FriendlyId, GroupAvoidId, GroupId, MemberId, Points, Rating, SeasonId,
        TournamentId, teams::TeamId,
    },
    standings::prizes::{PrizeId, PrizeList},
    tournament::{AvoidId, GameId, MatchId, Note, PairingId, Reason, Settings},
};

/// For `tournaments.settings`.
pub fn write_settings(value: &Settings) -> Result<String> {
    Ok(serde_json::to_string(&settings::Settings::freeze(value))?)
}

/// From `tournaments.settings`.
pub fn read_settings(json: &str) -> Result<Settings> {
    serde_json::from_str::<settings::Settings>(json)?.thaw()
}

/// For `events.prizes`.
pub fn write_prizes(value: &PrizeList) -> Result<String> {
    Ok(serde_json::to_string(&settings::PrizeList::freeze(value))?)
}

/// From `events.prizes`.
pub fn read_prizes(json: &str) -> Result<PrizeList> {
    serde_json::from_str::<settings::PrizeList>(json)?.thaw()
}

/// For `changes.patch`.
pub fn write_patch(value: &ChangePatch) -> Result<String> {
    Ok(serde_json::to_string(&patch::ChangePatch::freeze(value))?)
}

/// From `changes.patch`.
pub fn read_patch(json: &str) -> Result<ChangePatch> {
    serde_json::from_str::<patch::ChangePatch>(json)?.thaw()
}

/// The stored form of a `T`.
trait Frozen<T> {
    fn freeze(value: &T) -> Self;
    fn thaw(self) -> Result<T>;
}

macro_rules! stored_as_they_are {
    ($($kind:ty),*) => {$(
        impl Frozen<$kind> for $kind {
            fn freeze(value: &Self) -> Self {
                Clone::clone(value)
            }

            fn thaw(self) -> Result<Self> {
                Ok(self)
            }
        }
    )*};
}

stored_as_they_are!(bool, u8, u32, usize, u64, i64, String, Date, Time, Note, Reason);

macro_rules! stored_as_what_they_wrap {
    ($($wrapper:ident: $kind:ty),*) => {$(
        impl Frozen<$wrapper> for $kind {
            fn freeze(value: &$wrapper) -> Self {
                value.0
            }

            fn thaw(self) -> Result<$wrapper> {
                Ok($wrapper(self))
            }
        }
    )*};
}

stored_as_what_they_wrap!(
    EntryId: u32, PairingId: u32, GameId: u32, AvoidId: u32, PrizeId: u32,
    TeamId: u32, MatchId: u32, Rating: u16,
    TournamentId: Uuid, GroupId: Uuid, MemberId: Uuid, GroupAvoidId: Uuid,
    EventId: Uuid, SeasonId: Uuid, FriendlyId: Uuid
);

impl Frozen<Points> for u32 {
    fn freeze(points: &Points) -> Self {
        points.tenths()
    }

    fn thaw(self) -> Result<Points> {
        Ok(Points::from_tenths(self))
    }
}

impl<T, F: Frozen<T>> Frozen<Option<T>> for Option<F> {
    fn freeze(value: &Option<T>) -> Self {
        value.as_ref().map(F::freeze)
    }

    fn thaw(self) -> Result<Option<T>> {
        self.map(F::thaw).transpose()
    }
}

impl<T, F: Frozen<T>> Frozen<Vec<T>> for Vec<F> {
    fn freeze(value: &Vec<T>) -> Self {
        value.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Result<Vec<T>> {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<T, F: Frozen<T>, const N: usize> Frozen<[T; N]> for [F; N] {
    fn freeze(value: &[T; N]) -> Self {
        value.each_ref().map(F::freeze)
    }

    fn thaw(self) -> Result<[T; N]> {
        let thawed: Vec<T> = Vec::from(self).thaw()?;
        thawed.try_into().map_err(|_| unreachable!("thawing keeps the length"))
    }
}

impl<T: Ord, F: Frozen<T>> Frozen<BTreeSet<T>> for Vec<F> {
    fn freeze(value: &BTreeSet<T>) -> Self {
        value.iter().map(F::freeze).collect()
    }

    fn thaw(self) -> Result<BTreeSet<T>> {
        self.into_iter().map(F::thaw).collect()
    }
}

impl<A, B, F: Frozen<A>, G: Frozen<B>> Frozen<(A, B)> for (F, G) {
    fn freeze((first, second): &(A, B)) -> Self {
        (F::freeze(first), G::freeze(second))
    }

    fn thaw(self) -> Result<(A, B)> {
        Ok((self.0.thaw()?, self.1.thaw()?))
    }
}

#[derive(Serialize, Deserialize)]
struct Changed<T> {
    before: T,
    after: T,
}

impl<T, F: Frozen<T>> Frozen<crate::patch::Changed<T>> for Changed<F> {
    fn freeze(value: &crate::patch::Changed<T>) -> Self {
        Self { before: F::freeze(&value.before), after: F::freeze(&value.after) }
    }

    fn thaw(self) -> Result<crate::patch::Changed<T>> {
        Ok(crate::patch::Changed { before: self.before.thaw()?, after: self.after.thaw()? })
    }
}
