//! Finds what is behind a public link, as a rule without asking the database.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{App, Error, Result, Snapshot, Version};
use crate::{
    chess::EventId,
    store::{events, tournaments},
};

/// The server sees its own changes at once, and those of a command such as `restore` this late.
const TRUSTED_FOR: Duration = Duration::from_millis(500);
const LINKS_KEPT: usize = 1000;

/// What each link last led to. Only links that work are kept, so guessing cannot fill it.
///
/// A version here may be behind its tournament, whose later snapshot is then in the other cache.
#[derive(Default)]
pub struct Cache {
    tournaments: Answers<Version>,
    events: Answers<(EventId, Arc<[Version]>)>,
}

struct Answers<T>(quick_cache::sync::Cache<String, Answer<T>>);

#[derive(Clone)]
struct Answer<T> {
    found: T,
    commits: u64,
    asked_at: Instant,
}

impl<T: Clone> Default for Answers<T> {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(LINKS_KEPT))
    }
}

impl<T: Clone> Answers<T> {
    /// While one request asks, the others with the same token wait for its answer.
    async fn get(
        &self,
        token: &str,
        commits: u64,
        ask: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let is_stale =
            |it: &Answer<T>| it.commits < commits || it.asked_at.elapsed() >= TRUSTED_FOR;
        let (guard, asked_at) = loop {
            match self.0.get_value_or_guard_async(token).await {
                Ok(answer) if !is_stale(&answer) => return Ok(answer.found),
                Ok(_) => drop(self.0.remove_if(token, is_stale)),
                Err(guard) => break (guard, Instant::now()),
            }
        };
        let found = ask.await?;
        guard.insert(Answer { found: found.clone(), commits, asked_at }).ok();
        Ok(found)
    }
}

impl App {
    /// The tournament that a public link leads to.
    pub async fn shared_tournament(&self, token: &str) -> Result<Arc<Snapshot>> {
        let ask = async {
            let found = tournaments::shared_as(&mut *self.store.reader().await?, token).await?;
            found.ok_or(Error::NotFound)
        };
        let version = self.public_links.tournaments.get(token, self.store.commits(), ask).await?;
        let snapshot = self.snapshot(version).await?;
        // The snapshot can be later than the version, and the link revoked in between.
        let is_still_shared = snapshot.header.share_token.as_deref() == Some(token);
        if is_still_shared { Ok(snapshot) } else { Err(Error::NotFound) }
    }

    /// The event that a public link leads to, and its sections with their playoffs.
    pub(super) async fn shared_in_hall(&self, token: &str) -> Result<(EventId, Arc<[Version]>)> {
        let ask = async {
            let mut db = self.store.reader().await?;
            let id = events::shared_as(&mut db, token).await?.ok_or(Error::NotFound)?;
            Ok((id, events::sections_and_playoffs(&mut db, id).await?.into()))
        };
        self.public_links.events.get(token, self.store.commits(), ask).await
    }
}
