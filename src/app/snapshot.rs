//! A tournament at one revision, loaded once and shared by every request that reads it.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use uuid::Uuid;

use super::{App, Error, Result, Version};
use crate::{
    chess::{GroupId, TournamentId},
    event::{Event, SectionKey},
    group::{Group, InGroup},
    store::{
        self, Db,
        headers::{self, Header, Linked, Loaded},
    },
    tournament::{Derived, DerivedCache, Refusal, Tournament},
};

/// Every section of the largest event fits.
const TOURNAMENTS_KEPT: usize = 128;

/// A tournament as it stood at one revision, with all that its pages read.
pub struct Snapshot {
    pub version: Version,
    pub header: Header,
    pub tournament: Tournament,
    pub group: Option<(GroupId, Arc<Group>)>,
    pub playoff: Option<Linked>,
    /// The tournament whose playoff this is.
    pub playoff_of: Option<Linked>,
    /// Only results have changed since this revision.
    pub results_since: i64,
    pub(super) cache: DerivedCache,
}

impl Snapshot {
    /// The tournament with what has been worked out from it.
    pub fn derived(&self) -> Derived<'_> {
        self.cache.of(&self.tournament)
    }

    /// Its place in an event, and that event, if it is a section.
    pub fn event(&self) -> Option<(SectionKey, &Event)> {
        let key = self.header.section?;
        Some((key, self.group.as_ref()?.1.journal.events.get(&key.event)?))
    }

    /// The error for one of its refusals.
    pub fn refused(&self, refusal: Refusal) -> Error {
        Error::refused(self.version.id, &self.tournament, refusal)
    }

    /// Runs an operation on a copy that is then thrown away.
    pub(super) fn rehearse<T>(
        &self,
        operation: impl FnOnce(&mut InGroup) -> Result<T, Refusal>,
    ) -> Result<T> {
        let (mut tournament, mut group) =
            (self.tournament.clone(), self.group.as_ref().map(|(_, group)| Group::clone(group)));
        let mut both =
            InGroup { tournament: &mut tournament, group: group.as_mut(), new_id: Uuid::new_v4 };
        operation(&mut both)
            .map_err(|refusal| Error::refused(self.version.id, &tournament, refusal))
    }
}

/// The latest snapshots used, one for each tournament. A revision never comes round again, so an
/// entry cannot be stale, even if another process writes to the database.
pub struct Cache(quick_cache::sync::Cache<TournamentId, Arc<Snapshot>>);

impl Default for Cache {
    /// One shard, as with more a hall's few tournaments could crowd each other out of one.
    fn default() -> Self {
        let mut options = quick_cache::OptionsBuilder::new();
        options
            .estimated_items_capacity(TOURNAMENTS_KEPT)
            .weight_capacity(TOURNAMENTS_KEPT as u64)
            .shards(1);
        let options = options.build().expect("the capacities are set");
        Self(quick_cache::sync::Cache::with_options(
            options,
            quick_cache::UnitWeighter,
            Default::default(),
            Default::default(),
        ))
    }
}

impl Cache {
    fn get(&self, version: Version) -> Option<Arc<Snapshot>> {
        self.0.get(&version.id).filter(|kept| kept.version.revision >= version.revision)
    }

    /// Two may race, and the older win. That costs one more load, as [`get`](Self::get) passes it over.
    pub(super) fn keep(&self, snapshot: Arc<Snapshot>) {
        if self.get(snapshot.version).is_none() {
            self.0.insert(snapshot.version.id, snapshot);
        }
    }

    pub(super) fn clear(&self) {
        self.0.clear();
    }
}

impl App {
    /// The tournament at `version`, or at a later one if it has changed since.
    pub async fn snapshot(&self, version: Version) -> Result<Arc<Snapshot>> {
        if let Some(snapshot) = self.snapshots.get(version) {
            return Ok(snapshot);
        }
        // When a hall of phones asks at once, one loads and the rest find it kept.
        let _turn = self.loading.lock().await;
        if let Some(snapshot) = self.snapshots.get(version) {
            return Ok(snapshot);
        }
        self.snapshot_in(&mut *self.store.read().await?, version.id).await
    }

    /// As [`snapshot`](Self::snapshot), for several that are in play together.
    pub async fn snapshots_at(&self, versions: &[Version]) -> Result<Vec<Arc<Snapshot>>> {
        if let Some(kept) = versions.iter().map(|&it| self.snapshots.get(it)).collect() {
            return Ok(kept);
        }
        let _turn = self.loading.lock().await;
        let ids: Vec<_> = versions.iter().map(|version| version.id).collect();
        let snapshots = self.snapshots(&ids).await?;
        snapshots.iter().for_each(|snapshot| self.snapshots.keep(snapshot.clone()));
        Ok(snapshots)
    }

    /// The latest snapshots, for a page about many tournaments, which must not push those in play
    /// out of the cache.
    pub async fn snapshots(&self, ids: &[TournamentId]) -> Result<Vec<Arc<Snapshot>>> {
        self.snapshots_in(&mut *self.store.read().await?, ids).await
    }

    /// The transaction must not have changed the tournament yet.
    pub(super) async fn snapshot_in(&self, tx: &mut Db, id: TournamentId) -> Result<Arc<Snapshot>> {
        self.snapshot_among(tx, id, &mut HashMap::new()).await
    }

    /// The same, sharing the `groups` that the transaction has read already, and adding to them.
    pub(super) async fn snapshot_among(
        &self,
        tx: &mut Db,
        id: TournamentId,
        groups: &mut HashMap<GroupId, Arc<Group>>,
    ) -> Result<Arc<Snapshot>> {
        let snapshot =
            self.snapshots_among(tx, &[id], groups).await?.pop().ok_or(Error::NotFound)?;
        self.snapshots.keep(snapshot.clone());
        Ok(snapshot)
    }

    /// Those that are not in the cache are loaded, and not added to it.
    pub(super) async fn snapshots_in(
        &self,
        tx: &mut Db,
        ids: &[TournamentId],
    ) -> Result<Vec<Arc<Snapshot>>> {
        self.snapshots_among(tx, ids, &mut HashMap::new()).await
    }

    /// The same, sharing the `groups` that the transaction has read already, and adding to them.
    pub(super) async fn snapshots_among(
        &self,
        tx: &mut Db,
        ids: &[TournamentId],
        groups: &mut HashMap<GroupId, Arc<Group>>,
    ) -> Result<Vec<Arc<Snapshot>>> {
        let headers = headers::load(tx, ids).await?.into_iter();
        let found: Vec<_> = headers.map(|at| (self.snapshots.get(at.version), at)).collect();
        let missing: Vec<_> =
            found.iter().filter(|(kept, _)| kept.is_none()).map(|(_, at)| at.version.id).collect();
        let mut loaded =
            if missing.is_empty() { HashMap::new() } else { store::load(tx, &missing).await? };
        let mut snapshots = Vec::new();
        for (kept, Loaded { version, header, playoff, playoff_of }) in found {
            let Some(mut tournament) = loaded.remove(&version.id) else {
                snapshots.extend(kept);
                continue;
            };
            let mut group = None;
            if let Some(id) = header.group {
                let roster: &Arc<Group> = match groups.entry(id) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Arc::new(store::groups::load(tx, id).await?)),
                };
                tournament.inherit_avoids(&roster.avoids);
                group = Some((id, roster.clone()));
            }
            let cache = DerivedCache::default();
            snapshots.push(Arc::new(Snapshot {
                version,
                header,
                tournament,
                group,
                playoff,
                playoff_of,
                results_since: version.revision,
                cache,
            }));
        }
        Ok(snapshots)
    }
}
