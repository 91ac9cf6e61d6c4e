//! Everywhere that a person's name is kept: rosters, tournaments and Undo's patches, in the bin or not.

use std::{fmt, str::FromStr};

use anyhow::Result;
use sqlx::query;

use super::{Db, json};
use crate::{
    chess::{EntryId, GroupId, MemberId, Name, TournamentId},
    group::Person,
};

/// Someone whose name is kept. Nothing ties a member of one group to a member of another, so a
/// child may be several of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PersonId {
    Member(MemberId),
    /// Entered in one tournament, and on no roster.
    Player(TournamentId, EntryId),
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

/// Where a name is kept.
pub enum Place {
    Roster {
        group: GroupId,
        member: MemberId,
    },
    Entry(TournamentId, EntryId),
    /// A member or a player as they were before a change that can still be undone.
    Undo(Person),
}

impl PersonId {
    fn of_entry(tournament: TournamentId, entry: EntryId, member: Option<MemberId>) -> Self {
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

/// Every name in all the groups and tournaments that the account can reach.
pub async fn traces(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let mut traces = on_rosters(db, account).await?;
    traces.extend(in_tournaments(db, account).await?);
    traces.extend(in_patches(db, account).await?);
    Ok(traces)
}

async fn on_rosters(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let rows = query!(
        r#"SELECT m.id AS "id!: MemberId", g.id AS "group!: GroupId", given_name, family_name, g.name,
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
        r#"SELECT t.id AS "tournament!: TournamentId", t.settings ->> 'name' AS "title!: String",
               coalesce(t.deleted_at, g.deleted_at) IS NOT NULL AS "is_binned!: bool",
               e.id AS "entry!: u32", e.member_id AS "member?: MemberId", given_name, family_name
           FROM tournaments t LEFT JOIN groups g ON g.id = t.group_id
               JOIN entries e ON e.tournament_id = t.id
           WHERE t.group_id IS NULL AND t.owner_id = ?1
               OR t.group_id IN (SELECT group_id FROM group_access WHERE account_id = ?1)
           ORDER BY t.created_at, t.rowid"#,
        account
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let entry = EntryId(row.entry);
        Ok(Trace {
            person: PersonId::of_entry(row.tournament, entry, row.member),
            name: Name::new(&row.given_name, &row.family_name)?,
            place: Place::Entry(row.tournament, entry),
            title: row.title,
            is_binned: row.is_binned,
        })
    })
    .collect()
}

async fn in_patches(db: &mut Db, account: i64) -> Result<Vec<Trace>> {
    let rows = query!(
        r#"SELECT coalesce(t.settings ->> 'name', g.name) AS "title!: String", patch AS "patch!",
               coalesce(t.deleted_at, g.deleted_at) IS NOT NULL AS "is_binned!: bool"
           FROM changes c LEFT JOIN tournaments t ON t.id = c.tournament_id
               LEFT JOIN groups g ON g.id = coalesce(c.group_id, t.group_id)
           WHERE patch IS NOT NULL AND instr(patch, '"given"')
               AND (g.id IS NULL AND t.owner_id = ?1
                   OR g.id IN (SELECT group_id FROM group_access WHERE account_id = ?1))
           ORDER BY c.rowid"#,
        account
    );
    let mut traces = Vec::new();
    for row in rows.fetch_all(db).await? {
        let patch = json::read_patch(&row.patch)?;
        let players = patch.tournaments.into_iter().flat_map(|change| {
            change.facts.entries.into_iter().filter_map(move |(id, row)| {
                let was = row.before?;
                let member = was.member.or(row.after.and_then(|is| is.member));
                Some((PersonId::of_entry(change.id, id, member), Person::from(&was)))
            })
        });
        let members = (patch.groups.into_iter().flat_map(|change| change.facts.members))
            .filter_map(|(_, row)| row.before)
            .map(|was| (PersonId::Member(was.id), was.person()));
        traces.extend(players.chain(members).map(|(person, was)| Trace {
            person,
            name: was.name.clone(),
            place: Place::Undo(was),
            title: row.title.clone(),
            is_binned: row.is_binned,
        }));
    }
    Ok(traces)
}
