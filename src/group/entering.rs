//! Changes to a tournament that reach its group too.

use std::collections::HashSet;

use uuid::Uuid;

use super::{Group, GroupRefusal, NameCounts, Person};
use crate::{
    chess::{EntryId, MemberId, Scale},
    patch::Changed,
    tournament::{
        Action, Avoid, AvoidKey, GroupAvoid, Leftovers, MissedRounds, Moment, Newcomer, Refusal,
        Tournament,
    },
};

/// Players to enter: members of the group, and people who were typed in.
#[derive(Clone, Default)]
pub struct Arrivals {
    pub members: Vec<MemberId>,
    pub people: Vec<Person>,
    /// The scale of the people's ratings.
    pub scale: Option<Scale>,
    /// Whether the people join the group as well.
    pub join_group: bool,
    pub missed: MissedRounds,
    /// The entries that the people were checked against for repeats, if they were.
    pub checked_against: Option<NameCounts>,
}

/// A tournament together with its group, if it has one, for an operation that may change both.
pub struct InGroup<'a> {
    pub tournament: &'a mut Tournament,
    pub group: Option<&'a mut Group>,
    /// Makes the ids of new members and of new lines of the avoid list.
    pub new_id: fn() -> Uuid,
}

impl InGroup<'_> {
    /// Enters players. A typed name that is on the roster but not yet entered is taken to be that
    /// member.
    pub fn add_players(&mut self, mut arrivals: Arrivals) -> Result<Action, Refusal> {
        if let Some(checked) = &arrivals.checked_against {
            let now = NameCounts::of(self.tournament.entries().values().map(|entry| &entry.name));
            checked.drop_added_since(&now, &mut arrivals.people);
        }
        let missed = arrivals.missed;
        let newcomers = self.enlist(arrivals).map_err(|_| Refusal::TooManyPlayers)?;
        self.tournament.add_players(newcomers, missed)
    }

    fn enlist(&mut self, arrivals: Arrivals) -> Result<Vec<Newcomer>, GroupRefusal> {
        let outsider = |person| Newcomer::new(person, None);
        self.tournament.adopt_scale(arrivals.scale);
        let Some(group) = &mut self.group else {
            return Ok(arrivals.people.into_iter().map(outsider).collect());
        };
        self.tournament.adopt_scale(group.scale);
        let scale = self.tournament.settings().scale;
        let ticked: HashSet<_> = arrivals.members.into_iter().collect();
        let members = group.members.iter().filter(|member| ticked.contains(&member.id));
        let mut newcomers: Vec<_> = members.map(|member| group.newcomer(member, scale)).collect();
        let entered = self.tournament.members_entered();
        let mut left_out: Vec<_> = (group.members.iter())
            .filter(|member| !ticked.contains(&member.id) && !entered.contains(&member.id))
            .map(|member| (member.name.key(), group.newcomer(member, scale)))
            .collect();
        for person in arrivals.people {
            let key = person.name.key();
            if let Some(found) = left_out.iter().position(|(other, _)| *other == key) {
                let (_, member) = left_out.swap_remove(found);
                let (rating, codes) =
                    (person.rating.or(member.rating), person.codes.or(member.codes));
                newcomers.push(Newcomer { rating, codes, ..member });
            } else if arrivals.join_group {
                let id = (self.new_id)().into();
                group.add(id, person.clone(), scale)?;
                newcomers.push(Newcomer { member: Some(id), ..outsider(person) });
            } else {
                newcomers.push(outsider(person));
            }
        }
        Ok(newcomers)
    }

    /// Starts a day of drop-in play with those who are `here` and any who have just arrived.
    pub fn open_day(
        &mut self,
        mut here: Vec<EntryId>,
        arrivals: Option<Arrivals>,
        leftovers: Leftovers,
        now: Moment,
    ) -> Result<Action, Refusal> {
        let drop_in = self.tournament.drop_in_mut()?;
        if drop_in.day_is_open(now.date()) {
            let opened = drop_in.open_day(&here, leftovers, now)?;
            return arrivals.map_or(Ok(opened), |arrivals| self.add_players(arrivals));
        }
        if let Some(Action::PlayersAdded(players)) =
            arrivals.map(|arrivals| self.add_players(arrivals)).transpose()?
        {
            here.extend(players);
        }
        self.tournament.drop_in_mut()?.open_day(&here, leftovers, now)
    }

    /// Changes those of a player's details that `edit` does. They go onto the roster as well if
    /// `on_roster`, but for the rating, which is this tournament's alone.
    pub fn edit_player(
        &mut self,
        player: EntryId,
        edit: Changed<Person>,
        scale: Option<Scale>,
        on_roster: bool,
    ) -> Result<Action, Refusal> {
        self.tournament.adopt_scale(scale);
        let person = Person::from(self.tournament.entry(player)?).edited(edit.clone());
        let mut action = self.tournament.edit_player(player, person)?;
        if let Some(member) = self.tournament.entry(player)?.member.filter(|_| on_roster)
            && let Some(Ok(member)) = self.group.as_mut().map(|group| group.member_mut(member))
        {
            member
                .details
                .follow(Changed { before: &edit.before.details, after: &edit.after.details });
            let Person { name, codes, .. } = member.person().edited(edit);
            if member.name != name {
                action = Action::MemberRenamed(player);
            }
            (member.name, member.codes) = (name, codes);
        }
        Ok(action)
    }

    /// Keeps players apart. The line goes on the group's list if that is asked for and they are
    /// all members, and it then holds here whatever this tournament had made of it.
    pub fn add_avoid(&mut self, avoid: Avoid, for_group: bool) -> Result<Action, Refusal> {
        let member_of = |player| self.tournament.entries().get(player)?.member;
        let members: Option<Vec<_>> = avoid.players.iter().map(member_of).collect();
        let Some((group, members)) = self.group.as_mut().zip(members).filter(|_| for_group) else {
            return self.tournament.add_avoid(avoid);
        };
        let line = GroupAvoid { id: (self.new_id)().into(), members, strength: avoid.strength };
        let id = group.put_avoid(line).map_err(|_| Refusal::SamePlayerTwice)?;
        self.tournament.inherit_avoids(&group.avoids);
        self.tournament.adjust_avoid(AvoidKey::Inherited(id), Some(avoid.strength))
    }
}
