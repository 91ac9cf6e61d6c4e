//! Who is here for a round, and what an absence is worth.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use strum::{EnumString, IntoStaticStr};

use super::{Action, Bye, GameId, Period, Reason, Refusal, Seat, Tournament};
use crate::chess::{ByeKind, EntryId};

/// Why a player is not paired as usual in a round, and what they get for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Absence {
    /// In a Keizer season this is an excused absence, and the next an unexcused one.
    HalfPoint,
    NoPoints,
    /// Paired all the same, to play the game in a later week.
    Owes,
    /// In the room, but playing an owed game instead, for a half-point bye.
    PlayingMakeUp,
    /// Away on the club's business, such as a league match, in a Keizer season.
    ClubDuty,
}

impl Absence {
    pub(super) fn bye(self) -> Option<Bye> {
        let (kind, reason) = match self {
            Self::HalfPoint => (ByeKind::HalfPoint, Reason::Away),
            Self::NoPoints => (ByeKind::ZeroPoint, Reason::Away),
            Self::PlayingMakeUp => (ByeKind::HalfPoint, Reason::PlayingMakeUp),
            Self::ClubDuty => (ByeKind::FullPoint, Reason::Away),
            Self::Owes => return None,
        };
        Some(Bye { kind, reason })
    }

    /// Whether the player is out of the room.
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
    /// The owed games that are to be played instead of the round, if both players are here.
    pub make_ups: Vec<GameId>,
}

impl Tournament {
    /// What missing a round counts as, unless the register says otherwise.
    pub fn usual_absence(&self, seat: Seat) -> Absence {
        self.pairer().map_or(Absence::NoPoints, |pairer| pairer.usual_absence(seat))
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
                    Absence::Owes if self.rules().absences.contains(&absence) => absence,
                    Absence::NoPoints | Absence::ClubDuty if self.rules().has_values() => absence,
                    _ => self.usual_absence((round, player)),
                });
            self.absences.get(&(round, player)).copied().or(carried)
        };
        Register {
            round,
            marks: self.active_players().map(|id| (id, mark(id))).collect(),
            make_ups: Vec::new(),
        }
    }

    /// Where a register has a mark as its page showed it, puts in the mark as it is now, so that a
    /// stale page does not take back what a colleague has entered. `seen` has those it showed away.
    pub fn keep_unedited_marks(
        &self,
        register: &mut Register,
        seen: &BTreeMap<EntryId, Absence>,
        today: Date,
    ) {
        if register.round != self.published_rounds() + 1 {
            return;
        }
        let current = self.proposed_register(register.round, today).marks;
        for (player, mark) in &mut register.marks {
            if *mark == seen.get(player).copied()
                && let Some(now) = current.get(player)
            {
                *mark = now.filter(|absence| absence.is_away());
            }
        }
    }

    pub(super) fn joined_after(&self, seat: Seat) -> bool {
        self.byes.get(&seat).is_some_and(|bye| bye.reason == Reason::JoinedLater)
    }

    /// Keeps the register of the next round. In a draft of it, only those whose marks have changed
    /// lose their boards.
    pub fn save_register(&mut self, register: &Register) -> Result<Action, Refusal> {
        let round = register.round;
        if self.rules().has_register && round <= self.published_rounds() {
            return Err(self.late_register(register));
        }
        self.require_unpublished(round)?;
        if round != self.published_rounds() + 1 {
            return Err(Refusal::NotTheNextRound(round));
        }
        for (player, absence) in self.marks_with_make_ups(register)? {
            self.plan_absence((round, player), absence)?;
        }
        self.status.register_saved_for = Some(round);
        Ok(Action::RegisterSaved(round))
    }

    /// The refusal for a register whose round has been published meanwhile.
    fn late_register(&self, register: &Register) -> Refusal {
        let round = &register.round;
        let marks = self.marks_with_make_ups(register).unwrap_or_else(|_| register.marks.clone());
        let differs = |(&player, mark): (&EntryId, &Option<Absence>)| {
            let is_same = mark.as_ref() == self.absences.get(&(*round, player));
            (self.entries.contains_key(&player) && !is_same).then_some(player)
        };
        match marks.iter().filter_map(differs).collect::<Vec<_>>() {
            players if players.is_empty() => Refusal::AlreadyPaired(*round),
            players => Refusal::RegisterTooLate { round: *round, period: Period::Round, players },
        }
    }

    /// The marks of those who are still entered, with each pair who play an owed game instead.
    pub fn marks_with_make_ups(
        &self,
        register: &Register,
    ) -> Result<BTreeMap<EntryId, Option<Absence>>, Refusal> {
        let mut marks = register.marks.clone();
        marks.retain(|player, _| self.entries.contains_key(player));
        let is_here = |player: &EntryId| {
            register.marks.get(player).is_some_and(|mark| !mark.is_some_and(Absence::is_away))
        };
        let mut busy = BTreeSet::new();
        // Playing it instead takes a bye.
        let is_chosen = |id| self.rules().has_byes && register.make_ups.contains(&id);
        let chosen = self.owed_games().into_iter().filter(|game| is_chosen(game.id));
        for game in chosen.filter(|game| game.players().iter().all(is_here)) {
            for player in game.players() {
                if !busy.insert(player) {
                    return Err(Refusal::TwoMakeUpsAtOnce(player));
                }
                marks.insert(player, Some(Absence::PlayingMakeUp));
            }
        }
        Ok(marks)
    }

    /// The published rounds from before a latecomer joined, for which they have had nothing.
    pub fn uncredited_rounds(&self, player: EntryId) -> Vec<usize> {
        let is_blank = |&round: &usize| {
            !self.byes.contains_key(&(round, player)) && self.pairing_at((round, player)).is_none()
        };
        let rounds =
            if self.rules().asks_about_missed_rounds { self.published_rounds() } else { 0 };
        (1..=rounds).take_while(is_blank).collect()
    }

    /// Gives a latecomer a half-point bye for each of those rounds.
    pub fn credit_missed_rounds(&mut self, player: EntryId) -> Result<Action, Refusal> {
        self.entry(player)?;
        self.credit_rounds(player, self.uncredited_rounds(player));
        Ok(Action::MissedRoundsCredited(player))
    }

    pub(super) fn credit_rounds(
        &mut self,
        player: EntryId,
        rounds: impl IntoIterator<Item = usize>,
    ) {
        for round in rounds {
            let bye = Bye { kind: ByeKind::HalfPoint, reason: Reason::JoinedLater };
            self.byes.insert((round, player), bye);
            self.absences.insert((round, player), Absence::HalfPoint);
        }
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
        if absence.is_some_and(|it| it.is_away() && !self.rules().absences.contains(&it)) {
            return Err(Refusal::NotInThisFormat);
        }
        let changed = self.absences.get(&seat).copied() != absence;
        self.set_absence(seat, absence);
        if changed && self.draft() == Some(round) {
            self.unseat(seat);
            self.byes.extend(absence.and_then(Absence::bye).map(|bye| (seat, bye)));
        }
        Ok(Action::AbsencePlanned { round, player, away: absence.is_some() })
    }

    fn require_unpublished(&self, round: usize) -> Result<(), Refusal> {
        if !self.rules().has_register {
            Err(Refusal::NotInThisFormat)
        } else if round <= self.published_rounds() {
            Err(Refusal::AlreadyPaired(round))
        } else if self.status.finished {
            Err(Refusal::Finished)
        } else if round > self.planned_rounds() {
            Err(Refusal::NoRoundsLeft(self.planned_rounds()))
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

    /// Whether the register has the player out of the room.
    pub fn is_away(&self, seat: Seat) -> bool {
        self.absences.get(&seat).is_some_and(|absence| absence.is_away())
    }
}
