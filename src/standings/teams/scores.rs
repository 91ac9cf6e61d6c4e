//! Works out each team tie-break. Match points and game points are each seen as an individual
//! event, so that the rules for unplayed rounds apply to whole matches (article 16).

use std::cmp::Reverse;

use super::{BoardRule, Schedule, TieBreak, Working, tiers};
use crate::{
    chess::{
        ByeKind, Crosstable, EntryId, Points, Row, Scale, Seed,
        teams::{TeamRound, TeamTable, Unit},
    },
    standings::{
        self, RankingMethod, Value,
        context::Context,
        direct_encounter::Rule,
        opposition,
        tie_break::{Basis, Best},
    },
};

/// What every team tie-break reads, worked out once for the whole table.
pub struct Scores {
    primary: Unit,
    matches: Context,
    games: Context,
    /// By seed, the game points on each board.
    boards: Vec<Vec<Points>>,
}

impl Scores {
    /// Adds up the table in both units, and by board.
    pub fn new(table: &TeamTable, schedule: Schedule) -> Self {
        let method = if schedule == Schedule::Swiss {
            RankingMethod::Swiss
        } else {
            RankingMethod::RoundRobin
        };
        let rounds = || 1..=table.rounds();
        let row = |team| Row {
            id: EntryId(table[team].id.0),
            rating: None,
            cells: rounds().map(|round| table.cell(team, round)).collect(),
        };
        let rows: Vec<Row> = table.seeds().map(row).collect();
        let [matches, games] = [Unit::MatchPoints, Unit::GamePoints].map(|unit| {
            let earned = |team| rounds().map(|round| table.points_in(team, round, unit)).collect();
            let cells = Crosstable { scoring: table.scoring.of_rounds(unit), rows: rows.clone() };
            Context::with_points(&cells, Scale::Rating, method, table.seeds().map(earned).collect())
        });
        let boards = table.seeds().map(|team| points_by_board(table, team)).collect();
        Self { primary: table.scoring.primary, matches, games, boards }
    }

    /// The score that a team is ranked by before any tie-break.
    pub fn primary(&self, team: Seed) -> Points {
        self.of(self.primary).points(team)
    }

    /// Whether a tie-break can be used, which Buchholz cannot in an all-play-all.
    pub fn allows(&self, tie_break: TieBreak) -> bool {
        self.matches.method.is_swiss()
            || !matches!(tie_break, TieBreak::OnMatches(it, _) if it.basis() == Basis::Opponents)
    }

    /// A team's own figure. None for a tie-break that only compares the teams that are level.
    pub fn value(&self, team: Seed, tie_break: TieBreak) -> Option<Value> {
        match tie_break {
            TieBreak::OnMatches(individual, _) if individual.is_direct_encounter() => None,
            TieBreak::DirectEncounter { .. } => None,
            TieBreak::OnBoards(rule) => {
                (rule == BoardRule::BoardCount).then(|| self.board_count(team).into())
            }
            TieBreak::ScoreAndSchedule => Some(self.strength(team).divided_by(self.divisor())),
            TieBreak::Secondary => Some(self.of(!self.primary).points(team).into()),
            TieBreak::OnMatches(..) | TieBreak::SonnebornBerger { .. } => {
                match self.working(team, tie_break, &[]) {
                    Working::Rounds(_, working) => working.total,
                    _ => None,
                }
            }
        }
    }

    /// The sets into which a tie-break divides a level group, best first. All are in seed order.
    pub fn split(&self, group: &[Seed], tie_break: TieBreak) -> Vec<Vec<Seed>> {
        let teams = group.iter().copied();
        match tie_break {
            _ if group.len() == 1 => vec![group.to_vec()],
            TieBreak::OnMatches(individual, unit) if individual.is_direct_encounter() => {
                Rule::new(self.of(self.unit_for(individual, unit)), individual).tiers(group)
            }
            TieBreak::OnMatches(individual, _) if individual.best() == Best::Lowest => {
                tiers(teams, |team| self.value(team, tie_break))
            }
            TieBreak::DirectEncounter { then } => self.split_by_encounters(group, then),
            TieBreak::OnBoards(rule) => self.split_by_boards(group, rule),
            // The figure that is shown is rounded, so this one is compared before its division.
            TieBreak::ScoreAndSchedule => tiers(teams, |team| Reverse(self.strength(team))),
            TieBreak::OnMatches(..) | TieBreak::Secondary | TieBreak::SonnebornBerger { .. } => {
                tiers(teams, |team| Reverse(self.value(team, tie_break)))
            }
        }
    }

    /// How a team's value was reached, among the teams that were `level` with it.
    pub fn working(&self, team: Seed, tie_break: TieBreak, level: &[Seed]) -> Working {
        let secondary = self.of(!self.primary).points(team);
        match tie_break {
            TieBreak::OnMatches(individual, unit) => {
                let unit = self.unit_for(individual, unit);
                let working = if individual.is_direct_encounter() {
                    Rule::new(self.of(unit), individual).working(team, level)
                } else {
                    self.of(unit).working(team, individual)
                };
                Working::Rounds(unit, working)
            }
            TieBreak::Secondary => Working::Score(!self.primary, secondary),
            TieBreak::SonnebornBerger { total, scored, is_cut } => {
                let (totals, scored) = (self.of(total), self.of(scored));
                let cuts = is_cut.into();
                Working::Rounds(total, opposition::sonneborn_berger(totals, scored, team, cuts))
            }
            TieBreak::DirectEncounter { .. } => Working::Encounters(
                self.encounters().map(|(unit, rule)| (unit, rule.working(team, level))),
            ),
            TieBreak::ScoreAndSchedule => Working::ScoreAndSchedule {
                secondary,
                buchholz: self.buchholz(team),
                divisor: self.divisor(),
            },
            TieBreak::OnBoards(_) => {
                Working::Boards(level.iter().map(|&it| (it, self.boards[it.0].clone())).collect())
            }
        }
    }

    fn of(&self, unit: Unit) -> &Context {
        if unit == Unit::MatchPoints { &self.matches } else { &self.games }
    }

    /// Wins are matches won, whichever score is primary.
    fn unit_for(&self, individual: standings::TieBreak, named: Option<Unit>) -> Unit {
        let counts_wins = individual == standings::TieBreak::Wins;
        named.unwrap_or(if counts_wins { Unit::MatchPoints } else { self.primary })
    }

    fn encounters(&self) -> [(Unit, Rule<'_>); 2] {
        let rule = |unit| Rule::new(self.of(unit), standings::TieBreak::DirectEncounter);
        [self.primary, !self.primary].map(|unit| (unit, rule(unit)))
    }

    /// Article 13.3. Each smaller set starts again from the primary score.
    fn split_by_encounters(&self, group: &[Seed], then: &[BoardRule]) -> Vec<Vec<Seed>> {
        let mut passes = self.encounters().into_iter().map(|(_, rule)| rule.one_pass(group));
        if let Some(sets) = passes.find(|sets| sets.len() > 1) {
            return sets.iter().flat_map(|set| self.split_by_encounters(set, then)).collect();
        }
        let totals = |team| [&self.matches, &self.games].map(|context| context.points(team));
        let is_level_pair = matches!(*group, [a, b] if totals(a) == totals(b));
        let rules = then.iter().filter(|_| is_level_pair);
        let mut by_boards = rules.map(|&rule| self.split_by_boards(group, rule));
        by_boards.find(|sets| sets.len() > 1).unwrap_or_else(|| vec![group.to_vec()])
    }

    fn split_by_boards(&self, group: &[Seed], rule: BoardRule) -> Vec<Vec<Seed>> {
        let teams = group.iter().copied();
        let is_level = |&team: &Seed| self.games.points(team) == self.games.points(group[0]);
        match rule {
            BoardRule::BoardCount if !group.iter().all(is_level) => vec![group.to_vec()],
            BoardRule::BoardCount => tiers(teams, |team| self.board_count(team)),
            BoardRule::TopBoards => tiers(teams, |team| Reverse(&self.boards[team.0])),
            BoardRule::BottomBoardElimination => tiers(teams, |team| {
                let boards = &self.boards[team.0];
                let top = |kept: usize| boards[..kept].iter().copied().sum::<Points>();
                Reverse((1..boards.len()).rev().map(top).collect::<Vec<_>>())
            }),
        }
    }

    fn board_count(&self, team: Seed) -> Points {
        self.boards[team.0].iter().zip(1..).map(|(&points, board)| points * board).sum()
    }

    fn buchholz(&self, team: Seed) -> standings::Working {
        opposition::buchholz(self.of(self.primary), team, 0, 0)
    }

    /// `SSSC` times its divisor, which is exact.
    fn strength(&self, team: Seed) -> Value {
        let secondary = self.of(!self.primary).points(team) * self.divisor();
        self.buchholz(team).total.into_iter().chain([secondary.into()]).sum()
    }

    /// The most primary points in the event over the most secondary points in a match (13.4).
    fn divisor(&self) -> u32 {
        let [primary, secondary] = [self.primary, !self.primary].map(|unit| self.of(unit));
        let most = primary.table.scoring.win * primary.possible_games as u32;
        most.tenths().checked_div(secondary.table.scoring.win.tenths()).unwrap_or(1).max(1)
    }
}

/// The pairing-allocated bye counts as a win on every board, whatever it earned (article 12).
fn points_by_board(table: &TeamTable, team: Seed) -> Vec<Points> {
    let scoring = &table.scoring;
    let mut totals = vec![Points::ZERO; scoring.boards];
    for (round, entry) in (1..).zip(&table[team].rounds) {
        let each = match entry {
            TeamRound::Bye(ByeKind::Pairing | ByeKind::FullPoint) => scoring.games.win,
            TeamRound::Bye(ByeKind::HalfPoint) => scoring.games.draw,
            TeamRound::Bye(ByeKind::ZeroPoint) | TeamRound::Match(_) => Points::ZERO,
        };
        let mut boards = table.boards(team, round).map(|board| scoring.of_board(board));
        totals.iter_mut().for_each(|total| *total += boards.next().unwrap_or(each));
    }
    totals
}
