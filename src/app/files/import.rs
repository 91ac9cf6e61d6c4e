//! Stores a tournament that was read from another program's file.

use uuid::Uuid;

use super::Caller;
use crate::{
    app::{App, Result, now, secrets, tournaments::SHARE_TOKEN_CHARACTERS},
    files::backup::SavedTournament,
    store::archive,
    tournament::{Action, Tournament},
};

impl App {
    /// Does nothing if the id is taken, so a form sent twice makes one tournament. With `share`
    /// it returns the public link's token.
    pub async fn import_tournament(
        &self,
        caller: Caller<'_>,
        id: Uuid,
        tournament: &Tournament,
        share: bool,
    ) -> Result<Option<String>> {
        let saved = SavedTournament {
            id,
            owner: None,
            group: None,
            share_token: share
                .then(|| secrets::random_token(SHARE_TOKEN_CHARACTERS))
                .transpose()?,
            playoff: None,
            in_season: true,
            created_at: now(),
            tournament: tournament.clone(),
        };
        let mut tx = self.store.write().await?;
        let owner = caller.owner(&mut tx, None).await?;
        archive::insert_tournament(&mut tx, &saved, owner, &Action::Imported, now()).await?;
        tx.commit().await?;
        Ok(saved.share_token)
    }
}
