//! Events: who may run one, reading it, and changing what its sections share.

mod create;
mod links;
mod play;
mod sections;
mod whole;

use std::sync::Arc;

pub use create::{Gathering, NewEvent, NewSection};
pub use links::HelperLinkOrder;
pub use play::Move;

use super::{
    Account, App, Error, GroupKeeper, Result, Snapshot, Version,
    edit::{Edit, TournamentCopy},
};
use crate::{
    chess::{EventId, GroupId, MemberId, TournamentId},
    event::{Event, EventAction, EventRefusal},
    group::{Group, GroupAction},
    store::{Db, changes::LogLine, events},
    tournament::{Action, PrizeEdit, Settings, Tournament},
};

/// Proof that an account may run an event, which is so for every keeper of its group.
pub struct ChiefArbiter {
    pub keeper: GroupKeeper,
    id: EventId,
    /// Its sections and their playoffs.
    tournaments: Vec<Version>,
}

impl ChiefArbiter {
    /// The event.
    pub fn id(&self) -> EventId {
        self.id
    }

    fn refused(&self, refusal: EventRefusal) -> Error {
        Error::EventRefused { event: self.id, refusal }
    }
}

/// An event as it stands, with all that its pages read.
pub struct EventSnapshot {
    pub id: EventId,
    pub event: Event,
    pub group: (GroupId, Arc<Group>),
    /// In the order of their boards. There is at least one.
    pub sections: Vec<Arc<Snapshot>>,
    /// Those of the sections' playoffs that are no event's sections.
    playoffs: Vec<Arc<Snapshot>>,
}

impl EventSnapshot {
    fn of(id: EventId, tournaments: Vec<Arc<Snapshot>>) -> Option<Self> {
        let is_section = |it: &Arc<Snapshot>| it.event().is_some_and(|(key, _)| key.event == id);
        let (mut sections, mut playoffs): (Vec<_>, _) =
            tournaments.into_iter().partition(is_section);
        playoffs.retain(|playoff| playoff.header.section.is_none());
        sections.sort_by_cached_key(|section| hall_order(&section.tournament));
        let first = sections.first()?;
        let (event, group) = (first.event()?.1.clone(), first.group.clone()?);
        Some(Self { id, event, group, sections, playoffs })
    }

    /// The settings of one section, for the parts that they all share.
    pub fn shared_settings(&self) -> &Settings {
        self.sections[0].tournament.settings()
    }

    /// One of its sections.
    pub fn section(&self, id: TournamentId) -> Option<&Arc<Snapshot>> {
        self.sections.iter().find(|section| section.version.id == id)
    }

    /// A section's playoff.
    pub fn playoff(&self, section: &Snapshot) -> Option<&Arc<Snapshot>> {
        let id = section.playoff.as_ref()?.id;
        self.playoffs.iter().find(|playoff| playoff.version.id == id)
    }

    /// All that is played in the hall: each section, and after it any playoff.
    pub fn in_hall(&self) -> impl Iterator<Item = &Arc<Snapshot>> + Clone {
        self.sections.iter().flat_map(|section| [section].into_iter().chain(self.playoff(section)))
    }

    /// Whether a member is in one of its sections, and has not moved out of that.
    pub fn has_place_for(&self, member: MemberId) -> bool {
        self.sections.iter().flat_map(|it| it.tournament.members_placed()).any(|it| it == member)
    }

    /// With only the sections and playoffs that pass. It is not found if no section does.
    fn keeping(mut self, passes: impl Fn(&Snapshot) -> bool) -> Result<Self> {
        self.sections.retain(|section| passes(section));
        self.playoffs.retain(|playoff| passes(playoff));
        if self.sections.is_empty() { Err(Error::NotFound) } else { Ok(self) }
    }
}

fn hall_order(tournament: &Tournament) -> (usize, String) {
    (tournament.settings().first_board, tournament.settings().name.clone())
}

impl App {
    /// Checks that an account may run an event.
    pub async fn chief_arbiter(&self, account: Account, id: EventId) -> Result<ChiefArbiter> {
        let keeper = self.keeper_of_event(account, id).await?;
        let tournaments =
            events::sections_and_playoffs(&mut *self.store.reader().await?, id).await?;
        if tournaments.is_empty() {
            Err(Error::NotFound)
        } else {
            Ok(ChiefArbiter { keeper, id, tournaments })
        }
    }

    /// The event as it stood when access was checked, or later.
    pub async fn event(&self, chief: &ChiefArbiter) -> Result<EventSnapshot> {
        self.event_at(chief.id, &chief.tournaments).await
    }

    async fn event_at(&self, id: EventId, tournaments: &[Version]) -> Result<EventSnapshot> {
        EventSnapshot::of(id, self.snapshots_at(tournaments).await?).ok_or(Error::NotFound)
    }

    /// An event that need not be in play, or `None` if it is in the bin.
    pub(super) async fn event_in(&self, tx: &mut Db, id: EventId) -> Result<Option<EventSnapshot>> {
        let tournaments = events::sections_and_playoffs(tx, id).await?;
        let ids: Vec<_> = tournaments.iter().map(|it| it.id).collect();
        Ok(EventSnapshot::of(id, self.snapshots_in(tx, &ids).await?))
    }

    /// Begins a change, and checks access again inside its transaction. Returns the sections too.
    async fn edit_event(&self, chief: &ChiefArbiter) -> Result<(Edit<'_>, Vec<TournamentId>)> {
        let mut edit = self.edit_group(&chief.keeper).await?;
        let sections = edit.sections(chief.id).await?;
        if sections.is_empty() { Err(Error::NotFound) } else { Ok((edit, sections)) }
    }

    /// Changes what is the event's own, and the settings that its sections share.
    pub async fn change_event_settings(
        &self,
        chief: &ChiefArbiter,
        change: impl FnOnce(&mut Event, &mut Settings),
    ) -> Result<()> {
        let (mut edit, sections) = self.edit_event(chief).await?;
        let mut shared = edit.tournaments[&sections[0]].tournament.settings().clone();
        let event = edit.event(chief).await?;
        change(event, &mut shared);
        shared.event.name.clone_from(&event.name);
        edit.tournament(sections[0]).await?.tournament.follow_section(&shared);
        edit.commit_to_event(chief, EventAction::SettingsChanged, Vec::new()).await
    }

    /// Changes the event's prize list.
    pub async fn change_event_prizes(&self, chief: &ChiefArbiter, change: PrizeEdit) -> Result<()> {
        let (mut edit, _) = self.edit_event(chief).await?;
        let changed = edit.event(chief).await?.prizes.edit(change, || fastrand::u32(..));
        changed.map_err(|refusal| chief.refused(EventRefusal::Prize(refusal)))?;
        edit.commit_to_event(chief, EventAction::PrizesChanged, Vec::new()).await
    }

    /// Puts every section and playoff in the bin, where the event stands for the sections.
    pub async fn delete_event(&self, account: Account, id: EventId) -> Result<()> {
        let keeper = self.keeper_of_event(account, id).await?;
        let mut edit = self.edit_group(&keeper).await?;
        let sections = edit.sections(id).await?;
        for tournament in edit.with_playoffs(&sections).await? {
            edit.tournament(tournament).await?.header.deleted_at = Some(edit.now.seconds);
        }
        edit.commit_to_group(keeper.id(), GroupAction::Event(id, EventAction::Deleted)).await
    }

    /// Takes an event out of the bin, with all that went in with it. One that is out already
    /// is left as it is.
    pub async fn restore_event(&self, account: Account, id: EventId) -> Result<()> {
        let keeper = self.keeper_of_event(account, id).await?;
        let mut edit = self.edit_group(&keeper).await?;
        if events::sections(&mut edit.tx, id).await?.is_empty() {
            for tournament in events::binned_with(&mut edit.tx, id).await? {
                edit.tournament(tournament).await?.header.deleted_at = None;
            }
        }
        edit.commit_to_group(keeper.id(), GroupAction::Event(id, EventAction::TakenOutOfBin)).await
    }

    /// Checks that an account keeps an event's group. The event may be in the bin.
    async fn keeper_of_event(&self, account: Account, id: EventId) -> Result<GroupKeeper> {
        let group = events::group_of(&mut *self.store.reader().await?, id).await?;
        self.group_keeper(account, group.ok_or(Error::NotFound)?).await
    }
}

impl TournamentCopy {
    fn name(&self) -> String {
        self.tournament.settings().name.clone()
    }

    /// Its number in its event.
    fn number(&self) -> usize {
        self.header.section.map_or(0, |key| key.number)
    }
}

impl Edit<'_> {
    /// Opens an event's sections as this edit has them, and gives them in the order of their boards.
    async fn sections(&mut self, event: EventId) -> Result<Vec<TournamentId>> {
        for version in events::sections(&mut self.tx, event).await? {
            self.tournament(version.id).await?;
        }
        let own = self
            .tournaments
            .iter()
            .filter(|(_, copy)| whole::event_of(&copy.header) == Some(event));
        let mut sections: Vec<_> = own.map(|(&id, _)| id).collect();
        sections.sort_by_cached_key(|id| hall_order(&self.tournaments[id].tournament));
        Ok(sections)
    }

    /// Some sections, followed by those of their playoffs that are no event's sections.
    async fn with_playoffs(&mut self, sections: &[TournamentId]) -> Result<Vec<TournamentId>> {
        let mut all = sections.to_vec();
        for &id in sections {
            if let Some(playoff) =
                self.tournament(id).await?.before.playoff.as_ref().map(|it| it.id)
                && self.tournament(playoff).await?.header.section.is_none()
            {
                all.push(playoff);
            }
        }
        Ok(all)
    }

    /// The working copy of one of the sections that have been opened.
    fn section(&mut self, chief: &ChiefArbiter, id: TournamentId) -> Result<&mut TournamentCopy> {
        let copy = self.tournaments.get_mut(&id);
        let copy = copy.filter(|copy| whole::event_of(&copy.header) == Some(chief.id));
        copy.ok_or_else(|| chief.refused(EventRefusal::SectionIsGone))
    }

    async fn event(&mut self, chief: &ChiefArbiter) -> Result<&mut Event> {
        let events = &mut self.group(chief.keeper.id()).await?.group.journal.events;
        events.get_mut(&chief.id).ok_or(Error::NotFound)
    }

    /// Commits, with the line that Undo offers in the group's log, and a note in each section's.
    async fn commit_to_event(
        self,
        chief: &ChiefArbiter,
        action: EventAction,
        notes: Vec<(TournamentId, Action)>,
    ) -> Result<()> {
        let line = LogLine::Group(chief.keeper.id(), GroupAction::Event(chief.id, action));
        let notes = notes.into_iter().map(|(id, action)| LogLine::Tournament(id, action));
        self.commit_lines([line].into_iter().chain(notes).collect()).await
    }
}
