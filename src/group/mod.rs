//! Groups: a class, a camp week or a club night, whose members play in many tournaments.

pub mod season;

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use crate::{
    chess::{Codes, Name, Rating, Scale, limits, tidy},
    pairing::swiss::club::Strength,
    tournament::{GroupAvoid, Newcomer, Tournament},
};

/// A name as it was typed or pasted, before it belongs to anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: Uuid,
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    /// Such as "Year 4", for prizes.
    pub labels: Vec<String>,
    /// Has left the group, but is kept for the games they played.
    pub archived: bool,
}

impl Member {
    pub fn add_labels(&mut self, labels: &[String]) {
        for label in labels {
            if !self.labels.iter().any(|other| other.to_lowercase() == label.to_lowercase()) {
                self.labels.push(label.clone());
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    pub scale: Option<Scale>,
    /// In the order added.
    pub members: Vec<Member>,
    pub avoids: Vec<GroupAvoid>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GroupRefusal {
    #[error("That member is no longer in this group.")]
    MemberIsGone,
    #[error("Choose at least two different members.")]
    TooFewMembers,
    #[error("A group can have at most {} members.", limits::PLAYERS)]
    TooManyMembers,
    #[error("Both records are entered in {0}. Merge them on its Players page first.")]
    BothEntered(String),
    #[error("This member has been entered in a tournament, so can be archived but not removed.")]
    HasEntries,
    #[error("Only the organiser who made this group can do that.")]
    NotTheOwner,
}

impl Group {
    pub fn new(name: String) -> Self {
        Self { name, scale: None, members: Vec::new(), avoids: Vec::new() }
    }

    pub fn member(&self, id: Uuid) -> Result<&Member, GroupRefusal> {
        self.members.iter().find(|member| member.id == id).ok_or(GroupRefusal::MemberIsGone)
    }

    pub fn member_mut(&mut self, id: Uuid) -> Result<&mut Member, GroupRefusal> {
        self.members.iter_mut().find(|member| member.id == id).ok_or(GroupRefusal::MemberIsGone)
    }

    pub fn current_members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.archived)
    }

    /// The rating is on `scale`, which a group that has none yet takes as its own.
    pub fn add(
        &mut self,
        id: Uuid,
        person: Person,
        scale: Option<Scale>,
    ) -> Result<(), GroupRefusal> {
        if self.members.len() >= limits::PLAYERS {
            return Err(GroupRefusal::TooManyMembers);
        }
        self.scale = self.scale.or(scale);
        let rating = rescaled(person.rating, scale, self.scale);
        self.members.push(Member {
            id,
            name: person.name,
            codes: person.codes,
            rating,
            labels: Vec::new(),
            archived: false,
        });
        Ok(())
    }

    /// Adds a tournament's players, but for the withdrawn, and its avoid list.
    pub fn take_from(
        &mut self,
        tournament: &Tournament,
        mut new_id: impl FnMut() -> Uuid,
    ) -> Result<(), GroupRefusal> {
        let mut member_of = BTreeMap::new();
        for player in tournament.active_players() {
            let (entry, id) = (&tournament.entries[&player], new_id());
            let person =
                Person { name: entry.name.clone(), rating: entry.rating, codes: entry.codes };
            self.add(id, person, tournament.settings.scale)?;
            member_of.insert(player, id);
        }
        for line in tournament.avoid_list() {
            let members: Vec<_> =
                line.players.iter().filter_map(|player| member_of.get(player).copied()).collect();
            if let Some(strength) = line.strength.filter(|_| members.len() >= 2) {
                self.add_avoid(GroupAvoid { id: new_id(), members, strength })?;
            }
        }
        Ok(())
    }

    /// Splits at commas, and spells each label as the group already does, so "girls" joins "Girls".
    pub fn labels_from(&self, typed: &str) -> Vec<String> {
        let spell = |label: String| {
            let mut in_use = self.members.iter().flat_map(|member| &member.labels);
            in_use
                .find(|other| other.to_lowercase() == label.to_lowercase())
                .cloned()
                .unwrap_or(label)
        };
        typed.split(',').map(tidy).filter(|label| !label.is_empty()).map(spell).collect()
    }

    /// A member as a player in a tournament on `scale`.
    pub fn newcomer(&self, member: &Member, scale: Option<Scale>) -> Newcomer {
        let rating = rescaled(member.rating, self.scale, scale);
        Newcomer { name: member.name.clone(), rating, codes: member.codes, member: Some(member.id) }
    }

    pub fn remove(&mut self, id: Uuid) {
        self.members.retain(|member| member.id != id);
        for avoid in &mut self.avoids {
            avoid.members.retain(|&member| member != id);
        }
        self.avoids.retain(|avoid| avoid.members.len() >= 2);
    }

    /// `kept` takes over the labels and the avoid entries of `duplicate`.
    pub fn merge(&mut self, kept: Uuid, duplicate: Uuid) -> Result<(), GroupRefusal> {
        if kept == duplicate {
            return Err(GroupRefusal::TooFewMembers);
        }
        let other = self.member(duplicate)?.clone();
        let member = self.member_mut(kept)?;
        member.rating = member.rating.or(other.rating);
        member.codes = member.codes.or(other.codes);
        member.archived &= other.archived;
        member.add_labels(&other.labels);
        for avoid in &mut self.avoids {
            if avoid.members.contains(&duplicate) && !avoid.members.contains(&kept) {
                avoid.members.push(kept);
            }
        }
        self.remove(duplicate);
        Ok(())
    }

    /// Naming the same members again changes that entry's strength.
    pub fn add_avoid(&mut self, mut avoid: GroupAvoid) -> Result<(), GroupRefusal> {
        let named: BTreeSet<_> = avoid.members.iter().copied().collect();
        avoid.members = self.members.iter().map(|m| m.id).filter(|id| named.contains(id)).collect();
        if avoid.members.len() < 2 {
            return Err(GroupRefusal::TooFewMembers);
        }
        match self.avoids.iter_mut().find(|other| other.members == avoid.members) {
            Some(same) => same.strength = avoid.strength,
            None => self.avoids.push(avoid),
        }
        Ok(())
    }

    /// `None` removes the entry.
    pub fn adjust_avoid(&mut self, id: Uuid, strength: Option<Strength>) {
        self.avoids.retain_mut(|avoid| match strength {
            _ if avoid.id != id => true,
            Some(strength) => {
                avoid.strength = strength;
                true
            }
            None => false,
        });
    }
}

fn rescaled(rating: Option<Rating>, from: Option<Scale>, to: Option<Scale>) -> Option<Rating> {
    match (from, to) {
        (Some(from), Some(to)) if from != to => rating.map(|rating| rating.converted_to(to)),
        _ => rating,
    }
}
