//! Restoring a backup: all of it or none, and without deleting anything.
//!
//! An id in the file counts only if it is free or the caller's own. For any other, one is derived
//! from it, so a file cannot reach another organiser's data and a second restore still finds the
//! first.

use std::collections::HashMap;

use strum::{EnumString, IntoStaticStr};
use uuid::Uuid;

use super::{Caller, derived_id};
use crate::{
    app::{App, Result},
    chess::{TournamentId, limits},
    english::count,
    files::backup::{Archive, SavedTournament},
    store,
    store::{Db, archive, archive::Holder, bin},
    tournament::{Action, Facts, Patch, Tournament},
};

const COPY_SUFFIX: &str = " (from backup)";

/// What to do where a tournament is here already, and differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Choice {
    #[default]
    Keep,
    Replace,
    KeepBoth,
}

/// What to do with each tournament that differs, by its id in the file.
pub type Choices = HashMap<TournamentId, Choice>;

/// What becomes of one group or tournament.
pub struct Restored {
    /// As the file has it.
    pub id: Uuid,
    pub name: String,
    pub is_group: bool,
    pub outcome: Outcome,
}

/// What restoring does to one group or tournament.
pub enum Outcome {
    Added,
    AlreadyHere,
    OutOfTheBin,
    /// A group that is here gains what it lacks, such as "2 members".
    Extended(String),
    /// Each is in words, such as "12 players and 6 results".
    Differs {
        here: String,
        in_file: String,
    },
}

impl App {
    /// What [`restore`](Self::restore) would do, found by doing it and then rolling back.
    pub async fn preview_restore(
        &self,
        caller: Caller<'_>,
        archive: Archive,
    ) -> Result<Vec<Restored>> {
        let mut tx = self.store.write().await?;
        Restore::new(&mut tx, caller, self.now().seconds).run(archive, &Choices::new()).await
    }

    /// Restores a backup, all of it or none.
    pub async fn restore(
        &self,
        caller: Caller<'_>,
        archive: Archive,
        choices: &Choices,
    ) -> Result<Vec<Restored>> {
        let mut tx = self.store.write().await?;
        let report =
            Restore::new(&mut tx, caller, self.now().seconds).run(archive, choices).await?;
        tx.commit().await?;
        Ok(report)
    }
}

pub(super) struct Restore<'a> {
    pub db: &'a mut Db,
    pub caller: Caller<'a>,
    now: i64,
    /// From the file's ids of groups, members and avoid entries to those they have here.
    pub ids: HashMap<Uuid, Uuid>,
}

impl<'a> Restore<'a> {
    fn new(db: &'a mut Db, caller: Caller<'a>, now: i64) -> Self {
        Self { db, caller, now, ids: HashMap::new() }
    }

    async fn run(mut self, archive: Archive, choices: &Choices) -> Result<Vec<Restored>> {
        let mut report = Vec::new();
        for saved in archive.groups {
            let (id, name) = (saved.id, saved.group.name.clone());
            report.push(Restored {
                id: id.0,
                name,
                is_group: true,
                outcome: self.group(saved).await?,
            });
        }
        for saved in archive.tournaments {
            let (id, name) = (saved.id, saved.tournament.settings().name.clone());
            let outcome = self.tournament(saved, choices.get(&id).copied().unwrap_or_default());
            report.push(Restored { id: id.0, name, is_group: false, outcome: outcome.await? });
        }
        Ok(report)
    }

    /// The id to try when another organiser has `taken`.
    pub fn instead_of<Id: From<Uuid>>(&self, taken: Uuid) -> Id {
        derived_id(&[taken.as_bytes(), &self.caller.account().unwrap_or(0).to_le_bytes()]).into()
    }

    /// The id that something in the file has here.
    pub fn id_here<Id: From<Uuid>>(&self, in_file: Uuid) -> Id {
        self.ids.get(&in_file).copied().unwrap_or(in_file).into()
    }

    async fn tournament(&mut self, mut saved: SavedTournament, choice: Choice) -> Result<Outcome> {
        self.follow_ids(&mut saved)?;
        let Some(holder) = self.find_place(&mut saved).await? else {
            self.insert(&saved).await?;
            return Ok(Outcome::Added);
        };
        if holder.is_binned {
            bin::mark_tournament(self.db, saved.id, None).await?;
        }
        let here = store::load(self.db, &[saved.id]).await?.remove(&saved.id);
        let here = here.ok_or(crate::app::Error::NotFound)?;
        let patch = Patch::between(&here, &saved.tournament);
        if patch.is_empty() {
            return Ok(if holder.is_binned { Outcome::OutOfTheBin } else { Outcome::AlreadyHere });
        }
        let outcome = Outcome::Differs { here: size(&here), in_file: size(&saved.tournament) };
        match choice {
            Choice::Keep => {}
            Choice::KeepBoth => self.copy(saved).await?,
            Choice::Replace => {
                let (mut tournament, by) = (here, self.caller.account());
                tournament.replace_with(saved.tournament);
                archive::replace_tournament(self.db, saved.id, &tournament, patch, by, self.now)
                    .await?;
            }
        }
        Ok(outcome)
    }

    fn follow_ids(&self, saved: &mut SavedTournament) -> Result<()> {
        saved.group = saved.group.map(|id| self.id_here(id.0));
        let mut facts = Facts::from(saved.tournament.clone());
        for entry in facts.entries.values_mut() {
            entry.member = entry.member.map(|id| self.id_here(id.0));
        }
        facts.adjusted_avoids =
            facts.adjusted_avoids.iter().map(|(id, &how)| (self.id_here(id.0), how)).collect();
        saved.tournament = facts.try_into().map_err(anyhow::Error::from)?;
        Ok(())
    }

    /// Moves it on to an id that is free, which gives `None`, or is the caller's.
    async fn find_place(&mut self, saved: &mut SavedTournament) -> Result<Option<Holder>> {
        loop {
            let account = self.caller.account();
            match archive::tournament_holding(self.db, saved.id, saved.group, account).await? {
                Some(Holder { is_ours: false, .. }) => {
                    (saved.id, saved.share_token) = (self.instead_of(saved.id.0), None);
                }
                holder => return Ok(holder),
            }
        }
    }

    /// Its games are in the season table already, through the tournament that it is a copy of.
    async fn copy(&mut self, mut saved: SavedTournament) -> Result<()> {
        saved.id = derived_id(&[saved.id.0.as_bytes(), &saved.fingerprint()]).into();
        (saved.share_token, saved.in_season) = (None, false);
        let name = &saved.tournament.settings().name;
        let room = limits::NAME_CHARACTERS - COPY_SUFFIX.len();
        let name = name.chars().take(room).collect::<String>().trim_end().to_owned() + COPY_SUFFIX;
        saved.tournament.rename(name);
        match self.find_place(&mut saved).await? {
            Some(_) => Ok(bin::mark_tournament(self.db, saved.id, None).await?),
            None => self.insert(&saved).await,
        }
    }

    async fn insert(&mut self, saved: &SavedTournament) -> Result<()> {
        let owner = self.caller.owner(self.db, saved.owner.as_deref()).await?;
        Ok(archive::insert_tournament(self.db, saved, owner, &Action::Restored, self.now).await?)
    }
}

fn size(tournament: &Tournament) -> String {
    let results = tournament.games().filter(|game| game.result.is_some()).count();
    format!("{} and {}", count(tournament.entries().len(), "player"), count(results, "result"))
}
