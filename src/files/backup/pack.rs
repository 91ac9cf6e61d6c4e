//! From the program's types to the backup's.

use serde::Serialize;

use super::{Archive, SavedGroup, SavedTournament};
use crate::{
    chess::{Codes, EntryId, Name, Rating, Scoring},
    files::backup::v1,
    group::Member,
    planner::{Lunch, Timing},
    tournament::{
        Absence, Adjustment, Avoid, AvoidId, Bye, DropInSettings, EventDetails, Game, GroupAvoid,
        Pairing, PairingId, Presence, Reason, Round, Seat, Settings, Sitting, Status, Tournament,
    },
};

pub fn archive(archive: &Archive) -> v1::Backup {
    v1::Backup {
        made_at: archive.made_at,
        groups: archive.groups.iter().map(group).collect(),
        tournaments: archive.tournaments.iter().map(tournament).collect(),
    }
}

fn group(SavedGroup { id, owner, shared_with, group }: &SavedGroup) -> v1::Group {
    let member = |member: &Member| v1::Member {
        id: member.id,
        person: person(&member.name, member.rating, member.codes),
        labels: member.labels.clone(),
        archived: member.archived,
    };
    let avoid = |avoid: &GroupAvoid| v1::GroupAvoid {
        id: avoid.id,
        members: avoid.members.clone(),
        strength: avoid.strength.into(),
    };
    v1::Group {
        id: *id,
        owner: owner.clone(),
        shared_with: shared_with.clone(),
        name: group.name.clone(),
        scale: group.scale.map(Into::into),
        members: group.members.iter().map(member).collect(),
        avoids: group.avoids.iter().map(avoid).collect(),
    }
}

fn person(name: &Name, rating: Option<Rating>, codes: Codes) -> v1::Person {
    v1::Person {
        given_name: name.given().into(),
        family_name: name.family().into(),
        rating: rating.map(|rating| rating.0),
        ecf_code: codes.ecf.map(String::from),
        fide_id: codes.fide,
    }
}

fn tournament(saved: &SavedTournament) -> v1::Tournament {
    v1::Tournament {
        id: saved.id,
        owner: saved.owner.clone(),
        group: saved.group,
        public_token: saved.share_token.clone(),
        playoff: saved.playoff,
        in_season: saved.in_season,
        created_at: saved.created_at,
        play: play(&saved.tournament),
    }
}

pub fn play(tournament: &Tournament) -> v1::Play {
    v1::Play {
        settings: settings(&tournament.settings),
        status: status(tournament.status),
        players: tournament.ranking.iter().map(|&id| player(tournament, id)).collect(),
        rounds: tournament.rounds.values().map(round).collect(),
        pairings: tournament.pairings.iter().map(pairing).collect(),
        byes: tournament.byes.iter().map(bye).collect(),
        absences: tournament.absences.iter().map(absence).collect(),
        avoids: tournament.avoids.iter().map(avoid).collect(),
        adjusted_avoids: tournament.adjusted_avoids.iter().map(adjusted_avoid).collect(),
        in_the_room: tournament.presence.iter().map(presence).collect(),
        dismissed_calls: tournament.dismissed_calls.iter().map(|game| game.0).collect(),
        last_id: tournament.last_id,
    }
}

fn settings(settings: &Settings) -> v1::Settings {
    let EventDetails { first_day, last_day, venue, arbiter, time_control } = settings.event.clone();
    v1::Settings {
        name: settings.name.clone(),
        format: settings.format.into(),
        rounds: settings.rounds,
        scale: settings.scale.map(Into::into),
        scoring: scoring(settings.scoring),
        tie_breaks: settings.tie_breaks.iter().map(|each| each.code().into()).collect(),
        initial_color: settings.initial_color.into(),
        half_point_absences: settings.half_point_absences,
        public_names: settings.public_names.into(),
        event: v1::Event { first_day, last_day, venue, arbiter, time_control },
        system: settings.system.into(),
        baku: settings.is_accelerated,
        drop_in: drop_in(settings.drop_in),
        timetable: settings.timing.map(timetable),
    }
}

fn scoring(scoring: Scoring) -> v1::Scoring {
    v1::Scoring {
        win: scoring.win.tenths(),
        draw: scoring.draw.tenths(),
        loss: scoring.loss.tenths(),
        forfeit_loss: scoring.forfeit_loss.tenths(),
        zero_point_bye: scoring.zero_point_bye.tenths(),
        pairing_bye: scoring.pairing_bye.tenths(),
    }
}

fn timetable(timing: Timing) -> v1::Timetable {
    let Timing { boards, start, round_minutes, break_minutes, lunch } = timing;
    let lunch = lunch.map(|Lunch { at, minutes }| v1::Lunch { at, minutes });
    v1::Timetable { boards, start, round_minutes, break_minutes, lunch }
}

fn drop_in(settings: DropInSettings) -> v1::DropIn {
    v1::DropIn {
        boards: settings.boards,
        games_each: settings.games_each,
        day_ends_at: settings.day_ends_at,
        last_game_minutes: settings.last_game_minutes,
        patience_minutes: settings.patience_minutes,
        wants_close_match: settings.wants_close_match,
        measure: settings.measure.into(),
    }
}

fn status(status: Status) -> v1::Status {
    v1::Status {
        finished: status.finished,
        ranked_by_hand: status.ranked_by_hand,
        register_saved_for: status.register_saved_for,
        paused_at: status.clock.paused_at,
        seconds_paused: status.clock.seconds_paused,
        countdown_ends_at: status.countdown_ends_at,
    }
}

fn player(tournament: &Tournament, id: EntryId) -> v1::Player {
    let entry = &tournament.entries[&id];
    v1::Player {
        id: id.0,
        person: person(&entry.name, entry.rating, entry.codes),
        member: entry.member,
        withdrawn: entry.withdrawn,
        virtual_points: entry.virtual_points.iter().map(|points| points.tenths()).collect(),
        former_ids: ids(&entry.former_ids),
    }
}

fn round(Round { published, paired_on, notes, dead_end }: &Round) -> v1::Round {
    let notes = explanation(notes);
    v1::Round { published: *published, paired_on: *paired_on, notes, dead_end: *dead_end }
}

fn pairing((id, pairing): (&PairingId, &Pairing)) -> v1::Pairing {
    let game =
        |&Game { id, result, owed }| v1::Game { id: id.0, result: result.map(Into::into), owed };
    let sitting = |Sitting { started_at, ended_at, guest, unplayed }| v1::Sitting {
        started_at,
        ended_at,
        guest: guest.map(|guest| guest.0),
        unplayed,
    };
    v1::Pairing {
        id: id.0,
        round: pairing.round,
        board: pairing.board,
        white: pairing.white.0,
        black: pairing.black.0,
        games: pairing.games.iter().map(game).collect(),
        reason: reason(&pairing.reason),
        colors_swapped: pairing.colors_swapped,
        sitting: pairing.sitting.map(sitting),
        through: pairing.through.map(|player| player.0),
    }
}

fn bye((&(round, player), bye): (&Seat, &Bye)) -> v1::Bye {
    v1::Bye { round, player: player.0, kind: bye.kind.into(), reason: reason(&bye.reason) }
}

fn absence((&(round, player), &kind): (&Seat, &Absence)) -> v1::Absence {
    v1::Absence { round, player: player.0, kind: kind.into() }
}

fn avoid((id, avoid): (&AvoidId, &Avoid)) -> v1::Avoid {
    v1::Avoid { id: id.0, players: ids(&avoid.players), strength: avoid.strength.into() }
}

fn adjusted_avoid((&group_avoid, adjustment): (&uuid::Uuid, &Adjustment)) -> v1::AdjustedAvoid {
    v1::AdjustedAvoid { group_avoid, strength: adjustment.strength.map(Into::into) }
}

fn presence((player, presence): (&EntryId, &Presence)) -> v1::Presence {
    v1::Presence {
        player: player.0,
        ticket: presence.ticket,
        since: presence.since,
        on_break: presence.on_break,
        promised_to: presence.promised_to.map(|other| other.0),
        abandoned_with: presence.abandoned_with.map(|other| other.0),
    }
}

fn reason(reason: &Reason) -> v1::Reason {
    match reason {
        Reason::Pairer(why) => v1::Reason::Pairer(explanation(why)),
        Reason::Called(why) => v1::Reason::Called(explanation(why)),
        Reason::Schedule => v1::Reason::Schedule,
        Reason::Imported => v1::Reason::Imported,
        Reason::ByHand => v1::Reason::ByHand,
        Reason::Away => v1::Reason::Away,
        Reason::PlayingMakeUp => v1::Reason::PlayingMakeUp,
        Reason::JoinedLater => v1::Reason::JoinedLater,
        Reason::GameNotPlayed => v1::Reason::GameNotPlayed,
        Reason::Bracket(index) => v1::Reason::Bracket(*index),
        Reason::Settled(opponent) => v1::Reason::Settled(opponent.0),
        Reason::MakeUp => v1::Reason::MakeUp,
    }
}

fn explanation(why: &impl Serialize) -> v1::Explanation {
    serde_json::value::to_raw_value(why).expect("ids and codes can be written")
}

fn ids(players: &[EntryId]) -> Vec<u32> {
    players.iter().map(|player| player.0).collect()
}
