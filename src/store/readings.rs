//! What the clean-up remembers of the clock.

use anyhow::Result;
use sqlx::{query, query_as};

use super::Db;

/// Two readings of the clock, in Unix seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings {
    /// The latest time that there is good reason to trust.
    pub trusted: Option<i64>,
    /// A time far from that, which is still to be confirmed.
    pub doubted: Option<i64>,
}

/// Reads them.
pub async fn load(db: &mut Db) -> Result<Readings> {
    Ok(query_as!(Readings, "SELECT trusted, doubted FROM clock_readings").fetch_one(db).await?)
}

/// Writes them.
pub async fn save(db: &mut Db, readings: Readings) -> Result<()> {
    query!(
        "UPDATE clock_readings SET trusted = ?, doubted = ?",
        readings.trusted,
        readings.doubted
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Dates as `now` whatever a wrong clock has dated after `limit`, which would be kept too long.
pub async fn bring_back_from_the_future(db: &mut Db, limit: i64, now: i64) -> Result<()> {
    query!("UPDATE tournaments SET deleted_at = ? WHERE deleted_at > ?", now, limit)
        .execute(&mut *db)
        .await?;
    query!("UPDATE groups SET deleted_at = ? WHERE deleted_at > ?", now, limit)
        .execute(&mut *db)
        .await?;
    query!("UPDATE changes SET made_at = ? WHERE patch IS NOT NULL AND made_at > ?", now, limit)
        .execute(db)
        .await?;
    Ok(())
}
