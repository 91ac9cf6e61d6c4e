//! Stores a tournament that was read from another program's file.

use super::Caller;
use crate::{
    app::{App, Result, tournaments::new_share_token},
    chess::TournamentId,
    tournament::{Action, Tournament},
};

impl App {
    /// Stores a tournament, and with `share` returns its public link's token. It does nothing if
    /// the id is taken, so a form sent twice makes one tournament.
    pub async fn import_tournament(
        &self,
        caller: Caller<'_>,
        id: TournamentId,
        tournament: &Tournament,
        share: bool,
    ) -> Result<Option<String>> {
        let mut edit = self.begin(caller.actor()).await?;
        let owner = caller.owner(&mut edit.tx, None).await?;
        let Some(copy) = edit.create_tournament(id, owner, None, tournament.clone()).await? else {
            return Ok(None);
        };
        let token = share.then(new_share_token).transpose()?;
        copy.header.share_token.clone_from(&token);
        edit.commit(id, Action::Imported).await?;
        Ok(token)
    }
}
