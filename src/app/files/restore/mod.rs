//! Restoring a backup: all of it or none, and without deleting anything.
//!
//! A [`Planner`] only reads, and works out the report and the steps. A preview stops there, so it
//! holds nobody up.
//!
//! An id in the file counts only if it is free or the caller's own. For any other, one is derived
//! from it, so a file cannot reach another organiser's data and a second restore still finds the
//! first.

mod differences;
mod groups;
mod report;
mod steps;
mod tournaments;

use std::collections::{HashMap, HashSet};

pub use report::{Choice, Choices, Conflict, Outcome, Restored};
use steps::Step;
use uuid::Uuid;

use super::{Caller, derived_id};
use crate::{
    app::{App, Result},
    chess::MemberId,
    files::backup::Archive,
    store::Db,
};

impl App {
    /// What [`restore`](Self::restore) would do.
    pub async fn preview_restore(
        &self,
        caller: Caller<'_>,
        archive: Archive,
    ) -> Result<Vec<Restored>> {
        let mut tx = self.store.read().await?;
        Ok(plan(&mut tx, caller, archive, &Choices::default()).await?.0)
    }

    /// Restores a backup, all of it or none.
    pub async fn restore(
        &self,
        caller: Caller<'_>,
        archive: Archive,
        choices: &Choices,
    ) -> Result<Vec<Restored>> {
        let mut tx = self.store.write().await?;
        let (report, steps) = plan(&mut tx, caller, archive, choices).await?;
        let now = self.now().seconds;
        for step in steps {
            step.take(&mut tx, caller, now).await?;
        }
        tx.commit().await?;
        Ok(report)
    }
}

async fn plan(
    db: &mut Db,
    caller: Caller<'_>,
    archive: Archive,
    choices: &Choices,
) -> Result<(Vec<Restored>, Vec<Step>)> {
    let mut planner = Planner {
        db,
        caller,
        choices,
        ids: HashMap::new(),
        allotted: HashSet::new(),
        left_out: HashSet::new(),
        colleagues_groups: HashSet::new(),
        steps: Vec::new(),
    };
    let mut report = Vec::new();
    for saved in archive.groups {
        report.push(planner.group(saved).await?);
    }
    report.extend(planner.tournaments(archive.tournaments).await?);
    Ok((report, planner.steps))
}

/// Compares a backup with the database, and writes nothing.
struct Planner<'a> {
    db: &'a mut Db,
    caller: Caller<'a>,
    choices: &'a Choices,
    /// From the file's ids to those they have here.
    ids: HashMap<Uuid, Uuid>,
    /// The ids given out so far, which the database does not know of yet.
    allotted: HashSet<Uuid>,
    /// The members who are not to come back, by their ids here.
    left_out: HashSet<MemberId>,
    /// The groups that the administrator is restoring for someone else.
    colleagues_groups: HashSet<Uuid>,
    steps: Vec<Step>,
}

impl Planner<'_> {
    /// The id to try when another organiser has `taken`.
    fn instead_of<Id: From<Uuid>>(&self, taken: Uuid) -> Id {
        derived_id(&[taken.as_bytes(), &self.caller.scope().unwrap_or(0).to_le_bytes()]).into()
    }

    /// The id that something in the file has here.
    fn id_here<Id: From<Uuid>>(&self, in_file: Uuid) -> Id {
        self.ids.get(&in_file).copied().unwrap_or(in_file).into()
    }

    /// What was chosen for something that differs. Only someone who can undo it may replace it.
    fn choice(&self, in_file: Uuid, may_replace: bool) -> Choice {
        let choice = self.choices.versions.get(&in_file).copied();
        choice.filter(|&choice| may_replace || choice != Choice::Replace).unwrap_or_default()
    }
}
