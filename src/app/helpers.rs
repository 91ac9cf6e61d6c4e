//! Helper links: entering results for one tournament, with no account.

use super::{App, Arbiter, Error, Result, UndoState, Version, edit::Edit, secrets, undo};
use crate::{
    store::{
        Db,
        changes::{self, Actor},
        headers::HelperLink,
        tournaments,
    },
    tournament::{Action, GameId, Refusal, Report},
};

const TOKEN_CHARACTERS: usize = 26;
const MAX_HOURS: u32 = 31 * 24;

/// Proof that a request came with a helper link that is still good.
pub struct Helper {
    token_hash: [u8; 32],
    actor: Actor,
    version: Version,
}

impl Helper {
    /// The tournament as it stood when the link was checked.
    pub fn version(&self) -> Version {
        self.version
    }
}

impl App {
    /// Makes a helper link in place of any other, and returns its token, which is not kept. `seen`
    /// is the revision that the page showed: sending it again gives the same link, not another.
    pub async fn make_helper_link(
        &self,
        arbiter: &Arbiter,
        hours: u32,
        seen: Option<i64>,
    ) -> Result<String> {
        let (mut edit, id) = (self.edit(arbiter).await?, arbiter.id());
        let token = match seen {
            Some(seen) => secrets::derived_token(
                &self.secret,
                &format!("{id} {} {seen}", arbiter.account.id),
                TOKEN_CHARACTERS,
            ),
            None => secrets::random_token(TOKEN_CHARACTERS)?,
        };
        let token_hash = secrets::hash_token(&token).to_vec();
        let actions = [Action::HelperLinkMade, Action::HelperLinkRevoked];
        let is_stale =
            changes::any_since(&mut edit.tx, id, seen.unwrap_or(i64::MAX), &actions).await?;
        let expires_at = edit.now.seconds + i64::from(hours.clamp(1, MAX_HOURS)) * 60 * 60;
        let copy = edit.tournament(id).await?;
        if is_stale {
            let is_same =
                copy.header.helper_link.as_ref().is_some_and(|link| link.token_hash == token_hash);
            return if is_same { Ok(token) } else { Err(copy.refused(Refusal::HelperLinkChanged)) };
        }
        copy.header.helper_link =
            Some(HelperLink { token_hash, expires_at, made_by: Some(arbiter.account.id) });
        changes::forget_patches_of_action(&mut edit.tx, id, &Action::HelperLinkMade).await?;
        edit.commit(id, Action::HelperLinkMade).await?;
        Ok(token)
    }

    /// Ends the helper link for good.
    pub async fn revoke_helper_link(&self, arbiter: &Arbiter) -> Result<()> {
        let (mut edit, id) = (self.edit(arbiter).await?, arbiter.id());
        edit.tournament(id).await?.header.helper_link = None;
        changes::forget_patches_of_action(&mut edit.tx, id, &Action::HelperLinkMade).await?;
        edit.commit(id, Action::HelperLinkRevoked).await
    }

    /// Checks a helper link. `browser` tells apart the phones that share it, for Undo.
    pub async fn helper(&self, token: &str, browser: &str) -> Result<Helper> {
        let (token_hash, now) = (secrets::hash_token(token), self.now().seconds);
        let version = check(&mut *self.store.reader().await?, &token_hash, now).await?;
        let actor = Actor::Helper(secrets::hash_token(&format!("{token} {browser}")));
        Ok(Helper { token_hash, actor, version })
    }

    async fn helper_edit(&self, helper: &Helper) -> Result<Edit<'_>> {
        let mut edit = self.begin(helper.actor).await?;
        check(&mut edit.tx, &helper.token_hash, edit.now.seconds).await?;
        let copy = edit.tournament(helper.version.id).await?;
        if copy.tournament.status().finished {
            return Err(copy.refused(Refusal::Finished));
        }
        Ok(edit)
    }

    /// Enters a result for a helper.
    pub async fn helper_report(
        &self,
        helper: &Helper,
        game: GameId,
        report: Report,
        seen: Report,
    ) -> Result<()> {
        let (mut edit, id) = (self.helper_edit(helper).await?, helper.version.id);
        let action = edit.apply(id, |t| t.enter_helpers_result(game, report, seen)).await?;
        edit.commit(id, action).await
    }

    /// What this helper's browser can undo and redo.
    pub async fn helper_undo_state(&self, helper: &Helper) -> Result<UndoState> {
        undo::undo_state(&mut *self.store.reader().await?, helper.version.id, helper.actor).await
    }

    /// As [`undo`](Self::undo), for a helper.
    pub async fn helper_undo(&self, helper: &Helper, number: i64) -> Result<()> {
        self.helper_edit(helper).await?.reverse_own(helper.version.id, number).await
    }
}

async fn check(db: &mut Db, token_hash: &[u8], now: i64) -> Result<Version> {
    let (version, expires_at) =
        tournaments::helped_by(db, token_hash).await?.ok_or(Error::NotFound)?;
    if expires_at > now { Ok(version) } else { Err(Error::Expired) }
}
