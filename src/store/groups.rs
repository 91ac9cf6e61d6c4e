//! Groups, their rosters and who may see them.

use std::collections::HashMap;

use anyhow::Result;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{
    Db,
    columns::{code_columns, codes, from_code, from_json, rating, to_code, to_json},
};
use crate::{
    chess::Name,
    group::{Group, Member},
    tournament::GroupAvoid,
};

pub struct GroupSummary {
    pub id: Uuid,
    pub name: String,
    pub members: i64,
}

pub async fn visible_to(db: &mut Db, account: i64) -> Result<Vec<GroupSummary>> {
    let groups = query_as!(
        GroupSummary,
        r#"SELECT id AS "id: Uuid", name,
               (SELECT count(*) FROM members WHERE group_id = groups.id AND NOT archived) AS "members!: i64"
           FROM groups
           WHERE deleted_at IS NULL AND id IN (SELECT group_id FROM group_access WHERE account_id = ?)"#,
        account
    );
    Ok(groups.fetch_all(db).await?)
}

/// `None` if the account may not see the group, and otherwise whether it is the owner.
pub async fn access(db: &mut Db, group: Uuid, account: i64) -> Result<Option<bool>> {
    let owner = query_scalar!(
        "SELECT owner_id FROM groups
         WHERE id = ?1 AND deleted_at IS NULL
             AND EXISTS (SELECT 1 FROM group_access WHERE group_id = ?1 AND account_id = ?2)",
        group,
        account
    );
    Ok(owner.fetch_optional(db).await?.map(|owner| owner == Some(account)))
}

/// False if the id is taken.
pub async fn insert(db: &mut Db, id: Uuid, owner: i64, name: &str) -> Result<bool> {
    let inserted = query!(
        "INSERT INTO groups (id, owner_id, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        id,
        owner,
        name
    );
    Ok(inserted.execute(db).await?.rows_affected() == 1)
}

pub async fn load(db: &mut Db, id: Uuid) -> Result<Group> {
    let group =
        query!("SELECT name, scale FROM groups WHERE id = ?", id).fetch_one(&mut *db).await?;
    Ok(Group {
        name: group.name,
        scale: group.scale.map(from_code).transpose()?,
        members: load_members(db, id).await?,
        avoids: load_avoids(db, id).await?,
    })
}

async fn load_members(db: &mut Db, group: Uuid) -> Result<Vec<Member>> {
    let rows = query!(
        r#"SELECT id AS "id: Uuid", given_name, family_name, rating, ecf_code, fide_id, labels,
               archived AS "archived: bool"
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
            labels: from_json(&row.labels)?,
            archived: row.archived,
        })
    })
    .collect()
}

async fn load_avoids(db: &mut Db, group: Uuid) -> Result<Vec<GroupAvoid>> {
    let rows = query!(
        r#"SELECT id AS "id: Uuid", strength, members FROM group_avoids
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

/// Writes what differs. The group's tournaments show its name, labels and avoid list, so their
/// revisions go up too.
pub async fn save(db: &mut Db, id: Uuid, before: &Group, after: &Group) -> Result<()> {
    if before == after {
        return Ok(());
    }
    let scale = after.scale.map(to_code).transpose()?;
    query!("UPDATE groups SET name = ?, scale = ? WHERE id = ?", after.name, scale, id)
        .execute(&mut *db)
        .await?;
    let mut stored: HashMap<_, _> =
        before.members.iter().map(|member| (member.id, member)).collect();
    for member in &after.members {
        if stored.remove(&member.id) != Some(member) {
            save_member(db, id, member).await?;
        }
    }
    for gone in stored.into_keys() {
        query!("DELETE FROM members WHERE id = ?", gone).execute(&mut *db).await?;
    }
    if before.avoids != after.avoids {
        save_avoids(db, id, &after.avoids).await?;
    }
    query!("UPDATE tournaments SET revision = revision + 1 WHERE group_id = ?", id)
        .execute(db)
        .await?;
    Ok(())
}

async fn save_member(db: &mut Db, group: Uuid, member: &Member) -> Result<()> {
    let (given, family) = (member.name.given(), member.name.family());
    let (rating, labels) = (member.rating.map(|rating| rating.0), to_json(&member.labels)?);
    let (ecf_code, fide_id) = code_columns(member.codes)?;
    query!(
        "INSERT INTO members
             (id, group_id, position, given_name, family_name, rating, labels, archived, ecf_code, fide_id)
         VALUES (?1, ?2, (SELECT coalesce(max(position), 0) + 1 FROM members WHERE group_id = ?2),
             ?3, ?4, ?5, ?6, ?7, ?8, ?9)
         ON CONFLICT (id) DO UPDATE
         SET given_name = ?3, family_name = ?4, rating = ?5, labels = ?6, archived = ?7,
             ecf_code = ?8, fide_id = ?9",
        member.id,
        group,
        given,
        family,
        rating,
        labels,
        member.archived,
        ecf_code,
        fide_id
    )
    .execute(db)
    .await?;
    Ok(())
}

async fn save_avoids(db: &mut Db, group: Uuid, avoids: &[GroupAvoid]) -> Result<()> {
    query!("DELETE FROM group_avoids WHERE group_id = ?", group).execute(&mut *db).await?;
    for (avoid, position) in avoids.iter().zip(0..) {
        let (strength, members) = (to_code(avoid.strength)?, to_json(&avoid.members)?);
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

/// The tournaments that a member is entered in, those in the bin included.
pub async fn tournaments_of_member(db: &mut Db, member: Uuid) -> Result<Vec<Uuid>> {
    let ids = query_scalar!(
        r#"SELECT tournament_id AS "id: Uuid" FROM entries WHERE member_id = ?"#,
        member
    );
    Ok(ids.fetch_all(db).await?)
}

pub async fn move_entries(db: &mut Db, from: Uuid, to: Uuid) -> Result<()> {
    query!("UPDATE entries SET member_id = ? WHERE member_id = ?", to, from).execute(db).await?;
    Ok(())
}

pub async fn shared_with(db: &mut Db, group: Uuid) -> Result<Vec<i64>> {
    let accounts = query_scalar!("SELECT account_id FROM group_shares WHERE group_id = ?", group);
    Ok(accounts.fetch_all(db).await?)
}

/// Ids that are no account's are passed over.
pub async fn share_with(db: &mut Db, group: Uuid, accounts: &[i64]) -> Result<()> {
    query!("DELETE FROM group_shares WHERE group_id = ?", group).execute(&mut *db).await?;
    let accounts = to_json(&accounts)?;
    query!(
        "INSERT INTO group_shares (group_id, account_id)
         SELECT ?, id FROM accounts WHERE id IN (SELECT value FROM json_each(?))",
        group,
        accounts
    )
    .execute(db)
    .await?;
    Ok(())
}
