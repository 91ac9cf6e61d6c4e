//! Reads and writes teams, their matches and their byes.

use std::collections::HashMap;

use anyhow::Result;
use sqlx::query;

use super::{
    Db,
    columns::{from_code, from_json, to_code, to_json},
};
use crate::{
    chess::{TournamentId, teams::TeamId},
    tournament::{Bye, Match, MatchId, Team, TeamPatch, TeamState},
};

/// Reads the state of those tournaments that have teams. `ids` is a JSON array.
pub async fn load(db: &mut Db, ids: &str) -> Result<HashMap<TournamentId, TeamState>> {
    let mut all: HashMap<_, TeamState> = HashMap::new();
    let teams = query!(
        r#"SELECT tournament_id AS "of!: TournamentId", id AS "id: u32", name,
                  number AS "number: u32"
           FROM teams WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in teams.fetch_all(&mut *db).await? {
        let team = Team { name: row.name, number: row.number.map(|number| number as usize) };
        all.entry(row.of).or_default().teams.insert(TeamId(row.id), team);
    }
    if all.is_empty() {
        return Ok(all);
    }
    let matches = query!(
        r#"SELECT tournament_id AS "of!: TournamentId", id AS "id: u32", round AS "round: u32",
                  table_number AS "table: u32", first_team AS "first: u32",
                  second_team AS "second: u32", reason, colors_swapped AS "colors_swapped: bool",
                  first_by_hand AS "first_by_hand: bool", second_by_hand AS "second_by_hand: bool"
           FROM matches WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in matches.fetch_all(&mut *db).await? {
        let found = Match {
            round: row.round as usize,
            table: row.table as usize,
            teams: [row.first, row.second].map(TeamId),
            reason: from_json(&row.reason)?,
            colors_swapped: row.colors_swapped,
            is_by_hand: [row.first_by_hand, row.second_by_hand],
        };
        all.entry(row.of).or_default().matches.insert(MatchId(row.id), found);
    }
    let byes = query!(
        r#"SELECT tournament_id AS "of!: TournamentId", round AS "round: u32",
                  team_id AS "team: u32", kind, reason
           FROM team_byes WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in byes.fetch_all(db).await? {
        let bye = Bye { kind: from_code(row.kind)?, reason: from_json(&row.reason)? };
        all.entry(row.of).or_default().byes.insert((row.round as usize, TeamId(row.team)), bye);
    }
    Ok(all)
}

/// Writes the rows that a patch changed.
pub async fn save(db: &mut Db, id: TournamentId, patch: &TeamPatch) -> Result<()> {
    for (key, change) in &patch.teams {
        query!("DELETE FROM teams WHERE tournament_id = ? AND id = ?", id, key.0)
            .execute(&mut *db)
            .await?;
        let Some(Team { name, number }) = &change.after else { continue };
        let number = number.map(|number| number as u32);
        query!("INSERT INTO teams VALUES (?, ?, ?, ?)", id, key.0, name, number)
            .execute(&mut *db)
            .await?;
    }
    for (key, change) in &patch.matches {
        query!("DELETE FROM matches WHERE tournament_id = ? AND id = ?", id, key.0)
            .execute(&mut *db)
            .await?;
        let Some(found) = &change.after else { continue };
        let (round, table) = (found.round as u32, found.table as u32);
        let ([first, second], [first_by_hand, second_by_hand]) = (found.teams, found.is_by_hand);
        let reason = to_json(&found.reason)?;
        query!(
            "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            id,
            key.0,
            round,
            table,
            first.0,
            second.0,
            reason,
            found.colors_swapped,
            first_by_hand,
            second_by_hand
        )
        .execute(&mut *db)
        .await?;
    }
    for ((round, team), change) in &patch.byes {
        let round = *round as u32;
        query!(
            "DELETE FROM team_byes WHERE tournament_id = ? AND round = ? AND team_id = ?",
            id,
            round,
            team.0
        )
        .execute(&mut *db)
        .await?;
        let Some(bye) = &change.after else { continue };
        let (kind, reason) = (to_code(bye.kind), to_json(&bye.reason)?);
        query!("INSERT INTO team_byes VALUES (?, ?, ?, ?, ?)", id, round, team.0, kind, reason)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
