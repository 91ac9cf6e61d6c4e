//! Writes a tournament as a TRF, from which another program can pair its next round.

use std::{collections::BTreeSet, iter::repeat_n};

use jiff::civil::Date;

use super::dates;
use crate::{
    chess::{ByeKind, EntryId, Scale, Seed, limits},
    english::list,
    files::{
        rounds::{self, Rounds},
        trf,
        trf::{Document, ForbiddenPair, Headers, Player, RequestedBye, Version},
    },
    pairing::swiss::club::Strength,
    tournament::{Absence, Entry, Format, KeizerSettings, Length, Swiss, Tournament},
};

/// The federation that is written when the event's details name none.
pub const USUAL_FEDERATION: &str = "ENG";

/// What the organiser chooses for a TRF.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub version: Version,
    pub open_games_as_draws: bool,
    /// The avoid list is private, but without it another program may pair otherwise.
    pub with_avoid_list: bool,
}

/// A TRF, with what it leaves out.
pub struct Exported {
    pub text: String,
    /// Sentences: what was done about anything that the format cannot hold.
    pub notes: Vec<String>,
}

/// Writes a tournament as a TRF.
pub fn export(tournament: &Tournament, options: Options) -> Exported {
    let [exported] = export_each(tournament, [options]);
    exported
}

/// Writes it with each set of options, and works out its table only once.
pub fn export_each<const N: usize>(tournament: &Tournament, each: [Options; N]) -> [Exported; N] {
    let document = document(tournament);
    let mut common_notes = Vec::from_iter(notes(tournament));
    common_notes.extend(shift(tournament, document.total_rounds.unwrap_or(0)));
    let mut copies = repeat_n(document, N);
    each.map(|options| {
        let mut exported = write(tournament, copies.next().expect("there is one each"), options);
        exported.notes.extend_from_slice(&common_notes);
        exported
    })
}

fn write(tournament: &Tournament, mut document: Document, options: Options) -> Exported {
    let Options { version, open_games_as_draws, with_avoid_list } = options;
    if with_avoid_list {
        document.forbidden = forbidden_pairs(tournament);
    }
    let scale = tournament.settings().working_scale();
    let options = trf::WriteOptions { version, scale, open_games_as_draws };
    let written = match tournament.teams() {
        Some(way) => trf::teams::write(
            &trf::teams::export::document(way, document, open_games_as_draws),
            options,
        ),
        None => trf::write(&document, options),
    };
    let losses = written.losses.iter().map(ToString::to_string);
    let is_drawn = open_games_as_draws
        && tournament.rules().has_teams
        && tournament.games().any(|it| it.result.is_none());
    let drawn = is_drawn.then(|| "Games with no result are written as draws.".to_owned());
    let unofficial = unofficial_records(&written.text).filter(|_| version == Version::Trf16);
    let notes = losses.chain(drawn).chain(unofficial).collect();
    Exported { text: written.text, notes }
}

/// TRF-16 has no place for these, so they go in the pairing engines' own records.
fn unofficial_records(text: &str) -> Option<String> {
    let records = [("XXA", "the acceleration"), ("BB", "the scoring")];
    let used =
        records.into_iter().filter(|(record, _)| text.lines().any(|line| line.starts_with(record)));
    let lost = list(used.map(|(_, what)| what));
    (!lost.is_empty()).then(|| {
        format!(
            "FIDE’s checker ignores the records that hold {lost}, so it may find other pairings \
             and points. Give it TRF-2026."
        )
    })
}

fn shift(tournament: &Tournament, total_rounds: usize) -> Option<String> {
    let rounds = tournament.swiss()?.shifted_rounds(total_rounds);
    let named = if rounds.len() == 1 { "round" } else { "rounds" };
    (!rounds.is_empty()).then(|| {
        format!(
            "Virtual points and seeding rounds follow the number of rounds and the ranking as they \
             are now, so a checker may pair {named} {} otherwise.",
            list(&rounds)
        )
    })
}

fn document(tournament: &Tournament) -> Document {
    let Rounds { mut table, paired_on, unrated, .. } = rounds::of(tournament);
    let standings = tournament.standings(&tournament.standings_table());
    // Grades go with FIDE's ratings, where the writer leaves them out and says so.
    let is_national = tournament.settings().scale == Some(Scale::Rating)
        && !tournament.settings().event.has_fide_ratings;
    let is_complete = tournament.rules().counts_games()
        || !tournament.rules().is_drawn_at_start && tournament.status().finished;
    let total_rounds = if is_complete {
        table.rounds()
    } else {
        tournament.planned_rounds() * tournament.rules().games_per_round
    };
    let has_an_end = is_complete || tournament.rules().length != Length::Open;
    let mut players = Vec::new();
    for (row, start) in table.rows.iter_mut().zip(1..) {
        let entry = &tournament.entries()[&row.id];
        let unrated_rounds =
            unrated.range((row.id, 0)..=(row.id, usize::MAX)).map(|&(_, round)| round).collect();
        row.id = EntryId(start);

        let is_stray_grade = tournament.settings().scale == Some(Scale::Rating)
            && entry.rating.is_some_and(|rating| rating.apparent_scale() == Scale::Grade);
        let rating = entry.rating.filter(|_| !is_stray_grade);
        players.push(Player {
            fide_rating: rating.filter(|_| !is_national),
            national_rating: rating.filter(|_| is_national),
            unrated_rounds,
            rank: Some(standings.line(Seed(players.len())).rank),
            fide_id: entry.codes.fide,
            school: entry.details.school.clone(),
            national_code: entry.codes.ecf.map(|code| code.to_string()),
            ..Player::new(row.id, &entry.name)
        });
    }
    Document {
        headers: headers(tournament, &paired_on),
        players,
        requested_byes: requested_byes(tournament, table.rounds() + 1, total_rounds),
        table,
        total_rounds: (total_rounds > 0 && has_an_end).then_some(total_rounds),
        initial_color: tournament.settings().initial_color,
        forbidden: Vec::new(),
        virtual_points: tournament.swiss().map(Swiss::virtual_points).unwrap_or_default(),
        tie_breaks: tournament
            .settings()
            .tie_breaks
            .iter()
            .map(|each| each.code().into())
            .collect(),
        guesses: Vec::new(),
    }
}

fn headers(tournament: &Tournament, paired_on: &[Date]) -> Headers {
    let (settings, event) = (tournament.settings(), &tournament.settings().event);
    let day = |day: Option<Date>| day.map(|day| day.strftime("%Y/%m/%d").to_string());
    let (type_text, type_code) = match settings.play.format() {
        Format::Swiss => {
            ("Individual: Swiss-System", settings.play.options().swiss.system.type_code())
        }
        Format::RoundRobin => ("Individual: Round-Robin", "BERGER_ROUNDROBIN"),
        Format::DoubleRoundRobin => ("Individual: Double Round-Robin", "BERGER_DOUBLEROUNDROBIN"),
        Format::Knockout | Format::DoubleElimination => ("Individual: Knockout", "CUSTOM_KNOCKOUT"),
        Format::Keizer => ("Individual: Keizer", "CUSTOM_SWISS"),
        Format::DropIn => ("Individual: Drop-in", "CUSTOM_SWISS"),
        // The writer of team events names these.
        Format::TeamMatch | Format::TeamLeague | Format::TeamSwiss => ("", ""),
    };
    let round_date = |&day: &Date| {
        let day = day.max(event.first_day.unwrap_or(day));
        day.min(event.last_day.unwrap_or(day)).strftime(dates::ROUND_DATE).to_string()
    };
    Headers {
        round_dates: paired_on.iter().map(round_date).collect(),
        unread_records: BTreeSet::new(),
        name: settings.title(),
        venue: event.venue.clone(),
        federation: Some(&*event.federation)
            .filter(|code| !code.is_empty())
            .unwrap_or(USUAL_FEDERATION)
            .into(),
        start_date: day(event.first_day).unwrap_or_default(),
        end_date: day(event.last_day).unwrap_or_default(),
        arbiter: event.arbiter.clone(),
        time_control: event.time_control.clone(),
        type_text: type_text.into(),
        type_code: type_code.into(),
    }
}

fn requested_byes(tournament: &Tournament, next: usize, last: usize) -> Vec<RequestedBye> {
    let bye = |round: usize, place, id| {
        let kind = match tournament
            .absences()
            .get(&(round.div_ceil(tournament.rules().games_per_round), id))
        {
            _ if tournament.entries()[&id].withdrawn => {
                (round < next + tournament.rules().games_per_round).then_some(ByeKind::ZeroPoint)
            }
            Some(Absence::HalfPoint | Absence::PlayingMakeUp) => Some(ByeKind::HalfPoint),
            Some(Absence::NoPoints) => Some(ByeKind::ZeroPoint),
            Some(Absence::ClubDuty) => Some(ByeKind::FullPoint),
            Some(Absence::Owes) | None => None,
        };
        Some(RequestedBye { round, player: Seed(place), kind: kind? })
    };
    let ranked = || tournament.ranking().iter().enumerate();
    let of_round = |round| ranked().filter_map(move |(place, &id)| bye(round, place, id));
    (next..=last).flat_map(of_round).collect()
}

fn forbidden_pairs(tournament: &Tournament) -> Vec<ForbiddenPair> {
    let seeds = tournament.seeds();
    let mut pairs = BTreeSet::new();
    for line in tournament.avoid_list().iter().filter(|line| line.strength == Some(Strength::Never))
    {
        let family = || line.players.iter().map(|player| seeds[player]);
        pairs.extend(family().flat_map(|one| family().map(move |other| (one, other))));
    }
    let once_each = pairs.into_iter().filter(|(one, other)| one < other);
    once_each.map(|players| ForbiddenPair { players, rounds: 1..=limits::ROUNDS }).collect()
}

fn notes(tournament: &Tournament) -> impl Iterator<Item = String> {
    let next = tournament.published_rounds() + 1;
    let goes_on = tournament.rules().has_register && !tournament.status().finished;
    let mut strengths = tournament.avoid_list().into_iter().map(|line| line.strength);
    let mut absences = tournament.absences().iter();
    let is_grade = |scale| scale == Scale::Grade;
    let mut scales =
        tournament.entries().values().filter_map(|entry| Some(entry.rating?.apparent_scale()));
    let (has_teams, apart) = (tournament.rules().has_teams, tournament.settings().schools.apart);
    let keeps_teams_apart = tournament.teams().is_some_and(|way| !way.kept_apart().is_empty());
    let notes = [
        (
            goes_on && keeps_teams_apart && apart == Some(Strength::IfPossible),
            "Teams kept apart only if possible are left out, so another program may pair them.",
        ),
        (
            tournament.rules().has_queue(),
            "Drop-in games are fitted into rounds, with no points for a round sat out. The queue is \
             left out, and an extra game counts for both of its players.",
        ),
        (
            tournament.rules().has_bracket(),
            "Only the games are written, and not the bracket. A replay takes a round of its own.",
        ),
        (
            tournament.rules().has_values(),
            "The ranks follow the Keizer scores, and the points are the ordinary totals. An excused \
             absence is written as a half-point bye, and club duty as a full-point one.",
        ),
        (
            tournament.rules().has_values()
                && tournament.settings().play.options().keizer != KeizerSettings::default(),
            "The gap between rematches and the limit on excused absences are left out.",
        ),
        (
            tournament.entries().values().any(Entry::is_erased),
            "Anyone who has been erased is written as “Erased player”, and cannot be rated.",
        ),
        (tournament.draft().is_some(), "The draft round is left out."),
        (
            tournament.settings().scale == Some(Scale::Rating) && scales.any(is_grade),
            "Numbers low enough to be three-digit grades are left out.",
        ),
        (
            goes_on && !has_teams && tournament.entries().values().any(|entry| entry.withdrawn),
            "Players who have withdrawn are marked as absent from the coming round.",
        ),
        (
            goes_on
                && !has_teams
                && strengths.any(|strength| strength == Some(Strength::IfPossible)),
            "Pairs kept apart only if possible are left out, so another program may pair them.",
        ),
        (
            goes_on && !has_teams && tournament.has_schools() && apart.is_some(),
            "The schools are listed, but another program may not keep schoolmates apart.",
        ),
        (
            absences.any(|(&(round, _), &absence)| round == next && absence == Absence::Owes),
            "Absent players who are to owe the coming game are written as present.",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned())
}
