//! Making an event: from a roster, or from tournaments that are there already.

use std::collections::HashSet;

use uuid::Uuid;

use crate::{
    app::{
        Account, App, Error, GroupKeeper, Result, edit::Edit, new_id, tournaments::new_share_token,
    },
    chess::{EventId, GroupId, MemberId, TournamentId, limits},
    event::{Event, EventAction, EventRefusal, split::NewSections},
    group::{Arrivals, GroupAction, InGroup, Seeding},
    store::{changes::Actor, events, tournaments},
    tournament::{Settings, Tournament},
};

/// What the set-up of an event asks for.
pub struct NewEvent {
    /// Chosen when the form is shown, so that sending it twice makes one event.
    pub id: EventId,
    pub name: String,
    pub sections: Vec<NewSection>,
    /// The name of a prize for the best schools, if there is to be one.
    pub trophy: Option<String>,
    /// Whom to rank by club rating. With `None`, as the group did last time.
    pub seeding: Option<Seeding>,
}

/// One section of a new event.
pub struct NewSection {
    pub settings: Settings,
    pub members: Vec<MemberId>,
}

/// Tournaments that are to become an event's sections.
pub struct Gathering {
    /// Chosen when the form is shown, so that sending it twice makes one event.
    pub id: EventId,
    pub name: String,
    pub tournaments: Vec<TournamentId>,
}

impl App {
    /// Makes an event of some of a group's members.
    pub async fn create_event(&self, keeper: &GroupKeeper, new: NewEvent) -> Result<()> {
        let NewEvent { id, name, sections, trophy, seeding } = new;
        let (mut edit, group) = (self.edit_group(keeper).await?, keeper.id());
        if !edit.open_event(group, id, name, sections.len(), true).await? {
            return Ok(());
        }
        let ledger = self.ledger_for_seeding(&mut edit, group, seeding).await?;
        let (mut made, mut admitted) = (Vec::new(), NewSections::default());
        for NewSection { settings, members } in sections {
            let name = settings.name.clone();
            let (section, owner) = (new_id(), Some(keeper.account.id));
            edit.create_tournament(section, owner, Some(group), Tournament::new(settings)).await?;
            let arrivals = Arrivals { members, ..Arrivals::default() };
            let enter = |both: &mut InGroup| {
                both.add_players(arrivals).map(|_| both.seed(seeding, ledger.as_deref()))
            };
            edit.apply_in_group(section, enter).await?;
            let players = edit.tournament(section).await?.tournament.entries().len();
            let refused = |refusal| Error::EventRefused { event: id, refusal };
            admitted.admit(&name, players).map_err(refused)?;
            edit.join_event(id, section).await?;
            made.push(section);
        }
        edit.number_boards(&made);
        if let Some((event, name)) =
            edit.group(group).await?.group.journal.events.get_mut(&id).zip(trophy)
        {
            event.add_school_trophy(name);
        }
        edit.commit_to_group(group, GroupAction::Event(id, EventAction::Created)).await
    }

    /// Makes tournaments the sections of a new event. Those with no group join the group of the
    /// others, or else a new one that is named after the event.
    pub async fn gather_event(
        &self,
        account: &Account,
        Gathering { id, name, tournaments }: Gathering,
    ) -> Result<()> {
        let refused = |refusal| Error::EventRefused { event: id, refusal };
        let mut edit = self.begin(Actor::Organiser(account.id)).await?;
        if events::group_of(&mut edit.tx, id).await?.is_some() {
            return Ok(());
        }
        let mut groups = HashSet::new();
        for &each in &tournaments {
            tournaments::access(&mut edit.tx, each, account.id).await?.ok_or(Error::NotFound)?;
            let copy = edit.tournament(each).await?;
            if copy.before.event().is_some() {
                return Err(refused(EventRefusal::InAnotherEvent(copy.name())));
            }
            groups.extend(copy.header.group);
        }
        let group = match Vec::from_iter(groups)[..] {
            [group] => group,
            [] => {
                let group = new_id();
                edit.create_group(group, account.id, &name).await?;
                group
            }
            _ => return Err(refused(EventRefusal::DifferentGroups)),
        };
        let are_public = edit.tournaments.values().all(|copy| copy.header.share_token.is_some());
        edit.open_event(group, id, name, tournaments.len(), are_public).await?;
        let mut playing = HashSet::new();
        for &each in &tournaments {
            edit.bring_into_group(group, each).await?;
            edit.join_event(id, each).await?;
            let entries = edit.tournaments[&each].tournament.entries().values();
            playing
                .extend(entries.filter(|entry| !entry.withdrawn).filter_map(|entry| entry.member));
        }
        let all =
            tournaments.iter().map(|each| edit.tournaments[each].tournament.settings().clone());
        let shared = all.reduce(|mut shared, other| {
            shared.blend(&other);
            shared
        });
        for (&each, shared) in tournaments.iter().zip(shared.iter().cycle()) {
            let tournament = &mut edit.tournament(each).await?.tournament;
            tournament.follow_section(shared);
            tournament.count_as_moved(&playing);
        }
        edit.number_boards(&tournaments);
        edit.commit_to_group(group, GroupAction::Event(id, EventAction::Gathered)).await
    }
}

impl Edit<'_> {
    /// Adds an event with no sections yet to a group, or gives false if the id is taken.
    async fn open_event(
        &mut self,
        group: GroupId,
        id: EventId,
        name: String,
        size: usize,
        may_be_public: bool,
    ) -> Result<bool> {
        if size > limits::SECTIONS {
            return Err(Error::EventRefused { event: id, refusal: EventRefusal::TooManySections });
        } else if events::group_of(&mut self.tx, id).await?.is_some() {
            return Ok(false);
        }
        let copy = self.group(group).await?;
        // The group's own link is to lead to it, unless that would show what has been kept private.
        let is_public = may_be_public && copy.header.share_token.is_some();
        let share_token = is_public.then(new_share_token).transpose()?;
        copy.group.journal.events.insert(id, Event { share_token, ..Event::new(name) });
        Ok(true)
    }

    /// A tournament with no group brings its playoff, as the link between them needs one group.
    async fn bring_into_group(&mut self, group: GroupId, id: TournamentId) -> Result<()> {
        let before = self.tournament(id).await?.before.clone();
        let linked = before.playoff.iter().chain(&before.playoff_of).map(|other| other.id);
        for each in [id].into_iter().chain(linked) {
            self.tournament(each).await?;
            let both = self.tournaments.get_mut(&each).zip(self.groups.get_mut(&group));
            if let Some((copy, roster)) = both.filter(|(copy, _)| copy.header.group.is_none()) {
                copy.header.group = Some(group);
                let adopted = roster.group.adopt(&mut copy.tournament, Uuid::new_v4);
                adopted.map_err(|refusal| Error::GroupRefused { group, refusal })?;
            }
        }
        Ok(())
    }
}
