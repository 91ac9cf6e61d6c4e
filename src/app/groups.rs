//! Groups and their rosters.

use uuid::Uuid;

use super::{Account, App, Error, GroupSummary, Result};
use crate::{
    chess::Scale,
    group::{Group, GroupRefusal, Person},
    store::{Transaction, changes, groups, tournaments},
};

/// Proof that an account owns a group or has had it shared with them.
pub struct GroupKeeper {
    pub account: Account,
    id: Uuid,
    is_owner: bool,
}

impl GroupKeeper {
    pub fn id(&self) -> Uuid {
        self.id
    }

    pub fn is_owner(&self) -> bool {
        self.is_owner
    }

    pub fn refused(&self, refusal: GroupRefusal) -> Error {
        Error::GroupRefused { group: self.id, refusal }
    }

    pub(super) fn require_owner(&self) -> Result<()> {
        if self.is_owner { Ok(()) } else { Err(self.refused(GroupRefusal::NotTheOwner)) }
    }
}

impl App {
    pub async fn group_keeper(&self, account: Account, id: Uuid) -> Result<GroupKeeper> {
        let access = groups::access(&mut *self.store.reader().await?, id, account.id).await?;
        Ok(GroupKeeper { account, id, is_owner: access.ok_or(Error::NotFound)? })
    }

    pub async fn groups(&self, account: &Account) -> Result<Vec<GroupSummary>> {
        Ok(groups::visible_to(&mut *self.store.reader().await?, account.id).await?)
    }

    pub async fn group(&self, keeper: &GroupKeeper) -> Result<Group> {
        Ok(groups::load(&mut *self.store.read().await?, keeper.id).await?)
    }

    /// The id is chosen when the form is shown, so that sending it twice makes one group.
    pub async fn create_group(
        &self,
        account: &Account,
        id: Uuid,
        name: String,
        people: Vec<Person>,
        scale: Option<Scale>,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        if groups::insert(&mut tx, id, account.id, &name).await? {
            let empty = Group::new(name);
            let mut group = empty.clone();
            add_people(&mut group, people, scale)
                .map_err(|refusal| Error::GroupRefused { group: id, refusal })?;
            groups::save(&mut tx, id, &empty, &group).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn add_members(
        &self,
        keeper: &GroupKeeper,
        people: Vec<Person>,
        scale: Option<Scale>,
    ) -> Result<()> {
        self.change_group(keeper, |group| add_people(group, people, scale)).await
    }

    /// Runs one of the group's own operations.
    pub async fn change_group(
        &self,
        keeper: &GroupKeeper,
        operation: impl FnOnce(&mut Group) -> std::result::Result<(), GroupRefusal>,
    ) -> Result<()> {
        commit_change(self.store.write().await?, keeper, operation).await
    }

    pub async fn tournaments_of_member(
        &self,
        keeper: &GroupKeeper,
        member: Uuid,
    ) -> Result<Vec<Uuid>> {
        let mut tx = self.store.read().await?;
        groups::load(&mut tx, keeper.id).await?.member(member).map_err(|_| Error::NotFound)?;
        Ok(groups::tournaments_of_member(&mut tx, member).await?)
    }

    pub async fn remove_member(&self, keeper: &GroupKeeper, member: Uuid) -> Result<()> {
        let mut tx = self.store.write().await?;
        let has_entries = !groups::tournaments_of_member(&mut tx, member).await?.is_empty();
        changes::forget_patches_of_member(&mut tx, member).await?;
        commit_change(tx, keeper, |group| {
            group.member(member)?;
            if has_entries {
                return Err(GroupRefusal::HasEntries);
            }
            group.remove(member);
            Ok(())
        })
        .await
    }

    /// `kept` takes over the tournaments of `duplicate`.
    pub async fn merge_members(
        &self,
        keeper: &GroupKeeper,
        kept: Uuid,
        duplicate: Uuid,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut trial = groups::load(&mut tx, keeper.id).await?;
        trial.merge(kept, duplicate).map_err(|refusal| keeper.refused(refusal))?;
        let of_kept = groups::tournaments_of_member(&mut tx, kept).await?;
        let of_duplicate = groups::tournaments_of_member(&mut tx, duplicate).await?;
        if let Some(&both) = of_kept.iter().find(|id| of_duplicate.contains(id)) {
            let name = self.snapshot_in(&mut tx, both).await?.tournament.settings.name.clone();
            return Err(keeper.refused(GroupRefusal::BothEntered(name)));
        }
        groups::move_entries(&mut tx, duplicate, kept).await?;
        changes::forget_patches_of_member(&mut tx, duplicate).await?;
        commit_change(tx, keeper, |group| group.merge(kept, duplicate)).await
    }

    pub async fn group_shared_with(&self, keeper: &GroupKeeper) -> Result<Vec<i64>> {
        Ok(groups::shared_with(&mut *self.store.reader().await?, keeper.id).await?)
    }

    pub async fn share_group(&self, keeper: &GroupKeeper, accounts: &[i64]) -> Result<()> {
        keeper.require_owner()?;
        let mut tx = self.store.write().await?;
        groups::share_with(&mut tx, keeper.id, accounts).await?;
        Ok(tx.commit().await?)
    }

    /// Says of each tournament whether it counts towards the season table.
    pub async fn choose_season(
        &self,
        keeper: &GroupKeeper,
        choices: &[(Uuid, bool)],
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        for &(tournament, counts) in choices {
            tournaments::set_in_season(&mut tx, keeper.id, tournament, counts).await?;
        }
        Ok(tx.commit().await?)
    }
}

fn add_people(
    group: &mut Group,
    people: Vec<Person>,
    scale: Option<Scale>,
) -> std::result::Result<(), GroupRefusal> {
    people.into_iter().try_for_each(|person| group.add(Uuid::new_v4(), person, scale))
}

async fn commit_change(
    mut tx: Transaction,
    keeper: &GroupKeeper,
    operation: impl FnOnce(&mut Group) -> std::result::Result<(), GroupRefusal>,
) -> Result<()> {
    groups::access(&mut tx, keeper.id, keeper.account.id).await?.ok_or(Error::NotFound)?;
    let before = groups::load(&mut tx, keeper.id).await?;
    let mut group = before.clone();
    operation(&mut group).map_err(|refusal| keeper.refused(refusal))?;
    groups::save(&mut tx, keeper.id, &before, &group).await?;
    Ok(tx.commit().await?)
}
