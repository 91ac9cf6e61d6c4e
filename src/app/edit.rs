//! The one path by which tournaments and groups change. An [`Edit`] is one press: one transaction,
//! one line in a log and one patch for Undo, whatever it touches.

use std::{
    collections::{BTreeMap, HashMap, btree_map::Entry},
    sync::Arc,
};

use anyhow::anyhow;
use uuid::Uuid;

use super::{App, Error, Result, Snapshot, Version};
use crate::{
    chess::{GroupId, TournamentId},
    group::{Group, GroupAction, GroupPatch, InGroup},
    patch::changed,
    store::{
        self, Transaction,
        changes::{self, Actor, ChangePatch, GroupChange, Log, LogLine, TournamentChange},
        groups,
        headers::{self, GroupHeader, Header},
        tournaments,
    },
    tournament::{Action, Moment, Patch, Refusal, Tournament},
};

/// Working copies of whatever an operation has opened, inside a transaction. Nothing of theirs is
/// written before the commit, and dropping it changes nothing.
pub(super) struct Edit<'a> {
    app: &'a App,
    pub actor: Actor,
    /// What a helper has said that they are called.
    pub helper_name: Option<String>,
    pub now: Moment,
    pub tx: Transaction,
    pub tournaments: BTreeMap<TournamentId, TournamentCopy>,
    pub groups: BTreeMap<GroupId, GroupCopy>,
    /// The groups as they are stored, so that an event's sections do not each read theirs again.
    stored_groups: HashMap<GroupId, Arc<Group>>,
}

pub(super) struct TournamentCopy {
    pub before: Arc<Snapshot>,
    pub header: Header,
    pub tournament: Tournament,
}

pub(super) struct GroupCopy {
    before: (GroupHeader, Arc<Group>),
    pub header: GroupHeader,
    pub group: Group,
}

impl App {
    /// The caller must check in the edit's transaction that the actor may change what it opens.
    pub(super) async fn begin(&self, actor: Actor) -> Result<Edit<'_>> {
        let (tx, tournaments, groups) =
            (self.store.write().await?, BTreeMap::new(), BTreeMap::new());
        Ok(Edit {
            app: self,
            actor,
            helper_name: None,
            now: self.now(),
            tx,
            tournaments,
            groups,
            stored_groups: HashMap::new(),
        })
    }
}

impl TournamentCopy {
    fn of(before: Arc<Snapshot>) -> Self {
        Self { header: before.header.clone(), tournament: before.tournament.clone(), before }
    }

    /// The error for a refusal, with the names that its sentence needs.
    pub fn refused(&self, refusal: Refusal) -> Error {
        Error::refused(self.before.version.id, &self.tournament, refusal)
    }
}

impl Edit<'_> {
    /// A tournament's working copy.
    pub async fn tournament(&mut self, id: TournamentId) -> Result<&mut TournamentCopy> {
        Ok(match self.tournaments.entry(id) {
            Entry::Occupied(copy) => copy.into_mut(),
            Entry::Vacant(place) => {
                let before =
                    self.app.snapshot_among(&mut self.tx, id, &mut self.stored_groups).await?;
                place.insert(TournamentCopy::of(before))
            }
        })
    }

    /// A group's working copy.
    pub async fn group(&mut self, id: GroupId) -> Result<&mut GroupCopy> {
        Ok(match self.groups.entry(id) {
            Entry::Occupied(copy) => copy.into_mut(),
            Entry::Vacant(place) => {
                let header = headers::load_of_group(&mut self.tx, id).await?;
                let group = groups::load(&mut self.tx, id).await?;
                let stored = Arc::new(group.clone());
                self.stored_groups.insert(id, stored.clone());
                place.insert(GroupCopy { before: (header.clone(), stored), header, group })
            }
        })
    }

    /// Runs one of a tournament's own operations.
    pub async fn apply<T>(
        &mut self,
        id: TournamentId,
        operation: impl FnOnce(&mut Tournament) -> Result<T, Refusal>,
    ) -> Result<T> {
        let copy = self.tournament(id).await?;
        operation(&mut copy.tournament).map_err(|refusal| copy.refused(refusal))
    }

    /// Runs an operation on a tournament that may change its group too.
    pub async fn apply_in_group<T>(
        &mut self,
        id: TournamentId,
        operation: impl FnOnce(&mut InGroup) -> Result<T, Refusal>,
    ) -> Result<T> {
        let group = self.tournament(id).await?.header.group;
        if let Some(group) = group {
            self.group(group).await?;
        }
        let copy = self.tournaments.get_mut(&id).ok_or(Error::NotFound)?;
        let group = group.and_then(|id| self.groups.get_mut(&id)).map(|copy| &mut copy.group);
        let mut both = InGroup { tournament: &mut copy.tournament, group, new_id: Uuid::new_v4 };
        operation(&mut both).map_err(|refusal| copy.refused(refusal))
    }

    /// Makes a tournament, or gives `None` if the id is taken. It is made in the bin and taken out,
    /// so that reversing the patch puts it there.
    pub async fn create_tournament(
        &mut self,
        id: TournamentId,
        owner: Option<i64>,
        group: Option<GroupId>,
        tournament: Tournament,
    ) -> Result<Option<&mut TournamentCopy>> {
        let (settings, now) = (tournament.settings(), self.now.seconds);
        if !tournaments::insert(&mut self.tx, id, owner, group, settings, now).await? {
            return Ok(None);
        }
        let before =
            self.app.snapshots_among(&mut self.tx, &[id], &mut self.stored_groups).await?.pop();
        let mut copy = TournamentCopy::of(before.ok_or(Error::NotFound)?);
        copy.header.deleted_at = None;
        copy.tournament.replace_with(tournament);
        Ok(Some(self.tournaments.entry(id).or_insert(copy)))
    }

    /// Makes an empty group, or gives `None` if the id is taken. As with a tournament, it is made
    /// in the bin and taken out.
    pub async fn create_group(
        &mut self,
        id: GroupId,
        owner: i64,
        name: &str,
    ) -> Result<Option<&mut GroupCopy>> {
        if !groups::insert(&mut self.tx, id, Some(owner), name, Some(self.now.seconds)).await? {
            return Ok(None);
        }
        let copy = self.group(id).await?;
        copy.header.deleted_at = None;
        Ok(Some(copy))
    }

    /// Commits, with a line in a tournament's log.
    pub async fn commit(self, id: TournamentId, action: Action) -> Result<()> {
        self.commit_lines(vec![LogLine::Tournament(id, action)]).await
    }

    /// Commits, with a line in a group's log.
    pub async fn commit_to_group(self, id: GroupId, action: GroupAction) -> Result<()> {
        self.commit_lines(vec![LogLine::Group(id, action)]).await
    }

    /// Lets play move on, checks the result, writes it and logs it. An operation that changed
    /// nothing, such as a result sent twice, leaves no line. Of several lines, Undo offers the first
    /// that it can.
    pub async fn commit_lines(mut self, lines: Vec<LogLine>) -> Result<()> {
        self.keep_events_whole().await?;
        // Last year's tournaments keep last year's details, even if nobody finished them.
        if !matches!(&lines[..], [LogLine::Group(_, action)] if action.turns_the_year()) {
            self.pass_on_details().await?;
        }
        self.pass_on_to_playoffs().await?;
        self.keep_play_moving(&lines);
        let mut patch = self.patch()?;
        if patch == ChangePatch::default() {
            return Ok(self.tx.commit().await?);
        }
        let revisions = self.save(&patch).await?;
        patch.forget_replaced_links();
        let mut unclaimed = Some(&patch);
        for line in &lines {
            let is_undoable = match line {
                LogLine::Tournament(_, Action::Unlogged) => continue,
                LogLine::Tournament(_, action) => action.is_undoable(),
                LogLine::Group(_, action) => action.is_undoable(),
            };
            let number = match revisions.iter().find(|(log, _)| *log == line.log()) {
                Some(&(_, revision)) => revision,
                None => self.raise_revision(line.log()).await?,
            };
            let kept = unclaimed.take_if(|_| is_undoable);
            changes::log(&mut self.tx, line, number, self.actor, self.now.seconds, kept).await?;
            if let Some(name) = &self.helper_name {
                changes::sign(&mut self.tx, line.log(), number, name).await?;
            }
        }
        // A new header or roster reaches other snapshots, so then all are left to be loaded afresh.
        if !patch.groups.is_empty() || patch.tournaments.iter().any(|each| each.header.is_some()) {
            return Ok(self.tx.commit().await?);
        }
        // Whoever sees the new revision meanwhile waits for these copies, and so loads nothing.
        let _turn = self.app.loading.lock().await;
        self.tx.commit_unannounced().await?;
        for (TournamentChange { id, facts, .. }, (_, revision)) in
            patch.tournaments.iter().zip(revisions)
        {
            let Some(copy) = self.tournaments.remove(id) else { continue };
            self.app.snapshots.keep(Arc::new(Snapshot {
                version: Version { id: *id, revision },
                header: copy.header,
                tournament: copy.tournament,
                group: copy.before.group.clone(),
                playoff: copy.before.playoff.clone(),
                playoff_of: copy.before.playoff_of.clone(),
                results_since: if facts.changes_only_results() {
                    copy.before.results_since
                } else {
                    revision
                },
                cache: copy.before.cache.after(facts),
            }));
        }
        Ok(())
    }

    /// A change to a member's school, year or labels reaches the tournaments still being played.
    async fn pass_on_details(&mut self) -> Result<()> {
        let changed = |(&id, copy): (_, &GroupCopy)| (id, copy.group.details_since(&copy.before.1));
        let changes: Vec<_> = self.groups.iter().map(changed).collect();
        for (group, changes) in changes.iter().filter(|(_, changes)| !changes.is_empty()) {
            for id in groups::unfinished_tournaments(&mut self.tx, *group).await? {
                self.tournament(id).await?.tournament.follow_roster(changes);
            }
        }
        Ok(())
    }

    /// A playoff is linked from its tournament's public pages, so it hides whatever they do. It
    /// is played at that tournament's boards.
    async fn pass_on_to_playoffs(&mut self) -> Result<()> {
        let with_playoff = |copy: &TournamentCopy| {
            let (playoff, after) = (copy.before.playoff.as_ref()?, copy.tournament.settings());
            let is_changed = after != copy.before.tournament.settings();
            is_changed.then(|| (playoff.id, copy.before.clone(), after.clone()))
        };
        let changed: Vec<_> = self.tournaments.values().filter_map(with_playoff).collect();
        for (playoff, before, after) in changed {
            let playoff = &mut self.tournament(playoff).await?.tournament;
            playoff.follow_main(before.tournament.settings(), &after);
        }
        Ok(())
    }

    fn keep_play_moving(&mut self, lines: &[LogLine]) {
        for (id, copy) in &mut self.tournaments {
            if let Some(group) = copy.header.group.and_then(|group| self.groups.get(&group)) {
                copy.tournament.inherit_avoids(&group.group.avoids);
            }
            let own = lines.iter().find_map(|line| match line {
                LogLine::Tournament(other, action) if other == id => Some(action),
                _ => None,
            });
            if matches!(own, Some(Action::Reported { .. })) {
                copy.tournament.date_results(&copy.before.tournament, self.now.date());
            }
            if own.is_some() || copy.tournament != copy.before.tournament {
                copy.tournament.outdate_draft_if_reordered(&copy.before.tournament);
                copy.tournament.keep_play_moving(own.unwrap_or(&Action::Unlogged), self.now);
            }
        }
    }

    /// Refuses to go on with facts that could not be loaded again.
    fn patch(&self) -> Result<ChangePatch> {
        let unsound =
            |id: Uuid| anyhow!("a change left the facts of {id} contradicting each other");
        let mut patch = ChangePatch::default();
        for (&id, copy) in &self.tournaments {
            let header = changed(&copy.before.header, &copy.header);
            let facts = Patch::between(&copy.before.tournament, &copy.tournament);
            if !facts.is_empty() && !copy.tournament.is_sound() {
                return Err(unsound(id.0).into());
            } else if header.is_some() || !facts.is_empty() {
                patch.tournaments.push(TournamentChange { id, header, facts });
            }
        }
        for (&id, copy) in &self.groups {
            let header = changed(&copy.before.0, &copy.header);
            let facts = GroupPatch::between(&copy.before.1, &copy.group);
            if !facts.is_empty() && !copy.group.is_sound() {
                return Err(unsound(id.0).into());
            } else if header.is_some() || !facts.is_empty() {
                patch.groups.push(GroupChange { id, header, facts });
            }
        }
        Ok(patch)
    }

    /// Returns the new revision of each tournament and group that changed.
    async fn save(&mut self, patch: &ChangePatch) -> Result<Vec<(Log, i64)>> {
        let mut changed = Vec::new();
        for GroupChange { id, header, facts } in &patch.groups {
            groups::save(&mut self.tx, *id, &self.groups[id].group, facts).await?;
            if let Some(change) = header {
                headers::save_of_group(&mut self.tx, *id, &change.after).await?;
            }
            changed.push(Log::Group(*id));
        }
        for TournamentChange { id, header, facts } in &patch.tournaments {
            store::save(&mut self.tx, *id, &self.tournaments[id].tournament, facts).await?;
            if let Some(change) = header {
                headers::save(&mut self.tx, *id, change).await?;
            }
            changed.push(Log::Tournament(*id));
        }
        let mut revisions = Vec::new();
        for log in changed {
            revisions.push((log, self.raise_revision(log).await?));
        }
        Ok(revisions)
    }

    /// Makes the pages of a tournament or a group out of date.
    pub async fn raise_revision(&mut self, log: Log) -> Result<i64> {
        Ok(match log {
            Log::Tournament(id) => {
                tournaments::raise_revision(&mut self.tx, id, self.now.seconds).await?
            }
            Log::Group(id) => groups::raise_revision(&mut self.tx, id).await?,
        })
    }
}
