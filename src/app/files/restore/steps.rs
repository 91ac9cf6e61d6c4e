//! The writes that a planned restore comes to.

use anyhow::anyhow;

use crate::{
    app::{Result, files::Caller},
    chess::{GroupId, TournamentId},
    files::backup::{SavedGroup, SavedTournament},
    group::{Group, GroupAction, GroupPatch},
    patch::Changed,
    store::{
        self, Db, accounts, archive, bin,
        changes::{ChangePatch, GroupChange, LogLine, TournamentChange},
        groups,
        headers::{self, GroupHeader, Header},
    },
    tournament::{Action, Patch, Tournament},
};

/// One write. Its ids are those that things have here.
pub enum Step {
    AddGroup(Box<SavedGroup>),
    TakeGroupOutOfBin(GroupId),
    ChangeGroup { id: GroupId, group: Box<Group>, facts: Box<GroupPatch> },
    AddTournament(Box<SavedTournament>),
    ChangeHeader { id: TournamentId, header: Changed<Header> },
    Replace { id: TournamentId, header: Option<Changed<Header>>, both: Box<Changed<Tournament>> },
}

impl Step {
    /// Writes it and logs it. A change to something that was here can be undone.
    pub async fn take(self, db: &mut Db, caller: Caller<'_>, now: i64) -> Result<()> {
        if !self.is_sound() {
            return Err(anyhow!("a restore left facts that contradict each other").into());
        }
        let mut patch = ChangePatch::default();
        let line = match self {
            Self::AddGroup(saved) => return add_group(db, caller, &saved).await,
            Self::TakeGroupOutOfBin(id) => {
                bin::take_out_group(db, id).await?;
                LogLine::Group(id, GroupAction::TakenOutOfBin)
            }
            Self::ChangeGroup { id, group, facts } => {
                groups::save(db, id, &group, &facts).await?;
                patch.groups.push(GroupChange { id, header: None, facts: *facts });
                LogLine::Group(id, GroupAction::Restored)
            }
            Self::AddTournament(saved) => {
                let owner = caller.owner(db, saved.owner.as_deref()).await?;
                archive::insert_tournament(db, &saved, owner, now).await?;
                LogLine::Tournament(saved.id, Action::Restored)
            }
            Self::ChangeHeader { id, header } => {
                headers::save(db, id, &header).await?;
                LogLine::Tournament(id, Action::Restored)
            }
            Self::Replace { id, header, both } => {
                let facts = Patch::between(&both.before, &both.after);
                store::save(db, id, &both.after, &facts).await?;
                if let Some(header) = &header {
                    headers::save(db, id, header).await?;
                }
                patch.tournaments.push(TournamentChange { id, header, facts });
                LogLine::Tournament(id, Action::Restored)
            }
        };
        let patch = Some(&patch).filter(|&patch| *patch != ChangePatch::default());
        Ok(archive::log(db, &line, caller.actor(), now, patch).await?)
    }

    /// Whether what it writes could be loaded again.
    fn is_sound(&self) -> bool {
        match self {
            Self::AddGroup(saved) => saved.group.is_sound(),
            Self::ChangeGroup { group, .. } => group.is_sound(),
            Self::AddTournament(saved) => saved.tournament.is_sound(),
            Self::Replace { both, .. } => both.after.is_sound(),
            Self::TakeGroupOutOfBin(_) | Self::ChangeHeader { .. } => true,
        }
    }
}

async fn add_group(db: &mut Db, caller: Caller<'_>, saved: &SavedGroup) -> Result<()> {
    let owner = caller.owner(db, saved.owner.as_deref()).await?;
    groups::insert(db, saved.id, owner, &saved.group.name, None).await?;
    let patch = GroupPatch::between(&Group::new(saved.group.name.clone()), &saved.group);
    groups::save(db, saved.id, &saved.group, &patch).await?;
    let mut colleagues = Vec::new();
    if caller.scope().is_none() {
        for username in &saved.shared_with {
            let account = accounts::credentials(db, username).await?;
            colleagues.extend(account.map(|account| account.id).filter(|&id| Some(id) != owner));
        }
    }
    let share_token = saved.share_token.clone();
    let header = GroupHeader {
        shared_with: colleagues,
        helper_links: Vec::new(),
        share_token,
        deleted_at: None,
    };
    Ok(headers::save_of_group(db, saved.id, &header).await?)
}
