//! Imports, backups and restoring.

mod backup;
mod import;
mod restore;

pub use restore::{Choice, Choices, Conflict, Outcome, Restored};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use super::{Account, Error, Result};
use crate::store::{Db, accounts, changes::Actor};

/// On whose behalf a file is read or written.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    Organiser(&'a Account),
    /// The administrator, acting for the whole installation.
    Administrator(&'a Account),
    /// Whoever controls the data folder, and so everything in it.
    Operator,
}

impl<'a> Caller<'a> {
    /// The account acting for everyone, which only the administrator may.
    pub fn for_everyone(account: &'a Account) -> Result<Self> {
        account.is_admin.then_some(Self::Administrator(account)).ok_or(Error::NotFound)
    }

    fn account(self) -> Option<i64> {
        match self {
            Self::Organiser(account) | Self::Administrator(account) => Some(account.id),
            Self::Operator => None,
        }
    }

    /// The account whose groups and tournaments are within reach, or `None` for everyone's.
    fn scope(self) -> Option<i64> {
        match self {
            Self::Organiser(account) => Some(account.id),
            Self::Administrator(_) | Self::Operator => None,
        }
    }

    fn actor(self) -> Actor {
        self.account().map_or(Actor::System, Actor::Organiser)
    }

    /// Who is to own what arrives. A whole installation's files go to the account that they name, or else
    /// to the administrator, or else wait for there to be one.
    async fn owner(self, db: &mut Db, named: Option<&str>) -> Result<Option<i64>> {
        if let Self::Organiser(account) = self {
            return Ok(Some(account.id));
        }
        match accounts::credentials(db, named.unwrap_or_default()).await? {
            Some(account) => Ok(Some(account.id)),
            None => Ok(accounts::administrator(db).await?),
        }
    }
}

/// An id that is the same whenever `parts` are, so that doing a thing twice makes nothing twice.
pub fn derived_id(parts: &[&[u8]]) -> Uuid {
    let hash = Sha256::digest(parts.concat());
    Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
}
