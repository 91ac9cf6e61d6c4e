//! Starts the drop-in games that become due with nobody tapping anything.

use std::{collections::HashMap, time::Duration};

use uuid::Uuid;

use super::{Actor, App, Result, Version, moment};
use crate::{store::tournaments, tournament::Action};

const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Nothing can happen to a tournament at this revision before this time.
#[derive(Clone, Copy)]
struct Quiet {
    revision: i64,
    until: i64,
}

impl App {
    /// Runs for ever. All it needs is in the database, so it carries on after a restart.
    pub async fn watch_queues(&self) {
        let mut quiet = HashMap::new();
        loop {
            match self.call_due_games(&quiet).await {
                Ok(now_quiet) => quiet = now_quiet,
                Err(cause) => tracing::error!("could not look at the queues: {cause:#}"),
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    async fn call_due_games(
        &self,
        was_quiet: &HashMap<Uuid, Quiet>,
    ) -> Result<HashMap<Uuid, Quiet>> {
        let now = moment();
        let today = now.local.date().to_string();
        let in_play =
            tournaments::in_drop_in_play(&mut *self.store.reader().await?, &today).await?;
        let mut quiet = HashMap::new();
        for Version { id, revision } in in_play {
            let known =
                was_quiet.get(&id).filter(|q| q.revision == revision && now.seconds < q.until);
            if let Some(&known) = known {
                quiet.insert(id, known);
                continue;
            }
            let edit = self.edit_in(self.store.write().await?, id, Actor::Clock).await?;
            let wait = edit.tournament.seconds_to_next_call(now);
            edit.commit(Action::Unlogged).await?;
            quiet.insert(
                id,
                Quiet { revision, until: wait.map_or(i64::MAX, |wait| now.seconds + wait) },
            );
        }
        Ok(quiet)
    }
}
