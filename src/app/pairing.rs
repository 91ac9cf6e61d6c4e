//! The register and pairing. The pairer works on a copy, so that the database is not held meanwhile.

use super::{App, Arbiter, Error, Result};
use crate::{
    chess::EntryId,
    group::{Arrivals, InGroup},
    tournament::{Action, PairingOrder, Refusal, Register, Tournament},
};

/// Everything that is on the register's page when one of its buttons is pressed.
#[derive(Clone)]
pub struct TakenRegister {
    pub register: Register,
    pub arrivals: Option<Arrivals>,
    /// A player who had withdrawn, and is back.
    pub returning: Option<EntryId>,
}

impl TakenRegister {
    fn save(&self, both: &mut InGroup) -> Result<Action, Refusal> {
        let saved = both.tournament.save_register(&self.register)?;
        self.welcome(both, saved)
    }

    fn welcome(&self, both: &mut InGroup, mut action: Action) -> Result<Action, Refusal> {
        if let Some(player) = self.returning {
            action = both.tournament.bring_back(player)?;
        }
        self.arrivals.clone().map_or(Ok(action), |arrivals| both.add_players(arrivals))
    }
}

impl App {
    /// Keeps a register without pairing from it.
    pub async fn save_register(&self, arbiter: &Arbiter, taken: &TakenRegister) -> Result<()> {
        let saved = self.change_in_group(arbiter, |both| taken.save(both)).await;
        let Err(Error::Refused(refused)) = &saved else { return saved };
        // The round has been paired meanwhile, but whoever has arrived is still let in.
        match refused.refusal {
            Refusal::AlreadyPaired(_) | Refusal::RegisterTooLate { .. } => {
                let is_same = matches!(refused.refusal, Refusal::AlreadyPaired(_));
                self.welcome(arbiter, taken).await?;
                if is_same { Ok(()) } else { saved }
            }
            _ => saved,
        }
    }

    /// Lets in those who have arrived, and leaves the register as it is.
    pub async fn welcome(&self, arbiter: &Arbiter, taken: &TakenRegister) -> Result<()> {
        self.change_in_group(arbiter, |both| taken.welcome(both, Action::Unlogged)).await
    }

    /// Pairs a round from its register. If it cannot be paired yet, the register is still kept.
    pub async fn pair_round(
        &self,
        arbiter: &Arbiter,
        taken: &TakenRegister,
        publish: bool,
    ) -> Result<()> {
        let order = PairingOrder::Round { register: taken.register.clone(), publish };
        match self.pair_after(arbiter, |both| taken.save(both).map(drop), &order).await {
            Err(Error::Refused(refused)) => {
                self.save_register(arbiter, taken).await?;
                // The same button was pressed twice, or a colleague took the same register.
                let is_done = matches!(refused.refusal, Refusal::AlreadyPaired(_));
                if is_done { Ok(()) } else { Err(Error::Refused(refused)) }
            }
            outcome => outcome,
        }
    }

    /// Pairs a draft again, or the rest of it.
    pub async fn pair(&self, arbiter: &Arbiter, order: &PairingOrder) -> Result<()> {
        self.pair_after(arbiter, |_| Ok(()), order).await
    }

    /// `first` runs before the pairing, as part of the same change.
    async fn pair_after(
        &self,
        arbiter: &Arbiter,
        first: impl Fn(&mut InGroup) -> Result<(), Refusal>,
        order: &PairingOrder,
    ) -> Result<()> {
        let (id, today) = (arbiter.id(), self.now().date());
        let prepare = |both: &mut InGroup| {
            first(both)?;
            both.tournament.prepare(order, today)
        };
        let mut question = self.snapshot(arbiter.version()).await?.rehearse(prepare)?;
        loop {
            let (asked, answer) = self
                .work(move || {
                    let answer = question.answer();
                    (question, answer)
                })
                .await?;
            let mut edit = self.edit(arbiter).await?;
            question = edit.apply_in_group(id, prepare).await?;
            // Otherwise a result or a player changed meanwhile, and the pairer must be asked again.
            if question == asked {
                let before = edit.tournament(id).await?.before.clone();
                let seat = |tournament: &mut Tournament| {
                    let action = tournament.seat_answer(order, answer, &before.tournament)?;
                    tournament.keep_identical_draft(&before.tournament);
                    Ok(action)
                };
                let action = edit.apply(id, seat).await?;
                return edit.commit(id, action).await;
            }
        }
    }
}
