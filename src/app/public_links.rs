//! Finds the tournament behind a public link, as a rule without asking the database.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{App, Error, Result, Snapshot, Version};
use crate::store::tournaments;

/// The server sees its own changes at once, and those of a command such as `restore` this late.
const TRUSTED_FOR: Duration = Duration::from_millis(500);

/// Only links that work are kept, so guessing cannot fill it.
#[derive(Default)]
pub struct Cache(Mutex<HashMap<String, Answer>>);

#[derive(Clone, Copy)]
struct Answer {
    version: Version,
    commits: u64,
    asked_at: Instant,
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Answer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl App {
    pub async fn shared_tournament(&self, token: &str) -> Result<Arc<Snapshot>> {
        let snapshot = self.snapshot(self.shared_version(token).await?).await?;
        // The snapshot can be later than the version, and the link revoked in between.
        let is_still_shared = snapshot.share_token.as_deref() == Some(token);
        if is_still_shared { Ok(snapshot) } else { Err(Error::NotFound) }
    }

    async fn shared_version(&self, token: &str) -> Result<Version> {
        let (commits, asked_at) = (self.store.commits(), Instant::now());
        let kept = self.public_links.lock().get(token).copied();
        if let Some(answer) = kept
            && answer.commits == commits
            && asked_at - answer.asked_at < TRUSTED_FOR
        {
            return Ok(answer.version);
        }
        let found = tournaments::shared_as(&mut *self.store.reader().await?, token).await?;
        let mut kept = self.public_links.lock();
        match found {
            Some(version) => kept.insert(token.to_owned(), Answer { version, commits, asked_at }),
            None => kept.remove(token),
        };
        found.ok_or(Error::NotFound)
    }
}
