//! Copies of the whole database, to go back to: one for each of the last seven days, and one from
//! before each migration.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use jiff::{ToSpan, civil::Date};
use sqlx::{
    ConnectOptions, Connection,
    migrate::{Migrate, Migrator},
    sqlite::SqliteConnectOptions,
};

use super::{Db, Store};

const DAYS_KEPT: i32 = 7;

impl Store {
    /// Old ones go only once today's is safely there.
    pub async fn take_daily_snapshot(&self, today: Date) -> Result<()> {
        let folder = folder_of(&self.file)?;
        let snapshot = folder.join(format!("{today}.db"));
        if !snapshot.exists() {
            // The readers may write no file at all, and the writer must stay free for results.
            let mut db = SqliteConnectOptions::new().filename(&self.file).connect().await?;
            copy(&mut db, &snapshot).await?;
            db.close().await?;
        }
        let too_old = today.saturating_sub(DAYS_KEPT.days());
        for file in fs::read_dir(folder)? {
            let path = file?.path();
            let day = path.file_stem().and_then(|stem| stem.to_str()?.parse::<Date>().ok());
            if day.is_some_and(|day| day <= too_old) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

/// Does nothing for a database that is new or up to date.
pub async fn before_migrating(db: &mut Db, file: &Path, migrator: &Migrator) -> Result<()> {
    db.ensure_migrations_table(&migrator.table_name).await?;
    let applied = db.list_applied_migrations(&migrator.table_name).await?;
    let Some(latest) = applied.last() else { return Ok(()) };
    match migrator.iter().find(|migration| migration.version > latest.version) {
        Some(next) => {
            copy(db, &folder_of(file)?.join(format!("before-migration-{}.db", next.version))).await
        }
        None => Ok(()),
    }
}

fn folder_of(database: &Path) -> Result<PathBuf> {
    let folder = database.with_file_name("snapshots");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// By way of another name, so that a snapshot is either whole or not there.
async fn copy(db: &mut Db, snapshot: &Path) -> Result<()> {
    let partial = tempfile::NamedTempFile::new_in(snapshot.with_file_name(""))?;
    let path = partial.path().to_str().context("the data folder's name is not Unicode")?;
    sqlx::query("VACUUM INTO ?").bind(path).execute(db).await?;
    partial.as_file().sync_all()?;
    partial.persist(snapshot)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use sqlx::{
        SqlSafeStr,
        migrate::{Migration, MigrationType},
    };

    use super::*;
    use crate::store::accounts;

    fn snapshots(file: &Path) -> Vec<String> {
        let files = fs::read_dir(folder_of(file).unwrap()).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[tokio::test]
    async fn a_week_is_kept_and_so_is_the_one_before_a_migration() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("nextboard.db");
        let store = Store::open(&file).await.unwrap();
        let mut db = store.writer.acquire().await.unwrap();
        accounts::insert(&mut db, "maria", "hash", true).await.unwrap();
        let mut migrator = sqlx::migrate!();
        before_migrating(&mut db, &file, &migrator).await.unwrap();
        assert!(snapshots(&file).is_empty());

        let next = Migration::new(99, "".into(), MigrationType::Simple, "".into_sql_str(), false);
        migrator.migrations.to_mut().push(next);
        before_migrating(&mut db, &file, &migrator).await.unwrap();
        for day in 1..=9 {
            store.take_daily_snapshot(date(2026, 9, day)).await.unwrap();
        }

        let week = (3..=9).map(|day| format!("2026-09-0{day}.db"));
        let expected: Vec<_> = week.chain(["before-migration-99.db".into()]).collect();
        assert_eq!(snapshots(&file), expected);
        for name in expected {
            let copy = Store::open(&folder_of(&file).unwrap().join(name)).await.unwrap();
            assert!(accounts::any_exists(&mut copy.reader().await.unwrap()).await.unwrap());
        }
    }
}
