//! Each group's roster and journal, loaded once for each change and shared by the pages that read it.

use std::sync::Arc;

use super::{App, Error, Result};
use crate::{
    chess::GroupId,
    group::Group,
    store::{Db, groups},
};

const GROUPS_KEPT: usize = 16;

/// The groups that were last looked at, each with its revision.
pub struct Cache(quick_cache::sync::Cache<GroupId, (i64, Arc<Group>)>);

impl Default for Cache {
    fn default() -> Self {
        Self(quick_cache::sync::Cache::new(GROUPS_KEPT))
    }
}

impl Cache {
    pub(super) fn clear(&self) {
        self.0.clear();
    }
}

impl App {
    /// The caller must have checked access, and the transaction must not have changed anything.
    pub(super) async fn group_in(&self, tx: &mut Db, id: GroupId) -> Result<Group> {
        let revision = groups::revision(tx, id).await?.ok_or(Error::NotFound)?;
        if let Some((_, group)) = self.rosters.0.get(&id).filter(|(kept, _)| *kept == revision) {
            return Ok(Group::clone(&group));
        }
        let group = groups::load(tx, id).await?;
        self.rosters.0.insert(id, (revision, Arc::new(group.clone())));
        Ok(group)
    }
}
