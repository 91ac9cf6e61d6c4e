//! The ways in which an operation can fail.

use super::AccountError;
use crate::{
    chess::{EventId, GroupId, TournamentId},
    event::EventRefusal,
    group::GroupRefusal,
    tournament::{NameStyle, Names, Refusal, Rules, Tournament},
};

/// The outcome of an operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation was not done. Nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Also for what exists but is someone else's: a stranger must not learn that it does.
    #[error("not found")]
    NotFound,
    /// The helper link was good, and its time is up.
    #[error("the link has expired")]
    Expired,
    #[error("{}", .0.refusal.words(&.0.names))]
    Refused(Box<Refused>),
    #[error("{}", refusal.words())]
    GroupRefused { group: GroupId, refusal: GroupRefusal },
    #[error("{}", refusal.words())]
    EventRefused { event: EventId, refusal: EventRefusal },
    #[error(transparent)]
    Account(#[from] AccountError),
    /// Not transparent, which would hide the first cause from whoever looks for a storage fault.
    #[error("the operation failed")]
    Internal(#[from] anyhow::Error),
}

/// A tournament's refusal, with what its players were called at that moment.
#[derive(Debug)]
pub struct Refused {
    pub tournament: TournamentId,
    pub refusal: Refusal,
    pub rules: Rules,
    /// For organisers.
    pub names: Names,
    /// For helpers.
    pub public_names: Names,
}

impl Error {
    pub(super) fn refused(id: TournamentId, tournament: &Tournament, refusal: Refusal) -> Self {
        let [names, public_names] =
            [NameStyle::Full, tournament.settings().public_names].map(|s| tournament.names(s));
        Self::Refused(Box::new(Refused {
            tournament: id,
            refusal,
            rules: tournament.rules(),
            names,
            public_names,
        }))
    }
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Self::Internal(cause.into())
    }
}
