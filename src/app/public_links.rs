//! Finds the tournament behind a public link, as a rule without asking the database.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{App, Error, Result, Snapshot, Version};
use crate::store::tournaments;

/// The server sees its own changes at once, and those of a command such as `restore` this late.
const TRUSTED_FOR: Duration = Duration::from_millis(500);

const LINKS_KEPT: usize = 1000;

/// What each link last led to. Only links that work are kept, so guessing cannot fill it.
pub struct Cache(quick_cache::sync::Cache<String, Answer>);

impl Default for Cache {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(LINKS_KEPT))
    }
}

#[derive(Clone, Copy)]
struct Answer {
    version: Version,
    commits: u64,
    asked_at: Instant,
}

impl App {
    /// The tournament that a public link leads to.
    pub async fn shared_tournament(&self, token: &str) -> Result<Arc<Snapshot>> {
        let snapshot = self.snapshot(self.shared_version(token).await?).await?;
        // The snapshot can be later than the version, and the link revoked in between.
        let is_still_shared = snapshot.header.share_token.as_deref() == Some(token);
        if is_still_shared { Ok(snapshot) } else { Err(Error::NotFound) }
    }

    async fn shared_version(&self, token: &str) -> Result<Version> {
        let (commits, asked_at) = (self.store.commits(), Instant::now());
        let kept = self.public_links.0.get(token);
        if let Some(answer) = kept
            && answer.commits == commits
            && asked_at - answer.asked_at < TRUSTED_FOR
        {
            return Ok(answer.version);
        }
        let found = tournaments::shared_as(&mut *self.store.reader().await?, token).await?;
        let kept = &self.public_links.0;
        match found {
            Some(version) => kept.insert(token.to_owned(), Answer { version, commits, asked_at }),
            None => drop(kept.remove(token)),
        }
        found.ok_or(Error::NotFound)
    }
}
