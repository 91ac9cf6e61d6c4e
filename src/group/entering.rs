//! Changes to a tournament that reach its group too.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::{Group, GroupRefusal, KnownId, NameCounts, Person};
use crate::{
    chess::{Details, EntryId, MemberId, Scale, teams::TeamId},
    patch::Changed,
    tournament::{
        Action, Avoid, AvoidKey, GroupAvoid, Leftovers, MissedRounds, Moment, Newcomer, Refusal,
        Ticks, Tournament, Whereabouts,
    },
};

/// People for a tournament or a roster: members who were ticked, and those on a list.
#[derive(Clone, Default)]
pub struct Arrivals {
    pub members: Vec<MemberId>,
    /// Those on the list who are new.
    pub people: Vec<Person>,
    /// Those on the list who are known already, each with what the list says of them.
    pub known: Vec<(KnownId, Person)>,
    /// Whether the list came through a preview, which the log calls importing.
    pub is_import: bool,
    /// The scale of the people's ratings.
    pub scale: Option<Scale>,
    /// Whether the group takes the new people as well, and any new codes and details.
    pub join_group: bool,
    pub missed: MissedRounds,
    /// What members who are entered have, unless the roster says otherwise.
    pub details: Details,
    /// The names that the people were checked against for repeats, if they were.
    pub checked_against: Option<NameCounts>,
}

impl Arrivals {
    /// How many people they bring who are not entered already.
    pub fn size(&self) -> usize {
        let listed = self.known.iter().filter_map(|(id, _)| match id {
            KnownId::Member(member) => Some(member),
            KnownId::Player(_) => None,
        });
        self.people.len() + listed.chain(&self.members).collect::<HashSet<_>>().len()
    }
}

/// A tournament together with its group, if it has one, for an operation that may change both.
pub struct InGroup<'a> {
    pub tournament: &'a mut Tournament,
    pub group: Option<&'a mut Group>,
    /// Makes the ids of new members and of new lines of the avoid list.
    pub new_id: fn() -> Uuid,
}

impl InGroup<'_> {
    /// Enters players, and updates those on the list who are entered already.
    pub fn add_players(&mut self, mut arrivals: Arrivals) -> Result<Action, Refusal> {
        if let Some(checked) = &arrivals.checked_against {
            let now = NameCounts::of(self.tournament.entries().values().map(|entry| &entry.name));
            checked.drop_added_since(&now, &mut arrivals.people);
        }
        self.tournament.adopt_scale(arrivals.scale);
        self.tournament.adopt_scale(self.group.as_ref().and_then(|group| group.scale));
        self.update_known(&arrivals)?;
        let (missed, is_import) = (arrivals.missed, arrivals.is_import);
        let newcomers = self.enlist(arrivals).map_err(|_| Refusal::TooManyPlayers)?;
        let only_updates = newcomers.is_empty();
        let added = self.tournament.add_players(newcomers, missed)?;
        Ok(if is_import || only_updates { Action::ListImported } else { added })
    }

    /// Whether a list's codes and details go onto the roster. A finished tournament's list is out
    /// of date for that.
    fn reaches_roster(&self, arrivals: &Arrivals) -> bool {
        arrivals.join_group && !self.tournament.status().finished
    }

    /// A rating is this tournament's alone.
    fn update_known(&mut self, arrivals: &Arrivals) -> Result<(), Refusal> {
        let (mut players, mut members) = (Vec::new(), Vec::new());
        for (id, listed) in &arrivals.known {
            match *id {
                KnownId::Member(member) => members.push((member, listed)),
                KnownId::Player(player) => {
                    let entry = self.tournament.entry(player)?;
                    members.extend(entry.member.map(|member| (member, listed)));
                    players.push((player, Person::from(entry).updated_by(listed)));
                }
            }
        }
        self.tournament.edit_players(players)?;
        let reaches_roster = self.reaches_roster(arrivals);
        if let Some(group) = self.group.as_mut().filter(|_| reaches_roster) {
            let places = group.places();
            for (id, listed) in members {
                let Some(&place) = places.get(&id) else { continue };
                let member = &mut group.members[place];
                let Person { codes, details, .. } = member.person().updated_by(listed);
                (member.codes, member.details) = (codes, details);
            }
        }
        Ok(())
    }

    /// A member who is entered is no longer archived.
    fn enlist(&mut self, arrivals: Arrivals) -> Result<Vec<Newcomer>, GroupRefusal> {
        let reaches_roster = self.reaches_roster(&arrivals);
        let Some(group) = &mut self.group else {
            return Ok(arrivals.people.into_iter().map(|it| Newcomer::new(it, None)).collect());
        };
        let scale = self.tournament.settings().scale;
        let ticked: HashSet<_> = arrivals.members.into_iter().collect();
        let listed: HashMap<_, _> = arrivals.known.into_iter().collect();
        let mut newcomers = Vec::new();
        for place in 0..group.members.len() {
            let member = &group.members[place];
            let listed = listed.get(&KnownId::Member(member.id));
            if listed.is_some() || ticked.contains(&member.id) {
                let own = group.person_on(member, scale);
                let mut person = listed.map(|listed| own.updated_by(listed)).unwrap_or(own);
                person.details = person.details.or(&arrivals.details);
                newcomers.push(Newcomer::new(person, Some(member.id)));
                let member = &mut group.members[place];
                member.archived = false;
                if reaches_roster {
                    member.details = member.details.or(&arrivals.details);
                }
            }
        }
        let has_new_details =
            !arrivals.people.is_empty() || !listed.is_empty() || !arrivals.details.is_empty();
        for person in arrivals.people {
            let member = arrivals.join_group.then(|| (self.new_id)().into());
            if let Some(id) = member {
                group.add(id, person.clone(), scale)?;
            }
            newcomers.push(Newcomer::new(person, member));
        }
        if has_new_details {
            group.unify_spellings();
        }
        Ok(newcomers)
    }

    /// Adds a team, whose squad is those who have just arrived.
    pub fn add_team(
        &mut self,
        name: String,
        arrivals: Option<Arrivals>,
    ) -> Result<Action, Refusal> {
        let team = self.tournament.teams_mut()?.add_team(name)?;
        self.add_to_squad(team, Vec::new(), arrivals)?;
        Ok(Action::TeamAdded(team))
    }

    /// Puts `players` in a team, and after them any who have just arrived.
    pub fn add_to_squad(
        &mut self,
        team: TeamId,
        mut players: Vec<EntryId>,
        arrivals: Option<Arrivals>,
    ) -> Result<Action, Refusal> {
        players.extend(self.enter_without_a_team(arrivals)?);
        self.tournament.teams_mut()?.set_team(&players, Some(team))
    }

    /// Enters the arrivals, and returns them in order after any who were entered already.
    fn enter_without_a_team(
        &mut self,
        arrivals: Option<Arrivals>,
    ) -> Result<Vec<EntryId>, Refusal> {
        let Some(arrivals) = arrivals else { return Ok(Vec::new()) };
        let known =
            |(id, _): &(KnownId, _)| if let KnownId::Player(id) = id { Some(*id) } else { None };
        let mut players: Vec<_> = arrivals.known.iter().filter_map(known).collect();
        let last = EntryId(self.tournament.last_id());
        self.add_players(arrivals)?;
        self.tournament.teams_mut()?.unplace_since(last.0);
        players.extend(self.tournament.entries().keys().filter(|&&player| player > last));
        Ok(players)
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

    /// The same from the ticks that were changed, which leaves a colleague's changes alone.
    pub fn take_days_register(
        &mut self,
        ticks: &Ticks,
        arrivals: Option<Arrivals>,
        now: Moment,
    ) -> Result<Action, Refusal> {
        self.tournament.drop_in_mut()?.require_same_start(ticks, now.date())?;
        let added = arrivals.map(|arrivals| self.add_players(arrivals)).transpose()?;
        Ok(match (self.tournament.take_roll_call(ticks, now)?, added) {
            (Action::AttendanceChanged, Some(Action::PlayersAdded(players))) => {
                for player in players {
                    self.tournament.drop_in_mut()?.set_whereabouts(
                        player,
                        Whereabouts::Here,
                        now,
                    )?;
                }
                Action::AttendanceChanged
            }
            (Action::Unlogged, Some(added)) => added,
            (taken, _) => taken,
        })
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
