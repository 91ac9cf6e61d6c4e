//! Changes to the prize list. Asking for any of them twice changes nothing more.

use super::{Action, Refusal, Tournament};
use crate::{
    chess::{EntryId, limits},
    standings::{
        Competitor,
        prizes::{GoesTo, Prize, PrizeId, Terms},
    },
};

impl Tournament {
    /// Adds a prize to the end of the list, unless the same one is there.
    pub fn add_prize(&mut self, terms: Terms) -> Result<Action, Refusal> {
        let prizes = &self.settings.prizes.prizes;
        if prizes.iter().all(|prize| prize.terms != terms) {
            if prizes.len() >= limits::PRIZES {
                return Err(Refusal::TooManyPrizes);
            }
            let id = PrizeId(self.new_id());
            self.settings.prizes.prizes.push(Prize { id, terms, ..Prize::default() });
        }
        Ok(Action::PrizesChanged)
    }

    /// Changes what a prize is called, and who may win it.
    pub fn edit_prize(&mut self, id: PrizeId, terms: Terms) -> Result<Action, Refusal> {
        let prize = self.prize_mut(id)?;
        if prize.terms.goes_to != terms.goes_to {
            (prize.passed_over, prize.chosen) = Default::default();
        }
        prize.terms = terms;
        Ok(Action::PrizesChanged)
    }

    /// Moves a prize to a `place` in the list, counted from 1.
    pub fn move_prize(&mut self, id: PrizeId, place: usize) -> Result<Action, Refusal> {
        let prize = self.prize_mut(id)?.clone();
        let prizes = &mut self.settings.prizes.prizes;
        prizes.retain(|other| other.id != id);
        prizes.insert(place.saturating_sub(1).min(prizes.len()), prize);
        Ok(Action::PrizesChanged)
    }

    /// Takes a prize off the list.
    pub fn remove_prize(&mut self, id: PrizeId) -> Result<Action, Refusal> {
        self.settings.prizes.prizes.retain(|prize| prize.id != id);
        Ok(Action::PrizesChanged)
    }

    /// Says whether a player can have only one of the prizes that go by the standings.
    pub fn give_one_prize_each(&mut self, one_each: bool) -> Result<Action, Refusal> {
        self.settings.prizes.one_each = one_each;
        Ok(Action::PrizesChanged)
    }

    /// Lets a player have a prize, or rules them out of it. A prize by hand is awarded or taken
    /// back, and for any other they are put back in the running or passed over.
    pub fn rule_on_prize(
        &mut self,
        id: PrizeId,
        player: EntryId,
        is_in: bool,
    ) -> Result<Action, Refusal> {
        self.entry(player)?;
        let (prize, competitor) = (self.prize_mut(id)?, Competitor { section: 0, player });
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
        Ok(Action::PrizeRuling { player, is_in, is_by_hand })
    }

    /// Gives the rulings on a player who is about to go to their `heir`, or drops them.
    pub(super) fn pass_on_prizes(&mut self, gone: EntryId, heir: Option<EntryId>) {
        let prizes = self.settings.prizes.prizes.iter_mut();
        for named in prizes.flat_map(|prize| [&mut prize.passed_over, &mut prize.chosen]) {
            let Some(place) = named.iter().position(|it| it.player == gone) else { continue };
            match heir.filter(|&heir| named.iter().all(|it| it.player != heir)) {
                Some(heir) => named[place].player = heir,
                None => _ = named.remove(place),
            }
        }
    }

    fn prize_mut(&mut self, id: PrizeId) -> Result<&mut Prize, Refusal> {
        let mut prizes = self.settings.prizes.prizes.iter_mut();
        prizes.find(|prize| prize.id == id).ok_or(Refusal::PrizeIsGone)
    }
}
