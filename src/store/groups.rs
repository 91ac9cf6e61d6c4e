//! Groups, their rosters and who may see them.

use std::collections::HashSet;

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use super::{
    Db,
    columns::{
        code_columns, codes, detail_columns, details, from_code, from_json, rating, rows, to_code,
        to_json,
    },
};
use crate::{
    chess::{GroupAvoidId, GroupId, MemberId, Name, TournamentId},
    group::{CertificateWording, Group, GroupPatch, Logo, Member},
    tournament::GroupAvoid,
};

/// What a list of groups shows of one.
pub struct GroupSummary {
    pub id: GroupId,
    pub name: String,
    pub members: i64,
}

/// The groups that the account owns or shares.
pub async fn visible_to(db: &mut Db, account: i64) -> Result<Vec<GroupSummary>> {
    let groups = query_as!(
        GroupSummary,
        r#"SELECT id AS "id: GroupId", name,
               (SELECT count(*) FROM members WHERE group_id = groups.id AND NOT archived) AS "members!: i64"
           FROM groups
           WHERE deleted_at IS NULL AND id IN (SELECT group_id FROM group_access WHERE account_id = ?)"#,
        account
    );
    Ok(groups.fetch_all(db).await?)
}

/// The same groups' ids and names alone, for a list to choose from.
pub async fn names_visible_to(db: &mut Db, account: i64) -> Result<Vec<(GroupId, String)>> {
    let rows = query!(
        r#"SELECT id AS "id: GroupId", name FROM groups
           WHERE deleted_at IS NULL AND id IN (SELECT group_id FROM group_access WHERE account_id = ?)"#,
        account
    );
    Ok(rows.map(|row| (row.id, row.name)).fetch_all(db).await?)
}

/// `None` if the account may not see the group, and otherwise whether it is the owner.
pub async fn access(db: &mut Db, group: GroupId, account: i64) -> Result<Option<bool>> {
    let owner = query_scalar!(
        "SELECT owner_id FROM groups
         WHERE id = ?1 AND deleted_at IS NULL
             AND EXISTS (SELECT 1 FROM group_access WHERE group_id = ?1 AND account_id = ?2)",
        group,
        account
    );
    Ok(owner.fetch_optional(db).await?.map(|owner| owner == Some(account)))
}

/// Makes an empty group. It gives false if the id is taken, by a tournament too, as the logs of
/// both are found by id alone.
pub async fn insert(
    db: &mut Db,
    id: GroupId,
    owner: Option<i64>,
    name: &str,
    deleted_at: Option<i64>,
) -> Result<bool> {
    let inserted = query!(
        "INSERT INTO groups (id, owner_id, name, deleted_at)
         SELECT ?1, ?2, ?3, ?4 WHERE ?1 NOT IN (SELECT id FROM tournaments) ON CONFLICT DO NOTHING",
        id,
        owner,
        name,
        deleted_at
    );
    Ok(inserted.execute(db).await?.rows_affected() == 1)
}

/// Reads a group with its roster and avoid list.
pub async fn load(db: &mut Db, id: GroupId) -> Result<Group> {
    let group = query!(
        "SELECT name, scale, certificate_title, certificate_message, certificate_signer, logo
         FROM groups WHERE id = ?",
        id
    );
    let group = group.fetch_one(&mut *db).await?;
    Ok(Group {
        name: group.name,
        scale: group.scale.map(from_code).transpose()?,
        members: load_members(db, id).await?,
        avoids: load_avoids(db, id).await?,
        journal: super::journal::load(db, id).await?,
        wording: CertificateWording {
            title: group.certificate_title,
            message: group.certificate_message,
            signer: group.certificate_signer,
        },
        logo: group.logo.as_deref().map(Logo::new).transpose()?,
    })
}

async fn load_members(db: &mut Db, group: GroupId) -> Result<Vec<Member>> {
    let rows = query!(
        r#"SELECT id AS "id: MemberId", given_name, family_name, rating, ecf_code, fide_id, labels,
               school, year, archived AS "archived: bool"
           FROM members WHERE group_id = ? ORDER BY position"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        Ok(Member {
            id: row.id,
            name: Name::new(&row.given_name, &row.family_name)?,
            rating: rating(row.rating)?,
            codes: codes(row.ecf_code, row.fide_id)?,
            details: details(row.school, row.year, &row.labels)?,
            archived: row.archived,
        })
    })
    .collect()
}

async fn load_avoids(db: &mut Db, group: GroupId) -> Result<Vec<GroupAvoid>> {
    let rows = query!(
        r#"SELECT id AS "id: GroupAvoidId", strength, members FROM group_avoids
           WHERE group_id = ? ORDER BY position"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let (members, strength) = (from_json(&row.members)?, from_code(row.strength)?);
        Ok(GroupAvoid { id: row.id, members, strength })
    })
    .collect()
}

/// Writes the rows that a patch changed. `group` is the state after it.
pub async fn save(db: &mut Db, id: GroupId, group: &Group, patch: &GroupPatch) -> Result<()> {
    if patch.is_empty() {
        return Ok(());
    }
    let scale = group.scale.map(to_code);
    query!("UPDATE groups SET name = ?, scale = ? WHERE id = ?", group.name, scale, id)
        .execute(&mut *db)
        .await?;
    for (_, change) in patch.members.iter().filter(|(_, change)| change.after.is_none()) {
        let gone = change.before.as_ref().map(|member| member.id);
        query!("DELETE FROM members WHERE id = ?", gone).execute(&mut *db).await?;
    }
    let members: Vec<_> =
        patch.members.iter().filter_map(|(_, change)| change.after.as_ref()).collect();
    save_members(db, id, &members).await?;
    let added = patch.members.iter().filter(|(_, change)| change.before.is_none());
    let first_new = group.members.len() - added.clone().count();
    if added.clone().any(|(place, _)| *place < first_new) {
        save_order(db, group).await?;
    }
    if patch.wording.is_some() || patch.logo.is_some() {
        save_certificates(db, id, group).await?;
    }
    if let Some(journal) = &patch.journal {
        super::journal::save(db, id, journal).await?;
    }
    if !patch.avoids.is_empty() {
        save_avoids(db, id, &group.avoids).await?;
    }
    raise_revisions_of_tournaments(db, id).await
}

async fn save_certificates(db: &mut Db, id: GroupId, group: &Group) -> Result<()> {
    let CertificateWording { title, message, signer } = &group.wording;
    let logo = group.logo.as_ref().map(Logo::bytes);
    query!(
        "UPDATE groups
         SET certificate_title = ?, certificate_message = ?, certificate_signer = ?, logo = ?
         WHERE id = ?",
        title,
        message,
        signer,
        logo,
        id
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A new member goes last, but one whom Undo brings back returns to their place.
async fn save_order(db: &mut Db, group: &Group) -> Result<()> {
    let order = to_json(&group.members.iter().map(|member| member.id).collect::<Vec<_>>())?;
    query!(
        "UPDATE members SET position = placed.key + 1 FROM json_each(?) placed
         WHERE members.id = unhex(placed.value, '-')",
        order
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The group's tournaments show its name, roster and avoid list, so their pages follow it.
pub(super) async fn raise_revisions_of_tournaments(db: &mut Db, id: GroupId) -> Result<()> {
    query!("UPDATE tournaments SET revision = revision + 1 WHERE group_id = ?", id)
        .execute(db)
        .await?;
    Ok(())
}

/// How many changes a group has had, if it is there.
pub async fn revision(db: &mut Db, id: GroupId) -> Result<Option<i64>> {
    Ok(query_scalar!("SELECT revision FROM groups WHERE id = ?", id).fetch_optional(db).await?)
}

/// The group that a public link leads to.
pub async fn shared_as(db: &mut Db, token: &str) -> Result<Option<GroupId>> {
    let found = query_scalar!(
        r#"SELECT id AS "id!: GroupId" FROM groups WHERE share_token = ? AND deleted_at IS NULL"#,
        token
    );
    Ok(found.fetch_optional(db).await?)
}

/// The group's tournaments that have a public link, in the bin or not.
pub async fn shared_tournaments(db: &mut Db, id: GroupId) -> Result<Vec<TournamentId>> {
    let found = query_scalar!(
        r#"SELECT id AS "id!: TournamentId" FROM tournaments
           WHERE group_id = ? AND share_token IS NOT NULL"#,
        id
    );
    Ok(found.fetch_all(db).await?)
}

/// Returns the number of the next line in the group's log.
pub async fn raise_revision(db: &mut Db, id: GroupId) -> Result<i64> {
    let raised = query_scalar!(
        "UPDATE groups SET revision = revision + 1 WHERE id = ? RETURNING revision",
        id
    );
    Ok(raised.fetch_one(db).await?)
}

async fn save_members(db: &mut Db, group: GroupId, members: &[&Member]) -> Result<()> {
    let members = rows(members.iter().map(|member| {
        let (school, year, labels) = detail_columns(&member.details)?;
        let (ecf_code, fide_id) = code_columns(member.codes)?;
        let (name, rating) = (&member.name, member.rating.map(|rating| rating.0));
        Ok((
            member.id.0,
            name.given(),
            name.family(),
            rating,
            labels,
            member.archived,
            ecf_code,
            fide_id,
            school,
            year,
        ))
    }))?;
    let Some(members) = members else { return Ok(()) };
    let last = query_scalar!(
        r#"SELECT max(position) AS "last: i64" FROM members WHERE group_id = ?"#,
        group
    );
    let first = last.fetch_one(&mut *db).await?.unwrap_or(0) + 1;
    query!(
        "INSERT INTO members (id, group_id, position, given_name, family_name, rating, labels,
             archived, ecf_code, fide_id, school, year)
         SELECT unhex(value ->> 0, '-'), ?, ? + key, value ->> 1, value ->> 2, value ->> 3,
             value ->> 4, value ->> 5, value ->> 6, value ->> 7, value ->> 8, value ->> 9
         FROM json_each(?) WHERE true
         ON CONFLICT (id) DO UPDATE
         SET (given_name, family_name, rating, labels, archived, ecf_code, fide_id, school, year) = (
             excluded.given_name, excluded.family_name, excluded.rating, excluded.labels,
             excluded.archived, excluded.ecf_code, excluded.fide_id, excluded.school, excluded.year)",
        group, first, members).execute(db).await?;
    Ok(())
}

async fn save_avoids(db: &mut Db, group: GroupId, avoids: &[GroupAvoid]) -> Result<()> {
    query!("DELETE FROM group_avoids WHERE group_id = ?", group).execute(&mut *db).await?;
    for (avoid, position) in avoids.iter().zip(0..) {
        let (strength, members) = (to_code(avoid.strength), to_json(&avoid.members)?);
        query!(
            "INSERT INTO group_avoids (id, group_id, position, strength, members) VALUES (?, ?, ?, ?, ?)",
            avoid.id,
            group,
            position,
            strength,
            members
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

/// The tournaments that any of these members is entered in, those in the bin included.
pub async fn tournaments_of_members(
    db: &mut Db,
    members: &[MemberId],
) -> Result<Vec<TournamentId>> {
    let members = to_json(&members)?;
    let ids = query_scalar!(
        r#"SELECT DISTINCT tournament_id AS "id: TournamentId" FROM entries
           WHERE member_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        members
    );
    Ok(ids.fetch_all(db).await?)
}

/// The group's tournaments that have not finished, those in the bin included.
pub async fn unfinished_tournaments(db: &mut Db, group: GroupId) -> Result<Vec<TournamentId>> {
    let ids = query_scalar!(
        r#"SELECT id AS "id!: TournamentId" FROM tournaments WHERE group_id = ? AND NOT finished"#,
        group
    );
    Ok(ids.fetch_all(db).await?)
}

/// The group's members who are entered in any tournament, those in the bin included.
pub async fn members_entered(db: &mut Db, group: GroupId) -> Result<HashSet<MemberId>> {
    let ids = query_scalar!(
        r#"SELECT id AS "id!: MemberId" FROM members
           WHERE group_id = ? AND EXISTS (SELECT 1 FROM entries WHERE member_id = members.id)"#,
        group
    );
    Ok(ids.fetch_all(db).await?.into_iter().collect())
}
