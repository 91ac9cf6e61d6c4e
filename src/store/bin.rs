//! Deleted groups and tournaments. A group's tournaments are hidden with it and return with it.

use anyhow::Result;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Db, groups};
use crate::chess::GroupId;

/// A group or a tournament in the bin.
pub struct Binned {
    pub id: Uuid,
    pub is_group: bool,
    pub name: String,
    pub deleted_at: i64,
}

/// What the account may restore, the latest first.
pub async fn contents(db: &mut Db, account: i64) -> Result<Vec<Binned>> {
    let binned = query_as!(
        Binned,
        r#"SELECT id AS "id!: Uuid", is_group AS "is_group!: bool", name AS "name!: String",
               deleted_at AS "deleted_at!: i64"
           FROM (
               SELECT id, 1 AS is_group, name, deleted_at FROM groups
               WHERE deleted_at IS NOT NULL AND owner_id = ?1
               UNION ALL
               SELECT t.id, 0, t.settings ->> 'name', t.deleted_at
               FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
               WHERE t.deleted_at IS NOT NULL AND g.deleted_at IS NULL
                   AND (t.group_id IS NULL AND t.owner_id = ?1
                       OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1)))
           ORDER BY deleted_at DESC"#,
        account
    );
    Ok(binned.fetch_all(db).await?)
}

/// Takes a group out of the bin, and with it its tournaments.
pub async fn take_out_group(db: &mut Db, id: GroupId) -> Result<()> {
    query!("UPDATE groups SET deleted_at = NULL WHERE id = ?", id).execute(&mut *db).await?;
    groups::raise_revisions_of_tournaments(db, id).await
}

/// Deletes for good whatever has been in the bin long enough.
pub async fn empty(db: &mut Db, deleted_before: i64) -> Result<()> {
    query!("DELETE FROM tournaments WHERE deleted_at < ?", deleted_before)
        .execute(&mut *db)
        .await?;
    query!("DELETE FROM groups WHERE deleted_at < ?", deleted_before).execute(db).await?;
    Ok(())
}
