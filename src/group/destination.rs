//! Where a list is going, and who is there already, so that one child stays one child.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use super::{Arrivals, Group, Member, NameCounts};
use crate::{
    chess::{Details, EntryId, Match, MemberId, Person, Scale, limits, match_list, merge_repeats},
    tournament::{Entry, Tournament},
};

/// A member or a player whom a listed person may turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KnownId {
    Member(MemberId),
    Player(EntryId),
}

/// How someone who is known stands towards the roster or tournament that a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// On it already, or ticked to go on it.
    Here,
    Withdrawn,
    /// In the tournament's group, but not entered.
    OnRoster,
    Archived,
}

/// Someone whom the program knows already.
#[derive(Clone, Debug)]
pub struct Known {
    pub id: KnownId,
    pub person: Person,
    pub standing: Standing,
}

/// A roster or a tournament, as a list is checked against it.
#[derive(Clone)]
pub struct Destination {
    pub known: Vec<Known>,
    pub scale: Option<Scale>,
    pub is_finished: bool,
    /// The most people that it can hold.
    pub limit: usize,
    /// What everyone who arrives has, unless the list or the roster says otherwise.
    pub details: Details,
    /// The section of the same event in which each member has a place.
    pub sections: HashMap<MemberId, String>,
    /// Those who count towards the limit.
    taken: usize,
    names: NameCounts,
}

impl Destination {
    /// A group's roster.
    pub fn roster(group: &Group) -> Self {
        let known = |member: &Member| Known {
            id: KnownId::Member(member.id),
            person: member.person(),
            standing: if member.archived { Standing::Archived } else { Standing::Here },
        };
        Self {
            known: group.members.iter().map(known).collect(),
            scale: group.scale,
            is_finished: false,
            limit: limits::MEMBERS,
            details: Details::default(),
            sections: HashMap::new(),
            taken: group.members.len(),
            names: NameCounts::of(group.members.iter().map(|member| &member.name)),
        }
    }

    /// A tournament, or with `None` one that is being set up. The `ticked` members of its group
    /// are being entered along with the list.
    pub fn tournament(
        tournament: Option<&Tournament>,
        group: Option<&Group>,
        ticked: &HashSet<MemberId>,
    ) -> Self {
        let entries = || tournament.into_iter().flat_map(Tournament::entries);
        let scale = tournament.and_then(|it| it.settings().scale).or(group.and_then(|it| it.scale));
        let player = |(&id, entry): (&EntryId, &Entry)| Known {
            id: KnownId::Player(id),
            person: entry.into(),
            standing: if entry.withdrawn { Standing::Withdrawn } else { Standing::Here },
        };
        let mut known: Vec<_> = entries().map(player).collect();
        let mut taken = known.len();
        let entered = tournament.map(Tournament::members_entered).unwrap_or_default();
        for group in group.iter() {
            for member in group.members.iter().filter(|member| !entered.contains(&member.id)) {
                let standing = match (ticked.contains(&member.id), member.archived) {
                    (true, _) => Standing::Here,
                    (false, true) => Standing::Archived,
                    (false, false) => Standing::OnRoster,
                };
                taken += usize::from(standing == Standing::Here);
                let person = group.person_on(member, scale);
                known.push(Known { id: KnownId::Member(member.id), person, standing });
            }
        }
        Self {
            known,
            scale,
            is_finished: tournament.is_some_and(|it| it.status().finished),
            limit: limits::PLAYERS,
            details: Details::default(),
            sections: HashMap::new(),
            taken,
            names: NameCounts::of(entries().map(|(_, entry)| &entry.name)),
        }
    }

    /// A listed person with the `details` that neither the list nor their own record has.
    pub fn completed(&self, listed: &Person, found: &Match) -> Person {
        let mut missing = self.details.clone();
        if let Match::Same(index) = found {
            let known = &self.known[*index].person.details;
            missing.school.take_if(|_| known.school.is_some());
            missing.year.take_if(|_| known.year.is_some());
        }
        Person { details: listed.details.or(&missing), ..listed.clone() }
    }

    /// Who each listed person seems to be. The indices are into `known` and into the list.
    pub fn matches(&self, listed: &[Person]) -> Vec<Match> {
        let present: Vec<_> = self.known.iter().map(|known| known.person.clone()).collect();
        // A school that is given for the whole list tells namesakes apart as a row's own does.
        let listed: Vec<_> = listed.iter().map(|it| self.completed(it, &Match::New)).collect();
        match_list(&present, &listed)
    }

    /// Says that a row which repeats another is a different child. If one of the two is known
    /// already, it is the one whose rating is nearer.
    pub fn separate(&self, listed: &[Person], matches: &mut [Match], row: usize) {
        let Match::Repeat(first) = std::mem::replace(&mut matches[row], Match::New) else { return };
        if let Match::Same(index) = matches[first] {
            let rating = |person: &Person| person.rating.map_or(0, |rating| rating.0);
            let gap = |row: usize| rating(&listed[row]).abs_diff(rating(&self.known[index].person));
            if gap(row) < gap(first) {
                matches.swap(row, first);
            }
        }
    }

    /// What a list comes to once its doubts are settled. A near match that is left counts as
    /// someone new.
    pub fn arrivals(&self, listed: &[Person], matches: &[Match], scale: Option<Scale>) -> Arrivals {
        let checked_against = Some(self.names.clone());
        let details = self.details.clone();
        let mut arrivals = Arrivals { scale, checked_against, details, ..Arrivals::default() };
        for (row, person) in merge_repeats(listed, matches) {
            let person = self.completed(&person, &matches[row]);
            match matches[row] {
                Match::Same(index) => arrivals.known.push((self.known[index].id, person)),
                _ => arrivals.people.push(person),
            }
        }
        arrivals
    }

    /// The name of the other section in which someone has a place.
    pub fn other_section_of(&self, known: &Known) -> Option<&str> {
        let KnownId::Member(member) = known.id else { return None };
        self.sections.get(&member).map(String::as_str)
    }

    /// The members who are ticked or listed but have a place in another section, each with its name.
    pub fn in_other_sections(&self, matches: &[Match]) -> impl Iterator<Item = (&Person, &str)> {
        self.known.iter().enumerate().filter_map(|(index, known)| {
            let section = self.other_section_of(known)?;
            let is_arriving =
                known.standing == Standing::Here || matches.contains(&Match::Same(index));
            is_arriving.then_some((&known.person, section))
        })
    }

    /// Whether everyone fits.
    pub fn has_room_for(&self, matches: &[Match]) -> bool {
        let takes_a_place = |found: &&Match| match found {
            Match::Same(index) => self.known[*index].standing == Standing::OnRoster,
            Match::Repeat(_) => false,
            Match::New | Match::Near(_) | Match::NearRow(_) => true,
        };
        self.taken + matches.iter().filter(takes_a_place).count() <= self.limit
    }
}

impl fmt::Display for KnownId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(member) => member.fmt(f),
            Self::Player(player) => player.fmt(f),
        }
    }
}
