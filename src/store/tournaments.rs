//! Finds tournaments, and keeps what surrounds their facts: owner, revision and public link.

use anyhow::Result;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{
    Db,
    columns::{from_json, to_json},
};
use crate::tournament::Settings;

/// A tournament as it stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub id: Uuid,
    pub revision: i64,
}

pub struct Summary {
    pub version: Version,
    pub group: Option<(Uuid, String)>,
    pub settings: Settings,
    pub finished: bool,
    pub players: usize,
    pub published_rounds: usize,
    pub in_season: bool,
    pub created_at: i64,
}

/// The account's tournaments, or those of one of its groups, the latest changed first.
pub async fn visible_to(db: &mut Db, account: i64, group: Option<Uuid>) -> Result<Vec<Summary>> {
    let rows = query!(
        r#"SELECT t.id AS "id!: Uuid", t.revision, t.group_id AS "group_id: Uuid",
               g.name AS "group_name?", t.settings, t.finished AS "finished: bool",
               t.in_season AS "in_season: bool", t.created_at,
               (SELECT count(*) FROM entries WHERE tournament_id = t.id) AS "players!: u32",
               (SELECT count(*) FROM rounds WHERE tournament_id = t.id AND published) AS "rounds!: u32"
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.deleted_at IS NULL AND g.deleted_at IS NULL AND (?2 IS NULL OR t.group_id = ?2)
               AND (t.group_id IS NULL AND t.owner_id = ?1
                   OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
           ORDER BY t.changed_at DESC, t.rowid DESC"#,
        account,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        Ok(Summary {
            version: Version { id: row.id, revision: row.revision },
            group: row.group_id.zip(row.group_name),
            settings: from_json(&row.settings)?,
            finished: row.finished,
            players: row.players as usize,
            published_rounds: row.rounds as usize,
            in_season: row.in_season,
            created_at: row.created_at,
        })
    })
    .collect()
}

pub async fn access(db: &mut Db, id: Uuid, account: i64) -> Result<Option<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: Uuid", t.revision
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.id = ?1 AND t.deleted_at IS NULL AND g.deleted_at IS NULL
               AND (t.group_id IS NULL AND t.owner_id = ?2
                   OR EXISTS (SELECT 1 FROM group_access WHERE group_id = t.group_id AND account_id = ?2))"#,
        id,
        account
    );
    Ok(found.fetch_optional(db).await?)
}

pub async fn shared_as(db: &mut Db, token: &str) -> Result<Option<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: Uuid", t.revision
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.share_token = ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL"#,
        token
    );
    Ok(found.fetch_optional(db).await?)
}

pub struct Header {
    pub id: Uuid,
    pub revision: i64,
    pub group: Option<Uuid>,
    pub share_token: Option<String>,
    pub playoff: Option<Uuid>,
    pub playoff_token: Option<String>,
}

/// In the order of `ids`.
pub async fn headers(db: &mut Db, ids: &[Uuid]) -> Result<Vec<Header>> {
    let ids = to_json(&ids)?;
    let headers = query_as!(
        Header,
        r#"SELECT t.id AS "id!: Uuid", t.revision, t.group_id AS "group: Uuid", t.share_token,
               p.id AS "playoff?: Uuid", p.share_token AS "playoff_token?"
           FROM json_each(?) wanted JOIN tournaments t ON t.id = unhex(wanted.value, '-')
               LEFT JOIN tournaments p ON p.id = t.playoff_id AND p.deleted_at IS NULL
                   AND p.group_id IS t.group_id AND (t.group_id IS NOT NULL OR p.owner_id IS t.owner_id)
           ORDER BY wanted.key"#,
        ids
    );
    Ok(headers.fetch_all(db).await?)
}

/// False if the id is taken.
pub async fn insert(
    db: &mut Db,
    id: Uuid,
    owner: i64,
    group: Option<Uuid>,
    settings: &Settings,
    now: i64,
) -> Result<bool> {
    let settings = to_json(settings)?;
    let inserted = query!(
        "INSERT INTO tournaments (id, owner_id, group_id, settings, created_at, changed_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?5) ON CONFLICT DO NOTHING",
        id,
        owner,
        group,
        settings,
        now
    );
    Ok(inserted.execute(db).await?.rows_affected() == 1)
}

pub async fn raise_revision(db: &mut Db, id: Uuid, now: i64) -> Result<i64> {
    let raised = query!(
        "UPDATE tournaments SET revision = revision + 1, changed_at = ? WHERE id = ? RETURNING revision",
        now,
        id
    );
    Ok(raised.fetch_one(db).await?.revision)
}

pub async fn set_share_token(db: &mut Db, id: Uuid, token: Option<&str>) -> Result<()> {
    query!("UPDATE tournaments SET share_token = ? WHERE id = ?", token, id)
        .execute(&mut *db)
        .await?;
    raise_revision_before_playoff(db, id).await
}

pub async fn set_playoff(db: &mut Db, id: Uuid, playoff: Uuid) -> Result<()> {
    query!(
        "UPDATE tournaments SET playoff_id = ?, revision = revision + 1 WHERE id = ?",
        playoff,
        id
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A tournament's pages link to its playoff, so they change when that comes, goes or is shared.
pub(super) async fn raise_revision_before_playoff(db: &mut Db, playoff: Uuid) -> Result<()> {
    query!("UPDATE tournaments SET revision = revision + 1 WHERE playoff_id = ?", playoff)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn set_in_season(db: &mut Db, group: Uuid, id: Uuid, counts: bool) -> Result<()> {
    query!("UPDATE tournaments SET in_season = ? WHERE id = ? AND group_id = ?", counts, id, group)
        .execute(db)
        .await?;
    Ok(())
}

/// The drop-in events whose register was taken on `day`, and whose play is not paused.
pub async fn in_drop_in_play(db: &mut Db, day: &str) -> Result<Vec<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT id AS "id!: Uuid", revision FROM tournaments t
           WHERE NOT finished AND paused_at IS NULL AND deleted_at IS NULL
               AND EXISTS (SELECT 1 FROM presence WHERE tournament_id = t.id)
               AND EXISTS (SELECT 1 FROM rounds WHERE tournament_id = t.id AND paired_on = ?)"#,
        day
    );
    Ok(found.fetch_all(db).await?)
}
