//! Helper links: entering results for one tournament, with no account.

use super::{Actor, App, Arbiter, Change, Error, Result, Version, edit::Edit, now, secrets};
use crate::{
    store::{changes, helper_links},
    tournament::{Action, GameId, Refusal, Report},
};

const TOKEN_CHARACTERS: usize = 26;

/// Proof that a request came with a helper link that is still good.
pub struct Helper {
    token_hash: [u8; 32],
    version: Version,
}

impl Helper {
    pub fn version(&self) -> Version {
        self.version
    }

    fn refused(&self, refusal: Refusal) -> Error {
        Error::Refused { tournament: self.version.id, refusal: Box::new(refusal) }
    }
}

impl App {
    /// Returns the token, which cannot be shown again. Any earlier link stops working.
    pub async fn make_helper_link(&self, arbiter: &Arbiter, hours: u32) -> Result<String> {
        let token = secrets::random_token(TOKEN_CHARACTERS)?;
        let expires_at = now() + i64::from(hours) * 60 * 60;
        let mut edit = self.edit(arbiter).await?;
        helper_links::set(&mut edit.tx, arbiter.id(), &secrets::hash_token(&token), expires_at)
            .await?;
        edit.commit(Action::HelperLinkMade).await?;
        Ok(token)
    }

    pub async fn revoke_helper_link(&self, arbiter: &Arbiter) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        helper_links::remove(&mut edit.tx, arbiter.id()).await?;
        edit.commit(Action::HelperLinkRevoked).await
    }

    pub async fn helper_link_expiry(&self, arbiter: &Arbiter) -> Result<Option<i64>> {
        Ok(helper_links::expiry(&mut *self.store.reader().await?, arbiter.id(), now()).await?)
    }

    pub async fn helper(&self, token: &str) -> Result<Helper> {
        let token_hash = secrets::hash_token(token);
        let version =
            helper_links::tournament_of(&mut *self.store.reader().await?, &token_hash, now())
                .await?;
        Ok(Helper { token_hash, version: version.ok_or(Error::NotFound)? })
    }

    async fn helper_edit(&self, helper: &Helper) -> Result<Edit<'_>> {
        let mut tx = self.store.write().await?;
        let version = helper_links::tournament_of(&mut tx, &helper.token_hash, now()).await?;
        let edit = self.edit_in(tx, version.ok_or(Error::NotFound)?.id, Actor::Helper).await?;
        if edit.tournament.status.finished {
            Err(helper.refused(Refusal::Finished))
        } else {
            Ok(edit)
        }
    }

    /// Whether a game is owed is not a result, and so not a helper's to say.
    pub async fn helper_report(
        &self,
        helper: &Helper,
        game: GameId,
        report: Report,
        seen: Report,
    ) -> Result<()> {
        let mut edit = self.helper_edit(helper).await?;
        let refused = |refusal| helper.refused(refusal);
        let report = match report {
            Report::Owed => return Err(refused(Refusal::NotAResult)),
            Report::Playing if edit.tournament.game(game).map_err(refused)?.owed => Report::Owed,
            report => report,
        };
        let action = edit.tournament.correct(game, report, seen, false).map_err(refused)?;
        edit.commit(action).await
    }

    /// Helpers share one link, and so one last change.
    pub async fn helpers_last_undoable(&self, helper: &Helper) -> Result<Option<Change>> {
        let mut db = self.store.reader().await?;
        Ok(changes::last_undoable(&mut db, helper.version.id, Actor::Helper).await?)
    }

    pub async fn helper_undo(&self, helper: &Helper, number: i64) -> Result<()> {
        self.helper_edit(helper).await?.undo(number).await
    }
}
