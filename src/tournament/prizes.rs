//! Changes to a prize list. Asking for any of them twice changes nothing more.

use super::{Action, Refusal, Tournament};
use crate::{
    chess::{EntryId, limits},
    standings::{
        Competitor,
        prizes::{GoesTo, Prize, PrizeId, PrizeList, Terms},
    },
};

/// One change to a tournament's prize list, or an event's.
#[derive(Clone, Debug)]
pub enum PrizeEdit {
    /// Adds a prize to the end of the list, unless the same one is there.
    Add(Terms),
    Change(PrizeId, Terms),
    /// To a place in the list, counted from 1.
    Move(PrizeId, usize),
    Remove(PrizeId),
    /// Whether a player can have only one of the prizes that go by the standings.
    OneEach(bool),
    /// A prize by hand is awarded or taken back. For any other, the player is put back in the
    /// running or passed over.
    Rule {
        prize: PrizeId,
        competitor: Competitor,
        is_in: bool,
    },
}

impl PrizeList {
    /// Makes the change. A prize that is added takes its id from `new_id`.
    pub fn edit(&mut self, edit: PrizeEdit, new_id: impl FnOnce() -> u32) -> Result<(), Refusal> {
        match edit {
            PrizeEdit::Add(terms) if self.prizes.iter().any(|prize| prize.terms == terms) => {}
            PrizeEdit::Add(_) if self.prizes.len() >= limits::PRIZES => {
                return Err(Refusal::TooManyPrizes);
            }
            PrizeEdit::Add(terms) => {
                self.prizes.push(Prize { id: PrizeId(new_id()), terms, ..Prize::default() });
            }
            PrizeEdit::Change(id, terms) => {
                let prize = self.prize_mut(id)?;
                if prize.terms.goes_to != terms.goes_to {
                    (prize.passed_over, prize.chosen) = Default::default();
                }
                prize.terms = terms;
            }
            PrizeEdit::Move(id, place) => {
                let prize = self.prize_mut(id)?.clone();
                self.prizes.retain(|other| other.id != id);
                self.prizes.insert(place.saturating_sub(1).min(self.prizes.len()), prize);
            }
            PrizeEdit::Remove(id) => self.prizes.retain(|prize| prize.id != id),
            PrizeEdit::OneEach(one_each) => self.one_each = one_each,
            PrizeEdit::Rule { prize, competitor, is_in } => {
                let prize = self.prize_mut(prize)?;
                let is_by_hand = prize.terms.goes_to == GoesTo::Chosen;
                let named = if is_by_hand { &mut prize.chosen } else { &mut prize.passed_over };
                if is_in != is_by_hand {
                    named.retain(|&other| other != competitor);
                } else if !named.contains(&competitor) {
                    named.push(competitor);
                }
                if prize.chosen.len() > limits::PRIZE_PLACES {
                    return Err(Refusal::TooManyWinners);
                }
            }
        }
        Ok(())
    }

    /// Gives each ruling to whoever its player has become, and drops it if that is nobody.
    pub fn pass_on(&mut self, heir: impl Fn(Competitor) -> Option<Competitor>) {
        let prizes = self.prizes.iter_mut();
        for named in prizes.flat_map(|prize| [&mut prize.passed_over, &mut prize.chosen]) {
            for heir in std::mem::take(named).into_iter().filter_map(&heir) {
                if !named.contains(&heir) {
                    named.push(heir);
                }
            }
        }
    }

    fn prize_mut(&mut self, id: PrizeId) -> Result<&mut Prize, Refusal> {
        self.prizes.iter_mut().find(|prize| prize.id == id).ok_or(Refusal::PrizeIsGone)
    }
}

impl Tournament {
    /// Changes its own prize list.
    pub fn edit_prizes(&mut self, edit: PrizeEdit) -> Result<Action, Refusal> {
        let mut action = Action::PrizesChanged;
        if let PrizeEdit::Rule { prize, competitor: Competitor { player, .. }, is_in } = edit {
            self.entry(player)?;
            let is_by_hand = self.settings.prizes.prize_mut(prize)?.terms.goes_to == GoesTo::Chosen;
            action = Action::PrizeRuling { player, is_in, is_by_hand };
        }
        let mut prizes = self.settings.prizes.clone();
        prizes.edit(edit, || self.new_id())?;
        self.settings.prizes = prizes;
        Ok(action)
    }

    /// Gives the rulings on a player who is about to go to their `heir`, or drops them.
    pub(super) fn pass_on_prizes(&mut self, gone: EntryId, heir: Option<EntryId>) {
        self.settings.prizes.pass_on(|named| match named.player == gone {
            true => heir.map(|player| Competitor { player, ..named }),
            false => Some(named),
        });
    }
}
