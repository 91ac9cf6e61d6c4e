//! All SQL. Queries are checked against the schema when the crate is compiled.

pub mod accounts;
pub mod archive;
pub mod bin;
pub mod changes;
mod columns;
pub mod digests;
pub mod events;
mod fault;
pub mod groups;
pub mod headers;
pub mod journal;
mod json;
mod load;
mod open;
pub mod people;
pub mod readings;
mod save;
mod snapshots;
mod teams;
pub mod tournaments;

use std::{
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
pub use fault::Fault;
pub use load::load;
pub use save::save;
pub use snapshots::SnapshotFile;
use sqlx::{
    Sqlite, SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

/// A connection, or a transaction on one.
pub type Db = sqlx::SqliteConnection;

const READERS: u32 = 4;
/// With SQLite's usual 2 MB, a large import writes and reads the same index pages again and again.
const WRITER_CACHE_KIB: u32 = 8000;

/// A change waits this long for a restore or an import in this process. For one that a command
/// makes, it waits only as long as the busy timeout.
const LONGEST_QUEUE: Duration = Duration::from_secs(300);

/// The database. SQLite has one writer at a time, so writes queue for one connection rather than
/// race for a lock.
#[derive(Clone)]
pub struct Store {
    writer: SqlitePool,
    readers: SqlitePool,
    file: PathBuf,
    commits: Arc<AtomicU64>,
}

impl Store {
    /// Creates the file if it is missing, and brings its schema up to date. A snapshot made
    /// before that is dated `now`.
    pub async fn open(file: &Path, now: i64) -> Result<Self> {
        let options = SqliteConnectOptions::new()
            .filename(file)
            .create_if_missing(true)
            .synchronous(SqliteSynchronous::Full)
            .foreign_keys(true)
            // Names that are deleted are overwritten, and none goes into a temporary file.
            .pragma("secure_delete", "on")
            .pragma("temp_store", "memory")
            .busy_timeout(Duration::from_secs(10));
        open::prepare(options.clone(), now).await?;
        let options = options.journal_mode(SqliteJournalMode::Wal);
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        let writing = options.clone().pragma("cache_size", format!("-{WRITER_CACHE_KIB}"));
        let writer = pool(1).acquire_timeout(LONGEST_QUEUE).connect_with(writing).await?;
        let readers = pool(READERS).connect_with(options.pragma("query_only", "on")).await?;
        Ok(Self { writer, readers, file: file.to_owned(), commits: Arc::default() })
    }

    /// A connection for a single query.
    pub async fn reader(&self) -> Result<sqlx::pool::PoolConnection<Sqlite>> {
        Ok(self.readers.acquire().await?)
    }

    /// A transaction for several queries that must see one moment.
    pub async fn read(&self) -> Result<sqlx::Transaction<'static, Sqlite>> {
        Ok(self.readers.begin().await?)
    }

    /// Waits for the writer, and begins a transaction on it.
    pub async fn write(&self) -> Result<Transaction> {
        let inner = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Transaction { inner, commits: self.commits.clone() })
    }

    /// How many changes this process has announced, so that what it read earlier can be known for
    /// current.
    pub fn commits(&self) -> u64 {
        self.commits.load(Ordering::SeqCst)
    }

    /// Rewrites the file and empties the write-ahead log, so that nothing deleted is left in either.
    pub async fn scrub(&self) -> Result<()> {
        let mut db = self.writer.acquire().await?;
        sqlx::query("VACUUM").execute(&mut *db).await?;
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: bool = checkpoint.fetch_one(&mut *db).await?;
        anyhow::ensure!(!was_blocked, "another program is reading the database");
        Ok(())
    }

    /// Closes the file. The writer goes last, so that it folds the write-ahead log into it.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// A change, which is rolled back unless it is committed.
pub struct Transaction {
    inner: sqlx::Transaction<'static, Sqlite>,
    commits: Arc<AtomicU64>,
}

impl Transaction {
    /// Returns once the change is on the disk.
    pub async fn commit(self) -> sqlx::Result<()> {
        let outcome = self.inner.commit().await;
        self.commits.fetch_add(1, Ordering::SeqCst);
        outcome
    }

    /// The same, but left out of [`Store::commits`], for a caller that brings the caches up to date.
    pub async fn commit_unannounced(self) -> sqlx::Result<()> {
        self.inner.commit().await
    }
}

impl Deref for Transaction {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.inner
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.inner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn sqlite_is_built_to_plan_each_query_once() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("test.db"), 0).await.unwrap();
        let is_used = sqlx::query_scalar("SELECT sqlite_compileoption_used('ENABLE_QPSG')");
        let is_used: bool = is_used.fetch_one(&mut *store.reader().await.unwrap()).await.unwrap();
        assert!(is_used, "LIBSQLITE3_FLAGS in .cargo/config.toml did not reach the build");
    }
}
