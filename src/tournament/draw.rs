//! What is shared by the ways of playing that are drawn at the start.

use jiff::civil::Date;

use super::{Action, Entry, Exclusion, NextStep, Refusal, Tournament};
use crate::chess::EntryId;

impl Entry {
    fn is_outside_draw(&self) -> bool {
        self.exclusion == Some(Exclusion::FromDraw)
    }
}

impl Tournament {
    /// How many players the draw has, or would have. Once it is made they head the ranking.
    pub(super) fn field_size(&self) -> usize {
        let is_left_out = |entry: &&Entry| {
            if self.rounds.is_empty() { entry.withdrawn } else { entry.is_outside_draw() }
        };
        self.entries.len() - self.entries.values().filter(is_left_out).count()
    }

    /// Leaves out whoever has withdrawn, as a draw that starts afresh must.
    pub(super) fn exclude_the_withdrawn(&mut self) {
        for entry in self.entries.values_mut() {
            entry.exclusion = entry.withdrawn.then_some(Exclusion::FromDraw);
        }
    }

    /// Moves those who are outside the draw to the end of the ranking, and returns the rest.
    pub(super) fn line_up_field(&mut self) -> Vec<EntryId> {
        self.ranking.sort_by_key(|id| self.entries[id].is_outside_draw());
        self.ranking.iter().copied().take_while(|id| !self.entries[id].is_outside_draw()).collect()
    }

    /// For the ways of playing that are drawn at the start.
    pub(super) fn next_step_of_draw(&self) -> NextStep {
        if self.unfinished_games().next().is_some() {
            NextStep::EnterResults
        } else if !self.rounds.is_empty() {
            NextStep::Finish
        } else if self.active_players().count() < 2 {
            NextStep::AddPlayers
        } else {
            NextStep::DrawSchedule
        }
    }

    /// Makes the schedule or the bracket. Asking again changes nothing.
    pub fn draw_schedule(&mut self, today: Date) -> Result<Action, Refusal> {
        if !self.rules().is_drawn_at_start {
            return Err(Refusal::NotInThisFormat);
        }
        if self.rounds.is_empty() {
            if self.active_players().count() < 2 {
                return Err(Refusal::TooFewPlayers);
            }
            self.exclude_the_withdrawn();
            self.way_mut().draw(today)?;
        }
        Ok(Action::ScheduleDrawn)
    }

    /// Makes a draw again after a player joins or is removed.
    pub fn fit_draw_to_field(&mut self) -> Result<(), Refusal> {
        match self.rounds.get(&1).map(|first| first.paired_on) {
            Some(day) if self.rules().is_drawn_at_start => self.way_mut().draw(day),
            _ => Ok(()),
        }
    }
}
