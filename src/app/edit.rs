//! The one path by which a tournament changes: check access, apply the rule, write, log, commit.

use std::sync::Arc;

use anyhow::anyhow;
use uuid::Uuid;

use super::{Actor, App, Arbiter, Change, Error, Result, Snapshot, Version, moment, now};
use crate::{
    group::Group,
    store,
    store::{Transaction, changes},
    tournament::{Action, Memo, Patch, Refusal, Tournament},
};

/// A working copy of a tournament, inside a transaction. Dropping it changes nothing.
pub(super) struct Edit<'a> {
    app: &'a App,
    actor: Actor,
    before: Arc<Snapshot>,
    pub tx: Transaction,
    pub tournament: Tournament,
    pub share_token: Option<String>,
    /// Shared with the snapshot until an operation changes it.
    pub group: Option<Arc<Group>>,
}

impl App {
    pub(super) async fn edit(&self, arbiter: &Arbiter) -> Result<Edit<'_>> {
        let mut tx = self.store.write().await?;
        let access = store::tournaments::access(&mut tx, arbiter.id(), arbiter.account.id).await?;
        self.edit_in(tx, access.ok_or(Error::NotFound)?.id, arbiter.account.id.into()).await
    }

    /// The caller has checked, in this transaction, that the actor may change the tournament.
    pub(super) async fn edit_in(
        &self,
        mut tx: Transaction,
        id: Uuid,
        actor: Actor,
    ) -> Result<Edit<'_>> {
        let before = self.snapshot_in(&mut tx, id).await?;
        Ok(Edit {
            app: self,
            actor,
            tx,
            tournament: before.tournament.clone(),
            share_token: before.share_token.clone(),
            group: before.group.as_ref().map(|(_, group)| group.clone()),
            before,
        })
    }

    /// Runs one of the tournament's own operations.
    pub async fn change(
        &self,
        arbiter: &Arbiter,
        operation: impl FnOnce(&mut Tournament) -> std::result::Result<Action, Refusal>,
    ) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        let action = operation(&mut edit.tournament).map_err(|refusal| arbiter.refused(refusal))?;
        edit.commit(action).await
    }

    pub async fn last_undoable(&self, arbiter: &Arbiter) -> Result<Option<Change>> {
        let mut db = self.store.reader().await?;
        Ok(changes::last_undoable(&mut db, arbiter.id(), arbiter.account.id.into()).await?)
    }

    pub async fn undo(&self, arbiter: &Arbiter, number: i64) -> Result<()> {
        self.edit(arbiter).await?.undo(number).await
    }

    pub async fn log(&self, arbiter: &Arbiter, before: i64, count: u32) -> Result<Vec<Change>> {
        Ok(changes::page(&mut *self.store.reader().await?, arbiter.id(), before, count).await?)
    }
}

impl Edit<'_> {
    /// Does nothing unless `number` is still the actor's last change, so a second press is safe.
    pub async fn undo(mut self, number: i64) -> Result<()> {
        let id = self.before.version.id;
        let last = changes::last_undoable(&mut self.tx, id, self.actor).await?;
        let Some(last) = last.filter(|last| last.number == number) else { return Ok(()) };
        let patch = changes::take_patch(&mut self.tx, id, number).await?;
        let outcome = self.tournament.undo(patch);
        outcome.map_err(|refusal| Error::Refused { tournament: id, refusal: Box::new(refusal) })?;
        if let Action::MemberRenamed(player) = last.action
            && let (Some(entry), Some(group)) =
                (self.tournament.entries.get(&player), &mut self.group)
            && let Some(Ok(member)) = entry.member.map(|id| Arc::make_mut(group).member_mut(id))
        {
            member.name = entry.name.clone();
        }
        self.commit(Action::Undid(Box::new(last.action))).await
    }

    pub async fn commit(self, action: Action) -> Result<()> {
        let app = self.app;
        if let (tx, Some(snapshot)) = self.write(action).await? {
            tx.commit().await?;
            app.snapshots.keep(Arc::new(snapshot));
        }
        Ok(())
    }

    /// Hands the transaction back, with the tournament as it will be once that is committed. An
    /// operation that changed nothing, such as a result sent twice, leaves no line in the log.
    pub async fn write(mut self, action: Action) -> Result<(Transaction, Option<Snapshot>)> {
        self.tournament.keep_play_moving(&action, moment());
        let (id, before) = (self.before.version.id, &self.before);
        let patch = Patch::between(&before.tournament, &self.tournament);
        let group = before.group.as_ref().zip(self.group);
        let group_changed = group.as_ref().is_some_and(|((_, old), new)| old != new);
        let links_changed = self.share_token != before.share_token
            || matches!(action, Action::HelperLinkMade | Action::HelperLinkRevoked);
        if patch.is_empty() && !group_changed && !links_changed {
            return Ok((self.tx, None));
        }
        if cfg!(debug_assertions) && !self.tournament.is_sound() {
            return Err(anyhow!("{action:?} left the facts contradicting each other").into());
        }
        if let Some(((group_id, old), new)) = &group {
            store::groups::save(&mut self.tx, *group_id, old, new).await?;
        }
        if self.share_token != before.share_token {
            store::tournaments::set_share_token(&mut self.tx, id, self.share_token.as_deref())
                .await?;
        }
        store::save(&mut self.tx, id, &self.tournament, &patch).await?;
        let revision = store::tournaments::raise_revision(&mut self.tx, id, now()).await?;
        let version = Version { id, revision };
        if action != Action::Unlogged {
            let undoable = Some(&patch)
                .filter(|patch| !patch.is_empty() && !matches!(action, Action::Undid(_)));
            changes::log(&mut self.tx, version, self.actor, now(), &action, undoable).await?;
        }
        let snapshot = Snapshot {
            version,
            tournament: self.tournament,
            group: group.map(|((id, _), group)| (*id, group)),
            share_token: self.share_token,
            playoff: self.before.playoff.clone(),
            memo: Memo::default(),
        };
        Ok((self.tx, Some(snapshot)))
    }
}
