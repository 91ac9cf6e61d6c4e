//! Adding, changing, splitting and merging an event's sections.

use super::ChiefArbiter;
use crate::{
    app::{App, Error, Result, edit::Edit, tournaments::new_share_token},
    chess::{EventId, TournamentId, limits, value_key},
    event::{EventAction, EventRefusal, SectionKey, boards},
    group::GroupAction,
    standings::Competitor,
    store::changes,
    tournament::{Settings, Tournament},
};

/// Each half needs two players, or two teams.
const FEWEST_TO_SPLIT: usize = 4;

impl App {
    /// Adds an empty section. The page chooses its `id`, so that sending it twice adds one.
    pub async fn add_section(
        &self,
        chief: &ChiefArbiter,
        id: TournamentId,
        settings: Settings,
    ) -> Result<()> {
        let (mut edit, mut sections) = self.edit_event(chief).await?;
        let action = EventAction::SectionAdded(settings.name.clone());
        if edit.create_section(chief, &sections, id, Tournament::new(settings)).await? {
            sections.push(id);
            edit.make_room(&sections, id);
        }
        edit.commit_to_event(chief, action, Vec::new()).await
    }

    /// Gives a section a new name, a new first board or both.
    pub async fn edit_section(
        &self,
        chief: &ChiefArbiter,
        id: TournamentId,
        name: Option<String>,
        first_board: Option<usize>,
    ) -> Result<()> {
        let (mut edit, mut others) = self.edit_event(chief).await?;
        others.retain(|&other| other != id);
        if let Some(name) = name {
            edit.require_free_name(chief, &others, &name)?;
            edit.section(chief, id)?.tournament.rename(name);
        }
        let copy = edit.section(chief, id)?;
        first_board.into_iter().for_each(|board| copy.tournament.set_first_board(board));
        let action = EventAction::SectionEdited(copy.name());
        edit.commit_to_event(chief, action, Vec::new()).await
    }

    /// Moves the lower half of a section's ranking into a new one, whose id the page chooses.
    pub async fn split_section(
        &self,
        chief: &ChiefArbiter,
        id: TournamentId,
        new: TournamentId,
    ) -> Result<()> {
        let (mut edit, mut sections) = self.edit_event(chief).await?;
        if sections.contains(&new) {
            return Ok(());
        }
        let upper = edit.unstarted_section(chief, id)?;
        let name = upper.settings().name.clone();
        let teams = upper.teams().map(|way| way.state().teams.len()).filter(|&teams| teams > 0);
        if teams.unwrap_or(upper.active_players().count()) < FEWEST_TO_SPLIT {
            return Err(chief.refused(EventRefusal::TooSmallToSplit(name)));
        }
        let (mut lower, stem) =
            (upper.split_in_two(), name.chars().take(limits::NAME_CHARACTERS - 2));
        let stem: String = stem.collect();
        lower.rename(format!("{stem} B"));
        edit.require_free_name(chief, &sections, &format!("{stem} A"))?;
        edit.section(chief, id)?.tournament.rename(format!("{stem} A"));
        if !edit.create_section(chief, &sections, new, lower).await? {
            return Ok(());
        }
        // Both halves keep the players' ids.
        let (old, lower) = (edit.section(chief, id)?.number(), edit.section(chief, new)?);
        let (section, moved) = (lower.number(), lower.tournament.ranking().to_vec());
        edit.event(chief).await?.prizes.pass_on(|it| {
            Some(if it.section == old && moved.contains(&it.player) {
                Competitor { section, ..it }
            } else {
                it
            })
        });
        edit.extend_helper_links(chief, old, section).await?;
        sections.insert(sections.iter().position(|&it| it == id).map_or(0, |it| it + 1), new);
        edit.make_room(&sections, new);
        edit.commit_to_event(chief, EventAction::SectionSplit(name), Vec::new()).await
    }

    /// Moves everyone in one section into another, and puts the empty one in the bin.
    pub async fn merge_sections(
        &self,
        chief: &ChiefArbiter,
        gone: TournamentId,
        kept: TournamentId,
    ) -> Result<()> {
        let (mut edit, mut sections) = self.edit_event(chief).await?;
        if !sections.contains(&gone) && edit.has_merged(chief, gone, kept).await? {
            return Ok(());
        }
        let mut emptied = edit.unstarted_section(chief, gone)?.clone();
        edit.unstarted_section(chief, kept)?;
        if gone == kept {
            return Ok(());
        }
        let ids = edit.apply(kept, |tournament| tournament.absorb(&mut emptied)).await?;
        let [old, section] = [gone, kept].map(|id| edit.tournaments[&id].number());
        let names = [gone, kept].map(|id| edit.tournaments[&id].name());
        edit.event(chief).await?.prizes.pass_on(|it| match it.section == old {
            true => Some(Competitor { section, player: *ids.get(&it.player)? }),
            false => Some(it),
        });
        edit.event(chief).await?.merge_prizes(old, section);
        edit.extend_helper_links(chief, old, section).await?;
        edit.section(chief, gone)?.tournament = emptied;
        edit.leave_event(chief, gone).await?;
        let binned_at = Some(edit.now.seconds);
        // It is no longer the event's, so revoking the event's links would not reach its own.
        let header = &mut edit.tournament(gone).await?.header;
        (header.deleted_at, header.share_token) = (binned_at, None);
        sections.retain(|&id| id != gone);
        edit.make_room(&sections, kept);
        edit.commit_to_event(chief, EventAction::SectionsMerged(names), Vec::new()).await
    }

    /// Makes a section a tournament on its own.
    pub async fn take_section_out(&self, chief: &ChiefArbiter, id: TournamentId) -> Result<()> {
        let (mut edit, sections) = self.edit_event(chief).await?;
        if !sections.contains(&id) {
            return Ok(());
        } else if sections.len() == 1 {
            return Err(chief.refused(EventRefusal::LastSection));
        }
        let name = edit.section(chief, id)?.name();
        edit.leave_event(chief, id).await?;
        edit.commit_to_event(chief, EventAction::SectionTakenOut(name), Vec::new()).await
    }

    /// Gives every section boards of its own, in the order that they are in.
    pub async fn number_boards(&self, chief: &ChiefArbiter) -> Result<()> {
        let (mut edit, sections) = self.edit_event(chief).await?;
        edit.number_boards(&sections);
        edit.commit_to_event(chief, EventAction::BoardsNumbered, Vec::new()).await
    }
}

impl Edit<'_> {
    /// Makes one of the group's tournaments a section, which hands its prizes to the event.
    pub(super) async fn join_event(&mut self, event: EventId, id: TournamentId) -> Result<()> {
        let group = self.tournament(id).await?.header.group.ok_or(Error::NotFound)?;
        self.group(group).await?;
        let copy = self.tournaments.get_mut(&id).ok_or(Error::NotFound)?;
        let group = self.groups.get_mut(&group);
        let own =
            group.and_then(|it| it.group.journal.events.get_mut(&event)).ok_or(Error::NotFound)?;
        let key = SectionKey::new(event, id);
        copy.header.section = Some(key);
        copy.tournament.name_event(own.name.clone());
        own.take_prizes(key.number, copy.tournament.give_up_prizes());
        if own.share_token.is_some() {
            copy.header.share_token.get_or_insert(new_share_token()?);
        }
        Ok(())
    }

    /// Lets the helper links for the section numbered `old` follow its children to `new`.
    async fn extend_helper_links(
        &mut self,
        chief: &ChiefArbiter,
        old: usize,
        new: usize,
    ) -> Result<()> {
        let links = self.group(chief.keeper.id()).await?.header.helper_links.iter_mut();
        let own = links.filter(|it| it.event == chief.id && it.covers(old) && !it.covers(new));
        own.for_each(|it| it.sections.push(new));
        Ok(())
    }

    /// Whether the log has this merge, so that sending it twice is no fault.
    async fn has_merged(
        &mut self,
        chief: &ChiefArbiter,
        gone: TournamentId,
        kept: TournamentId,
    ) -> Result<bool> {
        let kept = self.section(chief, kept)?.name();
        let gone = self.tournament(gone).await?;
        if gone.header.group != Some(chief.keeper.id()) {
            return Err(Error::NotFound);
        }
        let merge = GroupAction::Event(chief.id, EventAction::SectionsMerged([gone.name(), kept]));
        Ok(gone.header.deleted_at.is_some()
            && changes::count(&mut self.tx, chief.keeper.id(), &merge).await? > 0)
    }

    async fn leave_event(&mut self, chief: &ChiefArbiter, id: TournamentId) -> Result<()> {
        let copy = self.section(chief, id)?;
        let number = copy.number();
        copy.header.section = None;
        copy.tournament.name_event(String::new());
        copy.tournament.set_first_board(1);
        self.event(chief).await?.drop_prizes(number);
        Ok(())
    }

    /// Gives false if the id is taken.
    async fn create_section(
        &mut self,
        chief: &ChiefArbiter,
        others: &[TournamentId],
        id: TournamentId,
        tournament: Tournament,
    ) -> Result<bool> {
        let (owner, group) = (Some(chief.keeper.account.id), Some(chief.keeper.id()));
        let name = tournament.settings().name.clone();
        if self.create_tournament(id, owner, group, tournament).await?.is_none() {
            return Ok(false);
        } else if others.len() >= limits::SECTIONS {
            return Err(chief.refused(EventRefusal::TooManySections));
        }
        self.require_free_name(chief, others, &name)?;
        self.join_event(chief.id, id).await.map(|()| true)
    }

    fn require_free_name(
        &self,
        chief: &ChiefArbiter,
        others: &[TournamentId],
        name: &str,
    ) -> Result<()> {
        let is_taken =
            others.iter().any(|id| value_key(&self.tournaments[id].name()) == value_key(name));
        if is_taken { Err(chief.refused(EventRefusal::NameIsTaken(name.into()))) } else { Ok(()) }
    }

    fn unstarted_section(
        &mut self,
        chief: &ChiefArbiter,
        id: TournamentId,
    ) -> Result<&mut Tournament> {
        let copy = self.section(chief, id)?;
        if copy.tournament.rounds().is_empty() {
            Ok(&mut copy.tournament)
        } else {
            Err(chief.refused(EventRefusal::HasStarted(copy.name())))
        }
    }

    pub(super) fn number_boards(&mut self, sections: &[TournamentId]) {
        let mut next = 1;
        for id in sections {
            let Some(copy) = self.tournaments.get_mut(id) else { continue };
            copy.tournament.set_first_board(next.min(limits::FIRST_BOARD));
            next = boards::after(&copy.tournament.hall_boards());
        }
    }

    /// Finds boards for a section that is new or has grown. Once any has started the others keep
    /// theirs, and it goes to the end of the hall.
    fn make_room(&mut self, sections: &[TournamentId], id: TournamentId) {
        let others = sections
            .iter()
            .filter(|&&other| other != id)
            .map(|it| &self.tournaments[it].tournament);
        if others.clone().all(|other| other.rounds().is_empty()) {
            return self.number_boards(sections);
        }
        let first = others.map(|other| boards::after(&other.hall_boards())).max().unwrap_or(1);
        self.tournaments
            .entry(id)
            .and_modify(|copy| copy.tournament.set_first_board(first.min(limits::FIRST_BOARD)));
    }
}
