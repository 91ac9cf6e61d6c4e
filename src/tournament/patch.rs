//! The difference between two states of a tournament. The store writes it, and Undo reverses it.

use std::collections::BTreeSet;

use super::{
    Absence, Adjustment, Avoid, AvoidId, Bye, Entry, GameId, Pairing, PairingId, PlayState,
    Presence, Refusal, Room, Round, Seat, Settings, Status, TeamPatch, TeamState, Tournament,
    WaitingClock,
};
use crate::{
    chess::{EntryId, GroupAvoidId},
    patch::{ByField, Changed, Conflict, Rows, changed, changed_rows, revert, revert_rows},
};

/// Each fact that a change wrote, as it was before and after.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub settings: Option<Changed<Settings>>,
    pub status: Option<Changed<Status>>,
    pub ranking: Option<Changed<Vec<EntryId>>>,
    pub entries: Rows<EntryId, Entry>,
    pub rounds: Rows<usize, Round>,
    pub pairings: Rows<PairingId, Pairing>,
    pub byes: Rows<Seat, Bye>,
    pub absences: Rows<Seat, Absence>,
    pub avoids: Rows<AvoidId, Avoid>,
    pub adjusted_avoids: Rows<GroupAvoidId, Adjustment>,
    pub room: RoomPatch,
    pub teams: TeamPatch,
    /// Where play stood after a change to games or registers, on which later rounds will build.
    pub stage: Option<Stage>,
}

/// The part of a patch that is about drop-in play's [`Room`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomPatch {
    pub clock: Option<Changed<WaitingClock>>,
    pub presence: Rows<EntryId, Presence>,
    pub dismissed_calls: Option<Changed<BTreeSet<GameId>>>,
}

/// How far play has got by the organiser's own decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The rounds paired or days started. A draw makes its rounds itself, so counts as one.
    pub rounds: usize,
    pub has_draft: bool,
    pub finished: bool,
}

impl Patch {
    /// What it takes to turn `before` into `after`.
    pub fn between(before: &Tournament, after: &Tournament) -> Self {
        let empty = Room::default();
        let [old_room, new_room] = [before, after].map(|each| each.state.room().unwrap_or(&empty));
        let no_teams = TeamState::default();
        let [old_teams, new_teams] =
            [before, after].map(|each| each.state.teams().unwrap_or(&no_teams));
        let mut patch = Self {
            settings: changed(&before.settings, &after.settings),
            status: changed(&before.status, &after.status),
            ranking: changed(&before.ranking, &after.ranking),
            entries: changed_rows(&before.entries, &after.entries),
            rounds: changed_rows(&before.rounds, &after.rounds),
            pairings: changed_rows(&before.pairings, &after.pairings),
            byes: changed_rows(&before.byes, &after.byes),
            absences: changed_rows(&before.absences, &after.absences),
            avoids: changed_rows(&before.avoids, &after.avoids),
            adjusted_avoids: changed_rows(&before.adjusted_avoids, &after.adjusted_avoids),
            room: RoomPatch {
                clock: changed(&old_room.clock, &new_room.clock),
                presence: changed_rows(&old_room.presence, &new_room.presence),
                dismissed_calls: changed(&old_room.dismissed_calls, &new_room.dismissed_calls),
            },
            teams: TeamPatch::between(old_teams, new_teams),
            stage: None,
        };
        let is_built_on = patch.teams.is_built_on()
            || !(patch.pairings.is_empty() && patch.byes.is_empty() && patch.absences.is_empty());
        let is_new_format = before.settings.play.format() != after.settings.play.format();
        let is_withdrawn = |entry: &Option<Entry>| entry.as_ref().is_some_and(|it| it.withdrawn);
        let changes_field = patch.ranking.is_some()
            || patch
                .entries
                .iter()
                .any(|(_, it)| is_withdrawn(&it.before) != is_withdrawn(&it.after));
        let feeds_draw =
            changes_field && after.rules().is_drawn_at_start && after.rounds.is_empty();
        patch.stage = (is_built_on || is_new_format || feeds_draw).then(|| after.stage());
        patch
    }

    /// The drop-in games that it took off their boards unplayed: each board, and its players.
    pub fn calls_ended(&self) -> impl Iterator<Item = (usize, [EntryId; 2])> {
        let gone = self.pairings.iter().filter(|(_, row)| row.after.is_none());
        let calls =
            gone.filter_map(|(_, row)| row.before.as_ref().filter(|was| was.occupancy.is_some()));
        calls.map(|call| (call.board, [call.white, call.black]))
    }

    /// Whether it changed nothing but players' schools, years and labels.
    pub fn changes_only_details(&self) -> bool {
        let bare = |entry: &Option<Entry>| {
            entry.clone().map(|entry| Entry { details: Default::default(), ..entry })
        };
        self.entries.iter().all(|(_, row)| bare(&row.before) == bare(&row.after))
            && Self { entries: Vec::new(), ..self.clone() }.is_empty()
    }

    /// Whether it changed nothing but the results of games that were there already.
    pub fn changes_only_results(&self) -> bool {
        let seats =
            |it: &Pairing| (it.round, it.board, it.white, it.black, it.games.len(), it.occupancy);
        self.pairings
            .iter()
            .all(|(_, row)| row.before.as_ref().map(seats) == row.after.as_ref().map(seats))
            && Self { pairings: Vec::new(), stage: None, ..self.clone() }.is_empty()
    }

    /// Whether it left the settings, the players, their ranking, the teams and the rounds alone.
    pub fn keeps_the_field(&self) -> bool {
        self.settings.is_none()
            && self.entries.is_empty()
            && self.ranking.is_none()
            && self.teams.teams.is_empty()
            && self.rounds.is_empty()
    }

    /// Whether the change did nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Conflict> for Refusal {
    fn from(_: Conflict) -> Self {
        Self::ChangedSince
    }
}

impl Tournament {
    fn stage(&self) -> Stage {
        let rounds = if self.rules().is_drawn_at_start {
            self.rounds.len().min(1)
        } else {
            self.rounds.len()
        };
        Stage { rounds, has_draft: self.draft().is_some(), finished: self.status.finished }
    }

    /// Reverses a patch, unless someone has since changed, or built on, what it wrote.
    pub fn undo(&mut self, mut patch: Patch) -> Result<(), Refusal> {
        if patch.stage.is_some_and(|stage| stage != self.stage()) {
            return Err(Refusal::ChangedSince);
        }
        // Settings come back only as they could be chosen now, unless the rounds come back too.
        let chosen = patch.settings.as_ref().filter(|_| patch.rounds.is_empty());
        let chosen = chosen.map(|_| self.settings.play.options());
        let mut room = self.state.room().cloned().unwrap_or_default();
        revert(&mut room.clock, patch.room.clock)?;
        revert_rows(&mut room.presence, patch.room.presence)?;
        let mut teams = self.state.teams().cloned().unwrap_or_default();
        teams.revert(patch.teams)?;
        if let Some(change) = patch.settings {
            let is_new_format = change.before.play.format() != change.after.play.format();
            let has_register = |it: &Settings| it.play.current().rules().has_register;
            // Games that were made in one format mean nothing in another, unless both pair each
            // round from a register. The stage has then shown that no round has been added.
            let keeps_games = has_register(&change.before) && has_register(&change.after);
            if is_new_format && !keeps_games && patch.rounds.is_empty() && !self.rounds.is_empty() {
                return Err(Refusal::ChangedSince);
            }
            self.settings.revert(change)?;
        }
        self.state = PlayState::new(self.settings.play.current());
        if let Some(kept) = self.state.room_mut() {
            *kept = room;
        } else if let Some(kept) = self.state.teams_mut() {
            *kept = teams;
        } else if teams != TeamState::default() {
            return Err(Refusal::ChangedSince);
        }
        patch.status.map_or(Ok(()), |change| self.status.revert(change))?;
        revert(&mut self.ranking, patch.ranking)?;
        revert_rows(&mut self.entries, patch.entries)?;
        revert_rows(&mut self.rounds, patch.rounds)?;
        self.add_later_dates(&mut patch.pairings);
        revert_rows(&mut self.pairings, patch.pairings)?;
        revert_rows(&mut self.byes, patch.byes)?;
        revert_rows(&mut self.absences, patch.absences)?;
        revert_rows(&mut self.avoids, patch.avoids)?;
        revert_rows(&mut self.adjusted_avoids, patch.adjusted_avoids)?;
        if let Some(options) = chosen {
            let Settings { play, scoring, .. } = &self.settings;
            play.current().check(&options, scoring, self.rounds.len()).map_err(|_| Conflict)?;
        }
        self.way_mut().make_room_after_undo();
        let is_unplayed = |game: &super::GameView| game.result.is_none();
        if self.is_sound() && self.way().overtaken_games().iter().all(is_unplayed) {
            Ok(())
        } else {
            Err(Refusal::ChangedSince)
        }
    }

    /// Becomes `other`, as when a backup replaces it, but never gives an id out again.
    pub fn replace_with(&mut self, other: Self) {
        let (last_id, inherited_avoids) =
            (self.last_id.max(other.last_id), std::mem::take(&mut self.inherited_avoids));
        *self = Self { last_id, inherited_avoids, ..other };
    }
}
