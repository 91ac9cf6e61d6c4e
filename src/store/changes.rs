//! The log of who changed what, and the patches that Undo reverses.

use anyhow::Result;
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{
    Db,
    columns::{from_json, to_json},
    tournaments::Version,
};
use crate::tournament::{Action, Patch};

/// How far back in a tournament's log Undo can reach.
const UNDOABLE_CHANGES: i64 = 200;

/// Who makes a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Organiser(i64),
    Helper,
    /// Patience running out.
    Clock,
}

impl From<i64> for Actor {
    fn from(account: i64) -> Self {
        Self::Organiser(account)
    }
}

impl Actor {
    fn columns(self) -> (Option<i64>, bool) {
        (
            if let Self::Organiser(account) = self { Some(account) } else { None },
            self == Self::Helper,
        )
    }
}

pub struct Change {
    pub number: i64,
    pub by: Option<String>,
    pub made_at: i64,
    pub action: Action,
}

/// A change with no patch cannot be undone.
pub async fn log(
    db: &mut Db,
    version: Version,
    actor: impl Into<Actor>,
    now: i64,
    action: &Action,
    patch: Option<&Patch>,
) -> Result<()> {
    let (account, by_helper) = actor.into().columns();
    let (action, patch) = (to_json(action)?, patch.map(to_json).transpose()?);
    query!(
        "INSERT INTO changes (tournament_id, number, account_id, by_helper, made_at, action, patch)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
        version.id,
        version.revision,
        account,
        by_helper,
        now,
        action,
        patch
    )
    .execute(&mut *db)
    .await?;
    let too_old = version.revision - UNDOABLE_CHANGES;
    query!(
        "UPDATE changes INDEXED BY undoable_changes SET patch = NULL
         WHERE tournament_id = ? AND patch IS NOT NULL AND number <= ?",
        version.id,
        too_old
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Up to `count` changes numbered below `before`, the latest first.
pub async fn page(db: &mut Db, tournament: Uuid, before: i64, count: u32) -> Result<Vec<Change>> {
    let rows = query!(
        r#"SELECT number, iif(by_helper, 'A helper', username) AS "username?: String", made_at, action
           FROM changes LEFT JOIN accounts ON accounts.id = account_id
           WHERE tournament_id = ? AND number < ? ORDER BY number DESC LIMIT ?"#,
        tournament,
        before,
        count
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let action = from_json(&row.action)?;
        Ok(Change { number: row.number, by: row.username, made_at: row.made_at, action })
    })
    .collect()
}

/// The actor's latest change that can still be undone.
pub async fn last_undoable(db: &mut Db, tournament: Uuid, actor: Actor) -> Result<Option<Change>> {
    let (account, by_helper) = actor.columns();
    let row = query!(
        "SELECT number, made_at, action FROM changes
         WHERE tournament_id = ? AND account_id IS ? AND by_helper = ? AND patch IS NOT NULL
         ORDER BY number DESC LIMIT 1",
        tournament,
        account,
        by_helper
    );
    let Some(row) = row.fetch_optional(db).await? else { return Ok(None) };
    let action = from_json(&row.action)?;
    Ok(Some(Change { number: row.number, by: None, made_at: row.made_at, action }))
}

/// Hands a change's patch over, so that it is undone only once.
pub async fn take_patch(db: &mut Db, tournament: Uuid, number: i64) -> Result<Patch> {
    let patch = query_scalar!(
        r#"SELECT patch AS "patch!" FROM changes WHERE tournament_id = ? AND number = ?"#,
        tournament,
        number
    );
    let patch = from_json(&patch.fetch_one(&mut *db).await?)?;
    query!(
        "UPDATE changes SET patch = NULL WHERE tournament_id = ? AND number = ?",
        tournament,
        number
    )
    .execute(db)
    .await?;
    Ok(patch)
}

/// A patch that names a member who is gone could not be applied, and would keep their name.
pub async fn forget_patches_of_member(db: &mut Db, member: Uuid) -> Result<()> {
    let member = member.to_string();
    query!(
        "UPDATE changes SET patch = NULL
         WHERE patch IS NOT NULL AND number <= (
             SELECT max(number) FROM changes naming
             WHERE naming.tournament_id = changes.tournament_id
                 AND naming.patch IS NOT NULL AND instr(naming.patch, ?))",
        member
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn forget_old_patches(db: &mut Db, made_before: i64) -> Result<()> {
    query!("UPDATE changes SET patch = NULL WHERE patch IS NOT NULL AND made_at < ?", made_before)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn forget_patches_of_tournament(db: &mut Db, tournament: Uuid) -> Result<()> {
    query!(
        "UPDATE changes SET patch = NULL WHERE tournament_id = ? AND patch IS NOT NULL",
        tournament
    )
    .execute(db)
    .await?;
    Ok(())
}
