//! Changes to members that reach beyond one roster or one tournament.

use std::collections::HashSet;

use uuid::Uuid;

use super::{App, Arbiter, Error, GroupKeeper, Result};
use crate::{
    chess::{EntryId, GroupId, MemberId},
    group::GroupAction,
    store::{changes::LogLine, groups},
};

impl App {
    /// Moves current members to another of the account's groups. Those who have games or notes
    /// stay behind as archived, with those.
    pub async fn move_members(
        &self,
        keeper: &GroupKeeper,
        ticked: &HashSet<MemberId>,
        to: GroupId,
    ) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        let access = groups::access(&mut edit.tx, to, keeper.account.id).await?;
        access.filter(|_| to != keeper.id()).ok_or(Error::NotFound)?;
        let from = edit.group(keeper.id()).await?.group.clone();
        let movers: Vec<_> = from.current_members().filter(|it| ticked.contains(&it.id)).collect();
        if movers.is_empty() {
            return Ok(());
        }
        let arrived = edit.group(to).await?.group.receive(&from, &movers, Uuid::new_v4);
        let arrived = arrived.map_err(|refusal| keeper.refused(refusal))?;
        let mut recorded = groups::members_entered(&mut edit.tx, keeper.id()).await?;
        recorded.extend(from.journal.notes.keys().map(|&(member, _)| member));
        let group = &mut edit.group(keeper.id()).await?.group;
        for mover in &movers {
            if recorded.contains(&mover.id) || from.journal.has_friendlies_of(mover.id) {
                group.archive(mover.id, true).map_err(|refusal| keeper.refused(refusal))?;
            } else {
                group.remove(mover.id);
            }
        }
        edit.commit_lines(vec![
            LogLine::Group(keeper.id(), GroupAction::MovedOut(movers.len())),
            LogLine::Group(to, GroupAction::MovedIn(arrived)),
        ])
        .await
    }

    /// Makes two players one, and their two members too. If both members are also in another
    /// tournament, they become one when they have been merged there as well.
    pub async fn merge_players(
        &self,
        arbiter: &Arbiter,
        kept: EntryId,
        duplicate: EntryId,
    ) -> Result<()> {
        let (mut edit, id) = (self.edit(arbiter).await?, arbiter.id());
        let copy = edit.tournament(id).await?;
        let member_of = |player| copy.tournament.entry(player).ok()?.member;
        let members = (copy.header.group, member_of(kept), member_of(duplicate));
        let action = edit.apply(id, |tournament| tournament.merge_players(kept, duplicate)).await?;
        if let (Some(group), Some(kept), Some(duplicate)) = members
            && edit.tournament_with_both(kept, duplicate).await?.is_none()
        {
            edit.merge_members(group, kept, duplicate).await?;
        }
        edit.commit(id, action).await
    }
}
