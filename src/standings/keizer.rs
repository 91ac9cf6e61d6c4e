//! A Keizer season's table, in which each score opens to its sum.

use serde::Serialize;

use crate::{
    chess::{Cell, Crosstable, EntryId, Outcome, Points, Seed},
    pairing::keizer::{Credit, OpenGames, Ranking, Score, Settings},
};

/// The table after the last round. An owed game earns nothing until it is played.
#[derive(Clone, Debug)]
pub struct Standings {
    table: Crosstable,
    settings: Settings,
    ranking: Ranking,
    lines: Vec<Line>,
    /// Each seed's index among the lines.
    places: Vec<usize>,
}

/// One player's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub player: Seed,
    /// From 1. Equal scores share a rank.
    pub rank: usize,
    pub is_shared: bool,
    pub score: Score,
    /// The ordinary total, byes included. It does not affect the rank.
    pub points: Points,
    /// This and the next two count only games finished over the board.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
}

/// How a score is made up: the player's own value, and what each round earns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sum {
    pub own_value: u32,
    /// One for each round, from round 1.
    pub terms: Vec<Term>,
}

/// What one round adds to a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Term {
    pub round: usize,
    pub credit: Credit,
    pub opponent: Option<EntryId>,
    /// The opponent's value, or without an opponent the player's own.
    pub value: u32,
    pub earns: Score,
}

impl Standings {
    /// Ranks a table in which a half-point bye is an excused absence, and a full one club duty.
    pub fn new(table: &Crosstable, settings: Settings) -> Self {
        let ranking = Ranking::new(table, settings, OpenGames::Nothing);
        let mut lines = Vec::with_capacity(table.rows.len());
        for level in ranking.order().chunk_by(|&a, &b| ranking.score(a) == ranking.score(b)) {
            let rank = lines.len() + 1;
            lines.extend(level.iter().map(|&player| {
                let outcomes = table[player].cells.iter().filter_map(|cell| match cell {
                    Cell::Played { outcome, .. } => Some(*outcome),
                    _ => None,
                });
                let count = |wanted| outcomes.clone().filter(|&it| it == wanted).count();
                Line {
                    player,
                    rank,
                    is_shared: level.len() > 1,
                    score: ranking.score(player),
                    points: table.points(player),
                    games: outcomes.clone().count(),
                    wins: count(Outcome::Win),
                    draws: count(Outcome::Draw),
                }
            }));
        }
        let mut places = vec![0; lines.len()];
        lines
            .iter()
            .enumerate()
            .for_each(|(place, line): (_, &Line)| places[line.player.0] = place);
        Self { table: table.clone(), settings, ranking, lines, places }
    }

    /// Best first. Players who share a rank are in starting order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Finds one player's line.
    pub fn line(&self, player: Seed) -> &Line {
        &self.lines[self.places[player.0]]
    }

    /// A player's score as it stood after so many rounds.
    pub fn score_after(&self, rounds: usize, player: Seed) -> Score {
        self.ranking.score_after(rounds, player)
    }

    /// The sum behind a player's score.
    pub fn sum(&self, player: Seed) -> Sum {
        let credits = Credit::of_rounds(&self.table, player, self.settings, OpenGames::Nothing);
        let terms = (1..).zip(credits).map(|(round, (credit, whose))| {
            let value = self.ranking.value(whose);
            let opponent = (whose != player).then_some(self.table[whose].id);
            Term { round, credit, opponent, value, earns: credit.share_of(value) }
        });
        Sum { own_value: self.ranking.value(player), terms: terms.collect() }
    }
}

impl Line {
    /// The share of the points in games over the board, rounded with halves up.
    pub fn percentage(&self) -> Option<usize> {
        (200 * self.wins + 100 * self.draws + self.games).checked_div(2 * self.games)
    }
}

impl Sum {
    /// The player's Keizer score.
    pub fn total(&self) -> Score {
        self.terms.iter().map(|term| term.earns).chain([Score::whole(self.own_value)]).sum()
    }
}
