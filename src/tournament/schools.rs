//! The players' schools: keeping schoolmates apart, and what the school table counts and shows.

use strum::{EnumString, IntoStaticStr};

use super::{Action, Refusal, Tournament};
use crate::{
    chess::Schools,
    pairing::swiss::club::{Schoolmates, Strength},
    standings::{Section, Standings, schools::Counting},
};

/// What the organiser chooses about schools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SchoolSettings {
    pub word: SchoolWord,
    /// How firmly schoolmates are kept apart, if at all.
    pub apart: Option<Strength>,
    pub counting: Counting,
    pub publicity: Publicity,
}

/// What pages call a player's school.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum SchoolWord {
    #[default]
    School,
    House,
    Club,
}

/// How much of the school table is on the public link and the big screen, the least first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Publicity {
    #[default]
    Private,
    Totals,
    /// With the players whose scores count, which says what school each is at.
    Players,
}

impl Tournament {
    /// Whether any player has a school.
    pub fn has_schools(&self) -> bool {
        self.entries.values().any(|entry| entry.details.school.is_some())
    }

    /// Who is kept from whom. With the setting off, nobody has a schoolmate.
    pub(super) fn schoolmates(&self) -> Schoolmates {
        let Some(strength) = self.settings.schools.apart else { return Schoolmates::default() };
        let keys = self.ranking.iter().map(|id| self.entries[id].details.school_key());
        Schoolmates { schools: Schools::group(keys).0, strength }
    }

    /// Keeps schoolmates apart in the games still to be paired, or with `None` stops doing so.
    pub fn keep_schoolmates_apart(
        &mut self,
        strength: Option<Strength>,
    ) -> Result<Action, Refusal> {
        if self.rules().is_drawn_at_start {
            return Err(Refusal::NotInThisFormat);
        }
        self.settings.schools.apart = strength;
        Ok(Action::SchoolmatesApart(strength))
    }

    /// The tournament as the section with this `number`, with its `standings`.
    pub fn as_section<'a>(&'a self, number: usize, standings: &'a Standings) -> Section<'a> {
        let rows = standings.table().rows.iter();
        let details = rows.map(|row| &self.entries[&row.id].details).collect();
        Section {
            number,
            standings,
            details,
            has_places: self.has_places(),
            teams: None,
            boards: Vec::new(),
        }
    }
}
