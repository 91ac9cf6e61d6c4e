//! Imports, backups and restoring.

mod class_list;
mod import;

use super::{Account, App, Result, today};
use crate::store::{Db, accounts};

/// On whose behalf a file is read or written.
#[derive(Clone, Copy)]
pub enum Actor<'a> {
    Organiser(&'a Account),
    /// Whoever controls the data folder, and so everything in it.
    Operator,
}

impl Actor<'_> {
    /// The operator's imports are the administrator's, or wait for there to be one.
    async fn owner(self, db: &mut Db) -> Result<Option<i64>> {
        match self {
            Self::Organiser(account) => Ok(Some(account.id)),
            Self::Operator => Ok(accounts::administrator(db).await?),
        }
    }
}

impl App {
    /// Does nothing if today's has been taken.
    pub async fn take_daily_snapshot(&self) -> Result<()> {
        Ok(self.store.take_daily_snapshot(today()).await?)
    }
}
