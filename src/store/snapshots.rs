//! Copies of the whole database, to go back to: one for each of the last seven days, and for
//! thirty days the one from before a migration.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use jiff::{ToSpan, ZonedDateTime, civil::Date};
use sqlx::{
    ConnectOptions, Connection,
    migrate::{Migrate, Migrator},
    sqlite::SqliteConnectOptions,
};

use super::{Db, Store, people::PersonId};
use crate::chess::Name;

const DAYS_KEPT: i32 = 7;
const DAYS_KEPT_AFTER_MIGRATING: i32 = 30;
const BEFORE_MIGRATION: &str = "before-migration-";
const PARTIAL: &str = ".partial-";

/// A copy of the whole database.
#[derive(Clone)]
pub struct SnapshotFile {
    pub path: PathBuf,
    /// It goes once the server has run on this day or a later one.
    pub deleted_on: Date,
}

impl Store {
    pub fn has_snapshots(database: &Path) -> bool {
        list(database).is_ok_and(|snapshots| !snapshots.is_empty())
    }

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
        for old in list(&self.file)?.into_iter().filter(|kept| kept.deleted_on <= today) {
            fs::remove_file(old.path)?;
        }
        Ok(())
    }

    /// One that cannot be read is taken to hold them.
    pub async fn snapshots_holding(
        &self,
        people: &[(PersonId, Name)],
    ) -> Result<Vec<SnapshotFile>> {
        let mut holding = Vec::new();
        for snapshot in list(&self.file)? {
            if holds(&snapshot.path, people).await.unwrap_or(true) {
                holding.push(snapshot);
            }
        }
        Ok(holding)
    }
}

/// The queries are unchecked, as a snapshot may have an earlier schema. The name counts as well as
/// the id, as the child may have been removed and added again, or merged.
async fn holds(snapshot: &Path, people: &[(PersonId, Name)]) -> Result<bool> {
    let options = SqliteConnectOptions::new().filename(snapshot).read_only(true).immutable(true);
    let (mut db, mut is_held) = (options.connect().await?, false);
    for (person, name) in people {
        let by_name = sqlx::query(
            "SELECT 1 FROM members WHERE given_name = ?1 AND family_name = ?2
             UNION ALL SELECT 1 FROM entries WHERE given_name = ?1 AND family_name = ?2",
        );
        let by_id = match *person {
            PersonId::Member(id) => sqlx::query("SELECT 1 FROM members WHERE id = ?").bind(id),
            PersonId::Player(tournament, entry) => {
                let had_been_entered = "SELECT 1 FROM tournaments WHERE id = ? AND last_id >= ?";
                sqlx::query(had_been_entered).bind(tournament).bind(entry.0)
            }
        };
        for query in [by_id, by_name.bind(name.given()).bind(name.family())] {
            is_held |= query.fetch_optional(&mut db).await?.is_some();
        }
    }
    db.close().await?;
    Ok(is_held)
}

/// The soonest to go first. A copy that a power cut left unfinished is listed too, to go next day.
pub fn list(database: &Path) -> Result<Vec<SnapshotFile>> {
    let mut found = Vec::new();
    for file in fs::read_dir(database.with_file_name("snapshots")).into_iter().flatten() {
        let path = file?.path();
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let written = || -> Result<Date> {
            Ok(ZonedDateTime::try_from(path.metadata()?.modified()?)?.date())
        };
        let (made, days) = match name.parse::<Date>() {
            _ if name.starts_with(PARTIAL) => (written()?, 1),
            _ if path.extension().is_none_or(|extension| extension != "db") => continue,
            Ok(day) => (day, DAYS_KEPT),
            _ if name.starts_with(BEFORE_MIGRATION) => (written()?, DAYS_KEPT_AFTER_MIGRATING),
            _ => continue,
        };
        found.push(SnapshotFile { deleted_on: made.saturating_add(days.days()), path });
    }
    found.sort_by_key(|snapshot| snapshot.deleted_on);
    Ok(found)
}

/// Does nothing for a database that is new or up to date.
pub async fn before_migrating(db: &mut Db, file: &Path, migrator: &Migrator) -> Result<()> {
    db.ensure_migrations_table(&migrator.table_name).await?;
    let applied = db.list_applied_migrations(&migrator.table_name).await?;
    let Some(latest) = applied.last() else { return Ok(()) };
    match migrator.iter().find(|migration| migration.version > latest.version) {
        Some(next) => {
            copy(db, &folder_of(file)?.join(format!("{BEFORE_MIGRATION}{}.db", next.version))).await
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
    let partial = tempfile::NamedTempFile::with_prefix_in(PARTIAL, snapshot.with_file_name(""))?;
    let path = partial.path().to_str().context("the data folder's name is not Unicode")?;
    sqlx::query("VACUUM INTO ?").bind(path).execute(db).await?;
    partial.as_file().sync_all()?;
    partial.persist(snapshot)?;
    Ok(())
}

#[cfg(test)]
mod tests {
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
        let last_day = list(&file).unwrap()[0].deleted_on;
        let day = |later: i32| last_day.saturating_add((later - DAYS_KEPT_AFTER_MIGRATING).days());
        for later in 1..=9 {
            store.take_daily_snapshot(day(later)).await.unwrap();
        }

        let week = (3..=9).map(|later| format!("{}.db", day(later)));
        let expected: Vec<_> = week.chain(["before-migration-99.db".into()]).collect();
        assert_eq!(snapshots(&file), expected);
        for name in expected {
            let copy = Store::open(&folder_of(&file).unwrap().join(name)).await.unwrap();
            assert!(accounts::any_exists(&mut copy.reader().await.unwrap()).await.unwrap());
            copy.close().await;
        }

        fs::write(folder_of(&file).unwrap().join("2020-01-01.nextboard"), "").unwrap();
        store.take_daily_snapshot(day(30)).await.unwrap();
        assert_eq!(snapshots(&file), ["2020-01-01.nextboard".into(), format!("{}.db", day(30))]);
    }
}
