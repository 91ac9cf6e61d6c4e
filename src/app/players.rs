//! Changes to a tournament's players that reach its group's roster too.

use std::{collections::HashSet, sync::Arc};

use uuid::Uuid;

use super::{App, Arbiter, Result};
use crate::{
    chess::{EntryId, Scale},
    group::{Group, GroupRefusal, Person},
    tournament::{Action, MissedRounds, Newcomer, Refusal, Register, Tournament},
};

/// Players to enter: members of the group, and people who were typed in.
#[derive(Default)]
pub struct Arrivals {
    pub members: Vec<Uuid>,
    pub people: Vec<Person>,
    /// Of the people's ratings.
    pub scale: Option<Scale>,
    /// Whether the people join the group as well.
    pub join_group: bool,
    pub missed: MissedRounds,
}

impl Arrivals {
    /// A typed name that is on the roster but not yet entered is taken to be that member.
    pub(super) fn enlist(
        self,
        tournament: &mut Tournament,
        group: Option<&mut Group>,
    ) -> std::result::Result<Vec<Newcomer>, GroupRefusal> {
        let settings = &mut tournament.settings;
        let outsider =
            |Person { name, rating, codes }| Newcomer { name, rating, codes, member: None };
        let Some(group) = group else {
            settings.scale = settings.scale.or(self.scale);
            return Ok(self.people.into_iter().map(outsider).collect());
        };
        settings.scale = settings.scale.or(self.scale).or(group.scale);
        let scale = settings.scale;
        let ticked: HashSet<_> = self.members.into_iter().collect();
        let members = group.members.iter().filter(|member| ticked.contains(&member.id));
        let mut newcomers: Vec<_> = members.map(|member| group.newcomer(member, scale)).collect();
        let entered = tournament.members_entered();
        let mut left_out: Vec<_> = (group.members.iter())
            .filter(|member| !ticked.contains(&member.id) && !entered.contains(&member.id))
            .map(|member| (member.name.key(), group.newcomer(member, scale)))
            .collect();
        for person in self.people {
            let key = person.name.key();
            if let Some(found) = left_out.iter().position(|(other, _)| *other == key) {
                let (_, member) = left_out.swap_remove(found);
                let (rating, codes) =
                    (person.rating.or(member.rating), person.codes.or(member.codes));
                newcomers.push(Newcomer { rating, codes, ..member });
            } else if self.join_group {
                let id = Uuid::new_v4();
                group.add(id, person.clone(), scale)?;
                newcomers.push(Newcomer { member: Some(id), ..outsider(person) });
            } else {
                newcomers.push(outsider(person));
            }
        }
        Ok(newcomers)
    }
}

impl App {
    /// A `register` in progress is saved with them, so that its ticks are not lost.
    pub async fn add_players(
        &self,
        arbiter: &Arbiter,
        arrivals: Arrivals,
        register: Option<&Register>,
    ) -> Result<()> {
        let refused = |refusal| arbiter.refused(refusal);
        let mut edit = self.edit(arbiter).await?;
        if let Some(register) = register {
            edit.tournament.save_register(register).map_err(refused)?;
        }
        let missed = arrivals.missed;
        let newcomers =
            arrivals.enlist(&mut edit.tournament, edit.group.as_mut().map(Arc::make_mut));
        let newcomers = newcomers.map_err(|_| refused(Refusal::TooManyPlayers))?;
        let action = edit.tournament.add_players(newcomers, missed).map_err(refused)?;
        edit.commit(action).await
    }

    /// The new name and codes go onto the roster as well if `rename_member`; the rating is this event's alone.
    pub async fn edit_player(
        &self,
        arbiter: &Arbiter,
        player: EntryId,
        details: Person,
        scale: Option<Scale>,
        rename_member: bool,
    ) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        let tournament = &mut edit.tournament;
        tournament.settings.scale = tournament.settings.scale.or(scale);
        let action =
            tournament.edit_player(player, details.name.clone(), details.rating, details.codes);
        let mut action = action.map_err(|refusal| arbiter.refused(refusal))?;
        if let Some(member) = tournament.entries[&player].member.filter(|_| rename_member)
            && let Some(group) = &mut edit.group
            && let Ok(member) = Arc::make_mut(group).member_mut(member)
        {
            if member.name != details.name {
                action = Action::MemberRenamed(player);
            }
            (member.name, member.codes) = (details.name, details.codes);
        }
        edit.commit(action).await
    }
}
