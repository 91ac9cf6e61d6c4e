//! Making backups and snapshots.

use super::Caller;
use crate::{
    app::{App, GroupKeeper, Result},
    chess::GroupId,
    files::backup::Archive,
    store::archive,
};

impl App {
    /// Everything that the caller may see, as it stands at one moment.
    pub async fn archive(&self, caller: Caller<'_>) -> Result<Archive> {
        self.gather(caller.scope(), None).await
    }

    /// One group with its tournaments.
    pub async fn archive_group(&self, keeper: &GroupKeeper) -> Result<Archive> {
        self.gather(Some(keeper.account.id), Some(keeper.id())).await
    }

    async fn gather(&self, account: Option<i64>, group: Option<GroupId>) -> Result<Archive> {
        let mut tx = self.store.read().await?;
        Ok(Archive {
            made_at: self.now().seconds,
            groups: archive::groups(&mut tx, account, group).await?,
            tournaments: archive::tournaments(&mut tx, account, group).await?,
        })
    }

    /// Copies the database, unless today's copy has been made.
    pub async fn take_daily_snapshot(&self) -> Result<()> {
        Ok(self.store.take_daily_snapshot(self.now().date()).await?)
    }
}
