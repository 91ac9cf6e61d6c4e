//! The bin, which holds deleted groups, events and tournaments for a while.

use uuid::Uuid;

use super::{Account, App, Binned, Error, Result};
use crate::{
    chess::{GroupId, TournamentId},
    group::{GroupAction, GroupRefusal},
    store::{
        Db, bin,
        changes::{Actor, Log},
        groups, headers, tournaments,
    },
    tournament::Action,
};

/// How long the bin, and Undo's patches, are kept.
pub const BIN_DAYS: i64 = 30;

impl App {
    /// What the account may take out of the bin, the latest first.
    pub async fn bin(&self, account: &Account) -> Result<Vec<Binned>> {
        Ok(bin::contents(&mut *self.store.reader().await?, account.id).await?)
    }

    /// Puts a tournament in the bin.
    pub async fn delete_tournament(&self, account: Account, id: TournamentId) -> Result<()> {
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        if tournaments::access(&mut edit.tx, id, account.id).await?.is_none() {
            return require_binned(&mut edit.tx, &account, id.0).await;
        }
        edit.tournament(id).await?.header.deleted_at = Some(edit.now.seconds);
        edit.commit(id, Action::Deleted).await
    }

    /// Puts a group in the bin, with its tournaments.
    pub async fn delete_group(&self, account: Account, id: GroupId) -> Result<()> {
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        match groups::access(&mut edit.tx, id, account.id).await? {
            None => return require_binned(&mut edit.tx, &account, id.0).await,
            Some(false) => {
                return Err(Error::GroupRefused { group: id, refusal: GroupRefusal::NotTheOwner });
            }
            Some(true) => {}
        }
        edit.group(id).await?.header.deleted_at = Some(edit.now.seconds);
        edit.commit_to_group(id, GroupAction::Deleted).await
    }

    /// Takes a group or a tournament out of the bin, and says which it is. One that is out already
    /// is found all the same, so that pressing twice does no harm.
    pub async fn restore_from_bin(&self, account: &Account, id: Uuid) -> Result<Log> {
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        let (group, tournament) = (id.into(), id.into());
        let contents = bin::contents(&mut edit.tx, account.id).await?;
        let found = contents.iter().find(|binned| binned.id == id && !binned.is_event);
        let is_group = found.map(|binned| binned.is_group);
        if is_group == Some(true)
            || groups::access(&mut edit.tx, group, account.id).await?.is_some()
        {
            edit.group(group).await?.header.deleted_at = None;
            edit.commit_to_group(group, GroupAction::TakenOutOfBin).await?;
            return Ok(Log::Group(group));
        }
        if is_group.is_none() {
            tournaments::access(&mut edit.tx, tournament, account.id)
                .await?
                .ok_or(Error::NotFound)?;
        }
        edit.tournament(tournament).await?.header.deleted_at = None;
        edit.commit(tournament, Action::TakenOutOfBin).await?;
        Ok(Log::Tournament(tournament))
    }
}

/// Deleting what is in the bin already does no harm, as when the button is pressed twice.
async fn require_binned(db: &mut Db, account: &Account, id: Uuid) -> Result<()> {
    let contents = bin::contents(db, account.id).await?;
    // An event's last section is in the bin under the event's name.
    let header = headers::load(db, &[id.into()]).await?.pop().map(|loaded| loaded.header);
    let event = header.and_then(|header| header.section).map(|key| key.event.0);
    contents
        .iter()
        .find(|binned| binned.id == id || Some(binned.id) == event)
        .map(drop)
        .ok_or(Error::NotFound)
}
