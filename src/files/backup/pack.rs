//! From the program's types to the backup's.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;

use super::{Archive, SavedGroup, SavedTournament};
use crate::{
    chess::{EntryId, GroupAvoidId, Person, Scoring},
    files::backup::stored,
    group::Member,
    planner::{Lunch, Timing},
    tournament::{
        Absence, Adjustment, Avoid, AvoidId, Bye, DropInSettings, EventDetails, Game, GroupAvoid,
        Occupancy, Pairing, PairingId, PlayOptions, Presence, Reason, Round, Seat, Settings,
        Status, Tournament, WaitingClock,
    },
};

/// An archive in the file's types.
pub fn archive(archive: &Archive) -> stored::Backup {
    stored::Backup {
        made_at: archive.made_at,
        groups: archive.groups.iter().map(group).collect(),
        tournaments: archive.tournaments.iter().map(tournament).collect(),
    }
}

fn group(SavedGroup { id, owner, shared_with, share_token, group }: &SavedGroup) -> stored::Group {
    let member = |member: &Member| stored::Member {
        id: member.id.0,
        person: person(member.person()),
        labels: member.details.labels.clone(),
        archived: member.archived,
    };
    let avoid = |avoid: &GroupAvoid| stored::GroupAvoid {
        id: avoid.id.0,
        members: avoid.members.iter().map(|member| member.0).collect(),
        strength: avoid.strength.into(),
    };
    stored::Group {
        id: id.0,
        owner: owner.clone(),
        shared_with: shared_with.clone(),
        public_token: share_token.clone(),
        journal: Some(super::journal::pack(&group.journal)),
        name: group.name.clone(),
        scale: group.scale.map(Into::into),
        members: group.members.iter().map(member).collect(),
        avoids: group.avoids.iter().map(avoid).collect(),
        wording: Some(stored::CertificateWording {
            title: group.wording.title.clone(),
            message: group.wording.message.clone(),
            signer: group.wording.signer.clone(),
        }),
        logo: group.logo.as_ref().map(|logo| STANDARD.encode(logo.bytes())),
    }
}

fn person(Person { name, rating, codes, details }: Person) -> stored::Person {
    stored::Person {
        given_name: name.given().into(),
        family_name: name.family().into(),
        rating: rating.map(|rating| rating.0),
        ecf_code: codes.ecf.map(String::from),
        fide_id: codes.fide,
        school: details.school,
        year: details.year.map(String::from),
    }
}

fn tournament(saved: &SavedTournament) -> stored::Tournament {
    stored::Tournament {
        id: saved.id.0,
        owner: saved.owner.clone(),
        group: saved.group.map(|id| id.0),
        public_token: saved.share_token.clone(),
        playoff: saved.playoff.map(|id| id.0),
        in_season: saved.in_season,
        is_unrated: saved.is_unrated,
        section: saved.section.map(|key| (key.event.0, key.number)),
        created_at: saved.created_at,
        play: play(&saved.tournament),
    }
}

/// A tournament's facts in the file's types.
pub fn play(tournament: &Tournament) -> stored::Play {
    let room = tournament.play_state().room().cloned().unwrap_or_default();
    stored::Play {
        settings: settings(tournament.settings()),
        status: status(tournament.status(), room.clock),
        players: tournament.ranking().iter().map(|&id| player(tournament, id)).collect(),
        rounds: tournament.rounds().values().map(round).collect(),
        pairings: tournament.pairings().iter().map(pairing).collect(),
        byes: tournament.byes().iter().map(bye).collect(),
        absences: tournament.absences().iter().map(absence).collect(),
        avoids: tournament.avoids().iter().map(avoid).collect(),
        adjusted_avoids: tournament.adjusted_avoids().iter().map(adjusted_avoid).collect(),
        in_the_room: room.presence.iter().map(presence).collect(),
        dismissed_calls: room.dismissed_calls.iter().map(|game| game.0).collect(),
        teams: tournament.play_state().teams().map(super::teams::pack),
        last_id: tournament.last_id(),
    }
}

fn event(event: EventDetails) -> stored::Event {
    let EventDetails {
        name,
        first_day,
        last_day,
        venue,
        arbiter,
        time_control,
        federation,
        has_fide_ratings,
        ecf,
    } = event;
    let ecf = Some(stored::EcfDetails {
        event_code: ecf.event_code,
        club_code: ecf.club_code,
        corrections: ecf.corrections,
        minutes: ecf.minutes,
        seconds_per_move: ecf.seconds_per_move,
        officer: ecf.officer,
        officer_address: ecf.officer_address,
        treasurer: ecf.treasurer,
        treasurer_address: ecf.treasurer_address,
    });
    stored::Event {
        name,
        first_day,
        last_day,
        venue,
        arbiter,
        time_control,
        federation,
        has_fide_ratings,
        ecf,
    }
}

fn settings(settings: &Settings) -> stored::Settings {
    let PlayOptions { swiss, drop_in: drop_in_settings, keizer, teams } = settings.play.options();
    stored::Settings {
        name: settings.name.clone(),
        format: settings.play.format().into(),
        rounds: swiss.rounds,
        scale: settings.scale.map(Into::into),
        scoring: scoring(settings.scoring),
        tie_breaks: settings.tie_breaks.iter().map(|each| each.code().into()).collect(),
        initial_color: settings.initial_color.into(),
        half_point_absences: swiss.half_point_absences,
        public_names: settings.public_names.into(),
        public_places: settings.public_places,
        event: event(settings.event.clone()),
        system: swiss.system.into(),
        baku: swiss.is_accelerated,
        drop_in: drop_in(drop_in_settings),
        timetable: settings.timing.map(timetable),
        schools: Some(settings.schools.into()),
        prizes: Some(settings.prizes.clone().into()),
        first_board: Some(settings.first_board),
        teams: Some(super::teams::pack_settings(teams, &settings.team_tie_breaks)),
        keizer: Some(stored::Keizer { gap: keizer.gap, excused_limit: keizer.excused_limit }),
    }
}

fn scoring(scoring: Scoring) -> stored::Scoring {
    stored::Scoring {
        win: scoring.win.tenths(),
        draw: scoring.draw.tenths(),
        loss: scoring.loss.tenths(),
        forfeit_loss: scoring.forfeit_loss.tenths(),
        zero_point_bye: scoring.zero_point_bye.tenths(),
        pairing_bye: scoring.pairing_bye.tenths(),
    }
}

fn timetable(timing: Timing) -> stored::Timetable {
    let Timing { boards, start, round_minutes, break_minutes, lunch } = timing;
    let lunch = lunch.map(|Lunch { at, minutes }| stored::Lunch { at, minutes });
    stored::Timetable { boards, start, round_minutes, break_minutes, lunch }
}

fn drop_in(settings: DropInSettings) -> stored::DropIn {
    stored::DropIn {
        boards: settings.boards,
        games_each: settings.games_each,
        day_ends_at: settings.day_ends_at,
        last_game_minutes: settings.last_game_minutes,
        patience_minutes: settings.patience_minutes,
        wants_close_match: settings.wants_close_match,
        measure: settings.measure.into(),
    }
}

fn status(status: Status, clock: WaitingClock) -> stored::Status {
    stored::Status {
        finished: status.finished,
        ranked_by_hand: status.ranked_by_hand,
        register_saved_for: status.register_saved_for,
        paused_at: clock.paused_at,
        seconds_paused: clock.seconds_paused,
        countdown_ends_at: status.countdown_ends_at,
    }
}

fn player(tournament: &Tournament, id: EntryId) -> stored::Player {
    let entry = &tournament.entries()[&id];
    stored::Player {
        id: id.0,
        person: person(entry.into()),
        labels: Some(entry.details.labels.clone()),
        member: entry.member.map(|id| id.0),
        withdrawn: entry.withdrawn,
        has_moved: entry.has_moved,
        team: entry.team.map(|team| team.0),
        virtual_points: entry.virtual_points.iter().map(|points| points.tenths()).collect(),
        former_ids: ids(&entry.former_ids),
        exclusion: entry.exclusion.map(Into::into),
        erased_member: entry.erased_member.map(|id| id.0),
    }
}

fn round(Round { published, paired_on, notes, dead_end, is_out_of_date }: &Round) -> stored::Round {
    let notes = explanation(notes);
    stored::Round {
        published: *published,
        paired_on: *paired_on,
        notes,
        dead_end: *dead_end,
        is_out_of_date: *is_out_of_date,
    }
}

fn pairing((id, pairing): (&PairingId, &Pairing)) -> stored::Pairing {
    let game = |&Game { id, result, owed, is_unrated, played_on }| stored::Game {
        played_on,
        id: id.0,
        result: result.map(Into::into),
        owed,
        is_unrated,
    };
    let sitting = |Occupancy { started_at, ended_at, guest, unplayed }| stored::Sitting {
        started_at,
        ended_at,
        guest: guest.map(|guest| guest.0),
        unplayed,
    };
    stored::Pairing {
        id: id.0,
        round: pairing.round,
        board: pairing.board,
        white: pairing.white.0,
        black: pairing.black.0,
        games: pairing.games.iter().map(game).collect(),
        reason: reason(&pairing.reason),
        colors_swapped: pairing.colors_swapped,
        sitting: pairing.occupancy.map(sitting),
        through: pairing.through.map(|player| player.0),
    }
}

fn bye((&(round, player), bye): (&Seat, &Bye)) -> stored::Bye {
    stored::Bye { round, player: player.0, kind: bye.kind.into(), reason: reason(&bye.reason) }
}

fn absence((&(round, player), &kind): (&Seat, &Absence)) -> stored::Absence {
    stored::Absence { round, player: player.0, kind: kind.into() }
}

fn avoid((id, avoid): (&AvoidId, &Avoid)) -> stored::Avoid {
    stored::Avoid { id: id.0, players: ids(&avoid.players), strength: avoid.strength.into() }
}

fn adjusted_avoid(
    (&group_avoid, adjustment): (&GroupAvoidId, &Adjustment),
) -> stored::AdjustedAvoid {
    stored::AdjustedAvoid {
        group_avoid: group_avoid.0,
        strength: adjustment.strength.map(Into::into),
    }
}

fn presence((player, presence): (&EntryId, &Presence)) -> stored::Presence {
    stored::Presence {
        player: player.0,
        ticket: presence.ticket,
        since: presence.since,
        on_break: presence.on_break,
        promised_to: presence.promised_to.map(|other| other.0),
        abandoned_with: presence.abandoned_with.map(|other| other.0),
    }
}

pub(super) fn reason(reason: &Reason) -> stored::Reason {
    match reason {
        Reason::Pairer(why) => stored::Reason::Pairer(explanation(why)),
        Reason::Keizer(why) => stored::Reason::Keizer(explanation(why)),
        Reason::Called(why) => stored::Reason::Called(explanation(why)),
        Reason::Schedule => stored::Reason::Schedule,
        Reason::Imported => stored::Reason::Imported,
        Reason::ByHand => stored::Reason::ByHand,
        Reason::Away => stored::Reason::Away,
        Reason::PlayingMakeUp => stored::Reason::PlayingMakeUp,
        Reason::JoinedLater => stored::Reason::JoinedLater,
        Reason::GameNotPlayed => stored::Reason::GameNotPlayed,
        Reason::Bracket(index) => stored::Reason::Bracket(*index),
        Reason::Settled(opponent) => stored::Reason::Settled(opponent.0),
        Reason::MakeUp => stored::Reason::MakeUp,
        Reason::Teams(why) => stored::Reason::Teams(explanation(why)),
        Reason::LineUp => stored::Reason::LineUp,
        Reason::Unopposed(board) => stored::Reason::Unopposed(*board),
        Reason::Reserve => stored::Reason::Reserve,
    }
}

fn explanation(why: &impl Serialize) -> stored::Explanation {
    serde_json::value::to_raw_value(why).expect("ids and codes can be written")
}

fn ids(players: &[EntryId]) -> Vec<u32> {
    players.iter().map(|player| player.0).collect()
}
