//! Finds tournaments, and counts their revisions.

use anyhow::Result;
use sqlx::{query, query_as};

use super::{Db, columns::to_json, json};
use crate::{
    chess::{EventId, GroupId, TournamentId},
    tournament::Settings,
};

/// A tournament as it stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub id: TournamentId,
    pub revision: i64,
}

/// What a list of tournaments shows of one, without loading it.
#[derive(Clone)]
pub struct Summary {
    pub version: Version,
    pub group: Option<(GroupId, String)>,
    /// The event that it is a section of.
    pub event: Option<EventId>,
    pub settings: Settings,
    pub finished: bool,
    pub players: usize,
    pub published_rounds: usize,
    pub in_season: bool,
    pub created_at: i64,
}

impl Summary {
    /// The one that "Same as last time" copies: the newest that is not a section, a playoff or
    /// otherwise outside its season.
    pub fn last_set_up<'a>(all: impl DoubleEndedIterator<Item = &'a Self>) -> Option<&'a Self> {
        all.rev()
            .filter(|it| it.in_season && it.event.is_none())
            .max_by_key(|summary| summary.created_at)
    }
}

/// The account's tournaments, or those of one of its groups, the latest changed first.
pub async fn versions_visible_to(
    db: &mut Db,
    account: i64,
    group: Option<GroupId>,
) -> Result<Vec<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: TournamentId", t.revision
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.deleted_at IS NULL AND g.deleted_at IS NULL AND (?2 IS NULL OR t.group_id = ?2)
               AND (t.group_id IS NULL AND t.owner_id = ?1
                   OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
           ORDER BY t.changed_at DESC, t.rowid DESC"#,
        account,
        group
    );
    Ok(found.fetch_all(db).await?)
}

/// The summaries of the same tournaments.
pub async fn visible_to(db: &mut Db, account: i64, group: Option<GroupId>) -> Result<Vec<Summary>> {
    let versions = versions_visible_to(db, account, group).await?;
    summaries(db, &Vec::from_iter(versions.iter().map(|version| version.id))).await
}

/// In the order of `ids`, without any that is gone.
pub async fn summaries(db: &mut Db, ids: &[TournamentId]) -> Result<Vec<Summary>> {
    let ids = to_json(&ids)?;
    let rows = query_as!(
        SummaryRow,
        r#"SELECT t.id AS "id!: TournamentId", t.revision, t.group_id AS "group_id: GroupId", g.name AS "group_name?",
               t.settings, t.finished AS "finished: bool", t.in_season AS "in_season: bool", t.created_at,
               e.id AS "event?: EventId",
               (SELECT count(*) FROM entries WHERE tournament_id = t.id) AS "players!: u32",
               (SELECT count(*) FROM rounds WHERE tournament_id = t.id AND published) AS "rounds!: u32"
           FROM json_each(?) wanted JOIN tournaments t ON t.id = unhex(wanted.value, '-')
               LEFT JOIN groups g ON g.id = t.group_id LEFT JOIN events e ON e.id = t.event_id
           ORDER BY wanted.key"#,
        ids
    );
    rows.fetch_all(db).await?.into_iter().map(SummaryRow::read).collect()
}

/// What a new tournament can start from.
#[derive(Default)]
pub struct StartingPoints {
    /// The account's groups, with their names.
    pub groups: Vec<(GroupId, String)>,
    /// The name of the tournament that [`Summary::last_set_up`] would find.
    pub last: Option<String>,
}

/// With a `group`, `last` is one of its own. It is one query, as each costs more to ask than to run.
pub async fn starting_points(
    db: &mut Db,
    account: i64,
    group: Option<GroupId>,
) -> Result<StartingPoints> {
    let rows = query!(
        r#"SELECT id AS "group?: GroupId", name AS "name!: String" FROM groups
           WHERE deleted_at IS NULL AND id IN (SELECT group_id FROM group_access WHERE account_id = ?1)
           UNION ALL SELECT * FROM (
               SELECT NULL, t.settings ->> '$.name'
               FROM tournaments t INDEXED BY tournaments_by_age LEFT JOIN groups g ON g.id = t.group_id
                   LEFT JOIN events e ON e.id = t.event_id
               WHERE t.deleted_at IS NULL AND g.deleted_at IS NULL AND (?2 IS NULL OR t.group_id = ?2)
                   AND (t.group_id IS NULL AND t.owner_id = ?1
                       OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
                   AND t.in_season AND e.id IS NULL
               ORDER BY t.created_at DESC, t.changed_at DESC, t.rowid DESC LIMIT 1)"#,
        account,
        group
    );
    let mut found = StartingPoints::default();
    for row in rows.fetch_all(db).await? {
        match row.group {
            Some(group) => found.groups.push((group, row.name)),
            None => found.last = Some(row.name),
        }
    }
    Ok(found)
}

struct SummaryRow {
    id: TournamentId,
    revision: i64,
    group_id: Option<GroupId>,
    group_name: Option<String>,
    settings: String,
    finished: bool,
    in_season: bool,
    created_at: i64,
    event: Option<EventId>,
    players: u32,
    rounds: u32,
}

impl SummaryRow {
    fn read(self) -> Result<Summary> {
        Ok(Summary {
            version: Version { id: self.id, revision: self.revision },
            group: self.group_id.zip(self.group_name),
            event: self.event,
            settings: json::read_settings(&self.settings)?,
            finished: self.finished,
            players: self.players as usize,
            published_rounds: self.rounds as usize,
            in_season: self.in_season,
            created_at: self.created_at,
        })
    }
}

/// The tournament, if the account may run it.
pub async fn access(db: &mut Db, id: TournamentId, account: i64) -> Result<Option<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: TournamentId", t.revision
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.id = ?1 AND t.deleted_at IS NULL AND g.deleted_at IS NULL
               AND (t.group_id IS NULL AND t.owner_id = ?2
                   OR EXISTS (SELECT 1 FROM group_access WHERE group_id = t.group_id AND account_id = ?2))"#,
        id,
        account
    );
    Ok(found.fetch_optional(db).await?)
}

/// The tournament that a public link leads to.
pub async fn shared_as(db: &mut Db, token: &str) -> Result<Option<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: TournamentId", t.revision
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
           WHERE t.share_token = ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL"#,
        token
    );
    Ok(found.fetch_optional(db).await?)
}

/// Makes an empty tournament, in the bin. It gives false if the id is taken, by a group too.
pub async fn insert(
    db: &mut Db,
    id: TournamentId,
    owner: Option<i64>,
    group: Option<GroupId>,
    settings: &Settings,
    now: i64,
) -> Result<bool> {
    let settings = json::write_settings(settings)?;
    let inserted = query!(
        "INSERT INTO tournaments (id, owner_id, group_id, settings, created_at, changed_at, deleted_at)
         SELECT ?1, ?2, ?3, ?4, ?5, ?5, ?5 WHERE ?1 NOT IN (SELECT id FROM groups)
         ON CONFLICT DO NOTHING",
        id,
        owner,
        group,
        settings,
        now
    );
    Ok(inserted.execute(db).await?.rows_affected() == 1)
}

/// Makes a tournament's pages out of date, and returns its new revision.
pub async fn raise_revision(db: &mut Db, id: TournamentId, now: i64) -> Result<i64> {
    let raised = query!(
        "UPDATE tournaments SET revision = revision + 1, changed_at = ? WHERE id = ? RETURNING revision",
        now,
        id
    );
    Ok(raised.fetch_one(db).await?.revision)
}

/// The drop-in events whose register was taken on `day`, and whose play is not paused.
pub async fn in_drop_in_play(db: &mut Db, day: &str) -> Result<Vec<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT id AS "id!: TournamentId", revision FROM tournaments t
           WHERE NOT finished AND paused_at IS NULL AND deleted_at IS NULL
               AND EXISTS (SELECT 1 FROM presence WHERE tournament_id = t.id)
               AND EXISTS (SELECT 1 FROM rounds WHERE tournament_id = t.id AND paired_on = ?)"#,
        day
    );
    Ok(found.fetch_all(db).await?)
}

/// The tournament that a helper link is for, when the link expires, and whether it runs the room.
pub async fn helped_by(db: &mut Db, token_hash: &[u8]) -> Result<Option<(Version, i64, bool)>> {
    let found = query!(
        r#"SELECT t.id AS "id!: TournamentId", t.revision, h.expires_at, h.runs_room AS "runs_room: bool"
           FROM helper_links h JOIN tournaments t ON t.id = h.tournament_id
           LEFT JOIN groups g ON g.id = t.group_id
           WHERE h.token_hash = ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL"#,
        token_hash
    );
    let found = found.fetch_optional(db).await?;
    Ok(found
        .map(|row| (Version { id: row.id, revision: row.revision }, row.expires_at, row.runs_room)))
}
