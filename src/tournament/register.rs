//! Who is here for a round, and what an absence is worth.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Action, Bye, Reason, Refusal, Seat, Tournament};
use crate::chess::{ByeKind, EntryId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    HalfPoint,
    NoPoints,
    /// Paired all the same, to play the game in a later week.
    Owes,
    /// In the room, but playing an owed game instead, for a half-point bye.
    PlayingMakeUp,
}

impl Absence {
    pub(super) fn bye(self) -> Option<Bye> {
        let (kind, reason) = match self {
            Self::HalfPoint => (ByeKind::HalfPoint, Reason::Away),
            Self::NoPoints => (ByeKind::ZeroPoint, Reason::Away),
            Self::PlayingMakeUp => (ByeKind::HalfPoint, Reason::PlayingMakeUp),
            Self::Owes => return None,
        };
        Some(Bye { kind, reason })
    }

    pub fn is_away(self) -> bool {
        self != Self::PlayingMakeUp
    }
}

/// A register as it was sent. It lists only the players its page showed, so one who was added
/// meanwhile is not marked away by mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Register {
    pub round: usize,
    /// `None` for a player who is here.
    pub marks: BTreeMap<EntryId, Option<Absence>>,
}

impl Tournament {
    /// A half-point bye for a player's first few missed rounds, and nothing after that.
    pub fn usual_absence(&self, (round, player): Seat) -> Absence {
        let missed = (1..round)
            .filter_map(|earlier| self.absences.get(&(earlier, player)))
            .filter(|absence| matches!(absence, Absence::HalfPoint | Absence::NoPoints))
            .count();
        if missed < self.settings.half_point_absences {
            Absence::HalfPoint
        } else {
            Absence::NoPoints
        }
    }

    /// The register to show: absences entered ahead, and anyone away for an earlier round today.
    pub fn proposed_register(&self, round: usize, today: Date) -> Register {
        let carries_over = self.status.register_saved_for != Some(round)
            && self.draft() != Some(round)
            && self.rounds.get(&(round - 1)).is_some_and(|last| last.paired_on == today);
        let mark = |player| {
            let carried = self
                .absences
                .get(&(round - 1, player))
                .filter(|absence| carries_over && absence.is_away())
                .filter(|_| !self.joined_after((round - 1, player)))
                .map(|&absence| match absence {
                    Absence::Owes => Absence::Owes,
                    _ => self.usual_absence((round, player)),
                });
            self.absences.get(&(round, player)).copied().or(carried)
        };
        Register { round, marks: self.active_players().map(|id| (id, mark(id))).collect() }
    }

    fn joined_after(&self, seat: Seat) -> bool {
        self.byes.get(&seat).is_some_and(|bye| bye.reason == Reason::JoinedLater)
    }

    /// A draft of the round goes, as it was made from the register before.
    pub fn save_register(&mut self, register: &Register) -> Result<Action, Refusal> {
        let round = register.round;
        self.require_unpublished(round)?;
        if round != self.published_rounds() + 1 {
            return Err(Refusal::NotTheNextRound(round));
        }
        self.drop_rounds_from(round);
        for (&player, &absence) in &register.marks {
            if self.entries.contains_key(&player) {
                self.set_absence((round, player), absence);
            }
        }
        self.status.register_saved_for = Some(round);
        Ok(Action::RegisterSaved(round))
    }

    /// Enters an absence ahead, or with `None` takes it back.
    pub fn plan_absence(
        &mut self,
        seat: Seat,
        absence: Option<Absence>,
    ) -> Result<Action, Refusal> {
        let (round, player) = seat;
        self.entry(player)?;
        self.require_unpublished(round)?;
        let changed = self.absences.get(&seat).copied() != absence;
        self.set_absence(seat, absence);
        if changed && self.draft() == Some(round) {
            self.unseat(seat);
            self.byes.extend(absence.and_then(Absence::bye).map(|bye| (seat, bye)));
        }
        Ok(Action::AbsencePlanned { round, player, away: absence.is_some() })
    }

    fn require_unpublished(&self, round: usize) -> Result<(), Refusal> {
        if !self.is_swiss() {
            Err(Refusal::NotInThisFormat)
        } else if round <= self.published_rounds() {
            Err(Refusal::AlreadyPaired(round))
        } else if self.status.finished {
            Err(Refusal::Finished)
        } else if round > self.settings.rounds {
            Err(Refusal::NoRoundsLeft(self.settings.rounds))
        } else {
            Ok(())
        }
    }

    pub(super) fn set_absence(&mut self, seat: Seat, absence: Option<Absence>) {
        match absence {
            Some(absence) => self.absences.insert(seat, absence),
            None => self.absences.remove(&seat),
        };
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.absences.get(&seat).is_some_and(|absence| absence.is_away())
    }
}
