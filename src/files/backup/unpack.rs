//! From the backup's types to the program's. Every field is named here, so a fact that the backup
//! lacks stops the build.

use crate::tournament::EcfDetails;
use std::collections::{BTreeMap, HashMap};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::de::DeserializeOwned;

use super::{Archive, SavedGroup, SavedTournament, checks};
use crate::{
    chess::{Codes, Details, EntryId, Name, Points, Rating, Scoring, limits, teams::TeamId, tidy},
    event::SectionKey,
    files::backup::stored,
    group::{CertificateWording, Group, Logo, Member, Person},
    planner::{Lunch, Timing},
    tournament::{
        Adjustment, Avoid, AvoidId, Bye, DropInSettings, Entry, EventDetails, Facts, Game, GameId,
        GroupAvoid, KeizerSettings, Occupancy, Pairing, PairingId, PlayOptions, PlaySetup,
        PlayState, Presence, Reason, Round, Seat, Settings, Status, SwissSettings, Tournament,
        WaitingClock,
    },
};

/// The error ends the sentence "The backup is damaged: …".
type Result<T> = std::result::Result<T, String>;

/// A file's contents in the program's types.
pub fn archive(mut backup: stored::Backup) -> Result<Archive> {
    copy_labels_to_players(&mut backup);
    Ok(Archive {
        made_at: backup.made_at,
        groups: each(backup.groups, group)?,
        tournaments: each(backup.tournaments, tournament)?,
    })
}

/// In version 1 only members had labels.
fn copy_labels_to_players(backup: &mut stored::Backup) {
    let members = backup.groups.iter().flat_map(|group| &group.members);
    let labels: HashMap<_, _> = members.map(|member| (Some(member.id), &member.labels)).collect();
    let players = backup.tournaments.iter_mut().flat_map(|saved| &mut saved.play.players);
    for player in players.filter(|player| player.labels.is_none()) {
        player.labels = labels.get(&player.member).map(|&labels| labels.clone());
    }
}

fn each<A, B>(items: Vec<A>, convert: impl FnMut(A) -> Result<B>) -> Result<Vec<B>> {
    items.into_iter().map(convert).collect()
}

pub(super) fn keyed<A, K: Ord, V>(
    items: Vec<A>,
    convert: impl FnMut(A) -> Result<(K, V)>,
) -> Result<BTreeMap<K, V>> {
    let listed = items.len();
    let table = BTreeMap::from_iter(each(items, convert)?);
    if table.len() == listed { Ok(table) } else { Err("it lists something twice".into()) }
}

fn group(saved: stored::Group) -> Result<SavedGroup> {
    let member = |stored::Member { id, person: saved, labels, archived }| {
        let Person { name, rating, codes, details } = person(saved, &labels)?;
        Ok(Member { id: id.into(), name, rating, codes, details, archived })
    };
    let avoid = |stored::GroupAvoid { id, members, strength }| GroupAvoid {
        id: id.into(),
        members: members.into_iter().map(Into::into).collect(),
        strength: strength.into(),
    };
    let group = Group {
        name: tidy(&saved.name),
        scale: saved.scale.map(Into::into),
        members: each(saved.members, member)?,
        avoids: saved.avoids.into_iter().map(avoid).collect(),
        wording: saved.wording.map(wording).transpose()?.unwrap_or_default(),
        logo: saved.logo.map(logo).transpose()?,
        journal: saved.journal.map(super::journal::unpack).transpose()?.unwrap_or_default(),
    };
    Ok(SavedGroup {
        id: saved.id.into(),
        owner: saved.owner,
        shared_with: saved.shared_with,
        share_token: saved.public_token,
        group,
    })
}

fn wording(saved: stored::CertificateWording) -> Result<CertificateWording> {
    let lines = [saved.title, saved.message, saved.signer].map(|line| tidy(&line));
    if lines.iter().any(|line| line.chars().count() > limits::NAME_CHARACTERS) {
        return Err("the wording of a certificate is too long".into());
    }
    let [title, message, signer] = lines;
    Ok(CertificateWording { title, message, signer })
}

fn logo(encoded: String) -> Result<Logo> {
    let logo = STANDARD.decode(encoded).ok().and_then(|bytes| Logo::new(&bytes).ok());
    logo.ok_or_else(|| "a logo is not a small PNG or JPEG".into())
}

fn person(saved: stored::Person, labels: &[String]) -> Result<Person> {
    let name = Name::new(&saved.given_name, &saved.family_name);
    let name = name.map_err(|_| "a name is empty or too long")?;
    let wrong = |what| format!("the {what} of {name} cannot be right");
    let rating =
        Rating::parse(&saved.rating.unwrap_or(0).to_string()).map_err(|_| wrong("rating"))?;
    let ecf = saved.ecf_code.map(|code| code.parse()).transpose().map_err(|_| wrong("ECF code"))?;
    if saved.fide_id > Some(limits::FIDE_ID) {
        return Err(wrong("FIDE id"));
    }
    let [school, year] = [saved.school, saved.year].map(Option::unwrap_or_default);
    let mut details = Details::new(&school, &year, []);
    details.labels = labels.iter().map(|label| tidy(label)).collect();
    Ok(Person { name, rating, codes: Codes { ecf, fide: saved.fide_id }, details })
}

fn tournament(saved: stored::Tournament) -> Result<SavedTournament> {
    Ok(SavedTournament {
        id: saved.id.into(),
        owner: saved.owner,
        group: saved.group.map(Into::into),
        share_token: saved.public_token,
        playoff: saved.playoff.map(Into::into),
        in_season: saved.in_season,
        is_unrated: saved.is_unrated,
        section: saved.section.map(|(event, number)| SectionKey { event: event.into(), number }),
        created_at: saved.created_at,
        tournament: play(saved.play)?,
    })
}

fn play(saved: stored::Play) -> Result<Tournament> {
    let settings = settings(saved.settings)?;
    let mut state = PlayState::new(settings.play.current());
    if let Some(room) = state.room_mut() {
        let stored::Status { paused_at, seconds_paused, .. } = saved.status;
        room.clock = WaitingClock { paused_at, seconds_paused };
        room.presence =
            keyed(saved.in_the_room, |saved| Ok((EntryId(saved.player), presence(saved))))?;
        room.dismissed_calls = saved.dismissed_calls.into_iter().map(GameId).collect();
    }
    if let Some((kept, saved)) = state.teams_mut().zip(saved.teams) {
        *kept = super::teams::unpack(saved)?;
    }
    let facts = Facts {
        settings,
        state,
        status: status(saved.status),
        ranking: saved.players.iter().map(|player| EntryId(player.id)).collect(),
        entries: keyed(saved.players, entry)?,
        rounds: (1..).zip(each(saved.rounds, round)?).collect(),
        pairings: keyed(saved.pairings, pairing)?,
        byes: keyed(saved.byes, bye)?,
        absences: keyed(saved.absences, |stored::Absence { round, player, kind }| {
            Ok(((round, EntryId(player)), kind.into()))
        })?,
        avoids: keyed(saved.avoids, |stored::Avoid { id, players, strength }| {
            Ok((AvoidId(id), Avoid { players: ids(players), strength: strength.into() }))
        })?,
        adjusted_avoids: keyed(
            saved.adjusted_avoids,
            |stored::AdjustedAvoid { group_avoid, strength }| {
                Ok((group_avoid.into(), Adjustment { strength: strength.map(Into::into) }))
            },
        )?,
        last_id: saved.last_id,
    };
    checks::tournament(facts)
}

fn event(saved: stored::Event) -> EventDetails {
    let stored::Event {
        name,
        first_day,
        last_day,
        venue,
        arbiter,
        time_control,
        federation,
        has_fide_ratings,
        ecf,
    } = saved;
    let [venue, arbiter, time_control, federation] =
        [venue, arbiter, time_control, federation].map(|text| tidy(&text));
    let ecf = ecf.map_or_else(EcfDetails::default, |ecf| EcfDetails {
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
    EventDetails {
        name: tidy(&name),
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

fn settings(saved: stored::Settings) -> Result<Settings> {
    let tie_break = |code: String| code.parse().map_err(|_| "a tie-break is unknown".to_owned());
    let swiss = SwissSettings {
        rounds: saved.rounds,
        system: saved.system.into(),
        is_accelerated: saved.baku,
        half_point_absences: saved.half_point_absences,
    };
    let keizer = saved.keizer.map_or_else(KeizerSettings::default, |saved| KeizerSettings {
        gap: saved.gap,
        excused_limit: saved.excused_limit,
    });
    let (teams, team_tie_breaks) = super::teams::unpack_settings(saved.teams)?;
    let options = PlayOptions { swiss, drop_in: drop_in(saved.drop_in), keizer, teams };
    Ok(Settings {
        name: tidy(&saved.name),
        play: PlaySetup::new(saved.format.into(), options),
        scale: saved.scale.map(Into::into),
        scoring: scoring(saved.scoring),
        tie_breaks: each(saved.tie_breaks, tie_break)?,
        team_tie_breaks,
        initial_color: saved.initial_color.into(),
        public_names: saved.public_names.into(),
        public_places: saved.public_places.map(|last| last.max(limits::PODIUM)),
        event: event(saved.event),
        first_board: saved.first_board.unwrap_or(1),
        timing: saved.timetable.map(timing),
        schools: saved.schools.map(Into::into).unwrap_or_default(),
        prizes: saved.prizes.map(Into::into).unwrap_or_default(),
    })
}

fn scoring(saved: stored::Scoring) -> Scoring {
    Scoring {
        win: Points::from_tenths(saved.win),
        draw: Points::from_tenths(saved.draw),
        loss: Points::from_tenths(saved.loss),
        forfeit_loss: Points::from_tenths(saved.forfeit_loss),
        zero_point_bye: Points::from_tenths(saved.zero_point_bye),
        pairing_bye: Points::from_tenths(saved.pairing_bye),
    }
}

fn timing(saved: stored::Timetable) -> Timing {
    let stored::Timetable { boards, start, round_minutes, break_minutes, lunch } = saved;
    let lunch = lunch.map(|stored::Lunch { at, minutes }| Lunch { at, minutes });
    Timing { boards, start, round_minutes, break_minutes, lunch }
}

fn drop_in(saved: stored::DropIn) -> DropInSettings {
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

fn status(saved: stored::Status) -> Status {
    Status {
        finished: saved.finished,
        ranked_by_hand: saved.ranked_by_hand,
        register_saved_for: saved.register_saved_for,

        countdown_ends_at: saved.countdown_ends_at,
    }
}

fn entry(saved: stored::Player) -> Result<(EntryId, Entry)> {
    let Person { name, rating, codes, details } =
        person(saved.person, &saved.labels.unwrap_or_default())?;
    let entry = Entry {
        name,
        rating,
        codes,
        details,
        member: saved.member.map(Into::into),
        withdrawn: saved.withdrawn,
        has_moved: saved.has_moved,
        team: saved.team.map(TeamId),
        virtual_points: saved.virtual_points.into_iter().map(Points::from_tenths).collect(),
        former_ids: ids(saved.former_ids),
        exclusion: saved.exclusion.map(Into::into),
        erased_member: saved.erased_member.map(Into::into),
    };
    Ok((EntryId(saved.id), entry))
}

fn round(
    stored::Round { published, paired_on, notes, dead_end, is_out_of_date }: stored::Round,
) -> Result<Round> {
    Ok(Round { published, paired_on, notes: explanation(&notes)?, dead_end, is_out_of_date })
}

fn pairing(saved: stored::Pairing) -> Result<(PairingId, Pairing)> {
    let game = |stored::Game { id, result, owed, is_unrated, played_on }| Game {
        played_on,
        id: GameId(id),
        result: result.map(Into::into),
        owed,
        is_unrated,
    };
    let sitting = |stored::Sitting { started_at, ended_at, guest, unplayed }| Occupancy {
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
        occupancy: saved.sitting.map(sitting),
        through: saved.through.map(EntryId),
    };
    Ok((PairingId(saved.id), pairing))
}

fn bye(saved: stored::Bye) -> Result<(Seat, Bye)> {
    let bye = Bye { kind: saved.kind.into(), reason: reason(saved.reason)? };
    Ok(((saved.round, EntryId(saved.player)), bye))
}

fn presence(saved: stored::Presence) -> Presence {
    Presence {
        ticket: saved.ticket,
        since: saved.since,
        on_break: saved.on_break,
        promised_to: saved.promised_to.map(EntryId),
        abandoned_with: saved.abandoned_with.map(EntryId),
    }
}

pub(super) fn reason(saved: stored::Reason) -> Result<Reason> {
    Ok(match saved {
        stored::Reason::Pairer(why) => Reason::Pairer(explanation(&why)?),
        stored::Reason::Keizer(why) => Reason::Keizer(explanation(&why)?),
        stored::Reason::Called(why) => Reason::Called(explanation(&why)?),
        stored::Reason::Schedule => Reason::Schedule,
        stored::Reason::Imported => Reason::Imported,
        stored::Reason::ByHand => Reason::ByHand,
        stored::Reason::Away => Reason::Away,
        stored::Reason::PlayingMakeUp => Reason::PlayingMakeUp,
        stored::Reason::JoinedLater => Reason::JoinedLater,
        stored::Reason::GameNotPlayed => Reason::GameNotPlayed,
        stored::Reason::Bracket(index) => Reason::Bracket(index),
        stored::Reason::Settled(opponent) => Reason::Settled(EntryId(opponent)),
        stored::Reason::MakeUp => Reason::MakeUp,
        stored::Reason::Teams(why) => Reason::Teams(explanation(&why)?),
        stored::Reason::LineUp => Reason::LineUp,
        stored::Reason::Unopposed(board) => Reason::Unopposed(board),
        stored::Reason::Reserve => Reason::Reserve,
    })
}

fn explanation<T: DeserializeOwned>(why: &stored::Explanation) -> Result<T> {
    serde_json::from_str(why.get()).map_err(|_| "the reason for a pairing cannot be read".into())
}

fn ids(players: Vec<u32>) -> Vec<EntryId> {
    players.into_iter().map(EntryId).collect()
}
