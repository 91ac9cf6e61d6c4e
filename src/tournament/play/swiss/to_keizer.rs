//! A long Swiss whose players come and go runs out of pairings. It can carry on as a Keizer season.

use super::Swiss;
use crate::{
    chess::ByeKind,
    tournament::{Absence, Action, Format, Refusal, Tournament},
};

/// A Swiss with fewer rounds is over before absences matter.
const LONG_SWISS: usize = 8;
/// How many rounds it takes to see who comes.
const ROUNDS_TO_JUDGE: usize = 3;
/// Absences are many when they take one seat in this many.
const SEATS_TO_AN_ABSENCE: usize = 4;

impl Tournament {
    /// Whether the rounds so far could be scored as a Keizer season's, and it could go on as one.
    pub fn can_become_keizer(&self) -> bool {
        self.swiss().is_some() && !self.rules().has_matches() && !self.status.finished
    }

    /// Whether it is a long Swiss with so many absences that Keizer would suit it better.
    pub fn would_suit_keizer(&self) -> bool {
        self.can_become_keizer() && self.swiss().is_some_and(Swiss::is_long_and_often_missed)
    }

    /// Goes on as a Keizer season, with every published round. Asking again changes nothing.
    pub fn become_keizer(&mut self) -> Result<Action, Refusal> {
        if self.settings.play.format() == Format::Keizer {
            return Ok(Action::BecameKeizer);
        } else if self.status.finished {
            return Err(Refusal::Finished);
        } else if !self.can_become_keizer() {
            return Err(Refusal::NotInThisFormat);
        }
        let next = self.published_rounds() + 1;
        if self.draft().is_some() {
            self.unpair(next)?;
        }
        for (&(round, _), absence) in &mut self.absences {
            if round >= next && *absence == Absence::Owes {
                *absence = Absence::HalfPoint;
            }
        }
        self.settings.play = self.settings.play.with_format(Format::Keizer);
        self.settings.tie_breaks = self.rules().tie_breaks.to_vec();
        Ok(Action::BecameKeizer)
    }
}

impl Swiss {
    fn is_long_and_often_missed(&self) -> bool {
        let played = self.published_rounds();
        let is_missed = |seat: &(usize, _)| {
            let kind = self.byes.get(seat).map(|bye| bye.kind);
            let is_away = matches!(kind, Some(ByeKind::HalfPoint | ByeKind::ZeroPoint));
            (is_away || self.is_away(*seat)) && !self.joined_after(*seat)
        };
        let seats = self.active_players().flat_map(|id| (1..=played).map(move |round| (round, id)));
        let missed = seats.filter(is_missed).count();
        self.options().rounds >= LONG_SWISS
            && played >= ROUNDS_TO_JUDGE
            && missed * SEATS_TO_AN_ABSENCE >= played * self.active_players().count()
    }
}
