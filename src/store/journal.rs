//! A group's seasons, friendly games and notes, and what it does with its ratings.

use std::collections::BTreeMap;

use anyhow::Result;
use sqlx::query;

use super::{
    Db,
    columns::{from_code, rating, to_code},
};
use crate::{
    chess::{FriendlyId, GroupId, MemberId, SeasonId},
    group::{Friendly, Journal, JournalPatch, RatingOptions, Topic, season::Season},
    patch::Rows,
};

const PRIVATE: &str = "private";
const REPORT: &str = "report";

/// Reads a group's journal.
pub(super) async fn load(db: &mut Db, group: GroupId) -> Result<Journal> {
    let options = query!(
        r#"SELECT has_ratings AS "is_on: bool", ratings_are_public AS "is_public: bool", seeding
           FROM groups WHERE id = ?"#,
        group
    );
    let options = options.fetch_one(&mut *db).await?;
    Ok(Journal {
        ratings: RatingOptions {
            is_on: options.is_on,
            is_public: options.is_public,
            seeding: from_code(options.seeding)?,
        },
        seasons: load_seasons(db, group).await?,
        friendlies: load_friendlies(db, group).await?,
        notes: load_notes(db, group).await?,
        events: super::events::load(db, group).await?,
    })
}

async fn load_seasons(db: &mut Db, group: GroupId) -> Result<BTreeMap<SeasonId, Season>> {
    let rows = query!(
        r#"SELECT id AS "id: SeasonId", name, first_day, last_day, best AS "best: u32"
           FROM seasons WHERE group_id = ?"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let (first_day, last_day) = (row.first_day.parse()?, row.last_day.parse()?);
        let best = row.best.map(|best| best as usize);
        Ok((row.id, Season { name: row.name, first_day, last_day, best }))
    })
    .collect()
}

/// Reads a group's friendly games.
pub async fn load_friendlies(
    db: &mut Db,
    group: GroupId,
) -> Result<BTreeMap<FriendlyId, Friendly>> {
    let rows = query!(
        r#"SELECT id AS "id: FriendlyId", number AS "number: u32", played_on,
               white_id AS "white: MemberId", black_id AS "black: MemberId", white_rating,
               black_rating, winner
           FROM friendlies WHERE group_id = ?"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let game = Friendly {
            number: row.number,
            played_on: row.played_on.parse()?,
            white: row.white,
            black: row.black,
            white_rating: rating(row.white_rating)?,
            black_rating: rating(row.black_rating)?,
            winner: row.winner.map(from_code).transpose()?,
        };
        Ok((row.id, game))
    })
    .collect()
}

async fn load_notes(db: &mut Db, group: GroupId) -> Result<BTreeMap<(MemberId, Topic), String>> {
    let rows = query!(
        r#"SELECT member_id AS "member: MemberId", topic, body FROM notes WHERE group_id = ?"#,
        group
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    rows.map(|row| {
        let topic = match row.topic.as_str() {
            PRIVATE => Topic::Private,
            REPORT => Topic::Report,
            season => Topic::Season(season.parse()?),
        };
        Ok(((row.member, topic), row.body))
    })
    .collect()
}

/// Writes the rows that a patch changed. The members must have been written first.
pub(super) async fn save(db: &mut Db, group: GroupId, patch: &JournalPatch) -> Result<()> {
    if let Some(change) = &patch.ratings {
        let RatingOptions { is_on, is_public, seeding } = change.after;
        let seeding = to_code(seeding);
        query!(
            "UPDATE groups SET has_ratings = ?, ratings_are_public = ?, seeding = ? WHERE id = ?",
            is_on,
            is_public,
            seeding,
            group
        )
        .execute(&mut *db)
        .await?;
    }
    save_seasons(db, group, &patch.seasons).await?;
    save_friendlies(db, group, &patch.friendlies).await?;
    super::events::save(db, group, &patch.events).await?;
    save_notes(db, group, &patch.notes).await
}

async fn save_seasons(db: &mut Db, group: GroupId, rows: &Rows<SeasonId, Season>) -> Result<()> {
    for (id, change) in rows {
        query!("DELETE FROM seasons WHERE group_id = ? AND id = ?", group, id)
            .execute(&mut *db)
            .await?;
        let Some(season) = &change.after else { continue };
        let [first_day, last_day] = [season.first_day, season.last_day].map(|day| day.to_string());
        let best = season.best.map(u32::try_from).transpose()?;
        query!(
            "INSERT INTO seasons (group_id, id, name, first_day, last_day, best)
             VALUES (?, ?, ?, ?, ?, ?)",
            group,
            id,
            season.name,
            first_day,
            last_day,
            best
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn save_friendlies(
    db: &mut Db,
    group: GroupId,
    rows: &Rows<FriendlyId, Friendly>,
) -> Result<()> {
    for (id, change) in rows {
        query!("DELETE FROM friendlies WHERE group_id = ? AND id = ?", group, id)
            .execute(&mut *db)
            .await?;
        let Some(game) = &change.after else { continue };
        let (played_on, winner) = (game.played_on.to_string(), game.winner.map(to_code));
        let [white_rating, black_rating] =
            [game.white_rating, game.black_rating].map(|rating| Some(rating?.0));
        query!(
            "INSERT INTO friendlies (group_id, id, number, played_on, white_id, black_id,
                 white_rating, black_rating, winner)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            group,
            id,
            game.number,
            played_on,
            game.white,
            game.black,
            white_rating,
            black_rating,
            winner
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn save_notes(
    db: &mut Db,
    group: GroupId,
    rows: &Rows<(MemberId, Topic), String>,
) -> Result<()> {
    for ((member, topic), change) in rows {
        let topic = match topic {
            Topic::Private => PRIVATE.to_owned(),
            Topic::Report => REPORT.to_owned(),
            Topic::Season(id) => id.to_string(),
        };
        query!("DELETE FROM notes WHERE member_id = ? AND topic = ?", member, topic)
            .execute(&mut *db)
            .await?;
        let Some(body) = &change.after else { continue };
        query!(
            "INSERT INTO notes (group_id, member_id, topic, body) VALUES (?, ?, ?, ?)",
            group,
            member,
            topic,
            body
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
