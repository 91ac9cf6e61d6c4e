//! Players to keep apart: the group's list, adjusted, and then the tournament's own.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    str::FromStr,
};

use super::{Action, Refusal, Tournament};
use crate::{
    chess::{EntryId, GroupAvoidId, MemberId},
    pairing::swiss::club::{AvoidEntry, Strength},
};

/// Names a line of a tournament's own avoid list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AvoidId(pub u32);

/// Two players, or a family, which stands for every pair in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Avoid {
    pub players: Vec<EntryId>,
    pub strength: Strength,
}

/// A line of a group's avoid list, which its tournaments inherit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupAvoid {
    pub id: GroupAvoidId,
    pub members: Vec<MemberId>,
    pub strength: Strength,
}

/// How one tournament treats an entry on its group's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adjustment {
    /// `None` switches the entry off.
    pub strength: Option<Strength>,
}

/// Names a line of the list as it applies to one tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AvoidKey {
    Inherited(GroupAvoidId),
    Own(AvoidId),
}

impl fmt::Display for AvoidKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inherited(id) => id.fmt(f),
            Self::Own(AvoidId(id)) => id.fmt(f),
        }
    }
}

impl FromStr for AvoidKey {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, uuid::Error> {
        text.parse().map(|id| Self::Own(AvoidId(id))).or_else(|_| text.parse().map(Self::Inherited))
    }
}

/// One line of the list as it applies to this tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AvoidLine {
    pub key: AvoidKey,
    pub players: Vec<EntryId>,
    /// `None` where an inherited entry is switched off.
    pub strength: Option<Strength>,
}

impl Tournament {
    /// Follows the group's list from now on.
    pub fn inherit_avoids(&mut self, avoids: &[GroupAvoid]) {
        self.inherited_avoids = avoids.to_vec();
    }

    /// Joins a group that was made from it. The lines of its list that the group now has are the
    /// group's from here on.
    pub fn join_group(&mut self, members: &BTreeMap<EntryId, MemberId>, avoids: &[GroupAvoid]) {
        self.link_to_members(members.clone());
        self.avoids.retain(|_, own| !own.players.iter().all(|player| members.contains_key(player)));
        self.inherit_avoids(avoids);
    }

    /// The lines that name two or more of its players: the group's, and then its own.
    pub fn avoid_list(&self) -> Vec<AvoidLine> {
        let entry_of: HashMap<_, _> =
            self.entries.iter().filter_map(|(&id, entry)| Some((entry.member?, id))).collect();
        let inherited = self.inherited_avoids.iter().map(|avoid| AvoidLine {
            key: AvoidKey::Inherited(avoid.id),
            players: avoid.members.iter().filter_map(|id| entry_of.get(id).copied()).collect(),
            strength: self
                .adjusted_avoids
                .get(&avoid.id)
                .map_or(Some(avoid.strength), |own| own.strength),
        });
        let own = self.avoids.iter().map(|(&id, avoid)| AvoidLine {
            key: AvoidKey::Own(id),
            players: avoid.players.clone(),
            strength: Some(avoid.strength),
        });
        inherited.chain(own).filter(|line| line.players.len() >= 2).collect()
    }

    pub(super) fn avoid_entries(&self) -> Vec<AvoidEntry> {
        let seeds = self.seeds();
        let entry = |line: AvoidLine| {
            let players = line.players.iter().map(|player| seeds[player]).collect();
            Some(AvoidEntry { players, strength: line.strength? })
        };
        self.avoid_list().into_iter().filter_map(entry).collect()
    }

    /// Adds a line to its own list. Naming the same players again changes that line's strength.
    pub fn add_avoid(&mut self, mut avoid: Avoid) -> Result<Action, Refusal> {
        avoid.players.sort();
        avoid.players.dedup();
        avoid.players.iter().try_for_each(|&player| self.entry(player).map(drop))?;
        if avoid.players.len() < 2 {
            return Err(Refusal::SamePlayerTwice);
        }
        let same = self.avoids.iter().find(|(_, other)| other.players == avoid.players);
        let id = same.map(|(&id, _)| id).unwrap_or_else(|| AvoidId(self.new_id()));
        self.avoids.insert(id, avoid);
        Ok(Action::AvoidListChanged)
    }

    /// Sets a line's strength. `None` removes one of its own, and switches off an inherited one.
    pub fn adjust_avoid(
        &mut self,
        key: AvoidKey,
        strength: Option<Strength>,
    ) -> Result<Action, Refusal> {
        match (key, strength) {
            (AvoidKey::Own(id), None) => drop(self.avoids.remove(&id)),
            (AvoidKey::Own(id), Some(strength)) => {
                self.avoids.entry(id).and_modify(|avoid| avoid.strength = strength);
            }
            (AvoidKey::Inherited(id), _) => {
                self.adjusted_avoids.remove(&id);
                let differs =
                    |avoid: &GroupAvoid| avoid.id == id && Some(avoid.strength) != strength;
                if self.inherited_avoids.iter().any(differs) {
                    self.adjusted_avoids.insert(id, Adjustment { strength });
                }
            }
        }
        Ok(Action::AvoidListChanged)
    }
}
