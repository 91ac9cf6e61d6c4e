//! Joins two records of one player.

use super::{Absence, Action, Avoid, AvoidKey, Exclusion, Refusal, Tournament};
use crate::chess::{Cell, EntryId};

impl Tournament {
    /// `kept` keeps its name and ranking, and takes over the games of `duplicate`.
    pub fn merge_players(&mut self, kept: EntryId, duplicate: EntryId) -> Result<Action, Refusal> {
        if self.entry(kept)?.former_ids.contains(&duplicate) {
            return Ok(Action::Unlogged);
        }
        let other = self.entry(duplicate)?.clone();
        if kept == duplicate {
            return Err(Refusal::SamePlayerTwice);
        }
        if let Some(draft) = self.draft() {
            self.unseat((draft, duplicate));
        }
        if [kept, duplicate]
            .iter()
            .any(|id| self.entries[id].exclusion == Some(Exclusion::FromDraw))
        {
            return Err(Refusal::RankingIsFixed);
        }
        self.way_mut().merge_games(kept, duplicate)?;
        // The group's list knows members, and only one of the two will still be entered.
        for line in self.avoid_list().into_iter().filter(|line| line.players.contains(&duplicate)) {
            if let (AvoidKey::Inherited(_), Some(strength)) = (line.key, line.strength) {
                self.add_avoid(Avoid { players: line.players, strength })?;
            }
        }
        for player in self.avoids.values_mut().flat_map(|avoid| {
            let named_already = avoid.players.contains(&kept);
            avoid.players.iter_mut().filter(move |player| **player == duplicate && !named_already)
        }) {
            *player = kept;
        }
        self.pass_on_prizes(duplicate, Some(kept));
        self.forget(duplicate);
        let entry = self.entry_mut(kept)?;
        entry.rating = entry.rating.or(other.rating);
        entry.codes = entry.codes.or(other.codes);
        entry.details = entry.details.or(&other.details);
        entry.member = entry.member.or(other.member);
        entry.withdrawn &= other.withdrawn || entry.exclusion.is_some();
        entry.has_moved &= other.has_moved;
        entry.former_ids.extend(other.former_ids.into_iter().chain([duplicate]));
        Ok(Action::PlayersMerged(kept))
    }

    /// For play in rounds, where each player has one seat in each.
    pub(super) fn merge_rounds(
        &mut self,
        kept: EntryId,
        duplicate: EntryId,
    ) -> Result<(), Refusal> {
        (1..=self.published_rounds()).try_for_each(|round| self.merge_round(round, kept, duplicate))
    }

    /// A game outranks a bye. A bye outranks one that was only for joining later, and then one that
    /// is worth less.
    fn merge_round(
        &mut self,
        round: usize,
        kept: EntryId,
        duplicate: EntryId,
    ) -> Result<(), Refusal> {
        let (ours, theirs) = ((round, kept), (round, duplicate));
        let worth = |seat| {
            let points = self.settings.scoring.points(Cell::Bye(self.byes.get(&seat)?.kind));
            Some((!self.joined_after(seat), points))
        };
        let their_bye_is_better = worth(theirs) > worth(ours);
        match (self.pairing_at(ours), self.pairing_at(theirs)) {
            (Some(_), Some(_)) => return Err(Refusal::BothWerePaired(round)),
            (Some(_), None) => return Ok(()),
            (None, Some(id)) => {
                self.byes.remove(&ours);
                self.pairings.entry(id).and_modify(|pairing| pairing.replace(duplicate, kept));
            }
            (None, None) if their_bye_is_better => {
                let bye = self.byes.remove(&theirs);
                self.byes.extend(bye.map(|bye| (ours, bye)));
            }
            (None, None) => return Ok(()),
        }
        let absence: Option<Absence> = self.absences.remove(&theirs);
        self.set_absence(ours, absence);
        Ok(())
    }
}
