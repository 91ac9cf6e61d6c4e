//! Starts the drop-in games that become due with nobody tapping anything.

use std::{collections::HashMap, time::Duration};

use super::{App, Result, Version};
use crate::{
    chess::TournamentId,
    store::{changes::Actor, tournaments},
    tournament::Action,
};

const TICK: Duration = Duration::from_secs(1);

/// Nothing can happen to a tournament at this revision before this time.
#[derive(Clone, Copy)]
struct Quiet {
    revision: i64,
    until: i64,
}

impl App {
    /// Looks at the queues every second, for ever. All it needs is in the database, so it carries
    /// on after a restart.
    pub async fn run_ticker(&self) {
        let mut quiet = HashMap::new();
        loop {
            match self.call_due_games(&quiet).await {
                Ok(now_quiet) => quiet = now_quiet,
                Err(cause) => tracing::error!("could not look at the queues: {cause:#}"),
            }
            tokio::time::sleep(TICK).await;
        }
    }

    async fn call_due_games(
        &self,
        was_quiet: &HashMap<TournamentId, Quiet>,
    ) -> Result<HashMap<TournamentId, Quiet>> {
        let now = self.now();
        let today = now.date().to_string();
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
            let mut edit = self.begin(Actor::System).await?;
            let drop_in = edit.tournament(id).await?.tournament.drop_in();
            let wait = drop_in.and_then(|drop_in| drop_in.seconds_to_next_call(now));
            edit.commit(id, Action::Unlogged).await?;
            quiet.insert(
                id,
                Quiet { revision, until: wait.map_or(i64::MAX, |wait| now.seconds + wait) },
            );
        }
        Ok(quiet)
    }
}
