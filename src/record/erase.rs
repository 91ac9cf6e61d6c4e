//! Takes a person out of a tournament for good, and leaves everyone else's results as they were.

use super::{Action, Refusal, Settlement, Tournament};
use crate::tournament::{Codes, EntryId, Name};

const ERASED: &str = "Erased player";

impl Tournament {
    /// Once play has begun their games stay, with no name. So does their rating, which opponents'
    /// performances and tie-breaks are worked out from.
    pub fn erase(&mut self, id: EntryId) -> Result<Action, Refusal> {
        if self.rounds.is_empty() {
            self.forget(id);
            return Ok(Action::PlayerErased);
        }
        let entry = self.entry_mut(id)?;
        entry.name = Name::new(ERASED, "").expect("it is neither empty nor long");
        (entry.codes, entry.member) = (Codes::default(), None);
        self.stop_avoiding(id);
        if !self.status.finished {
            self.withdraw(id, Some(Settlement::KeepOpen))?;
        }
        Ok(Action::PlayerErased)
    }
}
