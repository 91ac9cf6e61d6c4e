//! Who is in the tournament.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Absence, Action, Bye, NameStyle, Reason, Refusal, Settlement, Tournament};
use crate::chess::{ByeKind, Codes, EntryId, Name, Points, Rating, limits};

/// A person's part in one tournament. It has its own name and rating, so that editing a group's
/// roster never rewrites a past event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub member: Option<Uuid>,
    pub withdrawn: bool,
    /// For pairing only, by round from 1, as an imported tournament listed them.
    pub virtual_points: Vec<Points>,
    /// The ids of records merged into this one, which stored explanations may still name.
    pub former_ids: Vec<EntryId>,
}

#[derive(Clone, Debug)]
pub struct Newcomer {
    pub name: Name,
    pub rating: Option<Rating>,
    pub codes: Codes,
    pub member: Option<Uuid>,
}

/// What a late entry scores for the rounds already paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissedRounds {
    #[default]
    NoPoints,
    HalfPoint,
}

impl Tournament {
    pub fn entry(&self, id: EntryId) -> Result<&Entry, Refusal> {
        self.entries.get(&id).ok_or(Refusal::PlayerIsGone)
    }

    pub(super) fn entry_mut(&mut self, id: EntryId) -> Result<&mut Entry, Refusal> {
        self.entries.get_mut(&id).ok_or(Refusal::PlayerIsGone)
    }

    pub(super) fn full_name(&self, id: EntryId) -> String {
        self.names(NameStyle::Full).of(id).to_owned()
    }

    /// Everyone who has not withdrawn, in ranking order.
    pub fn active_players(&self) -> impl Iterator<Item = EntryId> {
        self.ranking.iter().copied().filter(|id| !self.entries[id].withdrawn)
    }

    pub fn entry_of_member(&self, member: Uuid) -> Option<EntryId> {
        self.entries.iter().find(|(_, entry)| entry.member == Some(member)).map(|(&id, _)| id)
    }

    pub fn members_entered(&self) -> HashSet<Uuid> {
        self.entries.values().filter_map(|entry| entry.member).collect()
    }

    pub fn add_players(
        &mut self,
        newcomers: Vec<Newcomer>,
        missed: MissedRounds,
    ) -> Result<Action, Refusal> {
        if self.entries.len() + newcomers.len() > limits::PLAYERS {
            return Err(Refusal::TooManyPlayers);
        }
        let (mut added, mut entered) = (Vec::new(), self.members_entered());
        for Newcomer { name, rating, codes, member } in newcomers {
            if member.is_some_and(|member| !entered.insert(member)) {
                continue;
            }
            let id = EntryId(self.new_id());
            let (virtual_points, former_ids) = Default::default();
            let entry =
                Entry { name, rating, codes, member, withdrawn: false, virtual_points, former_ids };
            self.entries.insert(id, entry);
            self.rank_newcomer(id);
            self.accelerate_newcomer(id);
            if missed == MissedRounds::HalfPoint && self.is_swiss() {
                for round in 1..=self.published_rounds() {
                    let bye = Bye { kind: ByeKind::HalfPoint, reason: Reason::JoinedLater };
                    self.byes.insert((round, id), bye);
                    self.absences.insert((round, id), Absence::HalfPoint);
                }
            }
            added.push(id);
        }
        if !added.is_empty() {
            self.fit_schedule_to_field()?;
        }
        Ok(Action::PlayersAdded(added))
    }

    pub fn edit_player(
        &mut self,
        id: EntryId,
        name: Name,
        rating: Option<Rating>,
        codes: Codes,
    ) -> Result<Action, Refusal> {
        let entry = self.entry_mut(id)?;
        let rating_changed = entry.rating != rating;
        (entry.name, entry.rating, entry.codes) = (name, rating, codes);
        if rating_changed {
            self.follow_ratings();
        }
        Ok(Action::PlayerEdited(id))
    }

    /// Whether others' records depend on this player's. A draft does not count, nor do the games
    /// still to come in a schedule.
    pub fn has_taken_part(&self, id: EntryId) -> bool {
        let published = self.published_rounds();
        let had_the_bye =
            |round| self.byes.get(&(round, id)).is_some_and(|bye| bye.kind == ByeKind::Pairing);
        let scheduled = self.settings.format.is_scheduled();
        (1..=published).any(had_the_bye)
            || self.games().any(|game| game.includes(id) && (!scheduled || game.result.is_some()))
    }

    pub fn remove_player(&mut self, id: EntryId) -> Result<Action, Refusal> {
        self.entry(id)?;
        if self.has_taken_part(id) {
            return Err(Refusal::HasTakenPart(id, self.full_name(id)));
        }
        self.forget(id);
        self.fit_schedule_to_field()?;
        Ok(Action::PlayerRemoved)
    }

    pub(super) fn forget(&mut self, id: EntryId) {
        self.entries.remove(&id);
        self.ranking.retain(|&other| other != id);
        self.pairings.retain(|_, pairing| !pairing.includes(id));
        self.presence.remove(&id);
        self.byes.retain(|&(_, other), _| other != id);
        self.absences.retain(|&(_, other), _| other != id);
        self.stop_avoiding(id);
    }

    pub(super) fn stop_avoiding(&mut self, id: EntryId) {
        for avoid in self.avoids.values_mut() {
            avoid.players.retain(|&other| other != id);
        }
        self.avoids.retain(|_, avoid| avoid.players.len() >= 2);
    }

    /// Asks for a `settlement` if the player still has games to play.
    pub fn withdraw(
        &mut self,
        id: EntryId,
        settlement: Option<Settlement>,
    ) -> Result<Action, Refusal> {
        self.entry_mut(id)?.withdrawn = true;
        let scheduled = self.is_all_play_all();
        let outstanding: Vec<_> = self
            .games()
            .filter(|game| game.includes(id) && game.result.is_none() && (game.owed || scheduled))
            .collect();
        if !outstanding.is_empty() {
            let question = || Refusal::LeavesGames(id, self.full_name(id), outstanding.len());
            let settlement = settlement.ok_or_else(question)?;
            for game in outstanding {
                self.settle(game, settlement, Some(id));
            }
        }
        if let Some(draft) = self.draft() {
            self.unseat((draft, id));
        }
        Ok(Action::Withdrew(id))
    }

    pub fn bring_back(&mut self, id: EntryId) -> Result<Action, Refusal> {
        self.entry_mut(id)?.withdrawn = false;
        Ok(Action::CameBack(id))
    }
}
