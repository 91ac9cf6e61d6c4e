//! Whole groups and tournaments, as they go into a backup or arrive from a file.
//!
//! Where a query takes an optional account, `None` may see everything.

use anyhow::{Context, Result};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{
    Db,
    changes::{self, Actor, ChangePatch, Log, LogLine},
    columns::to_json,
    events, groups, headers, json, load, save, tournaments,
};
use crate::{
    chess::{EventId, GroupId, TournamentId},
    files::backup::{SavedGroup, SavedTournament},
    group::GroupAction,
    tournament::{Patch, Tournament},
};

/// The account's groups, or just `only`. The bin is left out.
pub async fn groups(
    db: &mut Db,
    account: Option<i64>,
    only: Option<GroupId>,
) -> Result<Vec<SavedGroup>> {
    let rows = query!(
        r#"SELECT g.id AS "id!: GroupId", username AS "owner?", g.share_token
           FROM groups g LEFT JOIN accounts ON accounts.id = owner_id AND ?1 IS NULL
           WHERE deleted_at IS NULL AND (?2 IS NULL OR g.id = ?2)
               AND (?1 IS NULL OR g.id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
           ORDER BY g.rowid"#,
        account,
        only
    );
    let mut saved = Vec::new();
    for row in rows.fetch_all(&mut *db).await? {
        let colleagues = query_scalar!(
            "SELECT username FROM group_shares JOIN accounts ON accounts.id = account_id
             WHERE group_id = ? AND ? IS NULL ORDER BY username_key",
            row.id,
            account
        );
        let shared_with = colleagues.fetch_all(&mut *db).await?;
        let mut group = groups::load(db, row.id).await?;
        for event in group.journal.events.keys().copied().collect::<Vec<_>>() {
            if events::sections(db, event).await?.is_empty() {
                group.journal.events.remove(&event);
            }
        }
        let share_token = row.share_token;
        saved.push(SavedGroup { id: row.id, owner: row.owner, shared_with, share_token, group });
    }
    Ok(saved)
}

/// The account's tournaments, or those of the group `only`. The bin is left out. They come in the
/// order made, which ratings follow and a restore must keep.
pub async fn tournaments(
    db: &mut Db,
    account: Option<i64>,
    only: Option<GroupId>,
) -> Result<Vec<SavedTournament>> {
    let rows = query!(
        r#"SELECT t.id AS "id!: TournamentId", username AS "owner?", t.group_id AS "group: GroupId",
               t.share_token, t.playoff_id AS "playoff: TournamentId", t.in_season AS "in_season: bool", t.created_at,
               t.is_unrated AS "is_unrated: bool", e.id AS "event?: EventId",
               t.section_number AS "section: u32"
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
               LEFT JOIN events e ON e.id = t.event_id
               LEFT JOIN accounts ON accounts.id = t.owner_id AND ?1 IS NULL
           WHERE t.deleted_at IS NULL AND g.deleted_at IS NULL AND (?2 IS NULL OR t.group_id = ?2)
               AND (?1 IS NULL OR t.group_id IS NULL AND t.owner_id = ?1
                   OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
           ORDER BY t.created_at, t.rowid"#,
        account,
        only
    );
    let rows = rows.fetch_all(&mut *db).await?;
    let mut loaded = load(db, &rows.iter().map(|row| row.id).collect::<Vec<_>>()).await?;
    let mut saved = Vec::new();
    for row in rows {
        saved.push(SavedTournament {
            id: row.id,
            owner: row.owner,
            group: row.group,
            share_token: row.share_token,
            playoff: row.playoff,
            in_season: row.in_season,
            is_unrated: row.is_unrated,
            section: events::section_key(row.event, row.section),
            created_at: row.created_at,
            tournament: loaded.remove(&row.id).context("a listed tournament is missing")?,
        });
    }
    Ok(saved)
}

/// What already has an id.
pub struct Holder {
    /// Whether a restore may treat it as the one in the file.
    pub is_ours: bool,
    pub is_binned: bool,
}

/// What has the id of a group in a file. Only its owner may take a group out of the bin.
pub async fn group_holding(
    db: &mut Db,
    id: GroupId,
    account: Option<i64>,
) -> Result<Option<Holder>> {
    let holder = query_as!(
        Holder,
        r#"SELECT deleted_at IS NOT NULL AS "is_binned!: bool",
               (?2 IS NULL OR owner_id IS ?2 OR deleted_at IS NULL AND EXISTS (
                   SELECT 1 FROM group_shares WHERE group_id = ?1 AND account_id = ?2
               )) AS "is_ours!: bool"
           FROM groups WHERE id = ?1"#,
        id,
        account
    );
    Ok(holder.fetch_optional(db).await?)
}

/// What has the id of a tournament in a file. `group` must be one that the account may change.
pub async fn tournament_holding(
    db: &mut Db,
    id: TournamentId,
    group: Option<GroupId>,
    account: Option<i64>,
) -> Result<Option<Holder>> {
    let holder = query_as!(
        Holder,
        r#"SELECT deleted_at IS NOT NULL AS "is_binned!: bool",
               (group_id IS ?2 AND (?2 IS NOT NULL OR ?3 IS NULL OR owner_id IS ?3)) AS "is_ours!: bool"
           FROM tournaments WHERE id = ?1"#,
        id,
        group,
        account
    );
    Ok(holder.fetch_optional(db).await?)
}

/// Whether a member, an avoid entry or an event of some other group has this id.
pub async fn is_held_outside(db: &mut Db, id: Uuid, group: GroupId) -> Result<bool> {
    let holder = query_scalar!(
        "SELECT position FROM members WHERE id = ?1 AND group_id <> ?2
         UNION ALL SELECT position FROM group_avoids WHERE id = ?1 AND group_id <> ?2
         UNION ALL SELECT has_overall FROM events WHERE id = ?1 AND group_id <> ?2",
        id,
        group
    );
    Ok(holder.fetch_optional(db).await?.is_some())
}

/// Whether the group's log shows that a member has been erased.
pub async fn has_had_erasure(db: &mut Db, group: GroupId) -> Result<bool> {
    let action = to_json(&GroupAction::MemberErased)?;
    let line = query_scalar!(
        "SELECT number FROM changes WHERE group_id = ? AND action = ? LIMIT 1",
        group,
        action
    );
    Ok(line.fetch_optional(db).await?.is_some())
}

/// Whether the group has a public link, or one of its tournaments that is not itself in the bin.
pub async fn has_public_link(db: &mut Db, group: GroupId) -> Result<bool> {
    let shared = query_scalar!(
        "SELECT revision FROM tournaments
         WHERE group_id = ?1 AND share_token IS NOT NULL AND deleted_at IS NULL
         UNION ALL SELECT revision FROM groups WHERE id = ?1 AND share_token IS NOT NULL LIMIT 1",
        group
    );
    Ok(shared.fetch_optional(db).await?.is_some())
}

/// Stores a whole tournament under an id that is free. It drops a public link that another
/// tournament has.
pub async fn insert_tournament(
    db: &mut Db,
    saved: &SavedTournament,
    owner: Option<i64>,

    now: i64,
) -> Result<()> {
    let (tournament, settings) =
        (&saved.tournament, json::write_settings(saved.tournament.settings())?);
    let (event, number) = events::section_columns(saved.section);
    // The id may have been here before, so revisions start from the time and never come round again.
    let inserted = query!(
        "INSERT INTO tournaments
             (id, owner_id, group_id, settings, share_token, in_season, created_at, changed_at, revision,
             playoff_id, is_unrated, event_id, section_number)
         VALUES (?1, ?2, ?3, ?4,
             (SELECT ?5 WHERE NOT EXISTS (SELECT 1 FROM tournaments WHERE share_token = ?5)),
             ?6, ?7, ?8, ?8, ?9, ?10, ?11, ?12)",
        saved.id,
        owner,
        saved.group,
        settings,
        saved.share_token,
        saved.in_season,
        saved.created_at,
        now,
        saved.playoff,
        saved.is_unrated,
        event,
        number
    );
    inserted.execute(&mut *db).await?;
    headers::raise_linked_revisions(db, saved.id).await?;
    let empty = Tournament::new(tournament.settings().clone());
    save(db, saved.id, tournament, &Patch::between(&empty, tournament)).await
}

/// Adds a line to a log. With a `patch`, the actor can undo it.
pub async fn log(
    db: &mut Db,
    line: &LogLine,
    by: Actor,
    now: i64,
    patch: Option<&ChangePatch>,
) -> Result<()> {
    let number = match line.log() {
        Log::Tournament(id) => tournaments::raise_revision(db, id, now).await?,
        Log::Group(id) => groups::raise_revision(db, id).await?,
    };
    changes::log(db, line, number, by, now, patch).await
}
