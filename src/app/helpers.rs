//! Helper links: entering results, and perhaps running the room, with no account.

use std::fmt;

use super::{App, Arbiter, Error, Result, UndoState, Version, edit::Edit, secrets, undo};
use crate::{
    store::{
        Db,
        changes::{self, Actor},
        events,
        headers::HelperLink,
        tournaments,
    },
    tournament::{Action, GameId, Refusal, Report, Tournament},
};

pub(super) const TOKEN_CHARACTERS: usize = 26;
const MAX_HOURS: u32 = 31 * 24;

/// What a helper's address holds. An event's link is followed by the number of one section.
#[derive(Clone, Copy)]
pub struct HelperToken<'a> {
    pub secret: &'a str,
    pub section: Option<usize>,
}

impl<'a> HelperToken<'a> {
    /// Reads `secret` or `secret-section`.
    pub fn parse(text: &'a str) -> Self {
        let parts = text.split_once('-').and_then(|(secret, it)| Some((secret, it.parse().ok()?)));
        let (secret, section) = parts.map_or((text, None), |(secret, it)| (secret, Some(it)));
        Self { secret, section }
    }
}

impl fmt::Display for HelperToken<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.secret)?;
        self.section.map_or(Ok(()), |section| write!(f, "-{section}"))
    }
}

/// Proof that a request came with a helper link that is still good.
pub struct Helper {
    token_hash: [u8; 32],
    section: Option<usize>,
    actor: Actor,
    version: Version,
    runs_room: bool,
    /// What the log is to call them.
    pub name: Option<String>,
}

impl Helper {
    /// The tournament as it stood when the link was checked.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether they may do more than enter results.
    pub fn runs_room(&self) -> bool {
        self.runs_room
    }
}

/// When a link that is made `now` and is good for so many hours ends.
pub(super) fn expiry(now: i64, hours: u32) -> i64 {
    now + i64::from(hours.clamp(1, MAX_HOURS)) * 60 * 60
}

impl App {
    /// Makes a helper link in place of any other, and returns its token, which is not kept. `seen`
    /// is the revision that the page showed: sending it again gives the same link, not another.
    pub async fn make_helper_link(
        &self,
        arbiter: &Arbiter,
        hours: u32,
        runs_room: bool,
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
        let expires_at = expiry(edit.now.seconds, hours);
        let copy = edit.tournament(id).await?;
        if is_stale {
            let is_same =
                copy.header.helper_link.as_ref().is_some_and(|link| link.token_hash == token_hash);
            return if is_same { Ok(token) } else { Err(copy.refused(Refusal::HelperLinkChanged)) };
        }
        copy.header.helper_link = Some(HelperLink {
            token_hash,
            expires_at,
            made_by: Some(arbiter.account.id),
            runs_room,
        });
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
    pub async fn helper(&self, token: HelperToken<'_>, browser: &str) -> Result<Helper> {
        let HelperToken { secret: token, section } = token;
        let (token_hash, now) = (secrets::hash_token(token), self.now().seconds);
        let (version, runs_room) =
            check(&mut *self.store.reader().await?, &token_hash, section, now).await?;
        let actor = Actor::Helper(secrets::hash_token(&format!("{token} {browser}")));
        Ok(Helper { token_hash, section, actor, version, runs_room, name: None })
    }

    async fn helper_edit(&self, helper: &Helper) -> Result<Edit<'_>> {
        let mut edit = self.begin(helper.actor).await?;
        check(&mut edit.tx, &helper.token_hash, helper.section, edit.now.seconds).await?;
        edit.helper_name.clone_from(&helper.name);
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

    /// Runs an operation that only a helper who runs the room may ask for.
    pub async fn run_room(
        &self,
        helper: &Helper,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Result<()> {
        if !helper.runs_room {
            return Err(Error::NotFound);
        }
        let (mut edit, id) = (self.helper_edit(helper).await?, helper.version.id);
        let action = edit.apply(id, operation).await?;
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

/// The tournament that a link leads to, and whether the link runs the room.
async fn check(
    db: &mut Db,
    token_hash: &[u8],
    section: Option<usize>,
    now: i64,
) -> Result<(Version, bool)> {
    let found = match section {
        None => tournaments::helped_by(db, token_hash).await?,
        Some(number) => section_helped_by(db, token_hash, number).await?,
    };
    let (version, expires_at, runs_room) = found.ok_or(Error::NotFound)?;
    if expires_at > now { Ok((version, runs_room)) } else { Err(Error::Expired) }
}

async fn section_helped_by(
    db: &mut Db,
    token_hash: &[u8],
    number: usize,
) -> Result<Option<(Version, i64, bool)>> {
    let link = events::helper_link(db, token_hash).await?;
    let Some(link) = link.filter(|link| link.covers(number)) else { return Ok(None) };
    let section = events::section(db, link.event, number).await?;
    Ok(section.map(|version| (version, link.link.expires_at, link.link.runs_room)))
}
