//! Copies of the whole database, to go back to: one for each of the last seven days, and for
//! thirty days the one from before a migration. The newest few stay, however old they are.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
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
const ALWAYS_KEPT: usize = 3;
const DAYS_KEPT_AFTER_MIGRATING: i32 = 30;
const BEFORE_MIGRATION: &str = "before-migration-";
const PARTIAL: &str = ".partial-";

/// A copy of the whole database.
#[derive(Clone)]
pub struct SnapshotFile {
    pub path: PathBuf,
    /// It is kept at least until this day.
    pub deleted_on: Date,
    made_on: Date,
    is_unfinished: bool,
}

impl Store {
    /// Whether a database has any, even if it has gone itself.
    pub fn has_snapshots(database: &Path) -> bool {
        list(database).is_ok_and(|snapshots| !snapshots.is_empty())
    }

    /// Copies the database, unless today's copy has been made.
    pub async fn take_daily_snapshot(&self, today: Date) -> Result<()> {
        let folder = folder_of(&self.file)?;
        let snapshot = folder.join(format!("{today}.db"));
        if !snapshot.exists() {
            // The readers may write no file at all, and the writer must stay free for results.
            let mut db = SqliteConnectOptions::new().filename(&self.file).connect().await?;
            copy(&mut db, &snapshot).await?;
            db.close().await?;
        }
        Ok(())
    }

    /// Deletes those that are due by `today`, and those that a wrong clock dated after `latest`.
    /// Both kinds wait until there are enough others.
    pub fn delete_old_snapshots(&self, today: Date, latest: Date) -> Result<()> {
        let (unfinished, mut whole): (Vec<_>, Vec<_>) =
            list(&self.file)?.into_iter().partition(|snapshot| snapshot.is_unfinished);
        whole.sort_by_key(|snapshot| (snapshot.made_on <= latest, snapshot.made_on));
        whole.truncate(whole.len().saturating_sub(ALWAYS_KEPT));
        whole.retain(|snapshot| snapshot.deleted_on <= today || snapshot.made_on > latest);
        Ok(unfinished.iter().chain(&whole).try_for_each(|old| fs::remove_file(&old.path))?)
    }

    /// The snapshots that hold any of these people. One that cannot be read is taken to.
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

/// The soonest to go first. A copy that a power cut left unfinished is listed too.
pub fn list(database: &Path) -> Result<Vec<SnapshotFile>> {
    let mut found = Vec::new();
    for file in fs::read_dir(database.with_file_name("snapshots")).into_iter().flatten() {
        let path = file?.path();
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let is_unfinished = name.starts_with(PARTIAL);
        let written = || -> Result<Date> {
            Ok(ZonedDateTime::try_from(path.metadata()?.modified()?)?.date())
        };
        let (made_on, days) = match name.parse::<Date>() {
            _ if is_unfinished => (written()?, 0),
            _ if path.extension().is_none_or(|extension| extension != "db") => continue,
            Ok(day) => (day, DAYS_KEPT),
            _ if name.starts_with(BEFORE_MIGRATION) => (written()?, DAYS_KEPT_AFTER_MIGRATING),
            _ => continue,
        };
        found.push(SnapshotFile {
            deleted_on: made_on.saturating_add(days.days()),
            made_on,
            is_unfinished,
            path,
        });
    }
    found.sort_by_key(|snapshot| snapshot.deleted_on);
    Ok(found)
}

/// Takes a snapshot, dated `now`. It does nothing for a database that is new or up to date.
pub async fn before_migrating(
    db: &mut Db,
    file: &Path,
    migrator: &Migrator,
    now: i64,
) -> Result<()> {
    db.ensure_migrations_table(&migrator.table_name).await?;
    let applied = db.list_applied_migrations(&migrator.table_name).await?;
    let Some(latest) = applied.last() else { return Ok(()) };
    let next = migrator.iter().find(|migration| migration.version > latest.version);
    let Some(next) = next else { return Ok(()) };
    let snapshot = folder_of(file)?.join(format!("{BEFORE_MIGRATION}{}.db", next.version));
    copy(db, &snapshot).await?;
    // Its name holds no day, so its time of modification is what dates it.
    let snapshot = fs::File::options().write(true).open(snapshot)?;
    Ok(snapshot.set_modified(UNIX_EPOCH + Duration::from_secs(now.try_into()?))?)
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
    use jiff::civil::date;
    use sqlx::{
        SqlSafeStr,
        migrate::{Migration, MigrationType},
    };

    use super::*;
    use crate::store::accounts;

    /// Midday on 21 September 2026, which is that day in nearly every time zone.
    const NOW: i64 = 1_789_992_000;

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
        let store = Store::open(&file, NOW).await.unwrap();
        let mut db = store.writer.acquire().await.unwrap();
        accounts::insert(&mut db, "maria", "hash", true).await.unwrap();
        let mut migrator = sqlx::migrate!();
        before_migrating(&mut db, &file, &migrator, NOW).await.unwrap();
        assert!(snapshots(&file).is_empty());

        let next = Migration::new(99, "".into(), MigrationType::Simple, "".into_sql_str(), false);
        migrator.migrations.to_mut().push(next);
        before_migrating(&mut db, &file, &migrator, NOW).await.unwrap();
        let day = |later: i32| date(2026, 9, 21).saturating_add(later.days());
        let run_on = async |later| {
            store.take_daily_snapshot(day(later)).await.unwrap();
            store.delete_old_snapshots(day(later), day(later + 2)).unwrap();
        };
        for later in 1..=9 {
            run_on(later).await;
        }

        let week = (3..=9).map(|later| format!("{}.db", day(later)));
        let expected: Vec<_> = week.chain(["before-migration-99.db".into()]).collect();
        assert_eq!(snapshots(&file), expected);
        for name in expected {
            let copy = folder.path().join("copy.db");
            fs::copy(folder_of(&file).unwrap().join(name), &copy).unwrap();
            let copy = Store::open(&copy, NOW).await.unwrap();
            assert!(accounts::any_exists(&mut copy.reader().await.unwrap()).await.unwrap());
            copy.close().await;
        }

        for stray in ["2020-01-01.nextboard", "2027-09-21.db", ".partial-abc"] {
            fs::write(folder_of(&file).unwrap().join(stray), "").unwrap();
        }
        run_on(31).await;
        let newest = ["2020-01-01.nextboard", "2026-09-29.db", "2026-09-30.db", "2026-10-22.db"];
        assert_eq!(snapshots(&file), newest);
    }
}
