//! A group's one lasting public link.

use std::{collections::HashSet, sync::Arc};

use super::{App, Error, GroupKeeper, Result, edit::Edit, tournaments::new_share_token};
use crate::{
    chess::TournamentId,
    group::{Group, GroupAction, ledger::Ledger},
    store::{changes, groups, headers, tournaments},
};

impl Edit<'_> {
    /// Gives a new tournament a public link if its group has one, which is to lead to it.
    pub async fn share_with_its_group(&mut self, id: TournamentId) -> Result<()> {
        let Some(group) = self.tournament(id).await?.header.group else { return Ok(()) };
        if self.group(group).await?.header.share_token.is_some() {
            self.tournament(id).await?.header.share_token.get_or_insert(new_share_token()?);
        }
        Ok(())
    }
}

impl App {
    /// The token of the group's public link, if it has one.
    pub async fn group_link(&self, keeper: &GroupKeeper) -> Result<Option<String>> {
        Ok(headers::load_of_group(&mut *self.store.read().await?, keeper.id()).await?.share_token)
    }

    /// Gives the group a public link, unless it has one. It leads to what is being played, so
    /// each unfinished tournament and event gets a link too.
    pub async fn make_group_link(&self, keeper: &GroupKeeper) -> Result<()> {
        let (mut edit, id) = (self.edit_group(keeper).await?, keeper.id());
        let token = &mut edit.group(id).await?.header.share_token;
        if token.is_some() {
            return Ok(());
        }
        *token = Some(new_share_token()?);
        let own = tournaments::visible_to(&mut edit.tx, keeper.account.id, Some(id)).await?;
        let in_play: HashSet<_> =
            own.iter().filter(|it| !it.finished).filter_map(|it| it.event).collect();
        for each in
            own.iter().filter(|it| !it.finished || it.event.is_some_and(|it| in_play.contains(&it)))
        {
            let header = &mut edit.tournament(each.version.id).await?.header;
            header.share_token.get_or_insert(new_share_token()?);
        }
        let events = edit.group(id).await?.group.journal.events.iter_mut();
        for (_, event) in events.filter(|(id, _)| in_play.contains(id)) {
            event.share_token.get_or_insert(new_share_token()?);
        }
        edit.commit_to_group(id, GroupAction::LinkMade).await
    }

    /// Ends the group's link for good, and with `of_tournaments` those of all its tournaments.
    pub async fn revoke_group_link(
        &self,
        keeper: &GroupKeeper,
        of_tournaments: bool,
    ) -> Result<()> {
        let (mut edit, id) = (self.edit_group(keeper).await?, keeper.id());
        edit.group(id).await?.header.share_token = None;
        changes::forget_patches_of_group_action(&mut edit.tx, id, &GroupAction::LinkMade).await?;
        if of_tournaments {
            let events = &mut edit.group(id).await?.group.journal.events;
            events.values_mut().for_each(|event| event.share_token = None);
            changes::forget_links_in_patches(&mut edit.tx, id, None).await?;
            for shared in groups::shared_tournaments(&mut edit.tx, id).await? {
                edit.tournament(shared).await?.header.share_token = None;
            }
        }
        edit.commit_to_group(id, GroupAction::LinkRevoked).await
    }

    /// The group that a public link leads to, and its games.
    pub async fn shared_group(&self, token: &str) -> Result<(Group, Arc<Ledger>)> {
        let mut tx = self.store.read().await?;
        let id = groups::shared_as(&mut tx, token).await?.ok_or(Error::NotFound)?;
        let group = self.group_in(&mut tx, id).await?;
        Ok((group, self.ledger_in(&mut tx, id).await?))
    }
}
