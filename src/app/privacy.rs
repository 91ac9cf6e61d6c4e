//! Finding, handing over and erasing what is held about one child.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::Ordering},
};

use super::{
    Account, App, Change, Error, EventSnapshot, PersonId, Place, Result, Snapshot, SnapshotFile,
    Trace,
};
use crate::{
    chess::{EntryId, Likeness, MemberId, Name},
    group::{Group, GroupAction, Person, ledger::Ledger},
    store::{
        Db,
        changes::{self, Actor, Log, LogLine},
        groups, people,
    },
};

/// What one [`Trace`] leads to.
pub enum Holding {
    Membership {
        group: Box<Group>,
        ledger: Arc<Ledger>,
        member: MemberId,
    },
    Entry {
        snapshot: Arc<Snapshot>,
        entry: EntryId,
        log: Vec<Change>,
        event: Option<Box<EventSnapshot>>,
    },
    Undo {
        was: Person,
    },
}

/// What is left after an erasure.
#[derive(Clone)]
pub struct Erased {
    /// False if the database's unused space could not be overwritten yet.
    pub is_scrubbed: bool,
    pub still_in: Vec<SnapshotFile>,
}

/// Who asked for whom to be erased, and what they were told.
pub(super) type Erasure = (i64, Vec<PersonId>, Erased);

impl App {
    /// Every trace of each person who is anywhere called by all the words `typed`, or by a name
    /// that is near it.
    pub async fn find_people(&self, account: &Account, typed: &str) -> Result<Vec<Trace>> {
        let wanted = Name::guess(typed).map(Person::named).ok();
        let is_called = |trace: &&Trace| {
            let is_like = |it: &Person| it.likeness(&Person::named(trace.name.clone()));
            trace.name.key().contains(typed)
                || wanted.as_ref().is_some_and(|it| is_like(it) != Likeness::Different)
        };
        let mut traces = people::traces(&mut *self.store.read().await?, account.id).await?;
        let found: BTreeSet<_> = traces.iter().filter(is_called).map(|t| t.person).collect();
        traces.retain(|trace| found.contains(&trace.person));
        Ok(traces)
    }

    /// Everywhere that these people are named.
    pub async fn traces_of(&self, account: &Account, people: &[PersonId]) -> Result<Vec<Trace>> {
        traces_of(&mut *self.store.read().await?, account, people).await
    }

    /// Everything that is held about these people.
    pub async fn held_about(
        &self,
        account: &Account,
        people: &[PersonId],
    ) -> Result<Vec<(Trace, Holding)>> {
        let (mut tx, mut held) = (self.store.read().await?, Vec::new());
        for trace in traces_of(&mut tx, account, people).await? {
            let holding = match &trace.place {
                &Place::Roster { group, member } => {
                    let ledger = self.ledger_in(&mut tx, group).await?;
                    let group = Box::new(groups::load(&mut tx, group).await?);
                    Holding::Membership { group, ledger, member }
                }
                &Place::Entry(tournament, entry) => {
                    let snapshot = self.snapshot_in(&mut tx, tournament).await?;
                    let log =
                        changes::page(&mut tx, Log::Tournament(tournament), i64::MAX, u32::MAX)
                            .await?;
                    let event = match snapshot.event() {
                        Some((key, _)) => self.event_in(&mut tx, key.event).await?.map(Box::new),
                        None => None,
                    };
                    Holding::Entry { snapshot, entry, log, event }
                }
                Place::Undo(was) => Holding::Undo { was: was.clone() },
            };
            held.push((trace, holding));
        }
        Ok(held)
    }

    /// Takes people out of everything, for good. The log and the reasons for pairings hold ids
    /// alone, so they need no rewriting.
    pub async fn erase(&self, account: &Account, people: &[PersonId]) -> Result<Erased> {
        let mut last = self.last_erasure.lock().await;
        let erased = match (self.erase_now(account, people).await, last.take()) {
            // The button was pressed twice, and the first press left nobody to find.
            (Err(Error::NotFound), Some((by, whom, erased)))
                if by == account.id && whom == people =>
            {
                erased
            }
            (outcome, _) => outcome?,
        };
        *last = Some((account.id, people.to_vec(), erased.clone()));
        Ok(erased)
    }

    async fn erase_now(&self, account: &Account, people: &[PersonId]) -> Result<Erased> {
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        let (mut lines, mut known_as) = (Vec::new(), Vec::new());
        for trace in traces_of(&mut edit.tx, account, people).await? {
            known_as.push((trace.person, trace.name));
            let line = match trace.place {
                Place::Roster { group, member } => {
                    edit.group(group).await?.group.remove(member);
                    LogLine::Group(group, GroupAction::MemberErased)
                }
                Place::Entry(id, entry) => {
                    changes::forget_patches_of_tournament(&mut edit.tx, id).await?;
                    LogLine::Tournament(id, edit.apply(id, |t| t.erase(entry)).await?)
                }
                Place::Undo(_) => continue,
            };
            if lines.iter().all(|other: &LogLine| other.log() != line.log()) {
                lines.push(line);
            }
        }
        for person in people {
            match *person {
                PersonId::Member(id) => changes::forget_patches_of_member(&mut edit.tx, id).await?,
                PersonId::Player(id, _) => {
                    changes::forget_patches_of_tournament(&mut edit.tx, id).await?
                }
            }
        }
        self.must_scrub.store(true, Ordering::SeqCst);
        edit.commit_lines(lines).await?;
        self.clear_caches();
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
