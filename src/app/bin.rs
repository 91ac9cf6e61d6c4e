//! The bin, and clearing out whatever has been kept long enough.

use uuid::Uuid;

use super::{Account, App, Arbiter, Binned, Error, GroupKeeper, Result, SECONDS_IN_A_DAY, now};
use crate::store::{accounts, bin, changes};

pub const BIN_DAYS: i64 = 30;

impl App {
    pub async fn bin(&self, account: &Account) -> Result<Vec<Binned>> {
        Ok(bin::contents(&mut *self.store.reader().await?, account.id).await?)
    }

    pub async fn delete_tournament(&self, arbiter: &Arbiter) -> Result<()> {
        let mut tx = self.store.write().await?;
        bin::mark_tournament(&mut tx, arbiter.id(), Some(now())).await?;
        Ok(tx.commit().await?)
    }

    pub async fn delete_group(&self, keeper: &GroupKeeper) -> Result<()> {
        keeper.require_owner()?;
        let mut tx = self.store.write().await?;
        bin::mark_group(&mut tx, keeper.id(), Some(now())).await?;
        Ok(tx.commit().await?)
    }

    pub async fn restore_from_bin(&self, account: &Account, id: Uuid) -> Result<Binned> {
        let mut tx = self.store.write().await?;
        let contents = bin::contents(&mut tx, account.id).await?;
        let binned = contents.into_iter().find(|binned| binned.id == id).ok_or(Error::NotFound)?;
        if binned.is_group {
            bin::mark_group(&mut tx, id, None).await?;
        } else {
            bin::mark_tournament(&mut tx, id, None).await?;
        }
        tx.commit().await?;
        Ok(binned)
    }

    /// Undo's patches go with the bin, as they too hold the names of players who were removed.
    pub async fn clear_out(&self) -> Result<()> {
        self.gate.forget_old_attempts();
        let too_old = now() - BIN_DAYS * SECONDS_IN_A_DAY;
        let mut tx = self.store.write().await?;
        bin::empty(&mut tx, too_old).await?;
        changes::forget_old_patches(&mut tx, too_old).await?;
        accounts::forget_expired_sign_ins(&mut tx, now()).await?;
        tx.commit().await?;
        // An id that has left the bin can be used again, with its revisions starting from 0.
        self.snapshots.clear();
        Ok(self.finish_erasing().await?)
    }
}
