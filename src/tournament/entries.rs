//! Who is in the tournament.

use std::collections::{HashMap, HashSet};

use strum::{EnumString, IntoStaticStr};

use super::{Action, Bye, Reason, Refusal, Tournament};
use crate::{
    chess::{
        ByeKind, Codes, Details, EntryId, MemberId, Name, Person, Points, Rating, Spellings,
        limits, teams::TeamId,
    },
    patch::Changed,
};

/// A person's part in one tournament. It has its own name, rating and details, so that editing a
/// group's roster never rewrites a past event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub details: Details,
    pub member: Option<MemberId>,
    pub withdrawn: bool,
    /// They have withdrawn to play in another section, and so have no place in this one.
    pub has_moved: bool,
    /// For pairing only, by round from 1, as an imported tournament listed them.
    pub virtual_points: Vec<Points>,
    /// The ids of records merged into this one, which stored explanations may still name.
    pub former_ids: Vec<EntryId>,
    pub exclusion: Option<Exclusion>,
    /// The member that an erased player was, so that their games are still one player's.
    pub erased_member: Option<MemberId>,
    /// The team that they play for, in a team tournament.
    pub team: Option<TeamId>,
}

/// What a player who has withdrawn is left out of, in a format that is drawn at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Exclusion {
    /// They had gone before the draw was made. Such players come last in the ranking.
    FromDraw,
    /// Their games stand, but count for nobody in the standings (C.05 article 6.6).
    FromTable,
}

/// Someone about to be entered.
#[derive(Clone, Debug)]
pub struct Newcomer {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub details: Details,
    pub member: Option<MemberId>,
}

impl Newcomer {
    /// A person, who may be a member of the tournament's group.
    pub fn new(Person { name, rating, codes, details }: Person, member: Option<MemberId>) -> Self {
        Self { name, rating, codes, details, member }
    }
}

impl From<&Entry> for Person {
    fn from(Entry { name, rating, codes, details, .. }: &Entry) -> Self {
        Self { name: name.clone(), rating: *rating, codes: *codes, details: details.clone() }
    }
}

/// What a late entry scores for the rounds already paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MissedRounds {
    #[default]
    NoPoints,
    HalfPoint,
}

impl Tournament {
    /// A player's entry, or a refusal if they have gone.
    pub fn entry(&self, id: EntryId) -> Result<&Entry, Refusal> {
        self.entries.get(&id).ok_or(Refusal::PlayerIsGone)
    }

    pub(super) fn entry_mut(&mut self, id: EntryId) -> Result<&mut Entry, Refusal> {
        self.entries.get_mut(&id).ok_or(Refusal::PlayerIsGone)
    }

    /// Everyone who has not withdrawn, in ranking order.
    pub fn active_players(&self) -> impl Iterator<Item = EntryId> {
        self.ranking.iter().copied().filter(|id| !self.entries[id].withdrawn)
    }

    /// A member's entry, if they have one.
    pub fn entry_of_member(&self, member: MemberId) -> Option<EntryId> {
        self.entries.iter().find(|(_, entry)| entry.member == Some(member)).map(|(&id, _)| id)
    }

    /// The members of the group who have an entry.
    pub fn members_entered(&self) -> HashSet<MemberId> {
        self.entries.values().filter_map(|entry| entry.member).collect()
    }

    /// Says which members of its group these players are.
    pub fn link_to_members(&mut self, links: impl IntoIterator<Item = (EntryId, MemberId)>) {
        for (player, member) in links {
            self.entries.entry(player).and_modify(|entry| entry.member = Some(member));
        }
    }

    /// Enters players, each at a fitting place in the ranking. A member is entered only once.
    pub fn add_players(
        &mut self,
        newcomers: Vec<Newcomer>,
        missed: MissedRounds,
    ) -> Result<Action, Refusal> {
        if self.entries.len() + newcomers.len() > limits::PLAYERS {
            return Err(Refusal::TooManyPlayers);
        }
        let (mut added, mut entered) = (Vec::new(), self.members_entered());
        for Newcomer { name, rating, codes, details, member } in newcomers {
            if member.is_some_and(|member| !entered.insert(member)) {
                continue;
            }
            let id = EntryId(self.new_id());
            let (virtual_points, former_ids) = Default::default();
            let entry = Entry {
                name,
                rating,
                codes,
                details,
                member,
                withdrawn: false,
                has_moved: false,
                virtual_points,
                former_ids,
                exclusion: None,
                erased_member: None,
                team: None,
            };
            self.entries.insert(id, entry);
            self.rank_newcomer(id);

            added.push(id);
        }
        if !added.is_empty() {
            self.unify_spellings();
            self.way_mut().admit(&added, missed);
            self.fit_draw_to_field()?;
        }
        Ok(Action::PlayersAdded(added))
    }

    /// Changes a player's details. Early on, a new rating can change the ranking.
    pub fn edit_player(&mut self, id: EntryId, person: Person) -> Result<Action, Refusal> {
        self.edit_players([(id, person)]).map(|()| Action::PlayerEdited(id))
    }

    /// The same for many players at once.
    pub fn edit_players(
        &mut self,
        people: impl IntoIterator<Item = (EntryId, Person)>,
    ) -> Result<(), Refusal> {
        let mut rating_changed = false;
        for (id, Person { name, rating, codes, details }) in people {
            let entry = self.entry_mut(id)?;
            rating_changed |= entry.rating != rating;
            (entry.name, entry.rating, entry.codes, entry.details) = (name, rating, codes, details);
        }
        self.unify_spellings();
        if rating_changed {
            self.follow_ratings();
        }
        Ok(())
    }

    /// Follows the changes to members' schools, years and labels, unless it has finished.
    pub fn follow_roster(&mut self, changes: &HashMap<MemberId, Changed<Details>>) {
        if self.status.finished {
            return;
        }
        for entry in self.entries.values_mut() {
            if let Some(Changed { before, after }) = entry.member.and_then(|id| changes.get(&id)) {
                entry.details.follow(Changed { before, after });
            }
        }
        self.unify_spellings();
    }

    fn unify_spellings(&mut self) {
        Spellings::unify(self.entries.values_mut().map(|entry| &mut entry.details));
    }

    /// Whether others' records depend on this player's. A draft does not count, nor do the games
    /// still to come in a schedule.
    pub fn has_taken_part(&self, id: EntryId) -> bool {
        let published = self.published_rounds();
        // In a Keizer season everyone's value depends on the size of the field, here or away.
        let has_value = |bye: &Bye| {
            self.rules().has_values() && (self.status.finished || bye.reason != Reason::JoinedLater)
        };
        let counts =
            |bye: &Bye| bye.kind == ByeKind::Pairing || bye.is_at_a_board() || has_value(bye);
        let had_the_bye = |round| self.byes.get(&(round, id)).is_some_and(counts);
        let scheduled = self.rules().is_drawn_at_start;
        (1..=published).any(had_the_bye)
            || self.games().any(|game| game.includes(id) && (!scheduled || game.result.is_some()))
    }

    /// Takes out a player who has not taken part, as if they had never been entered.
    pub fn remove_player(&mut self, id: EntryId) -> Result<Action, Refusal> {
        self.entry(id)?;
        if self.has_taken_part(id) {
            return Err(Refusal::HasTakenPart(id));
        }
        let was_in_draw = self.entries[&id].exclusion != Some(Exclusion::FromDraw);
        self.forget(id);
        if was_in_draw {
            self.fit_draw_to_field()?;
        }
        Ok(Action::PlayerRemoved)
    }

    pub(super) fn forget(&mut self, id: EntryId) {
        self.entries.remove(&id);
        self.ranking.retain(|&other| other != id);
        self.pairings.retain(|_, pairing| !pairing.includes(id));
        self.state.forget(|player| player == id);
        self.byes.retain(|&(_, other), _| other != id);
        self.absences.retain(|&(_, other), _| other != id);
        self.stop_avoiding(id);
        self.pass_on_prizes(id, None);
    }

    pub(super) fn stop_avoiding(&mut self, id: EntryId) {
        for avoid in self.avoids.values_mut() {
            avoid.players.retain(|&other| other != id);
        }
        self.avoids.retain(|_, avoid| avoid.players.len() >= 2);
    }
}
