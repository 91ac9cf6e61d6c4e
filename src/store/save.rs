//! Writes the rows of a tournament that a patch changed.

use anyhow::Result;
use sqlx::query;

use super::{
    Db,
    columns::{code_columns, detail_columns, result_code, rows, to_code, to_json},
    json,
};
use crate::{
    chess::{Color, TournamentId},
    patch::Rows,
    tournament::{Pairing, PairingId, Patch, Tournament},
};

/// It bounds the memory that a statement's rows take.
const PAIRINGS_AT_ONCE: usize = 5_000;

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
    if let Some(gone) = rows(old(&patch.entries).map(Ok))? {
        query!(
            "DELETE FROM entries WHERE tournament_id = ? AND id IN (SELECT value FROM json_each(?))",
            id, gone).execute(&mut *db).await?;
    }
    let entries = new(&patch.entries).map(|(key, entry)| {
        let (ecf_code, fide_id) = code_columns(entry.codes)?;
        let (school, year, labels) = detail_columns(&entry.details)?;
        let person = (
            entry.name.given(),
            entry.name.family(),
            entry.rating.map(|it| it.0),
            ecf_code,
            fide_id,
            school,
            year,
            labels,
        );
        let members = [entry.member, entry.erased_member].map(|member| member.map(|it| it.0));
        let lists = [to_json(&entry.virtual_points)?, to_json(&entry.former_ids)?];
        Ok((
            key,
            person,
            members,
            lists,
            entry.withdrawn,
            entry.has_moved,
            entry.exclusion.map(to_code),
            entry.team,
        ))
    });
    if let Some(entries) = rows(entries)? {
        query!(
            "INSERT INTO entries (tournament_id, id, position, given_name, family_name, rating,
                 ecf_code, fide_id, school, year, labels, member_id, erased_member, virtual_points,
                 former_ids, withdrawn, has_moved, exclusion, team_id)
             SELECT ?, value ->> 0, 0, value ->> '$[1][0]', value ->> '$[1][1]', value ->> '$[1][2]',
                 value ->> '$[1][3]', value ->> '$[1][4]', value ->> '$[1][5]', value ->> '$[1][6]',
                 value ->> '$[1][7]', unhex(value ->> '$[2][0]', '-'), unhex(value ->> '$[2][1]', '-'),
                 value ->> '$[3][0]', value ->> '$[3][1]', value ->> 4, value ->> 5, value ->> 6,
                 value ->> 7
             FROM jsonb_each(?)",
            id, entries).execute(&mut *db).await?;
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
    if let Some(gone) = rows(old(&patch.rounds).map(Ok))? {
        query!(
            "DELETE FROM rounds WHERE tournament_id = ? AND number IN (SELECT value FROM json_each(?))",
            id, gone).execute(&mut *db).await?;
    }
    let rounds = new(&patch.rounds).map(|(number, round)| {
        let (paired_on, notes) = (round.paired_on.to_string(), to_json(&round.notes)?);
        Ok((number, round.published, paired_on, notes, round.dead_end, round.is_out_of_date))
    });
    if let Some(rounds) = rows(rounds)? {
        query!(
            "INSERT INTO rounds (tournament_id, number, published, paired_on, notes, dead_end, is_out_of_date)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5
             FROM jsonb_each(?)",
            id, rounds).execute(db).await?;
    }
    Ok(())
}

/// Every old seat goes before any new one comes, as a player may move between a board and a bye.
async fn save_seats(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    if let Some(gone) = rows(old(&patch.pairings).map(|key| Ok(key.0)))? {
        query!(
            "DELETE FROM pairings WHERE tournament_id = ? AND id IN (SELECT value FROM json_each(?))",
            id, gone).execute(&mut *db).await?;
    }
    if let Some(gone) = rows(old(&patch.byes).map(Ok))? {
        query!(
            "DELETE FROM seats WHERE tournament_id = ?
                 AND (round, entry_id) IN (SELECT value ->> 0, value ->> 1 FROM jsonb_each(?))",
            id,
            gone
        )
        .execute(&mut *db)
        .await?;
    }
    let byes = new(&patch.byes).map(|((round, player), bye)| {
        Ok((round, player, to_code(bye.kind), to_json(&bye.reason)?))
    });
    if let Some(byes) = rows(byes)? {
        query!(
            "INSERT INTO seats (tournament_id, round, entry_id, bye_kind, bye_reason)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM jsonb_each(?)",
            id,
            byes
        )
        .execute(&mut *db)
        .await?;
    }
    for batch in Vec::from_iter(new(&patch.pairings)).chunks(PAIRINGS_AT_ONCE) {
        insert_pairings(db, id, batch).await?;
    }
    Ok(())
}

async fn insert_pairings(
    db: &mut Db,
    id: TournamentId,
    batch: &[(PairingId, &Pairing)],
) -> Result<()> {
    let pairings = rows(batch.iter().map(|(key, pairing)| {
        let Pairing { round, board, colors_swapped, occupancy, through, .. } = pairing;
        let (started_at, ended_at) =
            (occupancy.map(|it| it.started_at), occupancy.and_then(|it| it.ended_at));
        let (guest, unplayed) =
            (occupancy.and_then(|it| it.guest), occupancy.is_some_and(|it| it.unplayed));
        Ok((
            key.0,
            round,
            board,
            to_json(&pairing.reason)?,
            colors_swapped,
            started_at,
            ended_at,
            guest,
            unplayed,
            through,
        ))
    }))?;
    query!(
        "INSERT INTO pairings (tournament_id, id, round, board, reason, colors_swapped, started_at,
             ended_at, guest_id, unplayed, through_id)
         SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5,
             value ->> 6, value ->> 7, value ->> 8, value ->> 9
         FROM jsonb_each(?)",
        id,
        pairings
    )
    .execute(&mut *db)
    .await?;
    let mut seats = Vec::from_iter(batch.iter().flat_map(|(key, pairing)| {
        let vacated = pairing.occupancy.and_then(|it| it.ended_at).map_or(0, |_| key.0);
        [(Color::White, pairing.white), (Color::Black, pairing.black)]
            .map(|(color, player)| (pairing.round, player, vacated, key.0, to_code(color)))
    }));
    // SQLite adds rows faster in the order of their key.
    seats.sort_unstable();
    let seats = to_json(&seats)?;
    query!(
        "INSERT INTO seats (tournament_id, round, entry_id, vacated, pairing_id, color)
         SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?)",
        id, seats).execute(&mut *db).await?;
    let games =
        batch.iter().flat_map(|(key, pairing)| pairing.games.iter().map(move |game| (key, game)));
    let games = rows(games.map(|(key, game)| {
        Ok((
            game.id.0,
            key.0,
            game.result.map(result_code).transpose()?,
            game.owed,
            game.is_unrated,
            game.played_on,
        ))
    }))?;
    query!(
        "INSERT INTO games (tournament_id, id, pairing_id, result, owed, is_unrated, played_on)
         SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5
         FROM jsonb_each(?)",
        id,
        games
    )
    .execute(db)
    .await?;
    Ok(())
}

async fn save_absences(db: &mut Db, id: TournamentId, patch: &Patch) -> Result<()> {
    if let Some(gone) = rows(old(&patch.absences).map(Ok))? {
        query!(
            "DELETE FROM absences WHERE tournament_id = ?
                 AND (entry_id, round) IN (SELECT value ->> 1, value ->> 0 FROM jsonb_each(?))",
            id,
            gone
        )
        .execute(&mut *db)
        .await?;
    }
    let absences =
        new(&patch.absences).map(|((round, player), &kind)| Ok((round, player, to_code(kind))));
    if let Some(absences) = rows(absences)? {
        query!(
            "INSERT INTO absences (tournament_id, round, entry_id, kind)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2 FROM jsonb_each(?)",
            id,
            absences
        )
        .execute(db)
        .await?;
    }
    Ok(())
}

/// The keys of the changed rows that were there before.
fn old<K: Copy, V>(changed: &Rows<K, V>) -> impl Iterator<Item = K> {
    changed.iter().filter(|(_, row)| row.before.is_some()).map(|(key, _)| *key)
}

/// The changed rows that are there now.
fn new<K: Copy, V>(changed: &Rows<K, V>) -> impl Iterator<Item = (K, &V)> {
    changed.iter().filter_map(|(key, row)| Some((*key, row.after.as_ref()?)))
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
