//! Restoring a group. One that is here already only gains the members and avoid entries it lacks.

use std::collections::HashSet;

use super::{Caller, Outcome, derived_id, restore::Restore};
use crate::{
    app::{Error, Result},
    chess::GroupId,
    english::{count, list},
    files::backup::SavedGroup,
    group::{Group, GroupPatch, GroupRefusal, Person},
    store::{
        accounts, archive,
        archive::Holder,
        bin, groups,
        headers::{self, GroupHeader},
    },
};

impl Restore<'_> {
    pub(super) async fn group(&mut self, mut saved: SavedGroup) -> Result<Outcome> {
        let (id, holder) = self.find_place_for_group(saved.id).await?;
        self.ids.insert(saved.id.0, id.0);
        self.settle_ids(&mut saved.group, id).await?;
        let Some(holder) = holder else {
            self.insert_group(id, &saved).await?;
            return Ok(Outcome::Added);
        };
        let here = groups::load(self.db, id).await?;
        let both = extended(here.clone(), saved.group);
        let both = both.map_err(|refusal| Error::GroupRefused { group: id, refusal })?;
        groups::save(self.db, id, &both, &GroupPatch::between(&here, &both)).await?;
        if holder.is_binned {
            bin::mark_group(self.db, id, None).await?;
            return Ok(Outcome::OutOfTheBin);
        }
        let gains = [
            (both.members.len() - here.members.len(), "member"),
            (both.avoids.len() - here.avoids.len(), "avoid-list line"),
        ];
        let gains =
            list(gains.iter().filter(|(new, _)| *new > 0).map(|(new, what)| count(new, what)));
        Ok(if gains.is_empty() { Outcome::AlreadyHere } else { Outcome::Extended(gains) })
    }

    async fn find_place_for_group(&mut self, mut id: GroupId) -> Result<(GroupId, Option<Holder>)> {
        loop {
            match archive::group_holding(self.db, id, self.caller.account()).await? {
                Some(Holder { is_ours: false, .. }) => id = self.instead_of(id.0),
                holder => return Ok((id, holder)),
            }
        }
    }

    /// Gives members and avoid entries ids that no other group has.
    async fn settle_ids(&mut self, group: &mut Group, home: GroupId) -> Result<()> {
        let members = group.members.iter_mut().map(|member| &mut member.id.0);
        let avoids = group.avoids.iter_mut().map(|avoid| &mut avoid.id.0);
        for id in members.chain(avoids).collect::<Vec<_>>() {
            let in_file = *id;
            while archive::is_held_outside(self.db, *id, home).await? {
                *id = derived_id(&[id.as_bytes(), home.0.as_bytes()]);
            }
            self.ids.insert(in_file, *id);
        }
        for member in group.avoids.iter_mut().flat_map(|avoid| &mut avoid.members) {
            *member = self.id_here(member.0);
        }
        Ok(())
    }

    async fn insert_group(&mut self, id: GroupId, saved: &SavedGroup) -> Result<()> {
        let owner = self.caller.owner(self.db, saved.owner.as_deref()).await?;
        groups::insert(self.db, id, owner, &saved.group.name, None).await?;
        let patch = GroupPatch::between(&Group::new(saved.group.name.clone()), &saved.group);
        groups::save(self.db, id, &saved.group, &patch).await?;
        if let Caller::Operator = self.caller {
            let mut colleagues = Vec::new();
            for username in &saved.shared_with {
                let account = accounts::credentials(self.db, username).await?;
                colleagues
                    .extend(account.map(|account| account.id).filter(|&id| Some(id) != owner));
            }
            let header = GroupHeader { shared_with: colleagues, deleted_at: None };
            headers::save_of_group(self.db, id, &header).await?;
        }
        Ok(())
    }
}

fn extended(mut group: Group, from: Group) -> std::result::Result<Group, GroupRefusal> {
    let known: HashSet<_> = group.members.iter().map(|member| member.id).collect();
    for member in from.members.into_iter().filter(|member| !known.contains(&member.id)) {
        let person = Person { name: member.name, rating: member.rating, codes: member.codes };
        group.add(member.id, person, from.scale)?;
        let added = group.member_mut(member.id)?;
        (added.labels, added.archived) = (member.labels, member.archived);
    }
    for avoid in from.avoids {
        if !group.avoids.iter().any(|other| other.id == avoid.id || other.members == avoid.members)
        {
            group.avoids.push(avoid);
        }
    }
    Ok(group)
}
