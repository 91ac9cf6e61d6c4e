//! Groups and their rosters.

use uuid::Uuid;

use super::{Account, App, Arbiter, Error, GroupSummary, Result, edit::Edit};
use crate::{
    chess::{GroupId, MemberId, Scale, TournamentId},
    group::{Group, GroupAction, GroupRefusal, Person, RatingOptions},
    store::{
        accounts,
        changes::{Actor, LogLine},
        digests, groups, headers, tournaments,
    },
    tournament::Action,
};

/// Proof that an account owns a group or has had it shared with them.
pub struct GroupKeeper {
    pub account: Account,
    id: GroupId,
    is_owner: bool,
}

impl GroupKeeper {
    /// The group.
    pub fn id(&self) -> GroupId {
        self.id
    }

    /// Whether they may share it and delete it.
    pub fn is_owner(&self) -> bool {
        self.is_owner
    }

    /// The error for one of this group's refusals.
    pub fn refused(&self, refusal: GroupRefusal) -> Error {
        Error::GroupRefused { group: self.id, refusal }
    }

    pub(super) fn actor(&self) -> Actor {
        Actor::Organiser(self.account.id)
    }

    pub(super) fn require_owner(&self) -> Result<()> {
        if self.is_owner { Ok(()) } else { Err(self.refused(GroupRefusal::NotTheOwner)) }
    }
}

/// What the form for a new group asks for.
pub struct NewGroup {
    /// Chosen when the form is shown, so that sending it twice makes one group.
    pub id: GroupId,
    pub name: String,
    pub people: Vec<Person>,
    pub scale: Option<Scale>,
}

impl App {
    /// Checks that an account may see and change a group.
    pub async fn group_keeper(&self, account: Account, id: GroupId) -> Result<GroupKeeper> {
        let access = groups::access(&mut *self.store.reader().await?, id, account.id).await?;
        Ok(GroupKeeper { account, id, is_owner: access.ok_or(Error::NotFound)? })
    }

    /// The groups that an account owns or shares.
    pub async fn groups(&self, account: &Account) -> Result<Vec<GroupSummary>> {
        Ok(groups::visible_to(&mut *self.store.reader().await?, account.id).await?)
    }

    /// The ids and names of the same groups.
    pub async fn group_names(&self, account: &Account) -> Result<Vec<(GroupId, String)>> {
        Ok(groups::names_visible_to(&mut *self.store.reader().await?, account.id).await?)
    }

    /// A group with its roster and avoid list.
    pub async fn group(&self, keeper: &GroupKeeper) -> Result<Group> {
        self.group_in(&mut *self.store.read().await?, keeper.id).await
    }

    /// Begins a change, and checks access again inside its transaction.
    pub(super) async fn edit_group(&self, keeper: &GroupKeeper) -> Result<Edit<'_>> {
        let mut edit = self.begin(keeper.actor()).await?;
        let access = groups::access(&mut edit.tx, keeper.id, keeper.account.id).await?;
        access.map(|_| edit).ok_or(Error::NotFound)
    }

    /// Runs one of the group's own operations.
    pub async fn change_group(
        &self,
        keeper: &GroupKeeper,
        operation: impl FnOnce(&mut Group) -> Result<GroupAction, GroupRefusal>,
    ) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        let action = operation(&mut edit.group(keeper.id).await?.group);
        edit.commit_to_group(keeper.id, action.map_err(|refusal| keeper.refused(refusal))?).await
    }

    /// Makes a group. The players of a `source` tournament become members too, and if it has no
    /// group it joins this one, with its playoff.
    pub async fn create_group(
        &self,
        account: &Account,
        NewGroup { id, name, people, scale }: NewGroup,
        source: Option<&Arbiter>,
    ) -> Result<()> {
        let refused = |refusal| Error::GroupRefused { group: id, refusal };
        let mut edit = match source {
            Some(arbiter) => self.edit(arbiter).await?,
            None => self.begin(Actor::Organiser(account.id)).await?,
        };
        let Some(copy) = edit.create_group(id, account.id, &name).await? else { return Ok(()) };
        copy.group.add_people(people, scale, Uuid::new_v4).map_err(refused)?;
        let mut lines = vec![LogLine::Group(id, GroupAction::Created)];
        if let Some(source) = source {
            let event = edit.tournament(source.id()).await?.before.clone();
            let group = &mut edit.group(id).await?.group;
            let members = group.take_from(&event.tournament, Uuid::new_v4).map_err(refused)?;
            if event.header.group.is_none() {
                let linked = event.playoff.iter().chain(&event.playoff_of).map(|other| other.id);
                let group = group.clone();
                for other in linked {
                    let copy = edit.tournament(other).await?;
                    copy.header.group = Some(id);
                    group.recognise_players(&mut copy.tournament);
                }
                let copy = edit.tournament(source.id()).await?;
                copy.header.group = Some(id);
                copy.tournament.join_group(&members, &group.avoids);
                lines.push(LogLine::Tournament(source.id(), Action::KeptAsGroup));
            }
        }
        edit.commit_lines(lines).await
    }

    /// Takes off the roster a member who has never been entered.
    pub async fn remove_member(&self, keeper: &GroupKeeper, member: MemberId) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        let entered_in = groups::tournaments_of_members(&mut edit.tx, &[member]).await?;
        let group = &mut edit.group(keeper.id).await?.group;
        if group.member(member).is_ok() && !entered_in.is_empty() {
            return Err(keeper.refused(GroupRefusal::HasEntries));
        } else if group.member(member).is_ok() && group.journal.has_friendlies_of(member) {
            return Err(keeper.refused(GroupRefusal::HasFriendlies));
        }
        group.remove(member);
        edit.commit_to_group(keeper.id, GroupAction::MemberRemoved).await
    }

    /// Makes two members one. `kept` takes over the tournaments of `duplicate`.
    pub async fn merge_members(
        &self,
        keeper: &GroupKeeper,
        kept: MemberId,
        duplicate: MemberId,
    ) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        if kept != duplicate
            && edit.group(keeper.id).await?.group.member(duplicate).is_ok()
            && let Some(tournament) = edit.tournament_with_both(kept, duplicate).await?
        {
            return Err(keeper.refused(GroupRefusal::BothEntered { tournament }));
        }
        let action = edit.merge_members(keeper.id, kept, duplicate).await?;
        edit.commit_to_group(keeper.id, action).await
    }

    /// The accounts of the colleagues with whom the group is shared.
    pub async fn group_shared_with(&self, keeper: &GroupKeeper) -> Result<Vec<i64>> {
        Ok(headers::load_of_group(&mut *self.store.read().await?, keeper.id).await?.shared_with)
    }

    /// Shares the group with each account, or stops, as `choice` says. `None` leaves one as it is.
    pub async fn share_group(
        &self,
        keeper: &GroupKeeper,
        choice: impl Fn(i64) -> Option<bool>,
    ) -> Result<()> {
        keeper.require_owner()?;
        let mut edit = self.edit_group(keeper).await?;
        let all = accounts::all(&mut edit.tx).await?.into_iter().map(|account| account.id);
        let shared_with = &mut edit.group(keeper.id).await?.header.shared_with;
        *shared_with = all.filter(|&id| choice(id).unwrap_or(shared_with.contains(&id))).collect();
        shared_with.sort();
        edit.commit_to_group(keeper.id, GroupAction::SharingChanged).await
    }

    /// Changes what the group does with its ratings, and says of some tournaments whether they
    /// are rated.
    pub async fn choose_ratings(
        &self,
        keeper: &GroupKeeper,
        edit_options: impl FnOnce(&mut RatingOptions),
        choices: &[(TournamentId, bool)],
    ) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        edit_options(&mut edit.group(keeper.id).await?.group.journal.ratings);
        for own in digests::list(&mut edit.tx, keeper.id).await? {
            if choices.contains(&(own.id, own.is_unrated)) {
                edit.tournament(own.id).await?.header.is_unrated = !own.is_unrated;
            }
        }
        edit.commit_to_group(keeper.id, GroupAction::RatingsChosen).await
    }

    /// Says of each tournament whether it counts towards the season table.
    pub async fn choose_season(
        &self,
        keeper: &GroupKeeper,
        choices: &[(TournamentId, bool)],
    ) -> Result<()> {
        let mut edit = self.edit_group(keeper).await?;
        for own in tournaments::visible_to(&mut edit.tx, keeper.account.id, Some(keeper.id)).await?
        {
            if choices.contains(&(own.version.id, !own.in_season)) {
                edit.tournament(own.version.id).await?.header.in_season = !own.in_season;
            }
        }
        edit.commit_to_group(keeper.id, GroupAction::SeasonChosen).await
    }
}

impl Edit<'_> {
    /// The name of a tournament in which both members are entered, if there is one.
    pub async fn tournament_with_both(
        &mut self,
        one: MemberId,
        other: MemberId,
    ) -> Result<Option<String>> {
        for id in groups::tournaments_of_members(&mut self.tx, &[other]).await? {
            let tournament = &self.tournament(id).await?.tournament;
            if [one, other].iter().all(|&member| tournament.entry_of_member(member).is_some()) {
                return Ok(Some(tournament.settings().name.clone()));
            }
        }
        Ok(None)
    }

    /// Makes two members one, who must not both be entered in any tournament.
    pub async fn merge_members(
        &mut self,
        group: GroupId,
        kept: MemberId,
        duplicate: MemberId,
    ) -> Result<GroupAction> {
        let action = self.group(group).await?.group.merge(kept, duplicate);
        let action = action.map_err(|refusal| Error::GroupRefused { group, refusal })?;
        for id in groups::tournaments_of_members(&mut self.tx, &[duplicate]).await? {
            let tournament = &mut self.tournament(id).await?.tournament;
            let player = tournament.entry_of_member(duplicate);
            tournament.link_to_members(player.map(|player| (player, kept)));
        }
        Ok(action)
    }
}
