//! What must hold of an archive before any of it is stored. The program's own operations keep all
//! of this true, so only a file that was edited or made elsewhere fails here.

use crate::files::ecf;
use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use super::{Archive, SavedTournament};
use crate::{
    chess::{
        Points, Scoring, limits,
        teams::{MAX_BOARDS, MAX_TEAMS},
    },
    event::SectionKey,
    group::Group,
    planner,
    planner::Timing,
    standings::{Measure, TieBreak, prizes::PrizeList},
    tournament::{Facts, Game, Pairing, PlayOptions, Settings, Tournament},
};

/// Far past any real value, and far short of one that could overflow a sum.
const MAX_ID: u32 = u32::MAX / 2;
const MAX_SECONDS: u64 = 100_000_000_000;
const MAX_POINTS: Points = Points::from_tenths(99_999);

/// Checks that the parts of an archive fit together. The error ends the sentence "The backup is
/// damaged: …".
pub fn archive(archive: &Archive) -> Result<(), String> {
    let groups: HashMap<_, _> =
        archive.groups.iter().map(|saved| (saved.id, &saved.group)).collect();
    let members = groups.values().flat_map(|group| &group.members).map(|member| member.id.0);
    let avoids = groups.values().flat_map(|group| &group.avoids).map(|avoid| avoid.id.0);
    let events = groups.values().flat_map(|group| group.journal.events.keys()).map(|id| id.0);
    let group_ids = archive.groups.iter().map(|saved| saved.id.0);
    let tournament_ids = archive.tournaments.iter().map(|saved| saved.id.0);
    if !all_differ(group_ids.chain(tournament_ids).chain(members).chain(avoids).chain(events)) {
        return Err("it uses an id twice".into());
    }
    let sections: Vec<_> = archive.tournaments.iter().filter_map(|saved| saved.section).collect();
    if !all_differ(sections.iter().map(|key| (key.event, key.number))) {
        return Err("two sections of an event have one number".into());
    }
    for saved in &archive.groups {
        let verdict = group(&saved.group).and_then(|()| link(saved.share_token.as_deref()));
        verdict.map_err(|fault| fault_in(&saved.group.name, fault))?;
    }
    for saved in &archive.tournaments {
        let group = saved.group.and_then(|id| groups.get(&id).copied());
        place(saved, group).map_err(|fault| fault_in(&saved.tournament.settings().name, fault))?;
    }
    Ok(())
}

type Verdict = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

fn group(group: &Group) -> Verdict {
    require(is_title(&group.name), "the name is empty or too long")?;
    require(group.members.len() <= limits::MEMBERS, "there are too many members")?;
    let members: HashSet<_> = group.members.iter().map(|member| member.id).collect();
    let is_sound =
        |named: &Vec<_>| all_differ(named) && named.iter().all(|id| members.contains(id));
    require(
        group.avoids.iter().all(|avoid| is_sound(&avoid.members)),
        "the avoid list names a stranger",
    )?;
    for event in group.journal.events.values() {
        let is_sound = is_title(&event.name) && prizes_are_in_range(&event.prizes);
        require(is_sound, "an event’s name or prizes cannot be right")?;
        link(event.share_token.as_deref())?;
    }
    require(group.is_sound(), "a season, a friendly game or a note cannot be right")
}

fn link(token: Option<&str>) -> Verdict {
    let is_token = |token: &str| {
        (20..=64).contains(&token.len()) && token.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    require(token.is_none_or(is_token), "the public link is malformed")
}

/// Whether a tournament fits in with the rest of the archive.
fn place(saved: &SavedTournament, group: Option<&Group>) -> Verdict {
    require(saved.group.is_some() == group.is_some(), "the group is missing")?;
    let members: HashSet<_> =
        group.iter().flat_map(|group| &group.members).map(|member| member.id).collect();
    require(
        saved.tournament.members_entered().is_subset(&members),
        "a player is not on the roster",
    )?;
    let is_held = |key: SectionKey| {
        (1..=MAX_ID as usize).contains(&key.number)
            && group.is_some_and(|group| group.journal.events.contains_key(&key.event))
    };
    require(saved.section.is_none_or(is_held), "the event is missing")?;
    link(saved.share_token.as_deref())?;
    require(saved.created_at.unsigned_abs() <= MAX_SECONDS, "a time is out of range")
}

/// Makes a tournament of facts from a file. The error is as for [`archive`].
pub fn tournament(facts: Facts) -> Result<Tournament, String> {
    const UNSOUND: &str = "the facts contradict each other";
    let name = facts.settings.name.clone();
    let mut teams = facts.state.teams().into_iter().flat_map(|state| state.teams.values());
    require(is_title(&name), "the name is empty or too long")
        .and_then(|()| {
            require(
                teams.all(|team| is_title(&team.name) && team.number <= Some(MAX_TEAMS)),
                "a team cannot be right",
            )
        })
        .and_then(|()| require(settings_are_in_range(&facts.settings), "a setting is out of range"))
        .and_then(|()| {
            require(is_within_limits(&facts), "there are too many players, rounds or games")
        })
        .and_then(|()| require(ids_are_sound(&facts), "an id is used twice or is out of range"))
        .and_then(|()| require(times_are_in_range(&facts), "a time is out of range"))
        .and_then(|()| require(seats_are_sound(&facts), UNSOUND))
        .and_then(|()| Tournament::try_from(facts).map_err(|_| UNSOUND))
        .map_err(|fault| fault_in(&name, fault))
}

fn fault_in(name: &str, fault: &str) -> String {
    format!("in “{}”, {fault}", name.chars().take(limits::NAME_CHARACTERS).collect::<String>())
}

fn settings_are_in_range(settings: &Settings) -> bool {
    let Scoring { win, draw, loss, forfeit_loss, zero_point_bye, pairing_bye } = settings.scoring;
    let (event, PlayOptions { swiss, drop_in, keizer, teams }) =
        (&settings.event, settings.play.options());
    let games_measured = match drop_in.measure {
        Measure::Points => 0,
        Measure::Percentage { fewest_games: games } | Measure::Best(games) => games,
    };
    let counts = [drop_in.last_game_minutes, drop_in.patience_minutes, games_measured];
    [swiss.rounds, keizer.gap, keizer.excused_limit].iter().all(|&it| it <= limits::ROUNDS)
        && [settings.schools.counting.best, settings.schools.counting.min_players]
            .iter()
            .all(|it| (1..=limits::PLAYERS).contains(it))
        && prizes_are_in_range(&settings.prizes)
        && (1..=limits::FIRST_BOARD).contains(&settings.first_board)
        && settings.timing.is_none_or(timing_is_in_range)
        && [win, draw, loss, forfeit_loss, zero_point_bye, pairing_bye]
            .iter()
            .all(|&points| points <= MAX_POINTS)
        && settings.tie_breaks.len().max(settings.team_tie_breaks.len()) <= TieBreak::ALL.len()
        && teams.is_in_range()
        && teams.match_points.iter().chain(teams.bye.iter().flatten()).all(|&it| it <= MAX_POINTS)
        && ecf::is_in_range(&event.ecf)
        && [&event.name, &event.venue, &event.arbiter, &event.time_control, &event.federation]
            .iter()
            .all(|text| text.is_empty() || is_title(text))
        && drop_in.boards.is_none_or(|boards| (1..=limits::BOARDS).contains(&boards))
        && counts.into_iter().chain(drop_in.games_each).all(|count| count <= limits::DROP_IN_GAMES)
}

fn prizes_are_in_range(list: &PrizeList) -> bool {
    list.prizes.len() <= limits::PRIZES
        && all_differ(list.prizes.iter().map(|prize| prize.id))
        && list.prizes.iter().all(|prize| {
            (1..=limits::PRIZE_PLACES).contains(&prize.terms.places)
                && prize.chosen.len() <= limits::PRIZE_PLACES
                && prize.passed_over.len() <= limits::PLAYERS
                && (prize.terms.name.is_empty() || is_title(&prize.terms.name))
        })
}

fn timing_is_in_range(timing: Timing) -> bool {
    timing.boards.is_none_or(|boards| planner::BOARDS.contains(&boards))
        && planner::ROUND_MINUTES.contains(&timing.round_minutes)
        && planner::BREAK_MINUTES.contains(&timing.break_minutes)
        && timing.lunch.is_none_or(|lunch| planner::ROUND_MINUTES.contains(&lunch.minutes))
}

fn is_within_limits(tournament: &Facts) -> bool {
    let is_modest = |points: &[Points]| {
        points.len() <= limits::ROUNDS && points.iter().all(|&points| points <= MAX_POINTS)
    };
    tournament.entries.len() <= limits::PLAYERS
        && tournament.rounds.len() <= limits::SCHEDULED_ROUNDS
        && !(tournament.state.room().is_some() && tournament.pairings.len() > limits::DROP_IN_GAMES)
        && tournament.entries.values().all(|entry| is_modest(&entry.virtual_points))
        && tournament.absences.keys().all(|(round, _)| (1..=limits::ROUNDS).contains(round))
        && tournament.status.register_saved_for <= Some(limits::ROUNDS)
}

fn ids_are_sound(tournament: &Facts) -> bool {
    let games = tournament.pairings.values().flat_map(|pairing| &pairing.games);
    let teams = tournament.state.teams().into_iter().flat_map(|state| {
        state.teams.keys().map(|id| id.0).chain(state.matches.keys().map(|id| id.0))
    });
    let ids: Vec<_> = (tournament.entries.keys().map(|id| id.0))
        .chain(tournament.pairings.keys().map(|id| id.0))
        .chain(tournament.avoids.keys().map(|id| id.0))
        .chain(games.map(|game| game.id.0))
        .chain(teams)
        .collect();
    tournament.last_id <= MAX_ID
        && ids.iter().all(|id| (1..=tournament.last_id).contains(id))
        && all_differ(ids)
}

fn times_are_in_range(tournament: &Facts) -> bool {
    let (room, status) = (tournament.state.room().cloned().unwrap_or_default(), tournament.status);
    let sittings = tournament.pairings.values().filter_map(|pairing| pairing.occupancy);
    [room.clock.seconds_paused]
        .into_iter()
        .chain([room.clock.paused_at, status.countdown_ends_at].into_iter().flatten())
        .chain(sittings.flat_map(|sitting| [sitting.started_at, sitting.ended_at.unwrap_or(0)]))
        .chain(room.presence.values().flat_map(|presence| [presence.since, presence.ticket]))
        .all(|seconds| seconds.unsigned_abs() <= MAX_SECONDS)
}

/// Beyond what [`Tournament::is_sound`] checks, as no operation could break it.
fn seats_are_sound(tournament: &Facts) -> bool {
    let is_sound = |pairing: &Pairing| {
        let is_playing = |game: &Game| game.result.is_none() && !game.owed;
        pairing.white != pairing.black
            && (1..=MAX_TEAMS * MAX_BOARDS).contains(&pairing.board)
            && !pairing.games.is_empty()
            && pairing.through.is_none_or(|player| pairing.includes(player))
            && pairing.occupancy.is_none_or(|sitting| {
                sitting.ended_at.is_none() == is_playing(&pairing.games[0])
                    && sitting.guest.is_none_or(|guest| pairing.includes(guest))
            })
    };
    tournament.pairings.values().all(is_sound)
        && tournament.avoids.values().all(|avoid| all_differ(&avoid.players))
}

fn is_title(text: &str) -> bool {
    (1..=limits::NAME_CHARACTERS).contains(&text.chars().count())
}

fn all_differ<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}
