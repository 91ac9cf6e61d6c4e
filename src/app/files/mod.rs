//! Imports, backups and restoring.

mod backup;
mod class_list;
mod import;
mod restore;
mod restore_group;

pub use restore::{Choice, Choices, Outcome, Restored};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use super::{Account, Result};
use crate::store::{Db, accounts};

/// On whose behalf a file is read or written.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    Organiser(&'a Account),
    /// Whoever controls the data folder, and so everything in it.
    Operator,
}

impl Caller<'_> {
    fn account(self) -> Option<i64> {
        match self {
            Self::Organiser(account) => Some(account.id),
            Self::Operator => None,
        }
    }

    /// Who is to own what arrives. The operator's files go to the account that they name, or else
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
