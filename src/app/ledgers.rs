//! Each group's ledger, worked out once for each change and shared by the requests that read it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{App, Error, GroupKeeper, Result, clock::moment_at, edit::Edit};
use crate::{
    chess::{FriendlyId, GroupId, TournamentId},
    group::{
        Friendly, Seeding,
        digest::Digest,
        ledger::{Competition, Ledger},
    },
    store::{
        self, Db,
        digests::{self, Listed},
        groups, journal,
    },
};

const LEDGERS_KEPT: usize = 16;

/// The latest ledger of the groups that were last looked at.
pub struct Cache(quick_cache::sync::Cache<GroupId, Arc<Kept>>);

/// A ledger, with what says whether it is current.
struct Kept {
    revision: i64,
    listed: Vec<Listed>,
    ledger: Arc<Ledger>,
}

impl Default for Cache {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(LEDGERS_KEPT))
    }
}

impl Cache {
    pub(super) fn clear(&self) {
        self.0.clear();
    }
}

impl Kept {
    /// Its digests of those tournaments whose facts are as they were.
    fn still_good(&self, now: &[Listed]) -> HashMap<TournamentId, Arc<Digest>> {
        let revisions = |listed: &[Listed]| -> HashMap<_, _> {
            listed.iter().map(|each| (each.id, each.facts_revision)).collect()
        };
        let (then, now) = (revisions(&self.listed), revisions(now));
        let events = self.ledger.events().iter();
        let unchanged = events.filter(|event| then.get(&event.id) == now.get(&event.id));
        unchanged.map(|event| (event.id, event.digest.clone())).collect()
    }
}

impl App {
    /// All of a group's games, with its ratings.
    pub async fn ledger(&self, keeper: &GroupKeeper) -> Result<Arc<Ledger>> {
        self.ledger_in(&mut *self.store.read().await?, keeper.id()).await
    }

    /// The ledger to seed a new tournament from, unless it goes by official ratings alone.
    pub(super) async fn ledger_for_seeding(
        &self,
        edit: &mut Edit<'_>,
        group: GroupId,
        chosen: Option<Seeding>,
    ) -> Result<Option<Arc<Ledger>>> {
        let options = edit.group(group).await?.group.journal.ratings;
        if !options.seeds_by_club_rating(chosen) {
            return Ok(None);
        }
        self.ledger_in(&mut edit.tx, group).await.map(Some)
    }

    /// The caller must have checked access, and the transaction must not have changed anything.
    pub(super) async fn ledger_in(&self, tx: &mut Db, group: GroupId) -> Result<Arc<Ledger>> {
        let revision = groups::revision(tx, group).await?.ok_or(Error::NotFound)?;
        let listed = digests::list(tx, group).await?;
        let mut known = match self.ledgers.0.get(&group) {
            Some(kept) if kept.revision == revision && kept.listed == listed => {
                return Ok(kept.ledger.clone());
            }
            Some(kept) => kept.still_good(&listed),
            None => HashMap::new(),
        };
        self.add_digests(tx, &listed, &mut known).await?;
        let friendlies = journal::load_friendlies(tx, group).await?;
        let kept = self.work(move || rated(revision, listed, known, &friendlies)).await?;
        let ledger = kept.ledger.clone();
        self.ledgers.0.insert(group, Arc::new(kept));
        Ok(ledger)
    }

    /// Only a tournament that is still being played has to be loaded whole.
    async fn add_digests(
        &self,
        tx: &mut Db,
        listed: &[Listed],
        known: &mut HashMap<TournamentId, Arc<Digest>>,
    ) -> Result<()> {
        let mut missing: Vec<_> = listed.iter().map(|each| each.id).collect();
        missing.retain(|id| !known.contains_key(id));
        if !missing.is_empty() {
            let stored = digests::load(tx, &missing).await?;
            known.extend(stored.into_iter().map(|(id, digest)| (id, Arc::new(digest))));
            missing.retain(|id| !known.contains_key(id));
        }
        if !missing.is_empty() {
            let snapshots = self.snapshots_in(tx, &missing).await?;
            let digest = move || -> Vec<_> {
                let all = snapshots.iter();
                all.map(|each| (each.version.id, Arc::new(Digest::of(each.derived())))).collect()
            };
            known.extend(self.work(digest).await?);
        }
        Ok(())
    }

    /// Writes the digests that an upgrade has left missing, one at a time so that play goes on.
    pub(super) async fn digest_finished_tournaments(&self) -> Result<()> {
        loop {
            let mut tx = self.store.write().await?;
            let Some(id) = digests::next_undigested(&mut tx).await? else { return Ok(()) };
            let loaded = store::load(&mut tx, &[id]).await?.remove(&id);
            digests::save(&mut tx, id, &loaded.ok_or(Error::NotFound)?).await?;
            tx.commit().await?;
        }
    }
}

fn rated(
    revision: i64,
    listed: Vec<Listed>,
    mut digests: HashMap<TournamentId, Arc<Digest>>,
    friendlies: &BTreeMap<FriendlyId, Friendly>,
) -> Kept {
    let event = |listed: &Listed| {
        Some(Competition {
            id: listed.id,
            part_of: listed.event,
            created_on: moment_at(listed.created_at).date(),
            in_season: listed.in_season,
            is_unrated: listed.is_unrated,
            share_token: listed.share_token.clone(),
            digest: digests.remove(&listed.id)?,
        })
    };
    let ledger = Arc::new(Ledger::new(listed.iter().filter_map(event).collect(), friendlies));
    Kept { revision, listed, ledger }
}
