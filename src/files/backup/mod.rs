//! Groups and tournaments on their way into or out of a backup.

mod awards;
mod checks;
mod codes;
pub mod container;
mod journal;
mod pack;
pub mod stored;
mod teams;
mod unpack;

use crate::{
    chess::{GroupId, TournamentId},
    event::SectionKey,
    files::backup::container::Error,
    group::Group,
    tournament::Tournament,
};

/// What a backup holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archive {
    /// Unix seconds.
    pub made_at: i64,
    pub groups: Vec<SavedGroup>,
    /// The one changed last comes last.
    pub tournaments: Vec<SavedTournament>,
}

/// A group, with who may use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGroup {
    pub id: GroupId,
    /// Usernames, in a backup of a whole installation.
    pub owner: Option<String>,
    pub shared_with: Vec<String>,
    pub share_token: Option<String>,
    pub group: Group,
}

/// A tournament, with its place among the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedTournament {
    pub id: TournamentId,
    pub owner: Option<String>,
    pub group: Option<GroupId>,
    pub share_token: Option<String>,
    pub playoff: Option<TournamentId>,
    pub in_season: bool,
    pub is_unrated: bool,
    pub section: Option<SectionKey>,
    pub created_at: i64,
    /// Without its group's avoid list.
    pub tournament: Tournament,
}

impl Archive {
    /// The backup's file.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        container::write(&pack::archive(self))
    }

    /// Reads a backup. Whatever this returns is safe to store: a file is checked as closely as a
    /// form.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let archive = unpack::archive(container::read(file)?).map_err(Error::Damaged)?;
        checks::archive(&archive).map_err(Error::Damaged)?;
        Ok(archive)
    }
}

impl SavedTournament {
    /// The same bytes for the same state of play.
    pub fn fingerprint(&self) -> Vec<u8> {
        serde_json::to_vec(&pack::play(&self.tournament)).expect("plain data can be written")
    }
}
