//! Finding, handing over and erasing what is held about one child.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, atomic::Ordering},
};

use uuid::Uuid;

use super::{Account, App, Change, Error, PersonId, Place, Result, Snapshot, SnapshotFile, Trace};
use crate::{
    chess::{EntryId, tidy},
    group::Group,
    store::{Db, changes, groups, people},
    tournament::{Action, Entry},
};

/// What one [`Trace`] leads to.
pub enum Holding {
    Membership { group: Group, member: Uuid },
    Entry { snapshot: Arc<Snapshot>, entry: EntryId, log: Vec<Change> },
    Undo { was: Entry },
}

pub struct Erased {
    /// False if the database's unused space could not be overwritten yet.
    pub is_scrubbed: bool,
    pub still_in: Vec<SnapshotFile>,
}

impl App {
    /// Every trace of each person who is anywhere called by all the words `typed`.
    pub async fn find_people(&self, account: &Account, typed: &str) -> Result<Vec<Trace>> {
        let words = tidy(&typed.replace(',', " ")).to_lowercase();
        let is_called = |trace: &&Trace| {
            let name = trace.name.key();
            !words.is_empty() && words.split(' ').all(|word| name.contains(word))
        };
        let mut traces = people::traces(&mut *self.store.read().await?, account.id).await?;
        let found: BTreeSet<_> = traces.iter().filter(is_called).map(|t| t.person).collect();
        traces.retain(|trace| found.contains(&trace.person));
        Ok(traces)
    }

    pub async fn traces_of(&self, account: &Account, people: &[PersonId]) -> Result<Vec<Trace>> {
        traces_of(&mut *self.store.read().await?, account, people).await
    }

    pub async fn held_about(
        &self,
        account: &Account,
        people: &[PersonId],
    ) -> Result<Vec<(Trace, Holding)>> {
        let (mut tx, mut held) = (self.store.read().await?, Vec::new());
        for trace in traces_of(&mut tx, account, people).await? {
            let holding = match &trace.place {
                &Place::Roster { group, member } => {
                    Holding::Membership { group: groups::load(&mut tx, group).await?, member }
                }
                &Place::Entry(tournament, entry) => Holding::Entry {
                    snapshot: self.snapshot_in(&mut tx, tournament).await?,
                    entry,
                    log: changes::page(&mut tx, tournament, i64::MAX, u32::MAX).await?,
                },
                Place::Undo(_, was) => Holding::Undo { was: was.clone() },
            };
            held.push((trace, holding));
        }
        Ok(held)
    }

    /// The log and the reasons for pairings hold ids alone, so they need no rewriting.
    pub async fn erase(&self, account: &Account, people: &[PersonId]) -> Result<Erased> {
        let mut tx = self.store.write().await?;
        let (mut entries, mut members) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut known_as = Vec::new();
        for trace in traces_of(&mut tx, account, people).await? {
            known_as.push((trace.person, trace.name));
            match trace.place {
                Place::Roster { group, member } => members.push((group, member)),
                Place::Entry(tournament, entry) => {
                    entries.entry(tournament).or_default().push(entry)
                }
                Place::Undo(tournament, _) => drop(entries.entry(tournament).or_default()),
            }
        }
        for (tournament, entries) in entries {
            let mut edit = self.edit_in(tx, tournament, account.id.into()).await?;
            for entry in entries {
                let erased = edit.tournament.erase(entry);
                erased.map_err(|refusal| Error::Refused { tournament, refusal: refusal.into() })?;
            }
            (tx, _) = edit.write(Action::PlayerErased).await?;
            changes::forget_patches_of_tournament(&mut tx, tournament).await?;
        }
        for (id, member) in members {
            let before = groups::load(&mut tx, id).await?;
            let mut group = before.clone();
            group.remove(member);
            groups::save(&mut tx, id, &before, &group).await?;
            changes::forget_patches_of_member(&mut tx, member).await?;
        }
        self.must_scrub.store(true, Ordering::SeqCst);
        tx.commit().await?;
        self.snapshots.clear();
        let scrubbed = self.finish_erasing().await;
        let scrubbed = scrubbed.inspect_err(|cause| tracing::error!("could not scrub: {cause:#}"));
        let still_in = self.store.snapshots_holding(&known_as).await?;
        Ok(Erased { is_scrubbed: scrubbed.is_ok(), still_in })
    }

    /// Housekeeping calls this too, in case it failed or the request was dropped.
    pub(super) async fn finish_erasing(&self) -> anyhow::Result<()> {
        if self.must_scrub.load(Ordering::SeqCst) {
            self.store.scrub().await?;
            self.must_scrub.store(false, Ordering::SeqCst);
        }
        Ok(())
    }
}

/// Not found unless the account can reach every one of the `people`.
async fn traces_of(db: &mut Db, account: &Account, people: &[PersonId]) -> Result<Vec<Trace>> {
    let wanted: BTreeSet<_> = people.iter().copied().collect();
    let mut traces = people::traces(db, account.id).await?;
    traces.retain(|trace| wanted.contains(&trace.person));
    let found: BTreeSet<_> = traces.iter().map(|trace| trace.person).collect();
    if found == wanted && !found.is_empty() { Ok(traces) } else { Err(Error::NotFound) }
}
