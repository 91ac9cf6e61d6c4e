//! Deleted groups, events and tournaments. A group's tournaments are hidden with it and return with
//! it. While all of an event's sections are deleted, it stands for them and for their playoffs.

use anyhow::Result;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Db, groups};
use crate::chess::GroupId;

/// A group, an event or a tournament in the bin.
pub struct Binned {
    pub id: Uuid,
    pub is_group: bool,
    pub is_event: bool,
    pub name: String,
    pub deleted_at: i64,
}

/// What the account may restore, the latest first.
pub async fn contents(db: &mut Db, account: i64) -> Result<Vec<Binned>> {
    let binned = query_as!(
        Binned,
        r#"SELECT id AS "id!: Uuid", is_group AS "is_group!: bool", is_event AS "is_event!: bool", name AS "name!: String",
               deleted_at AS "deleted_at!: i64"
           FROM (
               SELECT id, 1 AS is_group, 0 AS is_event, name, deleted_at FROM groups
               WHERE deleted_at IS NOT NULL AND owner_id = ?1
               UNION ALL
               SELECT coalesce(e.id, t.id), 0, e.id IS NOT NULL, coalesce(e.name, t.settings ->> 'name'),
                   max(t.deleted_at)
               FROM tournaments t INDEXED BY binned_tournaments LEFT JOIN groups g ON g.id = t.group_id
                   LEFT JOIN events e ON e.id = t.event_id AND NOT EXISTS (
                       SELECT 1 FROM tournaments WHERE event_id = e.id AND deleted_at IS NULL)
               WHERE t.deleted_at IS NOT NULL AND g.deleted_at IS NULL
                   AND (t.group_id IS NULL AND t.owner_id = ?1
                       OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
                   AND NOT EXISTS (
                       SELECT 1 FROM tournaments s
                       WHERE s.playoff_id = t.id AND t.event_id IS NULL AND s.group_id = t.group_id
                           AND s.deleted_at = t.deleted_at AND s.event_id IS NOT NULL AND NOT EXISTS (
                               SELECT 1 FROM tournaments WHERE event_id = s.event_id AND deleted_at IS NULL))
               GROUP BY 1)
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
    query!(
        "DELETE FROM events WHERE NOT EXISTS (SELECT 1 FROM tournaments WHERE event_id = events.id)"
    )
    .execute(&mut *db)
    .await?;
    query!("DELETE FROM groups WHERE deleted_at < ?", deleted_before).execute(db).await?;
    Ok(())
}
