//! Creating, finding and sharing tournaments.

use uuid::Uuid;

use super::{Account, App, Arrivals, Error, Result, Summary, Version, now, secrets, today};
use crate::{
    chess::EntryId,
    group::Group,
    store,
    store::{Transaction, changes, groups, tournaments},
    tournament::{Action, Patch, Refusal, Settings, Tournament},
};

/// 100 bits: not to be guessed, and still a QR code that scans from across a room.
pub(super) const SHARE_TOKEN_CHARACTERS: usize = 20;

/// Proof that an account may run a tournament. Only the access check makes one, and every
/// operation on a tournament demands one.
pub struct Arbiter {
    pub account: Account,
    version: Version,
}

impl Arbiter {
    pub fn id(&self) -> Uuid {
        self.version.id
    }

    /// As it stood when access was checked.
    pub fn version(&self) -> Version {
        self.version
    }

    pub fn refused(&self, refusal: Refusal) -> Error {
        Error::Refused { tournament: self.id(), refusal: Box::new(refusal) }
    }
}

pub struct NewTournament {
    /// Chosen when the form is shown, so that sending it twice makes one tournament.
    pub id: Uuid,
    pub settings: Settings,
    pub group: GroupChoice,
    pub arrivals: Arrivals,
}

pub enum GroupChoice {
    None,
    Existing(Uuid),
    New(String),
}

impl App {
    pub async fn arbiter(&self, account: Account, id: Uuid) -> Result<Arbiter> {
        let version = tournaments::access(&mut *self.store.reader().await?, id, account.id).await?;
        Ok(Arbiter { account, version: version.ok_or(Error::NotFound)? })
    }

    pub async fn tournaments(
        &self,
        account: &Account,
        group: Option<Uuid>,
    ) -> Result<Vec<Summary>> {
        Ok(tournaments::visible_to(&mut *self.store.reader().await?, account.id, group).await?)
    }

    pub async fn create_tournament(&self, account: &Account, new: NewTournament) -> Result<()> {
        let NewTournament { id, settings, group, arrivals } = new;
        let mut tx = self.store.write().await?;
        let group = match group {
            GroupChoice::None => None,
            GroupChoice::Existing(group) => {
                groups::access(&mut tx, group, account.id).await?.ok_or(Error::NotFound)?;
                Some((group, groups::load(&mut tx, group).await?))
            }
            GroupChoice::New(name) => {
                let group = Uuid::new_v4();
                groups::insert(&mut tx, group, account.id, &name).await?;
                Some((group, Group::new(name)))
            }
        };
        let (group_id, stored_group) = group.unzip();
        if !tournaments::insert(&mut tx, id, account.id, group_id, &settings, now()).await? {
            return Ok(());
        }

        let refused = |refusal| Error::Refused { tournament: id, refusal: Box::new(refusal) };
        let (mut tournament, mut group) = (Tournament::new(settings), stored_group.clone());
        let missed = arrivals.missed;
        let newcomers = arrivals.enlist(&mut tournament, group.as_mut());
        let newcomers = newcomers.map_err(|_| refused(Refusal::TooManyPlayers))?;
        tournament.add_players(newcomers, missed).map_err(refused)?;

        if let (Some(group_id), Some(stored), Some(group)) = (group_id, &stored_group, &group) {
            groups::save(&mut tx, group_id, stored, group).await?;
        }
        save_new(tx, id, account, &tournament).await
    }

    /// A knockout of `players`, in the same group and ready to play. It is public only if asked.
    pub async fn create_playoff(
        &self,
        arbiter: &Arbiter,
        id: Uuid,
        name: String,
        players: &[EntryId],
        is_shared: bool,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        tournaments::access(&mut tx, arbiter.id(), arbiter.account.id)
            .await?
            .ok_or(Error::NotFound)?;
        let event = self.snapshot_in(&mut tx, arbiter.id()).await?;
        let refused = |refusal| arbiter.refused(refusal);
        let mut playoff = event.tournament.playoff(name, players).map_err(refused)?;
        playoff.draw_schedule(today()).map_err(refused)?;
        let group = event.group.as_ref().map(|(group, _)| *group);
        if !tournaments::insert(&mut tx, id, arbiter.account.id, group, &playoff.settings, now())
            .await?
        {
            return Ok(());
        }
        tournaments::set_playoff(&mut tx, arbiter.id(), id).await?;
        if is_shared {
            let token = secrets::random_token(SHARE_TOKEN_CHARACTERS)?;
            tournaments::set_share_token(&mut tx, id, Some(&token)).await?;
        }
        save_new(tx, id, &arbiter.account, &playoff).await
    }

    pub async fn share(&self, arbiter: &Arbiter) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        if edit.share_token.is_none() {
            edit.share_token = Some(secrets::random_token(SHARE_TOKEN_CHARACTERS)?);
        }
        edit.commit(Action::Shared).await
    }

    /// For good: sharing again makes a new link.
    pub async fn stop_sharing(&self, arbiter: &Arbiter) -> Result<()> {
        let mut edit = self.edit(arbiter).await?;
        edit.share_token = None;
        edit.commit(Action::SharingStopped).await
    }
}

async fn save_new(
    mut tx: Transaction,
    id: Uuid,
    account: &Account,
    tournament: &Tournament,
) -> Result<()> {
    let empty = Tournament::new(tournament.settings.clone());
    store::save(&mut tx, id, tournament, &Patch::between(&empty, tournament)).await?;
    let version = Version { id, revision: tournaments::raise_revision(&mut tx, id, now()).await? };
    changes::log(&mut tx, version, account.id, now(), &Action::Created, None).await?;
    Ok(tx.commit().await?)
}
