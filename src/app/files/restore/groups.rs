//! Plans the restore of a group. One that is here already loses nobody.

use std::collections::{HashMap, HashSet};

use super::{Choice, Conflict, Outcome, Planner, Restored, Step, differences};
use crate::{
    app::{Error, Result, files::derived_id},
    chess::{GroupId, Scale, limits},
    english::{count, list},
    files::backup::SavedGroup,
    group::{CertificateWording, Group, GroupPatch, GroupRefusal, Member},
    store::{
        archive::{self, Holder},
        groups,
    },
};

impl Planner<'_> {
    pub(super) async fn group(&mut self, mut saved: SavedGroup) -> Result<Restored> {
        let mut line = Restored::new(saved.id.0, &saved.group.name, true);
        let (id, holder) = self.find_place_for_group(saved.id).await?;
        self.ids.insert(saved.id.0, id.0);
        let ids_in_file: Vec<_> = saved.group.members.iter().map(|member| member.id).collect();
        self.settle_ids(&mut saved.group, id).await?;
        let Some(holder) = holder else {
            // A copy for someone else does not take over the original's link.
            let share_token = saved.share_token.take().filter(|_| id == saved.id);
            for event in saved.group.journal.events.values_mut() {
                event.share_token.take_if(|_| id != saved.id);
            }
            line.opens_public_link = share_token.is_some();
            self.steps.push(Step::AddGroup(Box::new(SavedGroup { id, share_token, ..saved })));
            return Ok(Restored { outcome: Outcome::Added, ..line });
        };
        let refused = |refusal| Error::GroupRefused { group: id, refusal };
        let here = groups::load(self.db, id).await?;
        let mut arriving = on_scale(saved.group, here.scale).map_err(refused)?;

        let known: HashSet<_> = here.members.iter().map(|member| member.id).collect();
        let lacking = arriving.members.iter().zip(ids_in_file);
        for (member, in_file) in lacking.filter(|(member, _)| !known.contains(&member.id)) {
            if self.choices.members.as_ref().is_none_or(|chosen| chosen.contains(&in_file)) {
                line.new_members.push((in_file, member.name.clone()));
            } else {
                self.left_out.insert(member.id);
            }
        }
        let staying_out = arriving.members.iter().map(|member| member.id);
        for member in staying_out.filter(|id| self.left_out.contains(id)).collect::<Vec<_>>() {
            arriving.remove(member);
        }
        line.has_had_erasure = archive::has_had_erasure(self.db, id).await?;

        let own = archive::group_holding(self.db, id, self.caller.account()).await?;
        let may_replace = own.is_some_and(|holder| holder.is_ours);
        if !may_replace {
            self.colleagues_groups.insert(id.0);
        }
        let differences = differences::of_groups(&here, &arriving);
        let replaces =
            !differences.is_empty() && self.choice(line.id, may_replace) == Choice::Replace;
        line.conflict = (!differences.is_empty()).then(|| Conflict {
            here: count(here.members.len(), "member"),
            in_file: count(arriving.members.len(), "member"),
            differences,
            is_binned: false,
            may_replace,
        });

        let group = merged(here.clone(), arriving, replaces).map_err(refused)?;
        line.outcome = match gains(&here, &group) {
            _ if holder.is_binned => Outcome::OutOfTheBin,
            Some(gains) => Outcome::Extended(gains),
            None if replaces => Outcome::Replaced,
            None => Outcome::AlreadyHere,
        };
        if holder.is_binned {
            line.opens_public_link = archive::has_public_link(self.db, id).await?;
            self.steps.push(Step::TakeGroupOutOfBin(id));
        }
        let facts = GroupPatch::between(&here, &group);
        if !facts.is_empty() {
            self.steps.push(Step::ChangeGroup { id, group: group.into(), facts: facts.into() });
        }
        Ok(line)
    }

    async fn find_place_for_group(&mut self, mut id: GroupId) -> Result<(GroupId, Option<Holder>)> {
        loop {
            let holder = archive::group_holding(self.db, id, self.caller.scope()).await?;
            if holder.as_ref().is_none_or(|holder| holder.is_ours) && self.allotted.insert(id.0) {
                return Ok((id, holder));
            }
            id = self.instead_of(id.0);
        }
    }

    /// Gives members, avoid entries and events ids that no other group has.
    async fn settle_ids(&mut self, group: &mut Group, home: GroupId) -> Result<()> {
        let members = group.members.iter_mut().map(|member| &mut member.id.0);
        let avoids = group.avoids.iter_mut().map(|avoid| &mut avoid.id.0);
        let mut events = Vec::from_iter(std::mem::take(&mut group.journal.events));
        let event_ids = events.iter_mut().map(|(id, _)| &mut id.0);
        for id in members.chain(avoids).chain(event_ids).collect::<Vec<_>>() {
            let in_file = *id;
            while archive::is_held_outside(self.db, *id, home).await? || !self.allotted.insert(*id)
            {
                *id = derived_id(&[id.as_bytes(), home.0.as_bytes()]);
            }
            self.ids.insert(in_file, *id);
        }
        group.journal.events.extend(events);
        for member in group.avoids.iter_mut().flat_map(|avoid| &mut avoid.members) {
            *member = self.id_here(member.0);
        }
        group.journal.rename_members(|member| self.id_here(member.0));
        Ok(())
    }
}

/// The same group with its ratings put on `scale`, so that they compare with those here.
fn on_scale(group: Group, scale: Option<Scale>) -> Result<Group, GroupRefusal> {
    let mut rescaled = Group { scale, members: Vec::new(), ..group.clone() };
    for member in group.members {
        rescaled.add(member.id, member.person(), group.scale)?;
        let added = rescaled.member_mut(member.id)?;
        *added = Member { rating: added.rating, ..member };
    }
    Ok(rescaled)
}

/// The group with whatever it lacks. If it `replaces`, the file's details win where both have them.
fn merged(mut group: Group, from: Group, replaces: bool) -> Result<Group, GroupRefusal> {
    let places: HashMap<_, _> =
        group.members.iter().enumerate().map(|(place, member)| (member.id, place)).collect();
    for member in from.members {
        match places.get(&member.id) {
            Some(&place) if replaces => group.members[place] = member,
            Some(_) => continue,
            None if group.members.len() >= limits::MEMBERS => {
                return Err(GroupRefusal::TooManyMembers);
            }
            None => group.members.push(member),
        }
        group.scale = group.scale.or(from.scale);
    }
    for avoid in from.avoids {
        let mut known = group.avoids.iter_mut();
        match known.find(|other| other.id == avoid.id || other.members == avoid.members) {
            Some(other) if replaces => other.strength = avoid.strength,
            Some(_) => {}
            None => group.avoids.push(avoid),
        }
    }
    group.journal.absorb(from.journal, replaces);
    if replaces || group.wording == CertificateWording::default() {
        group.wording = from.wording;
    }
    if from.logo.is_some() && (replaces || group.logo.is_none()) {
        group.logo = from.logo;
    }
    if replaces {
        group.name = from.name;
    }
    Ok(group)
}

fn gains(before: &Group, after: &Group) -> Option<String> {
    let gains = [
        (after.members.len() - before.members.len(), "member"),
        (after.avoids.len() - before.avoids.len(), "avoid-list line"),
        (after.journal.seasons.len() - before.journal.seasons.len(), "season"),
        (after.journal.friendlies.len() - before.journal.friendlies.len(), "friendly game"),
        (after.journal.notes.len() - before.journal.notes.len(), "note"),
        (after.journal.events.len() - before.journal.events.len(), "event"),
    ];
    let gains = gains.iter().filter(|(new, _)| *new > 0).map(|(new, what)| count(new, what));
    let is_plain = |group: &Group| group.wording == CertificateWording::default();
    let wording = (is_plain(before) && !is_plain(after)).then(|| "certificate wording".to_owned());
    let logo = (before.logo.is_none() && after.logo.is_some()).then(|| "a logo".to_owned());
    let gains = list(gains.chain(wording).chain(logo));
    Some(gains).filter(|gains| !gains.is_empty())
}
