//! A tournament at one revision, loaded once and shared by every request that reads it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use uuid::Uuid;

use super::{App, Result, Version};
use crate::{
    record::Tournament,
    roster::Group,
    store::{self, Db},
};

const TOURNAMENTS_KEPT: usize = 32;

pub struct Snapshot {
    pub version: Version,
    pub tournament: Tournament,
    pub group: Option<(Uuid, Arc<Group>)>,
    pub share_token: Option<String>,
}

/// The latest snapshots used, one for each tournament. A revision never comes round again, so an
/// entry cannot be stale, even if another process writes to the database.
#[derive(Default)]
pub struct Cache(Mutex<VecDeque<Arc<Snapshot>>>);

impl Cache {
    fn get(&self, version: Version) -> Option<Arc<Snapshot>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find(|snapshot| snapshot.version == version).cloned()
    }

    pub(super) fn keep(&self, snapshot: Arc<Snapshot>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|other| other.version.id != snapshot.version.id);
        kept.push_front(snapshot);
        kept.truncate(TOURNAMENTS_KEPT);
    }
}

impl App {
    /// At `version`, or a later one if the tournament has changed since.
    pub async fn snapshot(&self, version: Version) -> Result<Arc<Snapshot>> {
        match self.snapshots.get(version) {
            Some(snapshot) => Ok(snapshot),
            None => self.snapshot_in(&mut *self.store.read().await?, version.id).await,
        }
    }

    /// As the transaction sees it, which must not have changed the tournament yet.
    pub(super) async fn snapshot_in(&self, tx: &mut Db, id: Uuid) -> Result<Arc<Snapshot>> {
        let header = store::tournaments::header(tx, id).await?;
        let version = Version { id, revision: header.revision };
        if let Some(snapshot) = self.snapshots.get(version) {
            return Ok(snapshot);
        }
        let mut tournament = store::load(tx, id).await?;
        let mut group = None;
        if let Some(id) = header.group {
            let loaded = store::groups::load(tx, id).await?;
            tournament.inherited_avoids.clone_from(&loaded.avoids);
            group = Some((id, Arc::new(loaded)));
        }
        let snapshot =
            Arc::new(Snapshot { version, tournament, group, share_token: header.share_token });
        self.snapshots.keep(snapshot.clone());
        Ok(snapshot)
    }
}
