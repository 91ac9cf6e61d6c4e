//! Reads tournaments' facts, with one query for each table however many tournaments are wanted.

use std::collections::HashMap;

use anyhow::{Context, Result};
use sqlx::query;

use super::{
    Db,
    columns::{codes, details, from_code, from_json, rating, result, to_json},
    json,
};
use crate::{
    chess::{EntryId, GroupAvoidId, MemberId, Name, TournamentId, teams::TeamId},
    tournament::{
        Adjustment, Avoid, AvoidId, Bye, Entry, Facts, Game, GameId, Occupancy, Pairing, PairingId,
        Presence, Round, Status, Tournament, WaitingClock,
    },
};

struct Loading(HashMap<TournamentId, Facts>);

impl Loading {
    fn of(&mut self, id: TournamentId) -> Result<&mut Facts> {
        self.0.get_mut(&id).with_context(|| format!("there is no tournament {id}"))
    }
}

/// Reads tournaments, without their groups' avoid lists, which the caller adds.
pub async fn load(db: &mut Db, ids: &[TournamentId]) -> Result<HashMap<TournamentId, Tournament>> {
    let ids = to_json(&ids)?;
    let mut all = load_settings(db, &ids).await?;
    load_entries(db, &ids, &mut all).await?;
    load_rounds(db, &ids, &mut all).await?;
    load_pairings(db, &ids, &mut all).await?;
    load_byes_and_absences(db, &ids, &mut all).await?;
    load_avoids(db, &ids, &mut all).await?;
    load_presence(db, &ids, &mut all).await?;
    for (id, teams) in super::teams::load(db, &ids).await? {
        *all.of(id)?.state.teams_mut().context("a tournament of players has teams")? = teams;
    }
    let checked = |(id, facts): (TournamentId, Facts)| {
        Ok((
            id,
            Tournament::try_from(facts).with_context(|| format!("cannot load tournament {id}"))?,
        ))
    };
    all.0.into_iter().map(checked).collect()
}

/// `ids` is a JSON array, here and below.
async fn load_settings(db: &mut Db, ids: &str) -> Result<Loading> {
    let rows = query!(
        r#"SELECT id AS "id!: TournamentId", settings, finished AS "finished: bool",
               ranked_by_hand AS "ranked_by_hand: bool",
               register_saved_for AS "register_saved_for: u32", last_id AS "last_id: u32",
               paused_at, seconds_paused, countdown_ends_at, dismissed_calls
           FROM tournaments WHERE id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    let mut all = HashMap::new();
    for row in rows.fetch_all(db).await? {
        let mut tournament = Facts::new(json::read_settings(&row.settings)?);
        tournament.last_id = row.last_id;
        tournament.status = Status {
            finished: row.finished,
            ranked_by_hand: row.ranked_by_hand,
            register_saved_for: row.register_saved_for.map(|round| round as usize),

            countdown_ends_at: row.countdown_ends_at,
        };
        if let Some(room) = tournament.state.room_mut() {
            room.clock =
                WaitingClock { paused_at: row.paused_at, seconds_paused: row.seconds_paused };
            room.dismissed_calls =
                from_json::<Vec<u32>>(&row.dismissed_calls)?.into_iter().map(GameId).collect();
        }
        all.insert(row.id, tournament);
    }
    Ok(Loading(all))
}

async fn load_entries(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let rows = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               id AS "id: u32", member_id AS "member: MemberId", given_name, family_name, rating,
               ecf_code, fide_id, withdrawn AS "withdrawn: bool", virtual_points, former_ids,
               exclusion, school, year, labels, erased_member AS "erased_member: MemberId",
               has_moved AS "has_moved: bool",
                  team_id AS "team: u32"
           FROM entries WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))
           ORDER BY position"#,
        ids
    );
    for row in rows.fetch_all(db).await? {
        let entry = Entry {
            name: Name::new(&row.given_name, &row.family_name)?,
            rating: rating(row.rating)?,
            codes: codes(row.ecf_code, row.fide_id)?,
            details: details(row.school, row.year, &row.labels)?,
            virtual_points: from_json(&row.virtual_points)?,
            member: row.member,
            withdrawn: row.withdrawn,
            has_moved: row.has_moved,
            exclusion: row.exclusion.map(from_code).transpose()?,
            erased_member: row.erased_member,
            team: row.team.map(TeamId),
            former_ids: from_json(&row.former_ids)?,
        };
        all.of(row.of)?.entries.insert(EntryId(row.id), entry);
        all.of(row.of)?.ranking.push(EntryId(row.id));
    }
    Ok(())
}

async fn load_rounds(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let rows = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               number AS "number: u32", published AS "published: bool", paired_on, notes,
               dead_end AS "dead_end: bool", is_out_of_date AS "is_out_of_date: bool"
           FROM rounds WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in rows.fetch_all(db).await? {
        let round = Round {
            published: row.published,
            paired_on: row.paired_on.parse()?,
            notes: from_json(&row.notes)?,
            dead_end: row.dead_end,
            is_out_of_date: row.is_out_of_date,
        };
        all.of(row.of)?.rounds.insert(row.number as usize, round);
    }
    Ok(())
}

async fn load_pairings(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let mut games = load_games(db, ids).await?;
    let rows = query!(
        r#"SELECT p.tournament_id AS "of!: TournamentId",
               p.id AS "id!: u32", p.round AS "round: u32", p.board AS "board: u32", p.reason,
               p.colors_swapped AS "colors_swapped: bool", p.started_at, p.ended_at,
               p.guest_id AS "guest: u32", p.unplayed AS "unplayed: bool", p.through_id AS "through: u32",
               w.entry_id AS "white!: u32", b.entry_id AS "black!: u32"
           FROM pairings p
           JOIN seats w ON w.tournament_id = p.tournament_id
               AND w.pairing_id = p.id AND w.color = 'white'
           JOIN seats b ON b.tournament_id = p.tournament_id
               AND b.pairing_id = p.id AND b.color = 'black'
           WHERE p.tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in rows.fetch_all(db).await? {
        let pairing = Pairing {
            round: row.round as usize,
            board: row.board as usize,
            white: EntryId(row.white),
            black: EntryId(row.black),
            games: games.remove(&(row.of, row.id)).unwrap_or_default(),
            reason: from_json(&row.reason)?,
            colors_swapped: row.colors_swapped,
            through: row.through.map(EntryId),
            occupancy: row.started_at.map(|started_at| Occupancy {
                started_at,
                ended_at: row.ended_at,
                guest: row.guest.map(EntryId),
                unplayed: row.unplayed,
            }),
        };
        all.of(row.of)?.pairings.insert(PairingId(row.id), pairing);
    }
    Ok(())
}

async fn load_games(db: &mut Db, ids: &str) -> Result<HashMap<(TournamentId, u32), Vec<Game>>> {
    let rows = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               id AS "id: u32", pairing_id AS "pairing: u32", result, owed AS "owed: bool",
               is_unrated AS "is_unrated: bool", played_on
           FROM games WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))
           ORDER BY tournament_id, id"#,
        ids
    );
    let mut games: HashMap<_, Vec<_>> = HashMap::new();
    for row in rows.fetch_all(db).await? {
        let result = row.result.as_deref().map(result).transpose()?;
        games.entry((row.of, row.pairing)).or_default().push(Game {
            id: GameId(row.id),
            result,
            owed: row.owed,
            is_unrated: row.is_unrated,
            played_on: row.played_on.map(|day| day.parse()).transpose()?,
        });
    }
    Ok(games)
}

async fn load_byes_and_absences(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let byes = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               round AS "round: u32", entry_id AS "entry: u32", bye_kind AS "kind!",
               bye_reason AS "reason!"
           FROM seats WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))
           AND pairing_id IS NULL"#,
        ids
    );
    for row in byes.fetch_all(&mut *db).await? {
        let bye = Bye { kind: from_code(row.kind)?, reason: from_json(&row.reason)? };
        all.of(row.of)?.byes.insert((row.round as usize, EntryId(row.entry)), bye);
    }
    let absences = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               round AS "round: u32", entry_id AS "entry: u32", kind
           FROM absences WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in absences.fetch_all(db).await? {
        all.of(row.of)?
            .absences
            .insert((row.round as usize, EntryId(row.entry)), from_code(row.kind)?);
    }
    Ok(())
}

async fn load_avoids(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let own = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               id AS "id: u32", strength, players
           FROM avoids WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in own.fetch_all(&mut *db).await? {
        let avoid = Avoid { players: from_json(&row.players)?, strength: from_code(row.strength)? };
        all.of(row.of)?.avoids.insert(AvoidId(row.id), avoid);
    }
    let adjusted = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               group_avoid_id AS "id: GroupAvoidId", strength
           FROM adjusted_avoids WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in adjusted.fetch_all(db).await? {
        let strength = row.strength.map(from_code).transpose()?;
        all.of(row.of)?.adjusted_avoids.insert(row.id, Adjustment { strength });
    }
    Ok(())
}

async fn load_presence(db: &mut Db, ids: &str, all: &mut Loading) -> Result<()> {
    let rows = query!(
        r#"SELECT tournament_id AS "of!: TournamentId",
               entry_id AS "entry: u32", ticket, since, on_break AS "on_break: bool",
               promised_to AS "promised_to: u32", abandoned_with AS "abandoned_with: u32"
           FROM presence WHERE tournament_id IN (SELECT unhex(value, '-') FROM json_each(?))"#,
        ids
    );
    for row in rows.fetch_all(db).await? {
        let presence = Presence {
            ticket: row.ticket,
            since: row.since,
            on_break: row.on_break,
            promised_to: row.promised_to.map(EntryId),
            abandoned_with: row.abandoned_with.map(EntryId),
        };
        if let Some(room) = all.of(row.of)?.state.room_mut() {
            room.presence.insert(EntryId(row.entry), presence);
        }
    }
    Ok(())
}
