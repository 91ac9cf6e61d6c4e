//! A register with nothing but ticks, for a whole hall or for an assistant, in any format that has one.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{Absence, Action, Leftovers, Moment, Refusal, Tournament, Whereabouts};
use crate::chess::EntryId;

/// The register that is due.
#[derive(Default)]
pub struct RollCall {
    /// The round or the day.
    pub number: usize,
    pub away: BTreeSet<EntryId>,
    /// Taking it starts a day of drop-in play.
    pub starts_play: bool,
    /// Games of an earlier day still hold boards.
    pub has_leftovers: bool,
}

/// The ticks that were changed on a register, so that a stale page leaves a colleague's alone.
#[derive(Clone, Debug, Default)]
pub struct Ticks {
    /// The round or the day that the page was for.
    pub number: usize,
    /// The page showed that day's play as started.
    pub knows_of_start: bool,
    /// Each player, and whether they are here.
    pub changes: Vec<(EntryId, bool)>,
    /// For the games of an earlier day of drop-in play. With none, they play on.
    pub leftovers: Option<Leftovers>,
}

impl RollCall {
    /// Whether a player will be here once `ticks` are kept.
    pub fn has_here(&self, player: EntryId, ticks: &Ticks) -> bool {
        let change = ticks.changes.iter().find(|(id, _)| *id == player);
        change.map_or(!self.away.contains(&player), |&(_, is_here)| is_here)
    }
}

impl Tournament {
    /// Whether the register that is due is the first of a day of drop-in play.
    pub fn register_starts_play(&self, today: Date) -> bool {
        self.roll_call(today).is_some_and(|due| due.starts_play)
    }

    /// The register for the next round or for today, if there is one to take.
    pub fn roll_call(&self, today: Date) -> Option<RollCall> {
        if self.status.finished || self.active_players().count() < 2 {
            return None;
        }
        if let Some(way) = self.drop_in() {
            let is_open = way.day_is_open(today);
            let is_away = |id: &EntryId| is_open && !way.room().presence.contains_key(id);
            return Some(RollCall {
                number: self.rounds.len() + usize::from(!is_open),
                away: self.active_players().filter(is_away).collect(),
                starts_play: !is_open,
                has_leftovers: !is_open && self.unfinished_games().next().is_some(),
            });
        }
        let number = self.published_rounds() + 1;
        (self.rules().has_register && number <= self.planned_rounds()).then(|| {
            let marks = self.proposed_register(number, today).marks.into_iter();
            let away = marks.filter(|(_, mark)| mark.is_some_and(Absence::is_away));
            RollCall {
                number,
                away: away.map(|(id, _)| id).collect(),
                starts_play: false,
                has_leftovers: false,
            }
        })
    }

    /// Whether a changed tick is for someone who has since left for another section.
    pub fn lacks_someone_in(&self, ticks: &Ticks) -> bool {
        ticks.changes.iter().any(|(id, _)| self.entries.get(id).is_none_or(|it| it.has_moved))
    }

    /// Keeps the register. Sending it again changes nothing more.
    pub fn take_roll_call(&mut self, ticks: &Ticks, now: Moment) -> Result<Action, Refusal> {
        let is_active = |id| self.entries.get(id).is_some_and(|entry| !entry.withdrawn);
        let changes: Vec<_> = ticks.changes.iter().filter(|(id, _)| is_active(id)).collect();
        if self.rules().has_queue() {
            return self.take_todays_roll_call(ticks, &changes, now);
        }
        let mut register = self.proposed_register(ticks.number, now.date());
        for &(id, is_here) in changes {
            let absence = (!is_here).then(|| self.usual_absence((ticks.number, id)));
            register.marks.insert(id, absence);
        }
        match self.save_register(&register) {
            Err(Refusal::AlreadyPaired(_)) => Ok(Action::Unlogged),
            outcome => outcome,
        }
    }

    /// Refuses ticks that were meant to start the day, if another register has done that with
    /// other players.
    pub fn require_same_start(&self, ticks: &Ticks, today: Date) -> Result<(), Refusal> {
        let is_late = |due: &RollCall| due.number == ticks.number && !due.starts_play;
        let Some(due) = self.roll_call(today).filter(|due| is_late(due) && !ticks.knows_of_start)
        else {
            return Ok(());
        };
        let differs = |id: &EntryId| due.away.contains(id) != ticks.changes.contains(&(*id, false));
        let (away, here): (Vec<_>, Vec<_>) =
            self.active_players().filter(differs).partition(|id| due.away.contains(id));
        if here.is_empty() && away.is_empty() {
            Ok(())
        } else {
            Err(Refusal::StartedAlready { here, away })
        }
    }

    /// Today's register in drop-in play, if that is the one that `ticks` are for.
    fn days_roll_call(&self, ticks: &Ticks, today: Date) -> Result<RollCall, Refusal> {
        if self.status.finished {
            return Err(Refusal::Finished);
        }
        let due = self.roll_call(today).ok_or(Refusal::TooFewPlayers)?;
        if due.number != ticks.number || due.starts_play && ticks.knows_of_start {
            return Err(Refusal::RegisterIsStale { today: due.number });
        }
        Ok(due)
    }

    fn take_todays_roll_call(
        &mut self,
        ticks: &Ticks,
        changes: &[&(EntryId, bool)],
        now: Moment,
    ) -> Result<Action, Refusal> {
        let (due, way) = (self.days_roll_call(ticks, now.date())?, self.drop_in_mut()?);
        if due.starts_play {
            let here: Vec<_> = way.active_players().filter(|&id| due.has_here(id, ticks)).collect();
            return way.open_day(&here, ticks.leftovers.unwrap_or(Leftovers::PlayOn), now);
        }
        let mut action = Action::Unlogged;
        for &&(id, is_here) in changes.iter().filter(|(id, here)| due.away.contains(id) == *here) {
            action = Action::AttendanceChanged;
            if !is_here {
                way.free_board_of(id, now)?;
            }
            let whereabouts = if is_here { Whereabouts::Here } else { Whereabouts::Gone };
            way.set_whereabouts(id, whereabouts, now)?;
        }
        Ok(action)
    }
}
