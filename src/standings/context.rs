//! What every tie-break reads, worked out once for the whole table.

use super::{
    Measure, Score, TieBreak, Value, Working, direct_encounter, keizer, opposition, own_record,
    performance,
};
use crate::chess::{ByeKind, Cell, Color, Crosstable, Outcome, Points, Row, Scale, Seed};

/// How a table is read for ranking, which depends on how its games were arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankingMethod {
    Swiss,
    /// A Swiss whose cells go in twos, each a match.
    DoubleSwiss,
    /// Forfeits count as games, and a round without an opponent counts for nothing (article 15.2).
    RoundRobin,
    /// There are no rounds, and so no dummies: each row lists one player's games.
    DropIn(Measure),
    /// Rows list games here too, and players rank by how long they lasted.
    Knockout,
}

impl RankingMethod {
    /// Whether the rounds were paired by score, so that article 16 governs unplayed ones.
    pub fn is_swiss(self) -> bool {
        matches!(self, Self::Swiss | Self::DoubleSwiss)
    }
}

/// A table with the figures that its tie-breaks share.
pub struct Context {
    pub table: Crosstable,
    pub scale: Scale,
    pub method: RankingMethod,
    /// The most games that anyone could have had so far.
    pub possible_games: usize,
    /// In a knockout, the round in which each seed went out.
    pub exits: Vec<Option<usize>>,
    /// In a Keizer season, the scores that rank the players in place of their points.
    pub keizer: Option<keizer::Standings>,
    /// By seed, and then by round.
    earned: Vec<Vec<Points>>,
    points: Vec<Points>,
    adjusted_scores: Vec<Points>,
}

impl Context {
    /// Works out every player's points and adjusted score.
    pub fn new(table: &Crosstable, scale: Scale, method: RankingMethod) -> Self {
        let earned = |row: &Row| row.cells.iter().map(|&it| table.scoring.points(it)).collect();
        Self::with_points(table, scale, method, table.rows.iter().map(earned).collect())
    }

    /// The same where a cell does not tell what its round `earned`, as in a team event.
    pub fn with_points(
        table: &Crosstable,
        scale: Scale,
        method: RankingMethod,
        earned: Vec<Vec<Points>>,
    ) -> Self {
        let points: Vec<Points> = earned.iter().map(|row| row.iter().copied().sum()).collect();
        let (adjusted_scores, possible_games) = match method {
            RankingMethod::Swiss | RankingMethod::DoubleSwiss => (
                table.seeds().map(|it| adjusted_score(table, method, it, &earned[it.0])).collect(),
                table.rounds(),
            ),
            RankingMethod::RoundRobin | RankingMethod::DropIn(_) | RankingMethod::Knockout => {
                (points.clone(), most_games(table))
            }
        };
        let table = table.clone();
        Self {
            table,
            scale,
            method,
            possible_games,
            exits: Vec::new(),
            keizer: None,
            earned,
            points,
            adjusted_scores,
        }
    }

    /// A player's total.
    pub fn points(&self, player: Seed) -> Points {
        self.points[player.0]
    }

    /// What a player scored in one round. Rounds count from 1.
    pub fn points_in(&self, player: Seed, round: usize) -> Points {
        self.earned[player.0][round - 1]
    }

    /// What a player is ranked by before any tie-break.
    pub fn score(&self, player: Seed) -> Score {
        if let Some(season) = &self.keizer {
            return season.line(player).score.into();
        }
        match self.method {
            RankingMethod::DropIn(measure) => measure.score(&self.table, player),
            RankingMethod::Knockout => {
                Measure::Points.score(&self.table, player).outlasting(self.exits[player.0])
            }
            RankingMethod::Swiss | RankingMethod::DoubleSwiss | RankingMethod::RoundRobin => {
                Measure::Points.score(&self.table, player)
            }
        }
    }

    /// What the `opponent` scored in the game that `cell` is the other side of.
    pub fn opponents_points(&self, opponent: Seed, round: usize, cell: Cell) -> Points {
        // Only the opponent's row tells a double forfeit or a ½–0, and only where rows line up.
        if !matches!(self.method, RankingMethod::DropIn(_) | RankingMethod::Knockout) {
            return self.points_in(opponent, round);
        }
        let scoring = &self.table.scoring;
        match cell {
            Cell::Played { outcome: Outcome::Win, .. } => scoring.loss,
            Cell::Played { outcome: Outcome::Draw, .. } => scoring.draw,
            Cell::Played { outcome: Outcome::Loss, .. } | Cell::Forfeit { won: false, .. } => {
                scoring.win
            }
            Cell::Forfeit { won: true, .. } => scoring.forfeit_loss,
            Cell::Open { .. } | Cell::Bye(_) => Points::ZERO,
        }
    }

    /// What a player is worth as someone else's opponent.
    pub fn adjusted_score(&self, player: Seed) -> Points {
        self.adjusted_scores[player.0]
    }

    /// Each round as the kind that it counts as. Its points are those of [`Self::points_in`].
    pub fn cells(&self, player: Seed) -> impl Iterator<Item = Cell> {
        (0..self.table[player].cells.len())
            .map(move |index| as_counted(&self.table, self.method, player, index))
    }

    /// The rounds that count in tie-breaks, numbered from 1. An open game never does.
    pub fn rounds(&self, player: Seed) -> impl Iterator<Item = (usize, Cell)> {
        (1..).zip(self.cells(player)).filter(|(_, cell)| match cell {
            Cell::Played { .. } | Cell::Forfeit { .. } => true,
            Cell::Open { .. } => false,
            Cell::Bye(_) => self.method.is_swiss(),
        })
    }

    /// Works out one tie-break for one player. A direct encounter is taken as coming straight after
    /// points.
    pub fn working(&self, player: Seed, tie_break: TieBreak) -> Working {
        use TieBreak::*;
        let games = |color, outcome| own_record::games(self, player, color, outcome);
        match tie_break {
            Buchholz => opposition::buchholz(self, player, 0, 0),
            BuchholzCut1 => opposition::buchholz(self, player, 1, 0),
            BuchholzCut2 => opposition::buchholz(self, player, 2, 0),
            BuchholzMedian1 => opposition::buchholz(self, player, 1, 1),
            BuchholzMedian2 => opposition::buchholz(self, player, 2, 2),
            SonnebornBerger => opposition::sonneborn_berger(self, self, player, 0),
            SonnebornBergerCut1 => opposition::sonneborn_berger(self, self, player, 1),
            Koya => opposition::koya(self, player),
            DirectEncounter | DirectEncounterWithForfeits => {
                let is_level = |&other: &Seed| self.score(other) == self.score(player);
                let level: Vec<Seed> = self.table.seeds().filter(is_level).collect();
                direct_encounter::Rule::new(self, tie_break).working(player, &level)
            }
            Wins => own_record::wins(self, player),
            GamesWon => games(None, Some(Outcome::Win)),
            BlackGames => games(Some(Color::Black), None),
            BlackWins => games(Some(Color::Black), Some(Outcome::Win)),
            Progressive => own_record::progressive(self, player, 0),
            ProgressiveCut1 => own_record::progressive(self, player, 1),
            RoundsAttended => own_record::rounds_attended(self, player),
            StandardPoints => own_record::standard_points(self, player),
            AverageRating => performance::average_rating(self, player, 0),
            AverageRatingCut1 => performance::average_rating(self, player, 1),
            Performance => performance::working(self, player),
            HigherRating | LowerRating => {
                Working::given(self.table[player].rating.map(Value::from))
            }
            HigherSeed | LowerSeed => Working::given(Some(Value::count(player.0 + 1))),
        }
    }
}

/// FIDE's "voluntary unplayed round": a requested bye or a forfeit loss (article 16.1).
pub fn is_missed(cell: Cell) -> bool {
    matches!(
        cell,
        Cell::Bye(ByeKind::HalfPoint | ByeKind::ZeroPoint) | Cell::Forfeit { won: false, .. }
    )
}

fn as_counted(table: &Crosstable, method: RankingMethod, player: Seed, index: usize) -> Cell {
    if method == RankingMethod::DoubleSwiss {
        table.as_part_of_match(player, index)
    } else {
        table[player].cells[index]
    }
}

/// Points, with each requested bye since the player last came as a draw (article 16.3).
fn adjusted_score(
    table: &Crosstable,
    method: RankingMethod,
    player: Seed,
    earned: &[Points],
) -> Points {
    let cells = &table[player].cells;
    let last_came =
        (0..cells.len()).rfind(|&index| !is_missed(as_counted(table, method, player, index)));
    let worth = |(index, &cell): (usize, &Cell)| match cell {
        Cell::Bye(_) if Some(index) > last_came => table.scoring.draw,
        _ => earned[index],
    };
    cells.iter().enumerate().map(worth).sum()
}

fn most_games(table: &Crosstable) -> usize {
    let games =
        table.rows.iter().map(|row| row.cells.iter().flat_map(|cell| cell.scheduled()).count());
    games.max().unwrap_or(0)
}
