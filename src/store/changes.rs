//! The logs of who changed what, and the patches that Undo reverses.

use anyhow::Result;
use serde::de::DeserializeOwned;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{
    Db,
    columns::{from_json, to_json},
    headers::{GroupHeader, Header},
    json,
};
use crate::{
    chess::{EventId, GroupId, MemberId, TournamentId},
    group::{GroupAction, GroupPatch},
    patch::Changed,
    tournament::{Action, Patch},
};

/// How far back in a log Undo can reach.
const UNDOABLE_CHANGES: i64 = 200;

/// Who makes a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Organiser(i64),
    /// One browser's use of one helper link.
    Helper([u8; 32]),
    /// The passing of time, or whoever runs a command.
    System,
}

impl Actor {
    fn columns(self) -> (Option<i64>, Option<Vec<u8>>) {
        match self {
            Self::Organiser(account) => (Some(account), None),
            Self::Helper(key) => (None, Some(key.to_vec())),
            Self::System => (None, None),
        }
    }
}

/// Whose log a change is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    Tournament(TournamentId),
    Group(GroupId),
}

impl Log {
    fn id(self) -> Uuid {
        match self {
            Self::Tournament(TournamentId(id)) | Self::Group(GroupId(id)) => id,
        }
    }
}

/// What a change did, and in whose log that is to be said.
#[derive(Clone, Debug)]
pub enum LogLine {
    Tournament(TournamentId, Action),
    Group(GroupId, GroupAction),
}

impl LogLine {
    /// The log that it goes in.
    pub fn log(&self) -> Log {
        match *self {
            Self::Tournament(id, _) => Log::Tournament(id),
            Self::Group(id, _) => Log::Group(id),
        }
    }
}

/// A line that has been read from a log.
pub struct Change<A = Action> {
    pub number: i64,
    /// It rises with each line, in whichever log.
    pub serial: i64,
    pub by: Author,
    pub made_at: i64,
    pub action: A,
    /// Whether its patch is still kept.
    pub is_undoable: bool,
}

/// Who made a change that is in a log.
pub enum Author {
    Organiser(String),
    /// With the name that they gave, if any.
    Helper(Option<String>),
    /// An organiser who has since been removed, or a command.
    Unknown,
}

/// Everything that one change wrote.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct ChangePatch {
    pub tournaments: Vec<TournamentChange>,
    pub groups: Vec<GroupChange>,
}

impl ChangePatch {
    /// A helper link that a new one has replaced is revoked, so Undo must not bring it back.
    pub fn forget_replaced_links(&mut self) {
        for Changed { before, after } in
            self.tournaments.iter_mut().filter_map(|t| t.header.as_mut())
        {
            before
                .helper_link
                .take_if(|old| after.helper_link.as_ref().is_some_and(|new| new != old));
        }
    }
}

/// What a change wrote to one tournament.
#[derive(Debug, PartialEq, Eq)]
pub struct TournamentChange {
    pub id: TournamentId,
    pub header: Option<Changed<Header>>,
    pub facts: Patch,
}

/// What a change wrote to one group.
#[derive(Debug, PartialEq, Eq)]
pub struct GroupChange {
    pub id: GroupId,
    pub header: Option<Changed<GroupHeader>>,
    pub facts: GroupPatch,
}

struct Row {
    number: i64,
    serial: i64,
    helper_name: Option<String>,
    username: Option<String>,
    by_helper: bool,
    made_at: i64,
    action: String,
    is_undoable: bool,
}

impl Row {
    fn read<A: DeserializeOwned>(self) -> Result<Change<A>> {
        let Self { number, serial, helper_name, username, by_helper, made_at, action, is_undoable } =
            self;
        let by = if by_helper { Author::Helper(helper_name) } else { Author::Unknown };
        let by = username.map_or(by, Author::Organiser);
        Ok(Change { number, serial, by, made_at, action: from_json(&action)?, is_undoable })
    }
}

/// Adds a line to a log. With no patch it cannot be undone. Anything but an Undo or a Redo ends
/// the actor's chance to redo.
pub async fn log(
    db: &mut Db,
    line: &LogLine,
    number: i64,
    actor: Actor,
    now: i64,
    patch: Option<&ChangePatch>,
) -> Result<()> {
    let (tournament, group, action, is_undo, is_redo) = match line {
        LogLine::Tournament(id, action) => {
            let is_undo = matches!(action, Action::Undid(_));
            (Some(*id), None, to_json(action)?, is_undo, matches!(action, Action::Redid(_)))
        }
        LogLine::Group(id, action) => {
            let is_undo = matches!(action, GroupAction::Undid(_));
            (None, Some(*id), to_json(action)?, is_undo, matches!(action, GroupAction::Redid(_)))
        }
    };
    let ((account, helper), patch) = (actor.columns(), patch.map(json::write_patch).transpose()?);
    let (log, too_old, ends_redo) =
        (line.log().id(), number - UNDOABLE_CHANGES, !is_undo && !is_redo);
    query!(
        "UPDATE changes INDEXED BY undoable_changes SET patch = NULL
         WHERE log_id = ? AND patch IS NOT NULL
             AND (number <= ? OR ? AND is_undo AND account_id IS ? AND helper_key IS ?)",
        log,
        too_old,
        ends_redo,
        account,
        helper
    )
    .execute(&mut *db)
    .await?;
    query!(
        "INSERT INTO changes (tournament_id, group_id, number, account_id, by_helper, helper_key,
             made_at, action, is_undo, patch)
         VALUES (?1, ?2, ?3, ?4, ?5 IS NOT NULL, ?5, ?6, ?7, ?8, ?9)",
        tournament,
        group,
        number,
        account,
        helper,
        now,
        action,
        is_undo,
        patch
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Puts a helper's name to a line that has just been added.
pub async fn sign(db: &mut Db, log: Log, number: i64, name: &str) -> Result<()> {
    let log = log.id();
    query!("UPDATE changes SET helper_name = ? WHERE log_id = ? AND number = ?", name, log, number)
        .execute(db)
        .await?;
    Ok(())
}

/// How often an action is in a group's log.
pub async fn count(db: &mut Db, log: GroupId, action: &GroupAction) -> Result<i64> {
    let action = to_json(action)?;
    let lines =
        query_scalar!("SELECT count(*) FROM changes WHERE log_id = ? AND action = ?", log, action);
    Ok(lines.fetch_one(db).await?)
}

/// Up to `count` changes numbered below `before`, the latest first.
pub async fn page<A: DeserializeOwned>(
    db: &mut Db,
    log: Log,
    before: i64,
    count: u32,
) -> Result<Vec<Change<A>>> {
    let log = log.id();
    let rows = query_as!(
        Row,
        r#"SELECT number AS "number!", username AS "username?", by_helper AS "by_helper: bool", made_at, action,
               patch IS NOT NULL AS "is_undoable!: bool", changes.rowid AS "serial!: i64", helper_name
           FROM changes LEFT JOIN accounts ON accounts.id = account_id
           WHERE log_id = ? AND number < ? ORDER BY number DESC LIMIT ?"#,
        log,
        before,
        count
    );
    rows.fetch_all(db).await?.into_iter().map(Row::read).collect()
}

/// The changes that an actor's own buttons would reverse.
pub struct Reversible<A = Action> {
    /// Their latest change that can still be undone.
    pub undo: Option<Change<A>>,
    /// Their latest Undo, if they have changed nothing since.
    pub redo: Option<Change<A>>,
}

/// What the actor can undo and redo in one log.
pub async fn reversible<A: DeserializeOwned>(
    db: &mut Db,
    log: Log,
    actor: Actor,
) -> Result<Reversible<A>> {
    let (log, (account, helper)) = (log.id(), actor.columns());
    let rows = query!(
        r#"SELECT number AS "number!: i64", made_at AS "made_at!", action AS "action!",
               is_undo AS "is_undo!: bool", changes.rowid AS "serial!: i64"
           FROM (SELECT 0 AS wanted UNION ALL SELECT 1) JOIN changes ON changes.rowid = (
               SELECT rowid FROM changes INDEXED BY undoable_changes
               WHERE log_id = ? AND account_id IS ? AND helper_key IS ? AND is_undo = wanted
                   AND patch IS NOT NULL
               ORDER BY number DESC LIMIT 1)"#,
        log,
        account,
        helper
    );
    let mut found = Reversible { undo: None, redo: None };
    for row in rows.fetch_all(db).await? {
        let (number, made_at, action) = (row.number, row.made_at, from_json(&row.action)?);
        let change = Change {
            number,
            serial: row.serial,
            by: Author::Unknown,
            made_at,
            action,
            is_undoable: true,
        };
        *(if row.is_undo { &mut found.redo } else { &mut found.undo }) = Some(change);
    }
    Ok(found)
}

/// Whether any of these actions is in a tournament's log after the change `number`.
pub async fn any_since(
    db: &mut Db,
    log: TournamentId,
    number: i64,
    actions: &[Action],
) -> Result<bool> {
    let actions = to_json(&actions)?;
    let found = query_scalar!(
        "SELECT number FROM changes WHERE log_id = ? AND number > ? AND instr(?, action) LIMIT 1",
        log,
        number,
        actions
    );
    Ok(found.fetch_optional(db).await?.is_some())
}

/// A change's patch, if it is still kept.
pub async fn patch(db: &mut Db, log: Log, number: i64) -> Result<Option<ChangePatch>> {
    let log = log.id();
    let patch =
        query_scalar!("SELECT patch FROM changes WHERE log_id = ? AND number = ?", log, number);
    patch.fetch_optional(db).await?.flatten().as_deref().map(json::read_patch).transpose()
}

/// Drops one change's patch, so that it is reversed only once.
pub async fn forget_patch(db: &mut Db, log: Log, number: i64) -> Result<()> {
    let log = log.id();
    query!("UPDATE changes SET patch = NULL WHERE log_id = ? AND number = ?", log, number)
        .execute(db)
        .await?;
    Ok(())
}

/// Drops the patches of every change in a log that was this `action`, or undid or redid it.
pub async fn forget_patches_of_action(
    db: &mut Db,
    log: TournamentId,
    action: &Action,
) -> Result<()> {
    forget_patches_logged_as(db, log.0, to_json(action)?).await
}

/// As [`forget_patches_of_action`], in a group's log.
pub async fn forget_patches_of_group_action(
    db: &mut Db,
    log: GroupId,
    action: &GroupAction,
) -> Result<()> {
    forget_patches_logged_as(db, log.0, to_json(action)?).await
}

/// Takes out of the patches of a group and its tournaments each public link that Undo or Redo
/// would bring back. With an `event`, only that event's patches and its sections' are changed.
pub async fn forget_links_in_patches(
    db: &mut Db,
    group: GroupId,
    event: Option<EventId>,
) -> Result<()> {
    let event = event.map(|id| id.to_string());
    let links = query!(
        r#"SELECT changes.rowid AS "serial!: i64", value ->> '$.header.before.share_token' AS "token!: String"
           FROM changes, json_each(patch, '$.tournaments')
           WHERE instr(patch, 'share_token')
               AND (log_id = ?1 AND (?2 IS NULL OR instr(action, ?2)) OR log_id IN (
                   SELECT id FROM tournaments
                   WHERE group_id = ?1 AND (?2 IS NULL OR event_id = unhex(?2, '-'))))
               AND value ->> '$.header.before.share_token' IS NOT NULL
               AND value ->> '$.header.after.share_token' IS NULL"#,
        group,
        event
    );
    for link in links.fetch_all(&mut *db).await? {
        query!(
            "UPDATE changes SET patch = replace(patch, json_quote(?), 'null') WHERE rowid = ?",
            link.token,
            link.serial
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn forget_patches_logged_as(db: &mut Db, log: Uuid, action: String) -> Result<()> {
    query!(
        "UPDATE changes SET patch = NULL WHERE log_id = ? AND patch IS NOT NULL AND instr(action, ?)",
        log,
        action
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops every patch that could hold an erased member's name, and those before it in its log.
pub async fn forget_patches_of_member(db: &mut Db, member: MemberId) -> Result<()> {
    forget_patches_naming(db, member.0).await
}

/// Drops every patch that could hold the name of one of a tournament's players.
pub async fn forget_patches_of_tournament(db: &mut Db, tournament: TournamentId) -> Result<()> {
    query!("UPDATE changes SET patch = NULL WHERE log_id = ? AND patch IS NOT NULL", tournament)
        .execute(&mut *db)
        .await?;
    forget_patches_naming(db, tournament.0).await
}

async fn forget_patches_naming(db: &mut Db, id: Uuid) -> Result<()> {
    let id = id.to_string();
    query!(
        "WITH naming AS MATERIALIZED (
             SELECT log_id, max(number) AS last FROM changes
             WHERE patch IS NOT NULL AND instr(patch, ?) GROUP BY log_id)
         UPDATE changes SET patch = NULL FROM naming
         WHERE changes.log_id = naming.log_id AND number <= last AND patch IS NOT NULL",
        id
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops the patches that have been kept long enough.
pub async fn forget_old_patches(db: &mut Db, made_before: i64) -> Result<()> {
    query!("UPDATE changes SET patch = NULL WHERE patch IS NOT NULL AND made_at < ?", made_before)
        .execute(db)
        .await?;
    Ok(())
}
