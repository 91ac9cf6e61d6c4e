//! From the backup's types to the program's. Every field is named here, so a fact that the backup
//! lacks stops the build.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{Archive, SavedGroup, SavedTournament};
use crate::{
    chess::{Codes, EntryId, Name, Points, Rating, Scoring, limits, tidy},
    files::backup::v1,
    group::{Group, Member, Person},
    planner::{Lunch, Timing},
    tournament::{
        Adjustment, Avoid, AvoidId, Bye, DropInSettings, Entry, EventDetails, Game, GameId,
        GroupAvoid, Pairing, PairingId, Presence, Reason, Round, Seat, Settings, Sitting, Status,
        Tournament, WaitingClock,
    },
};

/// The error ends the sentence "The backup is damaged: …".
type Result<T> = std::result::Result<T, String>;

pub fn archive(backup: v1::Backup) -> Result<Archive> {
    Ok(Archive {
        made_at: backup.made_at,
        groups: each(backup.groups, group)?,
        tournaments: each(backup.tournaments, tournament)?,
    })
}

fn each<A, B>(items: Vec<A>, convert: impl FnMut(A) -> Result<B>) -> Result<Vec<B>> {
    items.into_iter().map(convert).collect()
}

fn keyed<A, K: Ord, V>(
    items: Vec<A>,
    convert: impl FnMut(A) -> Result<(K, V)>,
) -> Result<BTreeMap<K, V>> {
    let listed = items.len();
    let table = BTreeMap::from_iter(each(items, convert)?);
    if table.len() == listed { Ok(table) } else { Err("it lists something twice".into()) }
}

fn group(saved: v1::Group) -> Result<SavedGroup> {
    let member = |v1::Member { id, person: details, labels, archived }| {
        let Person { name, rating, codes } = person(details)?;
        let labels = labels.iter().map(|label| tidy(label)).collect();
        Ok(Member { id, name, rating, codes, labels, archived })
    };
    let avoid = |v1::GroupAvoid { id, members, strength }| GroupAvoid {
        id,
        members,
        strength: strength.into(),
    };
    let group = Group {
        name: tidy(&saved.name),
        scale: saved.scale.map(Into::into),
        members: each(saved.members, member)?,
        avoids: saved.avoids.into_iter().map(avoid).collect(),
    };
    Ok(SavedGroup { id: saved.id, owner: saved.owner, shared_with: saved.shared_with, group })
}

fn person(saved: v1::Person) -> Result<Person> {
    let name = Name::new(&saved.given_name, &saved.family_name);
    let name = name.map_err(|_| "a name is empty or too long")?;
    let wrong = |what| format!("the {what} of {name} cannot be right");
    let rating =
        Rating::parse(&saved.rating.unwrap_or(0).to_string()).map_err(|_| wrong("rating"))?;
    let ecf = saved.ecf_code.map(|code| code.parse()).transpose().map_err(|_| wrong("ECF code"))?;
    if saved.fide_id > Some(limits::FIDE_ID) {
        return Err(wrong("FIDE id"));
    }
    Ok(Person { name, rating, codes: Codes { ecf, fide: saved.fide_id } })
}

fn tournament(saved: v1::Tournament) -> Result<SavedTournament> {
    Ok(SavedTournament {
        id: saved.id,
        owner: saved.owner,
        group: saved.group,
        share_token: saved.public_token,
        playoff: saved.playoff,
        in_season: saved.in_season,
        created_at: saved.created_at,
        tournament: play(saved.play)?,
    })
}

fn play(saved: v1::Play) -> Result<Tournament> {
    Ok(Tournament {
        settings: settings(saved.settings)?,
        status: status(saved.status),
        ranking: saved.players.iter().map(|player| EntryId(player.id)).collect(),
        entries: keyed(saved.players, entry)?,
        rounds: (1..).zip(each(saved.rounds, round)?).collect(),
        pairings: keyed(saved.pairings, pairing)?,
        byes: keyed(saved.byes, bye)?,
        absences: keyed(saved.absences, |v1::Absence { round, player, kind }| {
            Ok(((round, EntryId(player)), kind.into()))
        })?,
        avoids: keyed(saved.avoids, |v1::Avoid { id, players, strength }| {
            Ok((AvoidId(id), Avoid { players: ids(players), strength: strength.into() }))
        })?,
        adjusted_avoids: keyed(
            saved.adjusted_avoids,
            |v1::AdjustedAvoid { group_avoid, strength }| {
                Ok((group_avoid, Adjustment { strength: strength.map(Into::into) }))
            },
        )?,
        inherited_avoids: Vec::new(),
        presence: keyed(saved.in_the_room, |saved| Ok((EntryId(saved.player), presence(saved))))?,
        dismissed_calls: saved.dismissed_calls.into_iter().map(GameId).collect(),
        last_id: saved.last_id,
    })
}

fn settings(saved: v1::Settings) -> Result<Settings> {
    let v1::Event { first_day, last_day, venue, arbiter, time_control } = saved.event;
    let [venue, arbiter, time_control] = [venue, arbiter, time_control].map(|text| tidy(&text));
    let tie_break = |code: String| code.parse().map_err(|_| "a tie-break is unknown".to_owned());
    Ok(Settings {
        name: tidy(&saved.name),
        format: saved.format.into(),
        rounds: saved.rounds,
        scale: saved.scale.map(Into::into),
        scoring: scoring(saved.scoring),
        tie_breaks: each(saved.tie_breaks, tie_break)?,
        initial_color: saved.initial_color.into(),
        half_point_absences: saved.half_point_absences,
        public_names: saved.public_names.into(),
        event: EventDetails { first_day, last_day, venue, arbiter, time_control },
        system: saved.system.into(),
        is_accelerated: saved.baku,
        drop_in: drop_in(saved.drop_in),
        timing: saved.timetable.map(timing),
    })
}

fn scoring(saved: v1::Scoring) -> Scoring {
    Scoring {
        win: Points::from_tenths(saved.win),
        draw: Points::from_tenths(saved.draw),
        loss: Points::from_tenths(saved.loss),
        forfeit_loss: Points::from_tenths(saved.forfeit_loss),
        zero_point_bye: Points::from_tenths(saved.zero_point_bye),
        pairing_bye: Points::from_tenths(saved.pairing_bye),
    }
}

fn timing(saved: v1::Timetable) -> Timing {
    let v1::Timetable { boards, start, round_minutes, break_minutes, lunch } = saved;
    let lunch = lunch.map(|v1::Lunch { at, minutes }| Lunch { at, minutes });
    Timing { boards, start, round_minutes, break_minutes, lunch }
}

fn drop_in(saved: v1::DropIn) -> DropInSettings {
    DropInSettings {
        boards: saved.boards,
        games_each: saved.games_each,
        day_ends_at: saved.day_ends_at,
        last_game_minutes: saved.last_game_minutes,
        patience_minutes: saved.patience_minutes,
        wants_close_match: saved.wants_close_match,
        measure: saved.measure.into(),
    }
}

fn status(saved: v1::Status) -> Status {
    Status {
        finished: saved.finished,
        ranked_by_hand: saved.ranked_by_hand,
        register_saved_for: saved.register_saved_for,
        clock: WaitingClock { paused_at: saved.paused_at, seconds_paused: saved.seconds_paused },
        countdown_ends_at: saved.countdown_ends_at,
    }
}

fn entry(saved: v1::Player) -> Result<(EntryId, Entry)> {
    let Person { name, rating, codes } = person(saved.person)?;
    let entry = Entry {
        name,
        rating,
        codes,
        member: saved.member,
        withdrawn: saved.withdrawn,
        virtual_points: saved.virtual_points.into_iter().map(Points::from_tenths).collect(),
        former_ids: ids(saved.former_ids),
    };
    Ok((EntryId(saved.id), entry))
}

fn round(v1::Round { published, paired_on, notes, dead_end }: v1::Round) -> Result<Round> {
    Ok(Round { published, paired_on, notes: explanation(&notes)?, dead_end })
}

fn pairing(saved: v1::Pairing) -> Result<(PairingId, Pairing)> {
    let game = |v1::Game { id, result, owed }| Game {
        id: GameId(id),
        result: result.map(Into::into),
        owed,
    };
    let sitting = |v1::Sitting { started_at, ended_at, guest, unplayed }| Sitting {
        started_at,
        ended_at,
        guest: guest.map(EntryId),
        unplayed,
    };
    let pairing = Pairing {
        round: saved.round,
        board: saved.board,
        white: EntryId(saved.white),
        black: EntryId(saved.black),
        games: saved.games.into_iter().map(game).collect(),
        reason: reason(saved.reason)?,
        colors_swapped: saved.colors_swapped,
        sitting: saved.sitting.map(sitting),
        through: saved.through.map(EntryId),
    };
    Ok((PairingId(saved.id), pairing))
}

fn bye(saved: v1::Bye) -> Result<(Seat, Bye)> {
    let bye = Bye { kind: saved.kind.into(), reason: reason(saved.reason)? };
    Ok(((saved.round, EntryId(saved.player)), bye))
}

fn presence(saved: v1::Presence) -> Presence {
    Presence {
        ticket: saved.ticket,
        since: saved.since,
        on_break: saved.on_break,
        promised_to: saved.promised_to.map(EntryId),
        abandoned_with: saved.abandoned_with.map(EntryId),
    }
}

fn reason(saved: v1::Reason) -> Result<Reason> {
    Ok(match saved {
        v1::Reason::Pairer(why) => Reason::Pairer(explanation(&why)?),
        v1::Reason::Called(why) => Reason::Called(explanation(&why)?),
        v1::Reason::Schedule => Reason::Schedule,
        v1::Reason::Imported => Reason::Imported,
        v1::Reason::ByHand => Reason::ByHand,
        v1::Reason::Away => Reason::Away,
        v1::Reason::PlayingMakeUp => Reason::PlayingMakeUp,
        v1::Reason::JoinedLater => Reason::JoinedLater,
        v1::Reason::GameNotPlayed => Reason::GameNotPlayed,
        v1::Reason::Bracket(index) => Reason::Bracket(index),
        v1::Reason::Settled(opponent) => Reason::Settled(EntryId(opponent)),
        v1::Reason::MakeUp => Reason::MakeUp,
    })
}

fn explanation<T: DeserializeOwned>(why: &v1::Explanation) -> Result<T> {
    serde_json::from_str(why.get()).map_err(|_| "the reason for a pairing cannot be read".into())
}

fn ids(players: Vec<u32>) -> Vec<EntryId> {
    players.into_iter().map(EntryId).collect()
}
