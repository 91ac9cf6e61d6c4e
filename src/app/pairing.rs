//! Pairs on a snapshot, so that the database is not held while the pairer works.

use super::{App, Arbiter, Result, today};
use crate::{pairing::swiss::club, tournament::PairingOrder};

impl App {
    pub async fn pair(&self, arbiter: &Arbiter, order: &PairingOrder) -> Result<()> {
        let refused = |refusal| arbiter.refused(refusal);
        let mut snapshot = self.snapshot(arbiter.version()).await?.tournament.clone();
        let mut request = snapshot.prepare(order, today()).map_err(refused)?;
        loop {
            let (asked, answer) = self
                .work(move || {
                    let answer = club::pair(&request);
                    (request, answer)
                })
                .await?;
            let mut edit = self.edit(arbiter).await?;
            request = edit.tournament.prepare(order, today()).map_err(refused)?;
            // Otherwise a result or a player changed meanwhile, and the answer is to an old question.
            if request == asked {
                let table = &request.position.table;
                let action =
                    edit.tournament.seat_proposal(order, table, answer).map_err(refused)?;
                return edit.commit(action).await;
            }
        }
    }
}
