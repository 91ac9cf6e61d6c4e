//! The teams' standings, the board prizes and the teams' crosstable.

use super::{Player, Run, TeamName, View, or_blank, sort_by_name};
use crate::{
    chess::{
        Cell, Color, EntryId, Outcome, Points, Seed,
        teams::{TeamRound, TeamTable, Unit},
    },
    english::{count, list},
    standings::teams::{Line, Standings, TieBreak},
    tournament::{BoardScore, TeamFormat, TeamResults},
    wording::{place_in_table, unit_words},
};

/// What the standings' page and sheet show of the teams.
pub struct TeamTableView {
    /// The primary score and then the secondary.
    pub units: [Unit; 2],
    /// The tie-breaks that have a figure of their own.
    pub columns: Vec<TieBreak>,
    pub rows: Vec<TeamRow>,
    /// For each board, its best players so far.
    pub boards: Vec<Vec<BoardRow>>,
    pub notes: Vec<String>,
}

/// One team's place and figures.
pub struct TeamRow {
    pub team: TeamName,
    pub rank: usize,
    pub is_shared: bool,
    /// Its matches won, drawn and lost.
    pub record: [usize; 3],
    /// The primary score and then the secondary.
    pub scores: [Points; 2],
    /// "5 match points".
    pub total: String,
    pub values: Vec<String>,
    /// Which tie-break settled the place, or empty.
    pub decision: String,
    pub has_left: bool,
    pub run: Run,
    /// Those who have had a board for it.
    pub members: Vec<String>,
}

/// One of a board's best players.
pub struct BoardRow {
    pub player: Player,
    pub team: TeamName,
    pub score: BoardScore,
}

/// Every team's rounds on one grid.
pub struct TeamCrosstable {
    pub rounds: usize,
    /// Each row with its rounds.
    pub rows: Vec<(TeamRow, Vec<TeamTurn>)>,
}

/// One round, as one team had it.
pub struct TeamTurn {
    pub round: usize,
    /// With the team's own colour on board 1.
    pub opponent: Option<(TeamName, Color)>,
    /// "3W" for White on board 1 against row 3 of the crosstable.
    pub against: String,
    /// "Won", "Bye" and the like.
    pub result: &'static str,
    /// Its game points, and after a dash its opponent's.
    pub score: String,
    /// For the stylesheet.
    pub tone: &'static str,
}

impl TeamRow {
    /// "3", or "3=" when shared.
    pub fn place(&self) -> String {
        place_in_table(self.rank, self.is_shared)
    }
}

impl BoardRow {
    /// "3½ from 4 games".
    pub fn total(&self) -> String {
        format!("{} from {}", self.score.points, count(self.score.games, "game"))
    }
}

impl View<'_> {
    /// Every team's place that may be shown, now or `after` an earlier round.
    pub(super) fn team_table(&self, after: Option<usize>) -> Option<TeamTableView> {
        let (way, results) = self.teams()?;
        let earlier = after.map(|round| {
            let (table, wanted) = (results.table.after(round), &way.settings().team_tie_breaks);
            (Standings::new(&table, wanted, way.options().format.schedule()), table)
        });
        let (standings, table) = earlier
            .as_ref()
            .map_or((&results.standings, &results.table), |(it, table)| (it, table));
        let lines = standings.lines().iter().filter(|line| self.shows_place(line.rank));
        let (primary, dropped) = (table.scoring.primary, standings.dropped());
        let names = list(standings.tie_breaks().iter().map(|it| match it {
            TieBreak::Secondary => format!("{} points", (!primary).word()),
            _ => it.name(),
        }));
        let notes = [
            Some(format!("Teams are ranked by {} points.", primary.word())),
            (!names.is_empty()).then(|| format!("Ties are broken by {names}, in that order.")),
            (!dropped.is_empty() && way.options().format != TeamFormat::Match).then(|| {
                format!("A league cannot use {}.", list(dropped.iter().map(|it| it.name())))
            }),
        ];
        Some(TeamTableView {
            units: [primary, !primary],
            columns: standings.tie_breaks().iter().copied().filter(has_column).collect(),
            rows: lines.map(|line| self.row_of(results, standings, table, line)).collect(),
            boards: if after.is_none() { self.board_prizes() } else { Vec::new() },
            notes: notes.into_iter().flatten().collect(),
        })
    }

    /// The first three on each board. There are none until a game has been played.
    pub fn board_prizes(&self) -> Vec<Vec<BoardRow>> {
        let boards = self.derived.teams().map_or(&[][..], |results| &results.boards);
        let row = |&score: &BoardScore| self.row_on_board(score);
        let is_placed = |score: &&BoardScore| score.is_placed();
        let rows = boards.iter().map(|it| Vec::from_iter(it.iter().filter(is_placed).map(row)));
        Some(Vec::from_iter(rows))
            .filter(|rows| !rows.iter().all(Vec::is_empty))
            .unwrap_or_default()
    }

    /// How a player has done on their usual board.
    pub(super) fn board_row(&self, player: EntryId) -> Option<BoardRow> {
        let mut scores = self.derived.teams()?.boards.iter().flatten();
        scores.find(|it| it.player == player).map(|&score| self.row_on_board(score))
    }

    fn row_on_board(&self, score: BoardScore) -> BoardRow {
        BoardRow { player: self.player(score.player), team: self.team(score.team), score }
    }

    /// A team's row in the standings as they are now.
    pub(super) fn team_row(&self, team: Seed) -> Option<TeamRow> {
        let results = self.derived.teams()?;
        let line = results.standings.lines().iter().find(|line| line.team == team)?;
        Some(self.row_of(results, &results.standings, &results.table, line))
    }

    fn row_of(
        &self,
        results: &TeamResults,
        standings: &Standings,
        table: &TeamTable,
        line: &Line,
    ) -> TeamRow {
        let (id, primary) = (table[line.team].id, table.scoring.primary);
        let cells: Vec<_> = (1..=table.rounds()).map(|it| table.cell(line.team, it)).collect();
        let results_of = || (1..=table.rounds()).filter_map(|round| table.result(line.team, round));
        let times = |wanted| results_of().filter(|&it| it == wanted).count();
        let scores = [primary, !primary].map(|unit| table.points(line.team, unit));
        let values = standings.tie_breaks().iter().zip(&line.values);
        let squad = &results.squads[&id];
        let entries = self.tournament.entries();
        let members = squad.iter().filter(|it| {
            results.fielded.contains(it) && !entries[it].is_erased() && !entries[it].has_moved
        });
        TeamRow {
            team: self.team(id),
            rank: line.rank,
            is_shared: line.is_shared,
            record: [Outcome::Win, Outcome::Draw, Outcome::Loss].map(times),
            scores,
            total: unit_words(scores[0], primary),
            values: values.filter(|(it, _)| has_column(it)).map(|(_, it)| it.to_string()).collect(),
            decision: or_blank(line.decided_by.map(|it| it.decision(primary))),
            has_left: self.tournament.teams().is_some_and(|way| way.has_left(squad)),
            run: Run::of(&cells),
            members: members.map(|&player| self.names.of(player).to_owned()).collect(),
        }
    }

    /// In the order of the standings, or by name if that would give hidden places away.
    pub(super) fn team_crosstable(&self) -> Option<TeamCrosstable> {
        let results = self.derived.teams()?;
        let TeamResults { standings, table, .. } = results;
        let lines = standings.lines().iter();
        let mut rows: Vec<_> =
            lines.map(|line| (line.team, self.row_of(results, standings, table, line))).collect();
        if self.last_place.is_some() {
            sort_by_name(&mut rows, |(_, row)| &row.team.name);
        }
        let mut numbers = vec![0; rows.len()];
        rows.iter().zip(1..).for_each(|((team, _), number)| numbers[team.0] = number);
        let rows = rows.into_iter().map(|(team, row)| (row, self.team_turns(team, &numbers)));
        Some(TeamCrosstable { rounds: table.rounds(), rows: rows.collect() })
    }

    /// A team's published rounds. `numbers` has each seed's row in a crosstable, if there is one.
    pub(super) fn team_turns(&self, team: Seed, numbers: &[usize]) -> Vec<TeamTurn> {
        let Some((way, results)) = self.teams() else {
            return Vec::new();
        };
        let table = &results.table;
        let turn = |(entry, round): (&TeamRound, usize)| {
            let (cell, points) =
                (table.cell(team, round), |it| table.points_in(it, round, Unit::GamePoints));
            let (result, tone) = match cell {
                Cell::Bye(kind) => (self.team_bye_name(way, kind), "bye"),
                Cell::Forfeit { .. } if table.result(team, round) == Some(Outcome::Draw) => {
                    ("Drew on forfeits", "forfeit")
                }
                _ => self.result_words(cell),
            };
            let (score, against) = match entry {
                TeamRound::Match(found) => {
                    let letter = if found.color == Color::White { "W" } else { "B" };
                    let against = numbers.get(found.opponent.0).map(|it| format!("{it}{letter}"));
                    (format!("{}–{}", points(team), points(found.opponent)), or_blank(against))
                }
                TeamRound::Bye(_) if points(team) == Points::ZERO => ("–".into(), String::new()),
                TeamRound::Bye(_) => (points(team).to_string(), "bye".into()),
            };
            let opponent = cell.scheduled().map(|(it, color)| (self.team(table[it].id), color));
            TeamTurn { round, opponent, against, result, score, tone }
        };
        table[team].rounds.iter().zip(1..).map(turn).collect()
    }
}

/// The secondary score has its column already, and the rest give only a place among equals.
fn has_column(tie_break: &TieBreak) -> bool {
    *tie_break != TieBreak::Secondary && !tie_break.gives_a_place()
}
