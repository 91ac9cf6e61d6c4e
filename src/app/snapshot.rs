//! A tournament at one revision, loaded once and shared by every request that reads it.

use std::{
    collections::{HashMap, VecDeque, hash_map::Entry},
    sync::{Arc, Mutex, PoisonError},
};

use uuid::Uuid;

use super::{App, Error, Result, Version};
use crate::{
    group::Group,
    store,
    store::Db,
    tournament::{Digest, Memo, Tournament},
};

const TOURNAMENTS_KEPT: usize = 32;

pub struct Snapshot {
    pub version: Version,
    pub tournament: Tournament,
    pub group: Option<(Uuid, Arc<Group>)>,
    pub share_token: Option<String>,
    pub playoff: Option<Playoff>,
    pub(super) memo: Memo,
}

#[derive(Clone)]
pub struct Playoff {
    pub id: Uuid,
    pub share_token: Option<String>,
}

impl Snapshot {
    pub fn digest(&self) -> Digest<'_> {
        self.memo.of(&self.tournament)
    }
}

/// The latest snapshots used, one for each tournament. A revision never comes round again, so an
/// entry cannot be stale, even if another process writes to the database.
#[derive(Default)]
pub struct Cache(Mutex<VecDeque<Arc<Snapshot>>>);

impl Cache {
    fn get(&self, version: Version) -> Option<Arc<Snapshot>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|snapshot| snapshot.version.id == version.id)?;
        let snapshot = kept.remove(place)?;
        kept.push_front(snapshot.clone());
        (snapshot.version.revision >= version.revision).then_some(snapshot)
    }

    /// A reader that was slow to load cannot put back an older revision.
    pub(super) fn keep(&self, snapshot: Arc<Snapshot>) {
        let Version { id, revision } = snapshot.version;
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.iter().all(|other| other.version.id != id || other.version.revision < revision) {
            kept.retain(|other| other.version.id != id);
            kept.push_front(snapshot);
            kept.truncate(TOURNAMENTS_KEPT);
        }
    }

    pub(super) fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl App {
    /// At `version`, or a later one if the tournament has changed since.
    pub async fn snapshot(&self, version: Version) -> Result<Arc<Snapshot>> {
        if let Some(snapshot) = self.snapshots.get(version) {
            return Ok(snapshot);
        }
        // When a hall of phones asks at once, one loads and the rest find it kept.
        let _turn = self.loading.lock().await;
        self.snapshot_in(&mut *self.store.read().await?, version.id).await
    }

    /// For a page about many tournaments, which must not push those in play out of the cache.
    pub async fn snapshots(&self, ids: &[Uuid]) -> Result<Vec<Arc<Snapshot>>> {
        self.snapshots_in(&mut *self.store.read().await?, ids).await
    }

    /// The transaction must not have changed the tournament yet.
    pub(super) async fn snapshot_in(&self, tx: &mut Db, id: Uuid) -> Result<Arc<Snapshot>> {
        let snapshot = self.snapshots_in(tx, &[id]).await?.pop().ok_or(Error::NotFound)?;
        self.snapshots.keep(snapshot.clone());
        Ok(snapshot)
    }

    async fn snapshots_in(&self, tx: &mut Db, ids: &[Uuid]) -> Result<Vec<Arc<Snapshot>>> {
        let headers = store::tournaments::headers(tx, ids).await?.into_iter();
        let found: Vec<_> = headers
            .map(|at| (self.snapshots.get(Version { id: at.id, revision: at.revision }), at))
            .collect();
        let missing: Vec<_> =
            found.iter().filter(|(kept, _)| kept.is_none()).map(|(_, at)| at.id).collect();
        let mut loaded =
            if missing.is_empty() { HashMap::new() } else { store::load(tx, &missing).await? };
        let (mut snapshots, mut groups) = (Vec::new(), HashMap::new());
        for (kept, header) in found {
            let Some(mut tournament) = loaded.remove(&header.id) else {
                snapshots.extend(kept);
                continue;
            };
            let mut group = None;
            if let Some(id) = header.group {
                let roster: &Arc<Group> = match groups.entry(id) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Arc::new(store::groups::load(tx, id).await?)),
                };
                tournament.inherited_avoids.clone_from(&roster.avoids);
                group = Some((id, roster.clone()));
            }
            let version = Version { id: header.id, revision: header.revision };
            let (share_token, memo) = (header.share_token, Memo::default());
            let playoff =
                header.playoff.map(|id| Playoff { id, share_token: header.playoff_token });
            snapshots.push(Arc::new(Snapshot {
                version,
                tournament,
                group,
                share_token,
                playoff,
                memo,
            }));
        }
        Ok(snapshots)
    }
}
