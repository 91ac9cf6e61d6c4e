//! The digest of each finished tournament, which spares its group's pages from loading it whole.
//!
//! A digest is written in the transaction that writes the facts, so it is never stale.

use std::collections::HashMap;

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use super::{
    Db,
    columns::{from_json, to_json},
};
use crate::{
    chess::{EventId, GroupId, TournamentId},
    group::digest::Digest,
    tournament::{DerivedCache, Tournament},
};

/// Another version may rank differently, or want other fields.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One of a group's tournaments, as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub id: TournamentId,
    /// It changes with the tournament's facts, and with nothing else.
    pub facts_revision: Option<i64>,
    pub event: Option<EventId>,
    pub created_at: i64,
    pub in_season: bool,
    pub is_unrated: bool,
    pub share_token: Option<String>,
}

/// A group's tournaments in the order made, without those in the bin.
pub async fn list(db: &mut Db, group: GroupId) -> Result<Vec<Listed>> {
    let rows = query_as!(
        Listed,
        r#"SELECT t.id AS "id!: TournamentId", d.revision AS "facts_revision?", t.created_at,
               t.event_id AS "event: EventId",
               t.in_season AS "in_season: bool", t.is_unrated AS "is_unrated: bool", t.share_token
           FROM tournaments t LEFT JOIN digests d ON d.tournament_id = t.id
           WHERE t.group_id = ? AND t.deleted_at IS NULL ORDER BY t.created_at, t.rowid"#,
        group
    );
    Ok(rows.fetch_all(db).await?)
}

/// The digests that are stored for any of these tournaments.
pub async fn load(db: &mut Db, ids: &[TournamentId]) -> Result<HashMap<TournamentId, Digest>> {
    let ids = to_json(&ids)?;
    let rows = query!(
        r#"SELECT tournament_id AS "id!: TournamentId", body AS "body!" FROM digests
           WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))
               AND written_by = ? AND body IS NOT NULL"#,
        ids,
        VERSION
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    // The facts can always stand in for a digest that cannot be read.
    Ok(rows.filter_map(|row| Some((row.id, from_json(&row.body).ok()?))).collect())
}

/// Notes that a tournament's facts have been written. Play goes too fast to digest every result,
/// so that waits until it is finished.
pub async fn save(db: &mut Db, id: TournamentId, tournament: &Tournament) -> Result<()> {
    let digest =
        tournament.status().finished.then(|| Digest::of(DerivedCache::default().of(tournament)));
    let body = digest.as_ref().map(to_json).transpose()?;
    query!(
        "INSERT INTO digests (tournament_id, revision, written_by, body)
         SELECT id, revision, ?1, ?2 FROM tournaments WHERE id = ?3
         ON CONFLICT (tournament_id) DO UPDATE
         SET revision = digests.revision + 1, written_by = ?1, body = ?2",
        VERSION,
        body,
        id
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A finished tournament whose digest this version has not written, if there is one.
pub async fn next_undigested(db: &mut Db) -> Result<Option<TournamentId>> {
    let found = query_scalar!(
        r#"SELECT id AS "id!: TournamentId" FROM tournaments t
           WHERE finished AND group_id IS NOT NULL AND NOT EXISTS (
               SELECT 1 FROM digests WHERE tournament_id = t.id AND written_by = ?)
           LIMIT 1"#,
        VERSION
    );
    Ok(found.fetch_optional(db).await?)
}
