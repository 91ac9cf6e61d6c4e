//! Writes a team event: the players' games as an individual event has them, and the team records.

use super::{Document, LineUp};
use crate::{
    chess::{
        ByeKind, Cell, Color, Crosstable, Points, Row, Seed,
        teams::{BoardResult, Match, TeamRound, Unit},
    },
    files::trf::{
        self, Headers, Loss, Player, Version, WriteOptions,
        records::EVERY_ROUND,
        squads::{self, NAME_WIDTH},
        write::{Writer, Written, bye_letter, one_decimal},
    },
    pairing::swiss::VirtualPoints,
    standings::teams::Standings,
};

/// Writes a team event, with its teams numbered in order from 1. Every board that was played or
/// is open must have both of its players in the line-ups.
///
/// TRF-16 has `013` in place of `310`. It gets the other team records too, as older programs pass
/// over them and without them the file would not read back.
pub fn write(document: &Document, options: WriteOptions) -> Written {
    let games = games(document);
    let mut writer = Writer::new(&games, options);
    writer.is_team_event = true;
    writer.individual_records();
    writer.line(&format!("082 {}", document.teams.len()));
    scoring(&mut writer, document);
    teams(&mut writer, document);
    byes(&mut writer, document);
    matches(&mut writer, document);
    restrictions(&mut writer, document);
    if options.version == Version::Trf16 {
        writer.lose(Loss::TeamRecords);
    }
    writer.finish()
}

/// The players and their games. A board won without an opponent is a full-point bye here.
pub(super) fn games(document: &Document) -> trf::Document {
    let table = &document.table;
    let row = |player: &Player| Row {
        id: player.start,
        rating: player.national_rating.or(player.fide_rating),
        cells: vec![Cell::Bye(ByeKind::ZeroPoint); table.rounds()],
    };
    let mut rows: Vec<Row> = document.players.iter().map(row).collect();
    for (round, team, found) in each_side(document) {
        let [ours, theirs] = [team, found.opponent].map(|team| line_up(document, round, team));
        for (board, &result) in found.boards.iter().enumerate() {
            let Some(player) = ours[board] else { continue };
            let is_like_first = document.board_colors[board] == document.board_colors[0];
            let color = if is_like_first { found.color } else { !found.color };
            rows[player].cells[round - 1] = match (theirs[board].map(Seed), result) {
                (Some(opponent), BoardResult::Played(outcome)) => {
                    Cell::Played { opponent, color, outcome }
                }
                (Some(opponent), BoardResult::Forfeit { won }) => {
                    Cell::Forfeit { opponent, color, won }
                }
                (Some(opponent), BoardResult::Open) => Cell::Open { opponent, color },
                (None, BoardResult::Forfeit { won: true }) => Cell::Bye(ByeKind::FullPoint),
                (None, _) => Cell::Bye(ByeKind::ZeroPoint),
            };
        }
    }
    let (type_text, type_code) = document.format.names(table.scoring.primary);
    trf::Document {
        headers: Headers { type_text: type_text.into(), type_code, ..document.headers.clone() },
        players: document.players.iter().map(|it| Player { school: None, ..it.clone() }).collect(),
        table: Crosstable { scoring: table.scoring.games, rows },
        total_rounds: document.total_rounds,
        initial_color: document.initial_color,
        requested_byes: Vec::new(),
        forbidden: Vec::new(),
        virtual_points: VirtualPoints::default(),
        tie_breaks: document.tie_breaks.clone(),
        guesses: Vec::new(),
    }
}

/// Each team's side of each match, with the round.
fn each_side(document: &Document) -> impl Iterator<Item = (usize, Seed, &Match)> {
    let table = &document.table;
    (1..=table.rounds()).flat_map(move |round| {
        table
            .seeds()
            .filter_map(move |it| Some((round, it, table[it].rounds[round - 1].as_match()?)))
    })
}

fn line_up(document: &Document, round: usize, team: Seed) -> LineUp {
    let mut line_up = document.line_ups.get(&(round, team)).cloned().unwrap_or_default();
    line_up.resize(document.board_colors.len(), None);
    line_up
}

fn scoring(writer: &mut Writer<'_>, document: &Document) {
    let letter = |&color: &Color| if color == Color::White { 'W' } else { 'B' };
    writer.line(&format!("352 {}", document.board_colors.iter().map(letter).collect::<String>()));
    let matches = document.table.scoring.matches;
    let [win, draw, loss] = [matches.win, matches.draw, matches.loss].map(one_decimal);
    writer.line(&format!("362 TW{win:>4}   TD{draw:>4}   TL{loss:>4}"));
}

fn teams(writer: &mut Writer<'_>, document: &Document) {
    let known: Vec<_> = document.tie_breaks.iter().filter_map(|code| code.parse().ok()).collect();
    let standings = Standings::new(&document.table, &known, document.format.schedule());
    let mut lines: Vec<_> = standings.lines().iter().collect();
    lines.sort_by_key(|line| line.team);
    let names = squads::distinct_names(document.teams.iter().map(|team| team.name.as_str()));
    for ((team, name), line) in document.teams.iter().zip(names).zip(lines) {
        if name != team.name {
            writer.lose(Loss::Spelling);
        }
        let squad = squads::list(team.squad.iter().map(|&player| writer.start_numbers[player]));
        let [match_points, game_points] = [line.match_points, line.game_points].map(one_decimal);
        let text = match writer.options.version {
            Version::Trf16 => format!("013 {name:NAME_WIDTH$}{squad}"),
            Version::Trf2026 => format!(
                "310 {:3} {name:NAME_WIDTH$}{:14}{match_points:>6} {game_points:>6} {:3}  {squad}",
                number(line.team),
                "",
                line.rank
            ),
        };
        writer.line(text.trim_end());
    }
}

fn byes(writer: &mut Writer<'_>, document: &Document) {
    let table = &document.table;
    let past = (1..=table.rounds()).flat_map(|round| {
        table.seeds().filter_map(move |team| match table[team].rounds[round - 1] {
            TeamRound::Bye(kind) => Some((round, team, kind)),
            TeamRound::Match(_) => None,
        })
    });
    let coming = document.requested_byes.iter().map(|bye| (bye.round, bye.player, bye.kind));
    let mut holders = Vec::new();
    for (round, team, mut kind) in past.chain(coming) {
        if kind == ByeKind::Pairing && holders.len() < round {
            holders.resize(round - 1, 0);
            holders.push(number(team));
            continue;
        }
        if kind == ByeKind::Pairing {
            writer.lose(Loss::ExtraTeamByes);
            kind = ByeKind::HalfPoint;
        }
        writer.line(&format!("240 {} {round:03} {:04}", bye_letter(kind), number(team)));
    }
    let points = [table.scoring.matches.pairing_bye, table.scoring.bye_game_points];
    let [match_points, game_points] = points.map(one_decimal);
    let holders: String = holders.iter().map(|holder| format!(" {holder:03}")).collect();
    writer.line(&format!("320 {match_points:>4} {game_points:>4}{holders}"));
}

/// Forfeited matches, and the line-ups that the games and the squad's order do not show.
fn matches(writer: &mut Writer<'_>, document: &Document) {
    for (round, team, found) in each_side(document) {
        let (ours, theirs) = (number(team), number(found.opponent));
        let has_left = |team: Seed| {
            document.table[team].rounds[round - 1].as_match().is_some_and(Match::is_forfeited)
        };
        let left = [team, found.opponent].map(has_left);
        if found.color == Color::White && left.contains(&true) {
            let [white, black] = left.map(|has_left| if has_left { '-' } else { '+' });
            writer.line(&format!("330 {white}{black} {round:03} {ours:03} {theirs:03}"));
        }
        let line_up = line_up(document, round, team);
        let in_order = document.teams[team.0].squad.iter().map(|&player| Some(player));
        let in_order = in_order.filter(|player| line_up.contains(player));
        let is_plain = found.is_played() && in_order.eq(line_up.iter().copied());
        if !is_plain && line_up.iter().any(Option::is_some) {
            let start = |player: &Option<usize>| player.map_or(0, |it| writer.start_numbers[it]);
            let players: String = line_up.iter().map(|it| format!(" {:04}", start(it))).collect();
            writer.line(&format!("300 {round:03} {ours:03} {theirs:03}{players}"));
        }
    }
}

/// Forbidden pairs and virtual points.
fn restrictions(writer: &mut Writer<'_>, document: &Document) {
    for pair in &document.forbidden {
        let (first, last) = (pair.rounds.start(), pair.rounds.end());
        let (one, other) = (number(pair.players.0), number(pair.players.1));
        writer.line(&format!("260 {first:03} {last:03} {one:04} {other:04}"));
    }
    let teams: Vec<Seed> = document.table.seeds().collect();
    for round in EVERY_ROUND {
        let bonus = |&team: &Seed| document.virtual_points.get(team, round);
        let runs = teams.chunk_by(|one, next| bonus(one) == bonus(next));
        for run in runs.filter(|run| bonus(&run[0]) != Points::ZERO) {
            let points = one_decimal(bonus(&run[0]));
            let points = match document.table.scoring.primary {
                Unit::MatchPoints => format!("{points:>4}     "),
                Unit::GamePoints => format!("     {points:>4}"),
            };
            let (first, last) = (number(run[0]), number(run[run.len() - 1]));
            writer.line(&format!("250 {points} {round:03} {round:03} {first:04} {last:04}"));
        }
    }
}

fn number(team: Seed) -> usize {
    team.0 + 1
}
