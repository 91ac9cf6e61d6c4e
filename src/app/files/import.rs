//! Stores a tournament that was read from another program's file.

use uuid::Uuid;

use super::Actor;
use crate::{
    app::{App, Result, now, secrets, tournaments::SHARE_TOKEN_CHARACTERS},
    record::{Action, Tournament},
    store::archive::{self, Cover},
};

impl App {
    /// Does nothing if the id is taken, so a form sent twice makes one tournament. With `share`
    /// it returns the public link's token.
    pub async fn import_tournament(
        &self,
        actor: Actor<'_>,
        id: Uuid,
        tournament: &Tournament,
        share: bool,
    ) -> Result<Option<String>> {
        let mut tx = self.store.write().await?;
        let cover = Cover {
            id,
            owner: actor.owner(&mut tx).await?,
            group: None,
            share_token: share
                .then(|| secrets::random_token(SHARE_TOKEN_CHARACTERS))
                .transpose()?,
            in_season: true,
            created_at: now(),
            deleted_at: None,
        };
        archive::insert_tournament(&mut tx, &cover, tournament, &Action::Imported, now()).await?;
        tx.commit().await?;
        Ok(cover.share_token)
    }
}
