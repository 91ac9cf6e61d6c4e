//! Makes sure that a database is sound and known before anything is written to it, and migrates it.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, anyhow};
use sqlx::{
    ConnectOptions, Connection,
    migrate::{Migrate, Migrator},
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};

use super::{Db, Fault, Store, snapshots};

/// Refuses a database that is damaged, newer or cannot be written, and brings any other up to date.
pub async fn prepare(options: SqliteConnectOptions, now: i64) -> Result<()> {
    let (file, migrator) = (options.get_filename().to_owned(), sqlx::migrate!());
    check_the_file(&file)?;
    let lock_file = file.with_extension("lock");
    let _only_one_at_a_time = tokio::task::spawn_blocking(move || lock(&lock_file)).await??;
    // With foreign keys on, a migration that rebuilds a table would cascade into its children.
    let options = options.foreign_keys(false);
    let mut db = options.clone().connect().await?;
    let verdict = check_the_contents(&mut db, &migrator).await;
    db.close().await?;
    verdict?;

    let mut db = options.journal_mode(SqliteJournalMode::Wal).connect().await?;
    snapshots::before_migrating(&mut db, &file, &migrator, now)
        .await
        .context("a snapshot could not be made before bringing its tables up to date")?;
    migrator.run(&mut db).await.context("its tables could not be brought up to date")?;
    check_references(&mut db).await?;
    Ok(db.close().await?)
}

/// Waits for any other command that is preparing the database, as both would run its migrations.
/// The file may be another user's, so one that is there is opened only to be read.
fn lock(path: &Path) -> io::Result<fs::File> {
    let file = match fs::File::create_new(path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => fs::File::open(path),
        created => created,
    }?;
    file.lock()?;
    Ok(file)
}

/// SQLite would open a file that it cannot write, and fail only at the first result. It would take
/// an emptied one for a new database, whose snapshots would in time replace the good ones.
fn check_the_file(file: &Path) -> Result<()> {
    tempfile::tempfile_in(file.with_file_name(""))?;
    if file.exists() {
        let is_empty = fs::File::options().append(true).open(file)?.metadata()?.len() == 0;
        if is_empty && Store::has_snapshots(file) {
            return Err(anyhow!(Fault::Damaged).context("the file is empty"));
        }
    }
    Ok(())
}

async fn check_the_contents(db: &mut Db, migrator: &Migrator) -> Result<()> {
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut *db).await?;
    if verdict != "ok" {
        return Err(anyhow!(Fault::Damaged).context(verdict.replace('\n', " ")));
    }
    let ledger = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = ?");
    if ledger.bind(&*migrator.table_name).fetch_optional(&mut *db).await?.is_some() {
        let applied = db.list_applied_migrations(&migrator.table_name).await?;
        if applied.iter().any(|migration| !migrator.version_exists(migration.version)) {
            return Err(Fault::Newer.into());
        }
    }
    Ok(())
}

async fn check_references(db: &mut Db) -> Result<()> {
    match sqlx::query("PRAGMA foreign_key_check").fetch_optional(db).await? {
        Some(_) => {
            Err(anyhow!(Fault::Damaged).context("some rows refer to others that are missing"))
        }
        None => Ok(()),
    }
}
