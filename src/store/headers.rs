//! What surrounds the facts of a tournament or a group: where it belongs, and who can reach it.

use anyhow::Result;
use sqlx::{query, query_scalar};

use super::{
    Db,
    columns::to_json,
    events::{self, EventHelperLink},
    tournaments::Version,
};
use crate::{
    chess::{EventId, GroupId, TournamentId},
    event::SectionKey,
    patch::{Changed, by_field},
};

/// A tournament's place in this installation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub group: Option<GroupId>,
    pub share_token: Option<String>,
    pub helper_link: Option<HelperLink>,
    pub playoff: Option<TournamentId>,
    pub in_season: bool,
    /// Whether its games are left out of the group's club ratings.
    pub is_unrated: bool,
    pub section: Option<SectionKey>,
    /// When it went into the bin.
    pub deleted_at: Option<i64>,
}

by_field!(Header {
    group,
    share_token,
    helper_link,
    playoff,
    in_season,
    is_unrated,
    section,
    deleted_at
});

/// The link that lets a helper enter results. It grants changes, so only a hash is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelperLink {
    pub token_hash: Vec<u8>,
    pub expires_at: i64,
    pub made_by: Option<i64>,
    /// Whether it can also take the register, check players in, give breaks and pause.
    pub runs_room: bool,
}

/// A group's place in this installation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupHeader {
    /// The colleagues' accounts, in order.
    pub shared_with: Vec<i64>,
    /// Those of its events.
    pub helper_links: Vec<EventHelperLink>,
    /// The token of its lasting public link.
    pub share_token: Option<String>,
    /// When it went into the bin, with its tournaments.
    pub deleted_at: Option<i64>,
}

by_field!(GroupHeader { shared_with, helper_links, share_token, deleted_at });

/// A playoff, or the tournament that one follows, where it is there to be linked to.
#[derive(Clone)]
pub struct Linked {
    pub id: TournamentId,
    pub share_token: Option<String>,
}

/// A header as it is read, with its revision and the tournaments that it is linked with.
pub struct Loaded {
    pub version: Version,
    pub header: Header,
    pub playoff: Option<Linked>,
    pub playoff_of: Option<Linked>,
}

/// In the order of `ids`. A link counts only between two that the same people may run.
pub async fn load(db: &mut Db, ids: &[TournamentId]) -> Result<Vec<Loaded>> {
    let ids = to_json(&ids)?;
    let rows = query!(
        r#"SELECT t.id AS "id!: TournamentId", t.revision, t.group_id AS "group: GroupId",
               t.share_token, t.playoff_id AS "playoff: TournamentId", t.in_season AS "in_season: bool",
               t.is_unrated AS "is_unrated: bool", t.event_id AS "event: EventId",
               t.section_number AS "section: u32", h.runs_room AS "runs_room?: bool",
               t.deleted_at, h.token_hash AS "token_hash?", h.expires_at AS "expires_at?", h.made_by,
               p.id AS "next?: TournamentId", p.share_token AS "next_token?",
               e.id AS "earlier?: TournamentId", e.share_token AS "earlier_token?"
           FROM json_each(?) wanted JOIN tournaments t ON t.id = unhex(wanted.value, '-')
               LEFT JOIN helper_links h ON h.tournament_id = t.id
               LEFT JOIN tournaments p ON p.id = t.playoff_id AND p.deleted_at IS NULL
                   AND p.group_id IS t.group_id AND (t.group_id IS NOT NULL OR p.owner_id IS t.owner_id)
               LEFT JOIN tournaments e ON e.id = (
                   SELECT id FROM tournaments
                   WHERE playoff_id = t.id AND deleted_at IS NULL AND group_id IS t.group_id
                       AND (t.group_id IS NOT NULL OR owner_id IS t.owner_id)
                   ORDER BY rowid LIMIT 1)
           ORDER BY wanted.key"#,
        ids
    );
    let loaded = rows.fetch_all(db).await?.into_iter().map(|row| Loaded {
        version: Version { id: row.id, revision: row.revision },
        header: Header {
            group: row.group,
            share_token: row.share_token,
            helper_link: row.token_hash.zip(row.expires_at).map(|(token_hash, expires_at)| {
                HelperLink {
                    token_hash,
                    expires_at,
                    made_by: row.made_by,
                    runs_room: row.runs_room == Some(true),
                }
            }),
            playoff: row.playoff,
            in_season: row.in_season,
            is_unrated: row.is_unrated,
            section: events::section_key(row.event, row.section),
            deleted_at: row.deleted_at,
        },
        playoff: row.next.map(|id| Linked { id, share_token: row.next_token }),
        playoff_of: row.earlier.map(|id| Linked { id, share_token: row.earlier_token }),
    });
    Ok(loaded.collect())
}

/// Writes a tournament's header.
pub async fn save(db: &mut Db, id: TournamentId, change: &Changed<Header>) -> Result<()> {
    let header = &change.after;
    let (event, number) = events::section_columns(header.section);
    raise_linked_revisions(db, id).await?;
    query!(
        "UPDATE tournaments
         SET group_id = ?, share_token = ?, playoff_id = ?, in_season = ?, is_unrated = ?,
             deleted_at = ?, event_id = ?, section_number = ?
         WHERE id = ?",
        header.group,
        header.share_token,
        header.playoff,
        header.in_season,
        header.is_unrated,
        header.deleted_at,
        event,
        number,
        id
    )
    .execute(&mut *db)
    .await?;
    if header.playoff != change.before.playoff {
        raise_linked_revisions(db, id).await?;
    }
    query!("DELETE FROM helper_links WHERE tournament_id = ?", id).execute(&mut *db).await?;
    let Some(link) = &header.helper_link else { return Ok(()) };
    query!(
        "INSERT INTO helper_links (tournament_id, token_hash, expires_at, made_by, runs_room)
         VALUES (?, ?, ?, ?, ?)",
        id,
        link.token_hash,
        link.expires_at,
        link.made_by,
        link.runs_room
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A tournament and its playoff link to each other, so the pages of each follow the other's header.
pub(super) async fn raise_linked_revisions(db: &mut Db, id: TournamentId) -> Result<()> {
    query!(
        "UPDATE tournaments SET revision = revision + 1
         WHERE playoff_id = ?1 OR id = (SELECT playoff_id FROM tournaments WHERE id = ?1)",
        id
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Reads a group's header.
pub async fn load_of_group(db: &mut Db, id: GroupId) -> Result<GroupHeader> {
    let row = query!("SELECT share_token, deleted_at FROM groups WHERE id = ?", id);
    let row = row.fetch_one(&mut *db).await?;
    let (share_token, deleted_at) = (row.share_token, row.deleted_at);
    let shared_with =
        query_scalar!("SELECT account_id FROM group_shares WHERE group_id = ? ORDER BY 1", id);
    let shared_with = shared_with.fetch_all(&mut *db).await?;
    let helper_links = events::load_helper_links(db, id).await?;
    Ok(GroupHeader { shared_with, helper_links, share_token, deleted_at })
}

/// Writes a group's header, passing over ids that are no account's and a public link that another
/// group has. The helper links of anyone who has lost access end with it.
pub async fn save_of_group(db: &mut Db, id: GroupId, header: &GroupHeader) -> Result<()> {
    query!(
        "UPDATE groups SET deleted_at = ?1,
             share_token = (
                 SELECT ?2 WHERE NOT EXISTS (SELECT 1 FROM groups WHERE share_token = ?2 AND id <> ?3))
         WHERE id = ?3",
        header.deleted_at,
        header.share_token,
        id
    )
        .execute(&mut *db)
        .await?;
    query!("DELETE FROM group_shares WHERE group_id = ?", id).execute(&mut *db).await?;
    let accounts = to_json(&header.shared_with)?;
    query!(
        "INSERT INTO group_shares (group_id, account_id)
         SELECT ?, id FROM accounts WHERE id IN (SELECT value FROM json_each(?))",
        id,
        accounts
    )
    .execute(&mut *db)
    .await?;
    query!(
        "DELETE FROM helper_links
         WHERE tournament_id IN (SELECT id FROM tournaments WHERE group_id = ?1)
             AND made_by NOT IN (SELECT account_id FROM group_access WHERE group_id = ?1)",
        id
    )
    .execute(&mut *db)
    .await?;
    events::save_helper_links(db, id, &header.helper_links).await?;
    super::groups::raise_revisions_of_tournaments(db, id).await
}
