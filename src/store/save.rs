//! Writes the rows of a tournament that a patch changed.

use anyhow::Result;
use sqlx::query;

use super::{
    Db,
    columns::{code_columns, detail_columns, result_code, to_code, to_json},
    json,
};
use crate::{
    chess::{Color, TournamentId},
    tournament::{Pairing, PairingId, Patch, Tournament},
};

/// Writes the rows that a patch changed. `tournament` is the state after it.
pub async fn save(
    db: &mut Db,
    id: TournamentId,
    tournament: &Tournament,
    patch: &Patch,
) -> Result<()> {
    let (settings, status) = (json::write_settings(tournament.settings())?, tournament.status());
    let room = tournament.play_state().room();
    let clock = room.map(|room| room.clock).unwrap_or_default();
    let dismissed_calls = to_json(
        &room.iter().flat_map(|room| &room.dismissed_calls).map(|game| game.0).collect::<Vec<_>>(),
    )?;
    let last_id = tournament.last_id();
    let register_saved_for = status.register_saved_for.map(|round| round as u32);
    query!(
        "UPDATE tournaments
         SET settings = ?, finished = ?, ranked_by_hand = ?, register_saved_for = ?, last_id = ?,
             paused_at = ?, seconds_paused = ?, countdown_ends_at = ?, dismissed_calls = ?
         WHERE id = ?",
        settings,
        status.finished,
        status.ranked_by_hand,
        register_saved_for,
        last_id,
        clock.paused_at,
        clock.seconds_paused,
        status.countdown_ends_at,
        dismissed_calls,
        id
    )
    .execute(&mut *db)
    .await?;
    save_entries(db, id, tournament, patch).await?;
    save_rounds(db, id, patch).await?;
    save_seats(db, id, patch).await?;
    save_absences(db, id, patch).await?;
    save_presence(db, id, patch).await?;
    super::teams::save(db, id, &patch.teams).await?;
    super::digests::save(db, id, tournament).await?;
    save_avoids(db, id, patch).await
}

async fn save_entries(
    db: &mut Db,
    id: TournamentId,
    tournament: &Tournament,
    patch: &Patch,
) -> Result<()> {
    for (entry, _) in &patch.entries {
        query!("DELETE FROM entries WHERE tournament_id = ? AND id = ?", id, entry.0)
            .execute(&mut *db)
            .await?;
    }
    for (key, change) in &patch.entries {
        let Some(entry) = &change.after else { continue };
        let (given, family) = (entry.name.given(), entry.name.family());
        let (rating, former_ids) =
            (entry.rating.map(|rating| rating.0), to_json(&entry.former_ids)?);
        let (ecf_code, fide_id) = code_columns(entry.codes)?;
        let (school, year, labels) = detail_columns(&entry.details)?;
        let (exclusion, team) = (entry.exclusion.map(to_code), entry.team.map(|team| team.0));
        let virtual_points = to_json(&entry.virtual_points)?;
        query!(
            "INSERT INTO entries (tournament_id, id, member_id, position, given_name, family_name,
                 rating, ecf_code, fide_id, withdrawn, virtual_points, former_ids, exclusion,
                 school, year, labels, erased_member, has_moved, team_id)
             VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            id,
            key.0,
            entry.member,
            given,
            family,
            rating,
            ecf_code,
            fide_id,
            entry.withdrawn,
            virtual_points,
            former_ids,
            exclusion,
            school,
            year,
            labels,
            entry.erased_member,
            entry.has_moved,
            team
        )
        .execute(&mut *db)
        .await?;
    }
    if patch.ranking.is_some() || !patch.entries.is_empty() {
        let ranking = to_json(&tournament.ranking())?;
        // Joined directly, SQLite would read the whole array again for each entry.
        query!(
            "WITH ranked AS MATERIALIZED (SELECT key, CAST(value AS INTEGER) AS id FROM json_each(?))
             UPDATE entries SET position = ranked.key FROM ranked
             WHERE tournament_id = ? AND entries.id = ranked.id",
            ranking,
            id
        )
        .execute(db)
        .await?;
    }
    Ok(())
}

async fn save_rounds(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    for (number, change) in &patch.rounds {
        let number = *number as u32;
        query!("DELETE FROM rounds WHERE tournament_id = ? AND number = ?", id, number)
            .execute(&mut *db)
            .await?;
        let Some(round) = &change.after else { continue };
        let (paired_on, notes) = (round.paired_on.to_string(), to_json(&round.notes)?);
        query!(
            "INSERT INTO rounds (tournament_id, number, published, paired_on, notes, dead_end, is_out_of_date)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            id,
            number,
            round.published,
            paired_on,
            notes,
            round.dead_end, round.is_out_of_date
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

/// Every old seat goes before any new one comes, as a player may move between a board and a bye.
async fn save_seats(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    for (pairing, _) in patch.pairings.iter().filter(|(_, change)| change.before.is_some()) {
        query!("DELETE FROM pairings WHERE tournament_id = ? AND id = ?", id, pairing.0)
            .execute(&mut *db)
            .await?;
    }
    for ((round, entry), change) in &patch.byes {
        let round = *round as u32;
        query!(
            "DELETE FROM seats WHERE tournament_id = ? AND round = ? AND entry_id = ?",
            id,
            round,
            entry.0
        )
        .execute(&mut *db)
        .await?;
        let Some(bye) = &change.after else { continue };
        let (kind, reason) = (to_code(bye.kind), to_json(&bye.reason)?);
        query!(
            "INSERT INTO seats (tournament_id, round, entry_id, bye_kind, bye_reason) VALUES (?, ?, ?, ?, ?)",
            id,
            round,
            entry.0,
            kind,
            reason
        )
        .execute(&mut *db)
        .await?;
    }
    for (key, change) in &patch.pairings {
        if let Some(pairing) = &change.after {
            insert_pairing(db, id, *key, pairing).await?;
        }
    }
    Ok(())
}

async fn insert_pairing(
    db: &mut Db,
    id: TournamentId,
    key: PairingId,
    pairing: &Pairing,
) -> Result<()> {
    let (round, board, reason) =
        (pairing.round as u32, pairing.board as u32, to_json(&pairing.reason)?);
    let (occupancy, through) = (pairing.occupancy, pairing.through.map(|player| player.0));
    let (started_at, ended_at) =
        (occupancy.map(|s| s.started_at), occupancy.and_then(|s| s.ended_at));
    let (guest, unplayed) =
        (occupancy.and_then(|s| Some(s.guest?.0)), occupancy.is_some_and(|s| s.unplayed));
    query!(
        "INSERT INTO pairings (tournament_id, id, round, board, reason, colors_swapped,
             started_at, ended_at, guest_id, unplayed, through_id)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        key.0,
        round,
        board,
        reason,
        pairing.colors_swapped,
        started_at,
        ended_at,
        guest,
        unplayed,
        through
    )
    .execute(&mut *db)
    .await?;
    let vacated = ended_at.map_or(0, |_| key.0);
    for (color, entry) in [(Color::White, pairing.white), (Color::Black, pairing.black)] {
        let color = to_code(color);
        query!(
            "INSERT INTO seats (tournament_id, round, entry_id, vacated, pairing_id, color)
             VALUES (?, ?, ?, ?, ?, ?)",
            id,
            round,
            entry.0,
            vacated,
            key.0,
            color
        )
        .execute(&mut *db)
        .await?;
    }
    for game in &pairing.games {
        let result = game.result.map(result_code).transpose()?;
        let played_on = game.played_on.map(|day| day.to_string());
        query!(
            "INSERT INTO games (tournament_id, id, pairing_id, result, owed, is_unrated, played_on)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            id,
            game.id.0,
            key.0,
            result,
            game.owed,
            game.is_unrated,
            played_on
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn save_absences(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    for ((round, entry), change) in &patch.absences {
        let round = *round as u32;
        query!(
            "DELETE FROM absences WHERE tournament_id = ? AND entry_id = ? AND round = ?",
            id,
            entry.0,
            round
        )
        .execute(&mut *db)
        .await?;
        let Some(kind) = change.after.map(to_code) else { continue };
        query!(
            "INSERT INTO absences (tournament_id, entry_id, round, kind) VALUES (?, ?, ?, ?)",
            id,
            entry.0,
            round,
            kind
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn save_avoids(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    for (key, change) in &patch.avoids {
        query!("DELETE FROM avoids WHERE tournament_id = ? AND id = ?", id, key.0)
            .execute(&mut *db)
            .await?;
        let Some(avoid) = &change.after else { continue };
        let (strength, players) = (to_code(avoid.strength), to_json(&avoid.players)?);
        query!(
            "INSERT INTO avoids (tournament_id, id, strength, players) VALUES (?, ?, ?, ?)",
            id,
            key.0,
            strength,
            players
        )
        .execute(&mut *db)
        .await?;
    }
    for (key, change) in &patch.adjusted_avoids {
        query!(
            "DELETE FROM adjusted_avoids WHERE tournament_id = ? AND group_avoid_id = ?",
            id,
            key
        )
        .execute(&mut *db)
        .await?;
        let Some(adjustment) = change.after else { continue };
        let strength = adjustment.strength.map(to_code);
        query!(
            "INSERT INTO adjusted_avoids (tournament_id, group_avoid_id, strength) VALUES (?, ?, ?)",
            id,
            key,
            strength
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn save_presence(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    for (entry, change) in &patch.room.presence {
        query!("DELETE FROM presence WHERE tournament_id = ? AND entry_id = ?", id, entry.0)
            .execute(&mut *db)
            .await?;
        let Some(presence) = change.after else { continue };
        let [promised_to, abandoned_with] =
            [presence.promised_to, presence.abandoned_with].map(|other| other.map(|other| other.0));
        query!(
            "INSERT INTO presence
                 (tournament_id, entry_id, ticket, since, on_break, promised_to, abandoned_with)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            id,
            entry.0,
            presence.ticket,
            presence.since,
            presence.on_break,
            promised_to,
            abandoned_with
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
