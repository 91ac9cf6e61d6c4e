//! What must hold across an event's sections after any change, wherever it was made.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{
    app::{
        Error, Result,
        edit::{Edit, TournamentCopy},
    },
    chess::{EventId, MemberId, TournamentId},
    event::EventRefusal,
    store::headers::Header,
    tournament::Tournament,
};

/// The event that a tournament is a section of, unless it is in the bin.
pub(super) fn event_of(header: &Header) -> Option<EventId> {
    header.section.filter(|_| header.deleted_at.is_none()).map(|key| key.event)
}

impl TournamentCopy {
    fn has_just_joined(&self) -> bool {
        event_of(&self.before.header) != event_of(&self.header)
    }

    fn has_new_shared_settings(&self) -> bool {
        !self.tournament.settings().agrees_with(self.before.tournament.settings())
    }

    fn affects_other_sections(&self) -> bool {
        let (before, after) = (&self.before.tournament, &self.tournament);
        let present = |it: &Tournament| {
            it.drop_in().map(|way| way.room().presence.values().filter(|it| !it.on_break).count())
        };
        self.has_just_joined()
            || self.has_new_shared_settings()
            || before.entries() != after.entries()
            || before.movers_at_boards() != after.movers_at_boards()
            || before.published_rounds() != after.published_rounds()
            || present(before) < present(after)
    }
}

impl Edit<'_> {
    /// Passes shared settings on, checks in a child who has moved and has now finished their game,
    /// and refuses to put a child in two sections or at two boards.
    pub(in crate::app) async fn keep_events_whole(&mut self) -> Result<()> {
        let event = |copy: &TournamentCopy| {
            event_of(&copy.header).filter(|_| copy.affects_other_sections())
        };
        for event in self.tournaments.values().filter_map(event).collect::<BTreeSet<_>>() {
            let sections = self.sections(event).await?;
            self.require_one_section_each(event, &sections)?;
            let busy = self.movers_at_boards(&sections);
            for copy in sections.iter().map(|id| &self.tournaments[id]) {
                copy.tournament
                    .require_free(&copy.before.tournament, &busy)
                    .map_err(|it| copy.refused(it))?;
            }
            self.forget_moves_to_nowhere(&sections);
            self.share_settings(&sections);
            self.check_in_movers(&sections);
        }
        Ok(())
    }

    /// The members who are finishing a game in a section that they have left.
    pub(super) fn movers_at_boards(&self, sections: &[TournamentId]) -> HashSet<MemberId> {
        sections.iter().flat_map(|id| self.tournaments[id].tournament.movers_at_boards()).collect()
    }

    /// A child who is removed from their new section can be brought back in the old one.
    fn forget_moves_to_nowhere(&mut self, sections: &[TournamentId]) {
        let copies = || sections.iter().map(|id| &self.tournaments[id]);
        let mut removed: HashSet<_> =
            copies().flat_map(|it| it.before.tournament.members_placed()).collect();
        for member in copies().flat_map(|it| it.tournament.members_placed()) {
            removed.remove(&member);
        }
        for (_, copy) in self.tournaments.iter_mut().filter(|(id, _)| sections.contains(id)) {
            copy.tournament.forget_moves(&removed);
        }
    }

    /// A child who was in two already, as a restore can leave one, holds nothing up.
    fn require_one_section_each(&self, event: EventId, sections: &[TournamentId]) -> Result<()> {
        let mut homes: HashMap<_, (&TournamentCopy, bool)> = HashMap::new();
        for copy in sections.iter().map(|id| &self.tournaments[id]) {
            let before: HashSet<_> = copy.before.tournament.members_placed().collect();
            for member in copy.tournament.members_placed() {
                let is_new = copy.has_just_joined() || !before.contains(&member);
                if let Some((other, _)) =
                    homes.insert(member, (copy, is_new)).filter(|it| is_new || it.1)
                {
                    let entry =
                        copy.tournament.entries().values().find(|it| it.member == Some(member));
                    let child = entry.map(|entry| entry.name.to_string()).unwrap_or_default();
                    let sections = [other.name(), copy.name()];
                    let refusal = EventRefusal::InTwoSections { child, sections };
                    return Err(Error::EventRefused { event, refusal });
                }
            }
        }
        Ok(())
    }

    /// A section that has changed them sets them for all, and one that joins takes the event's.
    fn share_settings(&mut self, sections: &[TournamentId]) {
        let copies = sections.iter().map(|id| &self.tournaments[id]);
        let source =
            copies.min_by_key(|copy| (copy.has_just_joined(), !copy.has_new_shared_settings()));
        let Some(shared) = source.map(|copy| copy.tournament.settings().clone()) else { return };
        for (_, copy) in self.tournaments.iter_mut().filter(|(id, _)| sections.contains(id)) {
            copy.tournament.follow_section(&shared);
        }
    }

    fn check_in_movers(&mut self, sections: &[TournamentId]) {
        let mut free = Vec::new();
        for copy in sections.iter().map(|id| &self.tournaments[id]) {
            let (mut movers, busy) =
                (copy.before.tournament.movers_at_boards(), copy.tournament.movers_at_boards());
            movers.retain(|member| {
                !busy.contains(member) && copy.tournament.members_placed().all(|it| it != *member)
            });
            free.extend(movers);
        }
        for (_, copy) in self.tournaments.iter_mut().filter(|(id, _)| sections.contains(id)) {
            let players = free.iter().filter_map(|&member| copy.tournament.entry_of_member(member));
            let players: Vec<_> =
                players.filter(|id| !copy.tournament.entries()[id].withdrawn).collect();
            players.into_iter().for_each(|player| copy.tournament.check_in_mover(player, self.now));
        }
    }
}
