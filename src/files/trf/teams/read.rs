//! Puts a team event's document together from its records.

use std::{cmp::Reverse, collections::BTreeMap, mem};

use super::{
    Cause, Document, LineUp, PairingMethod, Team, Warning,
    card::{self, Side},
    fixtures::Fixtures,
    records::{Detail, Fixture, Records, TeamLine},
};
use crate::{
    chess::{
        ByeKind, Cell, Color, EntryId, Points, Scoring, Seed, limits,
        teams::{MAX_BOARDS, TeamId, TeamRound, TeamRow, TeamScoring, TeamTable, Unit},
    },
    files::trf::{
        self, Error, Guess, RequestedBye, acceleration, games::Field, player_line::Entry,
    },
    pairing::swiss::{System, VirtualPoints, baku},
};

const UNITS: [Unit; 2] = [Unit::MatchPoints, Unit::GamePoints];

type LineUps = BTreeMap<(usize, Seed), LineUp>;

/// Reads the text of a team event's file, adding to the guesses made in decoding it.
pub fn read(text: &str, mut guesses: Vec<Guess>) -> Result<Document, Error> {
    let mut records = Records::parse(text)?;
    number_teams(&mut records)?;
    let field = Field::new(mem::take(&mut records.common.players), records.common.ranked_by_line)?;
    let (fixtures, common) = (Fixtures::new(&field, &records)?, &records.common);
    let (format, primary) = PairingMethod::named_by(&common.headers);
    let board_colors = records.board_colors.clone().unwrap_or_else(|| usual_colors(&fixtures));
    let scoring = scoring(&records, board_colors.len(), primary)?;

    let mut warnings = small_squads(&fixtures, scoring.boards);
    let (mut table, line_ups) = table(&fixtures, scoring, &board_colors, &mut warnings)?;
    for team in table.seeds() {
        reconcile(&fixtures, &mut table, team, &mut warnings);
    }
    let total_rounds = trf::read::total_rounds(common.total_rounds, table.rounds(), &mut guesses);
    let initial_color = common
        .initial_color
        .unwrap_or_else(|| trf::read::guessed_color(apparent_initial_color(&table), &mut guesses));
    let team = |(line, squad): (&TeamLine, &Vec<usize>)| Team {
        name: Some(line.squad.name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("Team {}", line.id)),
        squad: squad.clone(),
    };
    let seed = |number: EntryId| Ok(fixtures.seed(TeamId(number.0))?);
    Ok(Document {
        headers: common.headers.clone(),
        format,
        players: trf::read::players(&field, common, &mut guesses),
        teams: records.teams.iter().zip(&fixtures.squads).map(team).collect(),
        virtual_points: virtual_points(&records, &table, total_rounds, &mut guesses),
        table,
        board_colors,
        line_ups,
        total_rounds,
        initial_color,
        requested_byes: requested_byes(&fixtures),
        forbidden: trf::read::forbidden_pairs(seed, &common.bars)?,
        tie_breaks: common.tie_breaks.clone(),
        guesses,
        warnings,
    })
}

/// Puts the teams in the order of their numbers. Without `310` lines, that of `013` gives them.
fn number_teams(records: &mut Records<'_>) -> Result<(), Error> {
    if records.teams.is_empty() {
        let squads = mem::take(&mut records.common.squads).into_iter().zip(1..);
        let team = |(squad, number)| TeamLine { id: TeamId(number), squad, totals: None };
        records.teams = squads.map(team).collect();
    }
    records.teams.sort_by_key(|team| team.id);
    let repeat = records.teams.windows(2).find(|pair| pair[0].id == pair[1].id);
    repeat.map_or(Ok(()), |pair| {
        let (team, first_line) = (pair[0].id, pair[0].squad.line);
        Err(Cause::RepeatedNumber { team, first_line }.at(pair[1].squad.line))
    })
}

/// Alternating colours, for as many boards as the largest match or else the smallest squad.
fn usual_colors(fixtures: &Fixtures<'_>) -> Vec<Color> {
    let sides = (1..=fixtures.rounds).flat_map(|round| {
        let teams = (0..fixtures.teams.len()).map(Seed);
        let is_playing =
            move |&it: &Seed| matches!(fixtures.stated(round, it), Some(Fixture::Against(_)));
        teams.filter(is_playing).map(move |team| Side::new(fixtures, round, team))
    });
    let largest = sides.map(|side| side.boards_used()).max().filter(|&boards| boards > 0);
    let boards = largest.or(fixtures.squads.iter().map(Vec::len).min()).unwrap_or(1);
    [Color::White, Color::Black].into_iter().cycle().take(boards.clamp(1, MAX_BOARDS)).collect()
}

fn scoring(records: &Records<'_>, boards: usize, primary: Unit) -> Result<TeamScoring, Error> {
    let games = records.common.scoring.finish()?.unwrap_or(Scoring::STANDARD);
    let (usual, [win, draw, loss]) = (TeamScoring::standard(boards).matches, records.match_points);
    let matches =
        [win.unwrap_or(usual.win), draw.unwrap_or(usual.draw), loss.unwrap_or(usual.loss)];
    let mut scoring = TeamScoring { primary, ..TeamScoring::new(boards, games, matches) };
    let [match_points, game_points] = records.bye_points;
    scoring.matches.pairing_bye = match_points.unwrap_or(scoring.matches.pairing_bye);
    scoring.bye_game_points = game_points.unwrap_or(scoring.bye_game_points);
    Ok(scoring)
}

fn small_squads(fixtures: &Fixtures<'_>, boards: usize) -> Vec<Warning> {
    let sizes = fixtures.teams.iter().zip(&fixtures.squads).map(|(it, squad)| (it.id, squad.len()));
    let small = sizes.filter(|&(_, players)| players < boards);
    small.map(|(team, players)| Warning::SmallSquad { team, players, boards }).collect()
}

fn table(
    fixtures: &Fixtures<'_>,
    scoring: TeamScoring,
    board_colors: &[Color],
    warnings: &mut Vec<Warning>,
) -> Result<(TeamTable, LineUps), Error> {
    let row = |team: &TeamLine| TeamRow { id: team.id, rounds: Vec::new() };
    let mut table = TeamTable { scoring, rows: fixtures.teams.iter().map(row).collect() };
    let mut line_ups = LineUps::new();
    for round in 1..=fixtures.rounds {
        for team in table.seeds() {
            let kind = match fixtures.stated(round, team) {
                Some(Fixture::Against(opponent)) if opponent < team => continue,
                Some(Fixture::Against(opponent)) => {
                    let sides = [team, opponent].map(|team| Side::new(fixtures, round, team));
                    let card = card::read(sides, board_colors, warnings)?;
                    for (team, (found, line_up)) in [team, opponent].into_iter().zip(card) {
                        table.rows[team.0].rounds.push(TeamRound::Match(found));
                        line_ups.insert((round, team), line_up);
                    }
                    continue;
                }
                Some(Fixture::Bye(kind)) => kind,
                None => fixtures.bye_of_players(round, team),
            };
            table.rows[team.0].rounds.push(TeamRound::Bye(kind));
        }
    }
    Ok((table, line_ups))
}

/// Compares a team's stated points with its results, and takes an unexplained round as a bye if
/// that is all the difference.
fn reconcile(
    fixtures: &Fixtures<'_>,
    table: &mut TeamTable,
    team: Seed,
    warnings: &mut Vec<Warning>,
) {
    let id = table[team].id;
    for round in 1..=table.rounds() {
        for claim in fixtures.claims(round, team) {
            let counted = table.points_in(team, round, Unit::GamePoints);
            if let Detail::Summary { game_points: Some(stated), .. } = claim.detail
                && stated != counted
            {
                warnings.push(Warning::SummaryDisagrees { round, team: id, stated, counted });
            }
        }
    }
    let counted = UNITS.map(|unit| table.points(team, unit));
    let Some(stated) = fixtures.teams[team.0].totals.filter(|&it| it != counted) else { return };
    let explains = |&(round, kind): &(usize, ByeKind)| {
        let with_bye = |unit| {
            let others = (1..=table.rounds()).filter(|&other| other != round);
            let others: Points = others.map(|other| table.points_in(team, other, unit)).sum();
            others + table.scoring.of_rounds(unit).points(Cell::Bye(kind))
        };
        let is_taken = |row: &TeamRow| row.rounds[round - 1] == TeamRound::Bye(ByeKind::Pairing);
        UNITS.map(with_bye) == stated
            && (kind != ByeKind::Pairing || !table.rows.iter().any(is_taken))
    };
    let blank = || (1..=table.rounds()).filter(|&round| fixtures.stated(round, team).is_none());
    let kinds = [ByeKind::Pairing, ByeKind::HalfPoint, ByeKind::FullPoint].into_iter();
    let bye = kinds.flat_map(|kind| blank().map(move |round| (round, kind))).find(explains);
    if let Some((round, kind)) = bye {
        table.rows[team.0].rounds[round - 1] = TeamRound::Bye(kind);
        warnings.push(Warning::ByeFromPoints { round, team: id });
    } else {
        warnings.push(Warning::TotalsDisagree { team: id, stated, counted });
    }
}

/// The initial colour that explains the first match (C.04.6 article 4.3.1).
fn apparent_initial_color(table: &TeamTable) -> Option<Color> {
    let (round, team, found) = (1..=table.rounds()).find_map(|round| {
        table.seeds().find_map(|it| Some((round, it, table[it].rounds[round - 1].meeting()?)))
    })?;
    let before = table.after(round - 1);
    let rank = |team| (Reverse(before.points(team, table.scoring.primary)), team);
    let (first, color) = if rank(team) < rank(found.opponent) {
        (team, found.color)
    } else {
        (found.opponent, !found.color)
    };
    Some(if first.0.is_multiple_of(2) { color } else { !color })
}

/// A team also misses a later round if the whole squad has something entered for it.
fn requested_byes(fixtures: &Fixtures<'_>) -> Vec<RequestedBye> {
    let bye = |round, team: Seed| {
        let is_away = !fixtures.squads[team.0].is_empty()
            && fixtures.entries(round, team).all(|entry| entry != Entry::Empty);
        let kind = match fixtures.stated(round, team) {
            Some(Fixture::Bye(kind)) => kind,
            _ => is_away.then(|| fixtures.bye_of_players(round, team))?,
        };
        Some(RequestedBye { round, player: team, kind })
    };
    let of_round = |round| (0..fixtures.teams.len()).filter_map(move |team| bye(round, Seed(team)));
    (fixtures.rounds + 1..=limits::ROUNDS).flat_map(of_round).collect()
}

fn virtual_points(
    records: &Records<'_>,
    table: &TeamTable,
    total_rounds: Option<usize>,
    guesses: &mut Vec<Guess>,
) -> VirtualPoints {
    let primary = table.scoring.primary;
    let stated = &records.accelerations[usize::from(primary == Unit::GamePoints)];
    if stated.is_empty() && records.common.headers.type_code.ends_with("_BAKU") {
        guesses.push(Guess::Baku);
        let (group_a, scoring) = (baku::group_a_size(table.rows.len()), table.scoring);
        let rounds = total_rounds.unwrap_or(table.rounds());
        return baku::virtual_points(group_a, rounds, &scoring.of_rounds(primary), System::Dutch);
    }
    acceleration::stated(table.rows.iter().map(|row| EntryId(row.id.0)), stated)
}
