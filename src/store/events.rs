//! Events, their sections and their helper links.

use std::collections::BTreeMap;

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use super::{
    Db,
    columns::{from_code, from_json, to_code, to_json},
    headers::HelperLink,
    json,
    tournaments::Version,
};
use crate::{
    chess::{EventId, GroupId, TournamentId},
    event::{Event, SectionKey},
    patch::Rows,
};

/// A helper link for an event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventHelperLink {
    pub event: EventId,
    /// The numbers of the sections that it covers. With none, it covers them all.
    pub sections: Vec<usize>,
    pub link: HelperLink,
}

impl EventHelperLink {
    /// Whether it is good for the section with this number.
    pub fn covers(&self, section: usize) -> bool {
        self.sections.is_empty() || self.sections.contains(&section)
    }
}

pub(super) fn section_key(event: Option<EventId>, number: Option<u32>) -> Option<SectionKey> {
    Some(SectionKey { event: event?, number: number? as usize })
}

pub(super) fn section_columns(key: Option<SectionKey>) -> (Option<EventId>, Option<u32>) {
    key.map(|key| (key.event, key.number as u32)).unzip()
}

pub(super) async fn load(db: &mut Db, group: GroupId) -> Result<BTreeMap<EventId, Event>> {
    let rows = query!(
        r#"SELECT id AS "id!: EventId", name, share_token, prizes, across,
               has_overall AS "has_overall: bool", shows_schools AS "shows_schools: bool"
           FROM events WHERE group_id = ?"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let event = Event {
            name: row.name,
            share_token: row.share_token,
            prizes: json::read_prizes(&row.prizes)?,
            across: from_code(row.across)?,
            has_overall: row.has_overall,
            shows_schools: row.shows_schools,
        };
        Ok((row.id, event))
    })
    .collect()
}

/// Writes the rows that a patch changed. It drops a public link that another event has.
pub(super) async fn save(db: &mut Db, group: GroupId, rows: &Rows<EventId, Event>) -> Result<()> {
    for (id, change) in rows {
        let Some(event) = &change.after else {
            query!("DELETE FROM events WHERE id = ? AND group_id = ?", id, group)
                .execute(&mut *db)
                .await?;
            continue;
        };
        let (prizes, across) = (json::write_prizes(&event.prizes)?, to_code(event.across));
        query!(
            "INSERT INTO events (id, group_id, name, share_token, prizes, across, has_overall, shows_schools)
             VALUES (?1, ?2, ?3,
                 (SELECT ?4 WHERE NOT EXISTS (SELECT 1 FROM events WHERE share_token = ?4 AND id <> ?1)),
                 ?5, ?6, ?7, ?8)
             ON CONFLICT (id) DO UPDATE
             SET name = ?3, share_token = excluded.share_token, prizes = ?5, across = ?6,
                 has_overall = ?7, shows_schools = ?8
             WHERE group_id = ?2",
            id,
            group,
            event.name,
            event.share_token,
            prizes,
            across,
            event.has_overall,
            event.shows_schools
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

/// The group that has an event of this id, in the bin or not.
pub async fn group_of(db: &mut Db, id: EventId) -> Result<Option<GroupId>> {
    let found = query_scalar!(r#"SELECT group_id AS "id!: GroupId" FROM events WHERE id = ?"#, id);
    Ok(found.fetch_optional(db).await?)
}

/// An event's sections, without those in the bin. There are none if its group is there.
pub async fn sections(db: &mut Db, id: EventId) -> Result<Vec<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: TournamentId", t.revision
           FROM events e JOIN groups g ON g.id = e.group_id
               JOIN tournaments t ON t.event_id = e.id AND t.group_id = e.group_id
           WHERE e.id = ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL ORDER BY t.rowid"#,
        id
    );
    Ok(found.fetch_all(db).await?)
}

/// The same, and the playoffs of those sections.
pub async fn sections_and_playoffs(db: &mut Db, id: EventId) -> Result<Vec<Version>> {
    let found = query_as!(
        Version,
        r#"SELECT DISTINCT t.id AS "id!: TournamentId", t.revision
           FROM events e JOIN groups g ON g.id = e.group_id
               JOIN tournaments s ON s.event_id = e.id AND s.group_id = e.group_id
               JOIN tournaments t ON t.id IN (s.id, s.playoff_id)
           WHERE e.id = ? AND coalesce(g.deleted_at, s.deleted_at, t.deleted_at) IS NULL
           ORDER BY t.rowid"#,
        id
    );
    Ok(found.fetch_all(db).await?)
}

/// An event's sections and their playoffs, in the bin or not.
pub async fn tournaments_with_binned(db: &mut Db, id: EventId) -> Result<Vec<TournamentId>> {
    let found = query_scalar!(
        r#"SELECT t.id AS "id!: TournamentId"
           FROM events e JOIN tournaments s ON s.event_id = e.id AND s.group_id = e.group_id
               JOIN tournaments t ON t.id IN (s.id, s.playoff_id) AND t.group_id = e.group_id
           WHERE e.id = ? AND (t.id = s.id OR t.event_id IS NULL)"#,
        id
    );
    Ok(found.fetch_all(db).await?)
}

/// One of an event's sections by its number, unless it is in the bin.
pub async fn section(db: &mut Db, id: EventId, number: usize) -> Result<Option<Version>> {
    let number = i64::try_from(number).unwrap_or(i64::MAX);
    let found = query_as!(
        Version,
        r#"SELECT t.id AS "id!: TournamentId", t.revision
           FROM events e JOIN groups g ON g.id = e.group_id
               JOIN tournaments t ON t.event_id = e.id AND t.group_id = e.group_id
           WHERE e.id = ? AND t.section_number = ? AND t.deleted_at IS NULL AND g.deleted_at IS NULL"#,
        id,
        number
    );
    Ok(found.fetch_optional(db).await?)
}

/// The sections and playoffs that went into the bin last, and so with their event.
pub async fn binned_with(db: &mut Db, id: EventId) -> Result<Vec<TournamentId>> {
    let found = query_scalar!(
        r#"SELECT t.id AS "id!: TournamentId"
           FROM tournaments s JOIN tournaments t ON t.id IN (s.id, s.playoff_id)
           WHERE s.event_id = ?1 AND t.deleted_at = s.deleted_at AND t.group_id IS s.group_id
               AND (t.id = s.id OR t.event_id IS NULL)
               AND s.deleted_at = (SELECT max(deleted_at) FROM tournaments WHERE event_id = ?1)"#,
        id
    );
    Ok(found.fetch_all(db).await?)
}

/// The event that a public link leads to.
pub async fn shared_as(db: &mut Db, token: &str) -> Result<Option<EventId>> {
    let found =
        query_scalar!(r#"SELECT id AS "id!: EventId" FROM events WHERE share_token = ?"#, token);
    Ok(found.fetch_optional(db).await?)
}

struct LinkRow {
    event: EventId,
    sections: String,
    token_hash: Vec<u8>,
    runs_room: bool,
    expires_at: i64,
    made_by: Option<i64>,
}

impl LinkRow {
    fn read(self) -> Result<EventHelperLink> {
        let Self { event, sections, token_hash, runs_room, expires_at, made_by } = self;
        let link = HelperLink { token_hash, expires_at, made_by, runs_room };
        Ok(EventHelperLink { event, sections: from_json(&sections)?, link })
    }
}

/// The helper link with this hash.
pub async fn helper_link(db: &mut Db, token_hash: &[u8]) -> Result<Option<EventHelperLink>> {
    let row = query_as!(
        LinkRow,
        r#"SELECT event_id AS "event: EventId", sections, token_hash, runs_room AS "runs_room: bool",
               expires_at, made_by
           FROM event_helper_links WHERE token_hash = ?"#,
        token_hash
    );
    row.fetch_optional(db).await?.map(LinkRow::read).transpose()
}

/// The helper links of a group's events, in the order made.
pub async fn load_helper_links(db: &mut Db, group: GroupId) -> Result<Vec<EventHelperLink>> {
    let rows = query_as!(
        LinkRow,
        r#"SELECT event_id AS "event: EventId", sections, token_hash, runs_room AS "runs_room: bool",
               expires_at, made_by
           FROM event_helper_links WHERE event_id IN (SELECT id FROM events WHERE group_id = ?)
           ORDER BY rowid"#,
        group
    );
    rows.fetch_all(db).await?.into_iter().map(LinkRow::read).collect()
}

/// Writes them, but for those whose event has gone or whose maker has lost access.
pub(super) async fn save_helper_links(
    db: &mut Db,
    group: GroupId,
    links: &[EventHelperLink],
) -> Result<()> {
    query!(
        "DELETE FROM event_helper_links WHERE event_id IN (SELECT id FROM events WHERE group_id = ?)",
        group
    )
    .execute(&mut *db)
    .await?;
    for EventHelperLink { event, sections, link } in links {
        let sections = to_json(sections)?;
        query!(
            "INSERT INTO event_helper_links (token_hash, event_id, sections, runs_room, expires_at, made_by)
             SELECT ?1, id, ?3, ?4, ?5, ?6 FROM events
             WHERE id = ?2 AND ?6 IN (SELECT account_id FROM group_access WHERE group_id = events.group_id)",
            link.token_hash,
            event,
            sections,
            link.runs_room,
            link.expires_at,
            link.made_by
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
