//! Lists of tournaments. Most of a school's never change again, so each summary is read only once.

use std::collections::HashMap;

use super::{Account, App, Result, Summary, Version};
use crate::{
    chess::{GroupId, TournamentId},
    store::tournaments,
};

const SUMMARIES_KEPT: usize = 2000;

/// The latest summary of each tournament that has been listed.
pub struct Cache(quick_cache::sync::Cache<TournamentId, Summary>);

impl Default for Cache {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(SUMMARIES_KEPT))
    }
}

impl Cache {
    fn get(&self, version: Version) -> Option<Summary> {
        self.0.get(&version.id).filter(|kept| kept.version == version)
    }

    pub(super) fn clear(&self) {
        self.0.clear();
    }
}

impl App {
    /// The account's tournaments, or those of one of its groups, the latest changed first.
    pub async fn tournaments(
        &self,
        account: &Account,
        group: Option<GroupId>,
    ) -> Result<Vec<Summary>> {
        let mut db = self.store.reader().await?;
        let versions = tournaments::versions_visible_to(&mut db, account.id, group).await?;
        let kept: Vec<_> = versions.iter().map(|&it| (it.id, self.summaries.get(it))).collect();
        let missing: Vec<_> = kept.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let mut read = HashMap::new();
        if !missing.is_empty() {
            for summary in tournaments::summaries(&mut db, &missing).await? {
                self.summaries.0.insert(summary.version.id, summary.clone());
                read.insert(summary.version.id, summary);
            }
        }
        Ok(kept.into_iter().filter_map(|(id, kept)| kept.or_else(|| read.remove(&id))).collect())
    }
}
