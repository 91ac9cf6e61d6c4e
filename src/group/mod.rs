//! Groups: a class, a camp week or a club night, whose members play in many tournaments.

mod action;
mod certificates;
pub mod club_rating;
mod destination;
pub mod digest;
mod entering;
mod journal;
pub mod ledger;
mod namesakes;
pub mod new_year;
mod patch;
mod roster;
pub mod season;
mod seeding;
pub mod story;

use std::collections::{BTreeMap, BTreeSet};

pub use action::{GroupAction, GroupRefusal};
pub use certificates::{BadLogo, CertificateWording, Logo};
pub use destination::{Destination, Known, KnownId, Standing};
pub use entering::{Arrivals, InGroup};
pub use journal::{Friendly, Journal, JournalPatch, RatingOptions, Seeding, Topic};
pub use namesakes::NameCounts;
pub use patch::GroupPatch;
pub use roster::BulkChange;
use uuid::Uuid;

pub use crate::chess::Person;
use crate::{
    chess::{
        Codes, Details, EntryId, GroupAvoidId, Match, MemberId, Name, Rating, Scale, Spellings,
        limits, match_list,
    },
    pairing::swiss::club::Strength,
    patch::Changed,
    tournament::{GroupAvoid, Newcomer, Tournament},
};

/// One person on a roster, who keeps this identity in all the group's tournaments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub details: Details,
    /// Has left the group, but is kept for the games they played.
    pub archived: bool,
}

impl Member {
    /// Their name, rating, codes and details.
    pub fn person(&self) -> Person {
        let Self { name, rating, codes, details, .. } = self.clone();
        Person { name, rating, codes, details }
    }

    /// Replaces their name, rating, codes and details.
    pub fn set_person(&mut self, person: Person) {
        Person { name: self.name, rating: self.rating, codes: self.codes, details: self.details } =
            person;
    }
}

/// A roster, with its avoid list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    pub scale: Option<Scale>,
    /// In the order added.
    pub members: Vec<Member>,
    pub avoids: Vec<GroupAvoid>,
    pub wording: CertificateWording,
    pub logo: Option<Logo>,
    pub journal: Journal,
}

impl Group {
    /// A group with nobody in it yet.
    pub fn new(name: String) -> Self {
        Self {
            name,
            scale: None,
            members: Vec::new(),
            avoids: Vec::new(),
            wording: CertificateWording::default(),
            logo: None,
            journal: Journal::default(),
        }
    }

    /// A member, or a refusal if they have gone.
    pub fn member(&self, id: MemberId) -> Result<&Member, GroupRefusal> {
        self.members.iter().find(|member| member.id == id).ok_or(GroupRefusal::MemberIsGone)
    }

    /// A member to change, or a refusal if they have gone.
    pub fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, GroupRefusal> {
        self.members.iter_mut().find(|member| member.id == id).ok_or(GroupRefusal::MemberIsGone)
    }

    /// Those who are not archived.
    pub fn current_members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.archived)
    }

    /// Adds a member. The rating is on `scale`, which a group that has none yet takes as its own.
    pub fn add(
        &mut self,
        id: MemberId,
        person: Person,
        scale: Option<Scale>,
    ) -> Result<(), GroupRefusal> {
        if self.members.len() >= limits::MEMBERS {
            return Err(GroupRefusal::TooManyMembers);
        }
        self.scale = self.scale.or(scale);
        let rating = rescaled(person.rating, scale, self.scale);
        self.members.push(Member {
            id,
            name: person.name,
            codes: person.codes,
            rating,
            details: person.details,
            archived: false,
        });
        Ok(())
    }

    /// Adds people as new members. Their ratings are on `scale`.
    pub fn add_people(
        &mut self,
        people: Vec<Person>,
        scale: Option<Scale>,
        new_id: fn() -> Uuid,
    ) -> Result<GroupAction, GroupRefusal> {
        let add = |person| {
            let id = new_id().into();
            self.add(id, person, scale).map(|()| id)
        };
        let added = people.into_iter().map(add).collect::<Result<_, _>>()?;
        self.unify_spellings();
        Ok(GroupAction::MembersAdded(added))
    }

    /// Adds a tournament's players, but for the withdrawn, and its avoid list. Returns the member
    /// that each became.
    pub fn take_from(
        &mut self,
        tournament: &Tournament,
        new_id: fn() -> Uuid,
    ) -> Result<BTreeMap<EntryId, MemberId>, GroupRefusal> {
        let mut member_of = BTreeMap::new();
        for player in tournament.active_players() {
            let (entry, id) = (&tournament.entries()[&player], new_id().into());
            self.add(id, entry.into(), tournament.settings().scale)?;
            member_of.insert(player, id);
        }
        for line in tournament.avoid_list() {
            let members: Vec<_> =
                line.players.iter().filter_map(|player| member_of.get(player).copied()).collect();
            if let Some(strength) = line.strength.filter(|_| members.len() >= 2) {
                self.put_avoid(GroupAvoid { id: new_id().into(), members, strength })?;
            }
        }
        Ok(member_of)
    }

    /// Takes in a tournament that had no group. Each player becomes a member, unless the same child
    /// is one already.
    pub fn adopt(
        &mut self,
        tournament: &mut Tournament,
        new_id: fn() -> Uuid,
    ) -> Result<(), GroupRefusal> {
        self.recognise_players(tournament);
        let mut links = Vec::new();
        for (&player, entry) in tournament.entries() {
            if entry.member.is_none() && !entry.is_erased() {
                let id = new_id().into();
                self.add(id, entry.into(), tournament.settings().scale)?;
                links.push((player, id));
            }
        }
        tournament.link_to_members(links);
        Ok(())
    }

    /// Links each of a tournament's players to the member who is the same child.
    pub fn recognise_players(&self, tournament: &mut Tournament) {
        let members: Vec<_> = self.members.iter().map(Member::person).collect();
        let players: Vec<_> = tournament.entries().values().map(Person::from).collect();
        let link = |(&player, found)| match found {
            Match::Same(index) => Some((player, self.members[index].id)),
            _ => None,
        };
        let found = tournament.entries().keys().zip(match_list(&members, &players));
        let links: Vec<_> = found.filter_map(link).collect();
        tournament.link_to_members(links);
    }

    /// Changes those of a member's details that `edit` does.
    pub fn edit_member(
        &mut self,
        id: MemberId,
        edit: Changed<Person>,
        scale: Option<Scale>,
    ) -> Result<GroupAction, GroupRefusal> {
        self.scale = self.scale.or(scale);
        let member = self.member_mut(id)?;
        member.set_person(member.person().edited(edit));
        self.unify_spellings();
        Ok(GroupAction::MemberEdited(id))
    }

    /// Says that a member has left, or is back.
    pub fn archive(
        &mut self,
        member: MemberId,
        archived: bool,
    ) -> Result<GroupAction, GroupRefusal> {
        self.member_mut(member)?.archived = archived;
        Ok(GroupAction::Archived { member, archived })
    }

    /// Gives the group a new name, a new scale or both. The numbers that look as if they
    /// are on the other one are put onto it if asked.
    pub fn change_settings(
        &mut self,
        name: Option<String>,
        new_scale: Option<Scale>,
        converts: bool,
    ) -> GroupAction {
        if let Some(name) = name {
            self.name = name;
        }
        self.scale = new_scale.or(self.scale);
        if let Some(scale) = new_scale.filter(|_| converts) {
            let ratings = self.members.iter_mut().filter_map(|member| member.rating.as_mut());
            ratings.for_each(|rating| *rating = rating.put_on(scale));
        }
        GroupAction::SettingsChanged
    }

    /// Spells each school, year and label as most of the group does, so "girls" joins "Girls".
    pub fn unify_spellings(&mut self) {
        Spellings::unify(self.members.iter_mut().map(|member| &mut member.details));
    }

    /// A member as a player in a tournament on `scale`.
    pub fn newcomer(&self, member: &Member, scale: Option<Scale>) -> Newcomer {
        Newcomer::new(self.person_on(member, scale), Some(member.id))
    }

    fn person_on(&self, member: &Member, scale: Option<Scale>) -> Person {
        Person { rating: rescaled(member.rating, self.scale, scale), ..member.person() }
    }

    /// Takes a member off the roster and the avoid list, with the notes about them.
    pub fn remove(&mut self, id: MemberId) {
        self.members.retain(|member| member.id != id);
        self.journal.notes.retain(|&(member, _), _| member != id);
        for avoid in &mut self.avoids {
            avoid.members.retain(|&member| member != id);
        }
        self.avoids.retain(|avoid| avoid.members.len() >= 2);
    }

    /// Makes two members one. `kept` takes over the details and the avoid entries of `duplicate`.
    pub fn merge(
        &mut self,
        kept: MemberId,
        duplicate: MemberId,
    ) -> Result<GroupAction, GroupRefusal> {
        if kept == duplicate {
            return Err(GroupRefusal::TooFewMembers);
        }
        let other = self.member(duplicate)?.clone();
        let member = self.member_mut(kept)?;
        member.rating = member.rating.or(other.rating);
        member.codes = member.codes.or(other.codes);
        member.archived &= other.archived;
        member.details = member.details.or(&other.details);
        for avoid in &mut self.avoids {
            if avoid.members.contains(&duplicate) && !avoid.members.contains(&kept) {
                avoid.members.push(kept);
            }
        }
        self.journal.rename_members(|id| if id == duplicate { kept } else { id });
        self.remove(duplicate);
        Ok(GroupAction::MembersMerged(kept))
    }

    /// Adds a line to the avoid list. Naming the same members again changes that line's strength.
    pub fn add_avoid(&mut self, avoid: GroupAvoid) -> Result<GroupAction, GroupRefusal> {
        self.put_avoid(avoid).map(|_| GroupAction::AvoidListChanged)
    }

    fn put_avoid(&mut self, mut avoid: GroupAvoid) -> Result<GroupAvoidId, GroupRefusal> {
        let named: BTreeSet<_> = avoid.members.iter().copied().collect();
        avoid.members = self.members.iter().map(|m| m.id).filter(|id| named.contains(id)).collect();
        if avoid.members.len() < 2 {
            return Err(GroupRefusal::TooFewMembers);
        }
        if let Some(same) = self.avoids.iter_mut().find(|other| other.members == avoid.members) {
            same.strength = avoid.strength;
            return Ok(same.id);
        }
        let id = avoid.id;
        self.avoids.push(avoid);
        Ok(id)
    }

    /// Sets a line's strength, or with `None` removes it.
    pub fn adjust_avoid(&mut self, id: GroupAvoidId, strength: Option<Strength>) -> GroupAction {
        self.avoids.retain_mut(|avoid| match strength {
            _ if avoid.id != id => true,
            Some(strength) => {
                avoid.strength = strength;
                true
            }
            None => false,
        });
        GroupAction::AvoidListChanged
    }
}

fn rescaled(rating: Option<Rating>, from: Option<Scale>, to: Option<Scale>) -> Option<Rating> {
    match (from, to) {
        (Some(from), Some(to)) if from != to => rating.map(|rating| rating.converted_to(to)),
        _ => rating,
    }
}
