//! The links that let a helper enter results. They grant changes, so only a hash is kept.

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Db, tournaments::Version};

/// Replaces any link that the tournament had.
pub async fn set(db: &mut Db, tournament: Uuid, token_hash: &[u8], expires_at: i64) -> Result<()> {
    query!(
        "INSERT OR REPLACE INTO helper_links (tournament_id, token_hash, expires_at) VALUES (?, ?, ?)",
        tournament,
        token_hash,
        expires_at
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn remove(db: &mut Db, tournament: Uuid) -> Result<()> {
    query!("DELETE FROM helper_links WHERE tournament_id = ?", tournament).execute(db).await?;
    Ok(())
}

/// When the tournament's link expires, if it has one that has not.
pub async fn expiry(db: &mut Db, tournament: Uuid, now: i64) -> Result<Option<i64>> {
    let found = query_scalar!(
        "SELECT expires_at FROM helper_links WHERE tournament_id = ? AND expires_at > ?",
        tournament,
        now
    );
    Ok(found.fetch_optional(db).await?)
}

pub async fn tournament_of(db: &mut Db, token_hash: &[u8], now: i64) -> Result<Option<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: Uuid", t.revision
           FROM helper_links h JOIN tournaments t ON t.id = h.tournament_id
           LEFT JOIN groups g ON g.id = t.group_id
           WHERE h.token_hash = ? AND h.expires_at > ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL"#,
        token_hash,
        now
    );
    Ok(found.fetch_optional(db).await?)
}
