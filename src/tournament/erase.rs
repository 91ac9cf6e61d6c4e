//! Takes a person out of a tournament for good, and leaves everyone else's results as they were.

use super::{Action, Entry, Exclusion, Refusal, Settlement, Tournament};
use crate::chess::{EntryId, Name};

const ERASED: &str = "Erased player";

/// Whether a name, as pages show it, is that of a place which an erased person left.
pub fn is_erased_name(shown: &str) -> bool {
    shown.starts_with(ERASED)
}

impl Entry {
    /// Whether this is the nameless place that an erased person left.
    pub fn is_erased(&self) -> bool {
        self.name.given() == ERASED && self.name.family().is_empty()
    }
}

impl Tournament {
    /// If others have played them or are drawn to, their place stays, with no name. So does their rating, which those
    /// opponents' performances and tie-breaks are worked out from.
    pub fn erase(&mut self, id: EntryId) -> Result<Action, Refusal> {
        let has_results = self.games().any(|game| game.result.is_some());
        let is_in_draw =
            self.ranking_is_fixed() && self.entry(id)?.exclusion != Some(Exclusion::FromDraw);
        // In a Keizer season everyone's value depends on the size of the field.
        let has_value = self.rules().has_values() && self.published_rounds() > 0;
        if self.status.finished || is_in_draw || has_value || self.has_taken_part(id) {
            let entry = self.entry_mut(id)?;
            entry.name = Name::new(ERASED, "").expect("it is neither empty nor long");
            entry.erased_member = entry.member.or(entry.erased_member);
            (entry.codes, entry.details, entry.member) = Default::default();
            self.stop_avoiding(id);
            self.settings
                .prizes
                .prizes
                .iter_mut()
                .for_each(|it| it.chosen.retain(|it| it.player != id));
            self.withdraw(
                id,
                Some(if has_results { Settlement::KeepOpen } else { Settlement::Void }),
            )?;
        } else {
            self.remove_player(id)?;
        }
        Ok(Action::PlayerErased)
    }
}
