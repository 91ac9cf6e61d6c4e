use uuid::Uuid;

use super::AccountError;
use crate::{group::GroupRefusal, tournament::Refusal};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Also for what exists but is someone else's: a stranger must not learn that it does.
    #[error("not found")]
    NotFound,
    #[error("{refusal}")]
    Refused { tournament: Uuid, refusal: Box<Refusal> },
    #[error("{refusal}")]
    GroupRefused { group: Uuid, refusal: GroupRefusal },
    #[error(transparent)]
    Account(#[from] AccountError),
    /// Not transparent, which would hide the first cause from whoever looks for a storage fault.
    #[error("the operation failed")]
    Internal(#[from] anyhow::Error),
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Self::Internal(cause.into())
    }
}
