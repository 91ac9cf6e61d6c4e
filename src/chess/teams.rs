//! Each team's matches, round by round: all that team pairing and standings read.

use std::{
    cmp::Ordering,
    fmt,
    num::ParseIntError,
    ops::{Index, Not},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use super::{ByeKind, Cell, Color, Outcome, Points, Scoring, Seed};

/// The most teams in a tournament.
pub const MAX_TEAMS: usize = 500;
/// The most boards in a match.
pub const MAX_BOARDS: usize = 20;
/// The most players in all the squads, which is as many as a TRF can number.
pub const MAX_PLAYERS: usize = 9_999;

/// Names a team within one tournament for good. In a TRF it is the team's pairing number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TeamId(pub u32);

/// One of a team's two scores (C.07 article 11.1). `!unit` is the other.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    MatchPoints,
    GamePoints,
}

/// What matches, games and byes are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamScoring {
    pub boards: usize,
    /// The score that teams are ranked and paired by.
    pub primary: Unit,
    pub matches: Scoring,
    pub games: Scoring,
    /// The game points of the pairing-allocated bye.
    pub bye_game_points: Points,
}

/// One board of a match, as one team had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardResult {
    Played(Outcome),
    /// An empty board is lost by forfeit.
    Forfeit {
        won: bool,
    },
    /// Still being played, or owed.
    Open,
}

/// A match, as one team had it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub opponent: Seed,
    /// The colour on board 1.
    pub color: Color,
    /// One for each board, from board 1.
    pub boards: Vec<BoardResult>,
}

/// One round, as one team had it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TeamRound {
    Match(Match),
    Bye(ByeKind),
}

/// One team's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub id: TeamId,
    /// One for every round of the table, from round 1.
    pub rounds: Vec<TeamRound>,
}

/// Every team's history. Here a [`Seed`] is a team's pairing number less one, and rounds count
/// from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamTable {
    pub scoring: TeamScoring,
    /// In the order of the pairing numbers.
    pub rows: Vec<TeamRow>,
}

impl fmt::Display for TeamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for TeamId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl Not for Unit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::MatchPoints => Self::GamePoints,
            Self::GamePoints => Self::MatchPoints,
        }
    }
}

impl TeamScoring {
    /// Match points come first, and the bye is worth a drawn match (C.04.6 article 1.4).
    pub fn new(boards: usize, games: Scoring, [win, draw, loss]: [Points; 3]) -> Self {
        let matches =
            Scoring { forfeit_loss: loss, pairing_bye: draw, ..Scoring::new(win, draw, loss) };
        let bye_game_points = games.draw * boards as u32;
        Self { boards, primary: Unit::MatchPoints, matches, games, bye_game_points }
    }

    /// Match points of 2, 1 and 0, and game points of 1, ½ and 0.
    pub fn standard(boards: usize) -> Self {
        Self::new(boards, Scoring::STANDARD, [20, 10, 0].map(Points::from_tenths))
    }

    /// What whole rounds are worth. In game points a win is a win on every board.
    pub fn of_rounds(&self, unit: Unit) -> Scoring {
        let (games, boards) = (&self.games, self.boards as u32);
        match unit {
            Unit::MatchPoints => self.matches,
            Unit::GamePoints => Scoring {
                pairing_bye: self.bye_game_points,
                ..Scoring::new(games.win * boards, games.draw * boards, games.loss * boards)
            },
        }
    }

    /// What a board is worth so far.
    pub fn of_board(&self, result: BoardResult) -> Points {
        match result {
            BoardResult::Played(Outcome::Win) | BoardResult::Forfeit { won: true } => {
                self.games.win
            }
            BoardResult::Played(Outcome::Draw) => self.games.draw,
            BoardResult::Played(Outcome::Loss) => self.games.loss,
            BoardResult::Forfeit { won: false } => self.games.forfeit_loss,
            BoardResult::Open => Points::ZERO,
        }
    }
}

impl Match {
    /// Whether any game was played or is owed. Only then is it a meeting, with a colour.
    pub fn is_played(&self) -> bool {
        self.boards.iter().any(|board| !matches!(board, BoardResult::Forfeit { .. }))
    }

    /// How many boards have no result yet.
    pub fn open_boards(&self) -> u32 {
        self.boards.iter().filter(|&&board| board == BoardResult::Open).count() as u32
    }

    /// Whether nobody of this team came.
    pub fn is_forfeited(&self) -> bool {
        self.boards.iter().all(|&board| board == BoardResult::Forfeit { won: false })
    }
}

impl TeamRound {
    /// The match, unless the round was a bye.
    pub fn as_match(&self) -> Option<&Match> {
        if let Self::Match(found) = self { Some(found) } else { None }
    }

    /// The match, if it bars a rematch and counts in the colour history.
    pub fn meeting(&self) -> Option<&Match> {
        self.as_match().filter(|found| found.is_played())
    }
}

impl TeamTable {
    /// How many rounds the table holds.
    pub fn rounds(&self) -> usize {
        self.rows.first().map_or(0, |row| row.rounds.len())
    }

    /// Every team, in the order of the pairing numbers.
    pub fn seeds(&self) -> impl DoubleEndedIterator<Item = Seed> + ExactSizeIterator + use<> {
        (0..self.rows.len()).map(Seed)
    }

    /// The table as it stood after its first `rounds`.
    pub fn after(&self, rounds: usize) -> Self {
        let so_far = |row: &TeamRow| TeamRow { id: row.id, rounds: row.rounds[..rounds].to_vec() };
        Self { scoring: self.scoring, rows: self.rows.iter().map(so_far).collect() }
    }

    /// A team's score in the standings.
    pub fn points(&self, team: Seed, unit: Unit) -> Points {
        (1..=self.rounds()).map(|round| self.points_in(team, round, unit)).sum()
    }

    /// What a round adds in the standings. An unfinished match gives its game points so far, and
    /// no match points until the winner is certain.
    pub fn points_in(&self, team: Seed, round: usize, unit: Unit) -> Points {
        self.earned(team, round, unit, false)
    }

    /// What a round adds for pairing, where each open board counts as a draw.
    pub fn pairing_points_in(&self, team: Seed, round: usize, unit: Unit) -> Points {
        self.earned(team, round, unit, true)
    }

    /// The boards of a match as they count: if only one team came, it wins every board.
    pub fn boards(&self, team: Seed, round: usize) -> impl Iterator<Item = BoardResult> {
        let sides = self.sides(team, round);
        let is_walkover = sides.is_some_and(|[us, them]| them.is_forfeited() && !us.is_forfeited());
        let boards = sides.into_iter().flat_map(|[ours, _]| &ours.boards);
        boards
            .map(move |&board| if is_walkover { BoardResult::Forfeit { won: true } } else { board })
    }

    /// A round as if it were one game, which is how the rules for unplayed rounds see it.
    pub fn cell(&self, team: Seed, round: usize) -> Cell {
        let ours = match &self[team].rounds[round - 1] {
            TeamRound::Match(ours) => ours,
            &TeamRound::Bye(kind) => return Cell::Bye(kind),
        };
        let (opponent, color) = (ours.opponent, ours.color);
        match self.outcome(team, round, ours, false) {
            Some(outcome) if ours.is_played() => Cell::Played { opponent, color, outcome },
            Some(outcome) => Cell::Forfeit { opponent, color, won: outcome == Outcome::Win },
            None => Cell::Open { opponent, color },
        }
    }

    /// How a match ended for a team, played or not. Two teams that stay away have both lost.
    pub fn result(&self, team: Seed, round: usize) -> Option<Outcome> {
        let ours = self[team].rounds[round - 1].as_match()?;
        if ours.is_forfeited() {
            Some(Outcome::Loss)
        } else {
            self.outcome(team, round, ours, false)
        }
    }

    fn sides(&self, team: Seed, round: usize) -> Option<[&Match; 2]> {
        let ours = self[team].rounds[round - 1].as_match()?;
        Some([ours, self[ours.opponent].rounds[round - 1].as_match()?])
    }

    fn earned(&self, team: Seed, round: usize, unit: Unit, open_as_draws: bool) -> Points {
        let scoring = &self.scoring;
        let ours = match &self[team].rounds[round - 1] {
            TeamRound::Match(ours) => ours,
            &TeamRound::Bye(kind) => return scoring.of_rounds(unit).points(Cell::Bye(kind)),
        };
        if self.sides(team, round).is_some_and(|sides| sides.iter().all(|it| it.is_forfeited())) {
            return Points::ZERO;
        }
        if unit == Unit::GamePoints {
            let draws = if open_as_draws { ours.open_boards() } else { 0 };
            return self.game_points(team, round) + scoring.games.draw * draws;
        }
        match self.outcome(team, round, ours, open_as_draws) {
            Some(Outcome::Win) => scoring.matches.win,
            Some(Outcome::Draw) => scoring.matches.draw,
            Some(Outcome::Loss) if ours.is_forfeited() => scoring.matches.forfeit_loss,
            Some(Outcome::Loss) => scoring.matches.loss,
            None => Points::ZERO,
        }
    }

    fn game_points(&self, team: Seed, round: usize) -> Points {
        self.boards(team, round).map(|board| self.scoring.of_board(board)).sum()
    }

    /// None while the open boards could still change it.
    fn outcome(&self, team: Seed, round: usize, ours: &Match, as_draws: bool) -> Option<Outcome> {
        let [scored, conceded] = [team, ours.opponent].map(|side| self.game_points(side, round));
        let open = if as_draws { 0 } else { ours.open_boards() };
        if open > 0 && scored.abs_diff(conceded) <= self.scoring.games.one_point() * open {
            return None;
        }
        Some(match scored.cmp(&conceded) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        })
    }
}

impl Index<Seed> for TeamTable {
    type Output = TeamRow;

    fn index(&self, team: Seed) -> &TeamRow {
        &self.rows[team.0]
    }
}
