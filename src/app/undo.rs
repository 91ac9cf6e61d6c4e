//! The logs, and Undo and Redo. Each reverses a logged change's patch, as a change of its own.

use serde::de::DeserializeOwned;

use super::{
    App, Arbiter, Change, ChiefArbiter, Error, EventSnapshot, GroupKeeper, Result, Reversible,
    edit::Edit,
};
use crate::{
    chess::{EntryId, GroupId, TournamentId},
    group::{GroupAction, GroupRefusal},
    patch::{ByField, Conflict},
    store::{
        Db,
        changes::{self, Actor, ChangePatch, Log, LogLine},
        groups, tournaments,
    },
    tournament::{Action, Refusal},
};

/// What the Undo and Redo buttons of a tournament would do for one person.
pub struct UndoState {
    pub undo: Option<Change>,
    /// Their latest Undo, if they have changed nothing since.
    pub redo: Option<Change>,
    /// The calls that this Undo took back: each board, and its players.
    pub calls_taken_back: Vec<(usize, [EntryId; 2])>,
}

impl App {
    /// What the organiser can undo and redo.
    pub async fn undo_state(&self, arbiter: &Arbiter) -> Result<UndoState> {
        undo_state(&mut *self.store.reader().await?, arbiter.id(), arbiter.actor()).await
    }

    /// Undoes the organiser's last change, or redoes their last Undo, whichever `number` is.
    pub async fn undo(&self, arbiter: &Arbiter, number: i64) -> Result<()> {
        self.edit(arbiter).await?.reverse_own(arbiter.id(), number).await
    }

    /// Undoes a result, whoever entered it.
    pub async fn take_back_result(&self, arbiter: &Arbiter, number: i64) -> Result<()> {
        let (mut edit, id) = (self.edit(arbiter).await?, arbiter.id());
        let after = number.saturating_add(1);
        let found: Vec<Change> = changes::page(&mut edit.tx, Log::Tournament(id), after, 1).await?;
        match found.into_iter().find(|found| found.number == number && found.action.is_result()) {
            Some(change) if change.is_undoable => {
                edit.reverse(number, LogLine::Tournament(id, change.action.reversed())).await
            }
            _ => Ok(()),
        }
    }

    /// Up to `count` lines of a tournament's log, numbered below `before`, the latest first.
    pub async fn log(&self, arbiter: &Arbiter, before: i64, count: u32) -> Result<Vec<Change>> {
        let log = Log::Tournament(arbiter.id());
        Ok(changes::page(&mut *self.store.reader().await?, log, before, count).await?)
    }

    /// What the organiser can undo and redo on a group.
    pub async fn group_undo_state(&self, keeper: &GroupKeeper) -> Result<Reversible<GroupAction>> {
        let mut db = self.store.reader().await?;
        Ok(changes::reversible(&mut db, Log::Group(keeper.id()), keeper.actor()).await?)
    }

    /// The same on the group of a section, where its event's changes are logged.
    pub async fn event_undo_state(
        &self,
        arbiter: &Arbiter,
        group: GroupId,
    ) -> Result<Reversible<GroupAction>> {
        let mut db = self.store.reader().await?;
        Ok(changes::reversible(&mut db, Log::Group(group), arbiter.actor()).await?)
    }

    /// What the organiser can undo and redo in each tournament in an event's hall.
    pub async fn section_undo_states(
        &self,
        chief: &ChiefArbiter,
        event: &EventSnapshot,
    ) -> Result<Vec<UndoState>> {
        let (mut db, mut states) = (self.store.reader().await?, Vec::new());
        for id in Vec::from_iter(event.in_hall().map(|it| it.version.id)) {
            states.push(undo_state(&mut db, id, chief.keeper.actor()).await?);
        }
        Ok(states)
    }

    /// As [`undo`](Self::undo), on a group.
    pub async fn undo_on_group(&self, keeper: &GroupKeeper, number: i64) -> Result<()> {
        let (mut edit, id) = (self.edit_group(keeper).await?, keeper.id());
        match edit.own::<GroupAction>(Log::Group(id), number).await? {
            Own::Last(action) => edit.reverse(number, LogLine::Group(id, action.reversed())).await,
            Own::Overtaken => Err(keeper.refused(GroupRefusal::NotYourLastChange)),
            Own::Reversed => Ok(()),
        }
    }

    /// As [`log`](Self::log), of a group.
    pub async fn group_log(
        &self,
        keeper: &GroupKeeper,
        before: i64,
        count: u32,
    ) -> Result<Vec<Change<GroupAction>>> {
        let log = Log::Group(keeper.id());
        Ok(changes::page(&mut *self.store.reader().await?, log, before, count).await?)
    }
}

pub(super) async fn undo_state(db: &mut Db, id: TournamentId, actor: Actor) -> Result<UndoState> {
    let log = Log::Tournament(id);
    let Reversible { undo, redo } = changes::reversible(db, log, actor).await?;
    let mut calls_taken_back = Vec::new();
    if let Some(Change { number, .. }) = &redo {
        let patch = changes::patch(db, log, *number).await?.unwrap_or_default();
        let own = patch.tournaments.iter().filter(|each| each.id == id);
        calls_taken_back.extend(own.flat_map(|each| each.facts.calls_ended()));
    }
    Ok(UndoState { undo, redo, calls_taken_back })
}

/// What has become of the change that an Undo or Redo button names.
enum Own<A> {
    Last(A),
    Overtaken,
    Reversed,
}

/// Why a patch was not reversed.
enum Failure {
    Conflict,
    Other(Error),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl Edit<'_> {
    /// Does nothing if `number` has been reversed already, so a second press is safe.
    pub async fn reverse_own(mut self, id: TournamentId, number: i64) -> Result<()> {
        match self.own::<Action>(Log::Tournament(id), number).await? {
            Own::Last(action) => {
                self.reverse(number, LogLine::Tournament(id, action.reversed())).await
            }
            Own::Overtaken => Err(self.tournament(id).await?.refused(Refusal::NotYourLastChange)),
            Own::Reversed => Ok(()),
        }
    }

    async fn own<A: DeserializeOwned>(&mut self, log: Log, number: i64) -> Result<Own<A>> {
        let Reversible { undo, redo } = changes::reversible(&mut self.tx, log, self.actor).await?;
        if let Some(change) = undo.into_iter().chain(redo).find(|it| it.number == number) {
            return Ok(Own::Last(change.action));
        }
        let has_patch = changes::patch(&mut self.tx, log, number).await?.is_some();
        Ok(if has_patch { Own::Overtaken } else { Own::Reversed })
    }

    /// The patch is dropped even if it is refused, so that it is not offered again.
    async fn reverse(mut self, number: i64, line: LogLine) -> Result<()> {
        let log = line.log();
        let mut patch = changes::patch(&mut self.tx, log, number).await?.unwrap_or_default();
        // What merely followed the roster follows it back, unless it has finished since.
        patch.tournaments.retain(|change| {
            Log::Tournament(change.id) == log
                || change.header.is_some()
                || !change.facts.changes_only_details()
        });
        changes::forget_patch(&mut self.tx, log, number).await?;
        match self.revert(patch).await {
            Ok(()) => return self.commit_lines(vec![line]).await,
            Err(Failure::Conflict | Failure::Other(Error::NotFound)) => {}
            Err(Failure::Other(error)) => return Err(error),
        }
        let refused = match log {
            Log::Tournament(id) => self.tournament(id).await?.before.refused(Refusal::ChangedSince),
            Log::Group(group) => Error::GroupRefused { group, refusal: GroupRefusal::ChangedSince },
        };
        self.raise_revision(log).await?;
        self.tx.commit().await?;
        Err(refused)
    }

    async fn revert(&mut self, patch: ChangePatch) -> Result<(), Failure> {
        let conflict = |_: Conflict| Failure::Conflict;
        let mut members_gone = Vec::new();
        let reverted: Vec<_> = patch.tournaments.iter().map(|change| change.id).collect();
        for change in patch.groups {
            // A group that goes back into the bin would take its newer tournaments with it.
            let binned_at = change.header.as_ref().and_then(|header| header.before.deleted_at);
            if let (Some(binned_at), Actor::Organiser(account)) = (binned_at, self.actor) {
                let held = tournaments::visible_to(&mut self.tx, account, Some(change.id)).await?;
                let mut newer = held.iter().filter(|it| it.created_at >= binned_at);
                if newer.any(|it| !reverted.contains(&it.version.id)) {
                    return Err(Failure::Conflict);
                }
            }
            let added = change.facts.members.iter().filter(|(_, row)| row.before.is_none());
            members_gone.extend(added.filter_map(|(_, row)| Some(row.after.as_ref()?.id)));
            let copy = self.group(change.id).await?;
            change.header.map_or(Ok(()), |header| copy.header.revert(header)).map_err(conflict)?;
            copy.group.undo(change.facts).map_err(|_| Failure::Conflict)?;
        }
        for change in patch.tournaments {
            let gains_members = change.facts.entries.iter().any(|(_, row)| row.before.is_some());
            let copy = self.tournament(change.id).await?;
            change.header.map_or(Ok(()), |header| copy.header.revert(header)).map_err(conflict)?;
            copy.tournament.undo(change.facts).map_err(|_| Failure::Conflict)?;
            if gains_members {
                let mut entered = copy.tournament.members_entered();
                if let Some(group) = copy.header.group {
                    for member in &self.group(group).await?.group.members {
                        entered.remove(&member.id);
                    }
                }
                if !entered.is_empty() {
                    return Err(Failure::Conflict);
                }
            }
        }
        // Nobody may leave the roster who has since been entered in another tournament.
        for id in groups::tournaments_of_members(&mut self.tx, &members_gone).await? {
            let entered = self.tournament(id).await?.tournament.members_entered();
            if members_gone.iter().any(|member| entered.contains(member)) {
                return Err(Failure::Conflict);
            }
        }
        Ok(())
    }
}
