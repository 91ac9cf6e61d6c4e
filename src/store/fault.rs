//! The ways in which storage fails that whoever runs the server can do something about.

use std::io;

/// SQLite's primary result codes.
const BUSY: i32 = 5;
const READONLY: i32 = 8;
const IOERR: i32 = 10;
const CORRUPT: i32 = 11;
const FULL: i32 = 13;
const CANTOPEN: i32 = 14;
const NOTADB: i32 = 26;
/// The extended code for a shared-memory file that could not be made its full size.
const IOERR_SHMSIZE: i32 = IOERR | 19 << 8;

/// A failure of storage, with its cause in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("The disk that holds Nextboard’s data is full.")]
    DiskFull,
    #[error("Nextboard is not allowed to write in its data folder.")]
    ReadOnly,
    #[error("The disk that holds Nextboard’s data could not be read or written.")]
    DiskFailed,
    #[error("Nextboard’s database is damaged.")]
    Damaged,
    #[error("This database was written by a newer Nextboard.")]
    Newer,
    #[error("Nextboard’s database is busy with something long, such as restoring a backup.")]
    Busy,
}

impl Fault {
    /// The fault that caused an error, if it is one of these.
    pub fn behind(error: &anyhow::Error) -> Option<Self> {
        error.chain().find_map(|cause| {
            let of_database = || Self::of_code(cause.downcast_ref::<sqlx::Error>()?);
            let of_file = || Self::of_kind(cause.downcast_ref::<io::Error>()?.kind());
            cause.downcast_ref().copied().or_else(of_database).or_else(of_file)
        })
    }

    fn of_code(error: &sqlx::Error) -> Option<Self> {
        if matches!(error, sqlx::Error::PoolTimedOut) {
            return Some(Self::Busy);
        }
        let code: i32 = error.as_database_error()?.code()?.parse().ok()?;
        match (code & 0xff, code) {
            (FULL, _) | (_, IOERR_SHMSIZE) => Some(Self::DiskFull),
            (READONLY | CANTOPEN, _) => Some(Self::ReadOnly),
            (BUSY, _) => Some(Self::Busy),
            (IOERR, _) => Some(Self::DiskFailed),
            (CORRUPT | NOTADB, _) => Some(Self::Damaged),
            _ => None,
        }
    }

    fn of_kind(kind: io::ErrorKind) -> Option<Self> {
        use io::ErrorKind::*;
        match kind {
            StorageFull | QuotaExceeded => Some(Self::DiskFull),
            PermissionDenied | ReadOnlyFilesystem => Some(Self::ReadOnly),
            _ => None,
        }
    }

    /// What whoever runs the server can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::DiskFull => "Free some space on the computer that runs it, then try again.",
            Self::ReadOnly => {
                "Give the user who runs it permission to write there, or name another folder with \
                 --data."
            }
            Self::DiskFailed => {
                "Check that the disk is connected and has free space, then try again."
            }
            Self::Damaged => {
                "With Nextboard stopped, move nextboard.db and any nextboard.db-wal and \
                 nextboard.db-shm out of the data folder, and keep them. Then copy the latest file \
                 in its snapshots folder to nextboard.db, or start afresh and restore a backup."
            }
            Self::Busy => "Wait a moment, then try again.",
            Self::Newer => "Install that version or a later one to open it.",
        }
    }
}
