//! Everywhere that a person's name is kept: rosters, tournaments and Undo's patches, in the bin or not.

use std::{fmt, str::FromStr};

use anyhow::Result;
use sqlx::query;
use uuid::Uuid;

use super::{Db, columns::from_json};
use crate::{
    chess::{EntryId, Name},
    tournament::{Entry, Patch},
};

/// Nothing ties a member of one group to a member of another, so a child may be several of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PersonId {
    Member(Uuid),
    /// Entered in one tournament, and on no roster.
    Player(Uuid, EntryId),
}

/// One place where a person's name is.
pub struct Trace {
    pub person: PersonId,
    pub name: Name,
    pub place: Place,
    /// The group's name or the tournament's.
    pub title: String,
    pub is_binned: bool,
}

pub enum Place {
    Roster {
        group: Uuid,
        member: Uuid,
    },
    Entry(Uuid, EntryId),
    /// An entry as it was before a change that can still be undone.
    Undo(Uuid, Entry),
}

impl PersonId {
    fn of_entry(tournament: Uuid, entry: EntryId, member: Option<Uuid>) -> Self {
        member.map_or(Self::Player(tournament, entry), Self::Member)
    }
}

impl fmt::Display for PersonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(member) => member.fmt(f),
            Self::Player(tournament, entry) => write!(f, "{tournament}.{entry}"),
        }
    }
}

impl FromStr for PersonId {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.split_once('.') {
            Some((tournament, entry)) => Self::Player(tournament.parse()?, entry.parse()?),
            None => Self::Member(text.parse()?),
        })
    }
}

/// In all the groups and tournaments that the account can reach.
pub async fn traces(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let mut traces = on_rosters(db, account).await?;
    traces.extend(in_tournaments(db, account).await?);
    Ok(traces)
}

async fn on_rosters(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let rows = query!(
        r#"SELECT m.id AS "id!: Uuid", g.id AS "group!: Uuid", given_name, family_name, g.name,
               g.deleted_at IS NOT NULL AS "is_binned!: bool"
           FROM members m JOIN groups g ON g.id = m.group_id
           WHERE g.id IN (SELECT group_id FROM group_access WHERE account_id = ?)
           ORDER BY g.rowid, position"#,
        account
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        Ok(Trace {
            person: PersonId::Member(row.id),
            name: Name::new(&row.given_name, &row.family_name)?,
            place: Place::Roster { group: row.group, member: row.id },
            title: row.name,
            is_binned: row.is_binned,
        })
    })
    .collect()
}

async fn in_tournaments(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let rows = query!(
        r#"WITH names AS (
               SELECT tournament_id, id, member_id, given_name, family_name, NULL AS patch FROM entries
               UNION ALL
               SELECT tournament_id, 0, NULL, '', '', patch FROM changes
               WHERE patch IS NOT NULL AND patch ->> '$.entries[0]' IS NOT NULL)
           SELECT t.id AS "tournament!: Uuid", t.settings ->> 'name' AS "title!: String",
               coalesce(t.deleted_at, g.deleted_at) IS NOT NULL AS "is_binned!: bool",
               n.id AS "entry!: u32", n.member_id AS "member?: Uuid", n.patch AS "patch?: String",
               n.given_name AS "given!: String", n.family_name AS "family!: String"
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
               JOIN names n ON n.tournament_id = t.id
           WHERE t.group_id IS NULL AND t.owner_id = ?1
               OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1)
           ORDER BY t.created_at, t.rowid, n.patch IS NOT NULL"#,
        account
    );
    let mut traces = Vec::new();
    for row in rows.fetch_all(db).await? {
        let trace = |entry, member, name, place| Trace {
            person: PersonId::of_entry(row.tournament, entry, member),
            name,
            place,
            title: row.title.clone(),
            is_binned: row.is_binned,
        };
        let Some(patch) = &row.patch else {
            let (entry, name) = (EntryId(row.entry), Name::new(&row.given, &row.family)?);
            traces.push(trace(entry, row.member, name, Place::Entry(row.tournament, entry)));
            continue;
        };
        for (id, change) in from_json::<Patch>(patch)?.entries {
            traces.extend(change.before.map(|was| {
                trace(id, was.member, was.name.clone(), Place::Undo(row.tournament, was))
            }));
        }
    }
    Ok(traces)
}
