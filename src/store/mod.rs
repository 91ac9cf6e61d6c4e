//! All SQL. Queries are checked against the schema when the crate is compiled.

pub mod accounts;
pub mod archive;
pub mod bin;
pub mod changes;
mod columns;
pub mod groups;
pub mod helper_links;
mod load;
mod save;
mod snapshots;
pub mod tournaments;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
pub use load::load;
pub use save::save;
use sqlx::{
    ConnectOptions, Connection, Sqlite, SqlitePool,
    migrate::MigrateError,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

pub type Db = sqlx::SqliteConnection;
pub type Transaction = sqlx::Transaction<'static, Sqlite>;

const READERS: u32 = 4;

/// SQLite has one writer at a time, so writes queue for one connection rather than race for a lock.
#[derive(Clone)]
pub struct Store {
    writer: SqlitePool,
    readers: SqlitePool,
    file: PathBuf,
}

impl Store {
    /// Creates the file if it is missing, and brings its schema up to date.
    pub async fn open(file: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new()
            .filename(file)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .foreign_keys(true)
            .busy_timeout(Duration::from_secs(10))
            .disable_statement_logging();
        migrate(options.clone()).await?;
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        let writer = pool(1).connect_with(options.clone()).await?;
        let readers = pool(READERS).connect_with(options.pragma("query_only", "on")).await?;
        Ok(Self { writer, readers, file: file.to_owned() })
    }

    /// For a single query.
    pub async fn reader(&self) -> Result<sqlx::pool::PoolConnection<Sqlite>> {
        Ok(self.readers.acquire().await?)
    }

    /// For several queries that must see one moment.
    pub async fn read(&self) -> Result<Transaction> {
        Ok(self.readers.begin().await?)
    }

    pub async fn write(&self) -> Result<Transaction> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    /// The writer goes last, so that it folds the write-ahead log into the one file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// With foreign keys on, a migration that rebuilds a table would cascade into its children.
async fn migrate(options: SqliteConnectOptions) -> Result<()> {
    let file = options.get_filename().to_owned();
    let (mut db, migrator) = (options.foreign_keys(false).connect().await?, sqlx::migrate!());
    snapshots::before_migrating(&mut db, &file, &migrator)
        .await
        .context("a snapshot could not be made before bringing its tables up to date")?;
    match migrator.run(&mut db).await {
        Err(MigrateError::VersionMissing(_)) => {
            bail!("it was written by a newer Nextboard; install that version to open it")
        }
        outcome => outcome.context("its tables could not be brought up to date")?,
    }
    if sqlx::query("PRAGMA foreign_key_check").fetch_optional(&mut db).await?.is_some() {
        bail!("it is damaged: some of its rows refer to others that are missing");
    }
    Ok(db.close().await?)
}
