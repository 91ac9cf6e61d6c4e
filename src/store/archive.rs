//! Whole tournaments that arrive from a file.

use anyhow::Result;
use sqlx::query;
use uuid::Uuid;

use super::{Db, columns::to_json, save, tournaments};
use crate::record::{Action, Patch, Tournament};

/// What surrounds a tournament's facts.
pub struct Cover {
    pub id: Uuid,
    /// `None` until there is an account.
    pub owner: Option<i64>,
    pub group: Option<Uuid>,
    pub share_token: Option<String>,
    pub in_season: bool,
    pub created_at: i64,
    pub deleted_at: Option<i64>,
}

/// False if the id is taken. `action` starts its log.
pub async fn insert_tournament(
    db: &mut Db,
    cover: &Cover,
    tournament: &Tournament,
    action: &Action,
    now: i64,
) -> Result<bool> {
    let settings = to_json(&tournament.settings)?;
    let inserted = query!(
        "INSERT INTO tournaments (id, owner_id, group_id, settings, share_token, in_season,
             created_at, changed_at, deleted_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
        cover.id,
        cover.owner,
        cover.group,
        settings,
        cover.share_token,
        cover.in_season,
        cover.created_at,
        now,
        cover.deleted_at
    );
    if inserted.execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(false);
    }
    let empty = Tournament::new(tournament.settings.clone());
    save(db, cover.id, tournament, &Patch::between(&empty, tournament)).await?;
    log(db, cover, action, now).await?;
    Ok(true)
}

async fn log(db: &mut Db, cover: &Cover, action: &Action, now: i64) -> Result<()> {
    let revision = tournaments::raise_revision(db, cover.id, now).await?;
    let action = to_json(action)?;
    query!(
        "INSERT INTO changes (tournament_id, number, account_id, made_at, action)
         VALUES (?, ?, ?, ?, ?)",
        cover.id,
        revision,
        cover.owner,
        now,
        action
    )
    .execute(db)
    .await?;
    Ok(())
}
