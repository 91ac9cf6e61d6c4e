//! What a round without a game is called, which depends on how the format is scored.

use std::borrow::Borrow;

use crate::{
    chess::ByeKind,
    tournament::{Absence, Bye, Rules},
};

impl Rules {
    /// A kind of bye as a label, such as "Half-point bye" or "Excused".
    pub fn bye_name(self, kind: ByeKind) -> &'static str {
        match (kind, self.has_values()) {
            (ByeKind::Pairing, _) => "Bye",
            (ByeKind::FullPoint, false) => "Full-point bye",
            (ByeKind::HalfPoint, false) => "Half-point bye",
            (ByeKind::ZeroPoint, false) => "Not playing",
            (ByeKind::FullPoint, true) => "Club duty",
            (ByeKind::HalfPoint, true) => "Excused",
            (ByeKind::ZeroPoint, true) => "Away",
        }
    }

    /// The same for one bye, which in a team match may stand for a board.
    pub fn name_of_bye(self, bye: &Bye) -> &'static str {
        if bye.is_at_a_board() { "Won by forfeit" } else { self.bye_name(bye.kind) }
    }

    /// A kind of bye inside a sentence, such as "a half-point bye" or "an excused absence".
    pub fn bye_words(self, kind: ByeKind) -> &'static str {
        if self.has_values() { attendance_words(kind) } else { points_words(kind) }
    }

    /// Each kind of bye, with the button that changes a bye to it.
    pub fn bye_choices(self) -> [(ByeKind, String); 4] {
        [ByeKind::Pairing, ByeKind::FullPoint, ByeKind::HalfPoint, ByeKind::ZeroPoint].map(|kind| {
            let is_counted = self.has_values() || kind == ByeKind::Pairing;
            let verb = if is_counted { "Count it as" } else { "Give" };
            (kind, format!("{verb} {}", self.bye_words(kind)))
        })
    }

    /// A mark on the register, as it follows "Away:".
    pub fn absence_words(self, absence: impl Borrow<Absence>) -> &'static str {
        match (absence.borrow(), self.has_values()) {
            (Absence::HalfPoint | Absence::PlayingMakeUp, false) => "half-point bye",
            (Absence::NoPoints, false) => "no points",
            (Absence::HalfPoint | Absence::PlayingMakeUp, true) => "excused",
            (Absence::NoPoints, true) => "unexcused",
            (Absence::ClubDuty, _) => "club duty",
            (Absence::Owes, _) => "owes a make-up game",
        }
    }
}

pub(super) fn points_words(kind: ByeKind) -> &'static str {
    match kind {
        ByeKind::Pairing => "the bye",
        ByeKind::FullPoint => "a full-point bye",
        ByeKind::HalfPoint => "a half-point bye",
        ByeKind::ZeroPoint => "no points",
    }
}

pub(super) fn attendance_words(kind: ByeKind) -> &'static str {
    match kind {
        ByeKind::Pairing => "the bye",
        ByeKind::FullPoint => "club duty",
        ByeKind::HalfPoint => "an excused absence",
        ByeKind::ZeroPoint => "an unexcused absence",
    }
}
