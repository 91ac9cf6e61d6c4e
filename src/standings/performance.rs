//! Figures from the opponents' grades or ratings. Only games played against rated opponents
//! count, and as 1, ½ or 0 whatever the event's scoring.

use std::fmt;

use super::{Adjustment, Cut, Method, Operation, Term, Value, Working, context::Context};
use crate::chess::{Cell, Outcome, Rating, Scale, Seed};

/// How far from the player's grade an opponent's may count.
const GRADE_LIMIT: u16 = 40;
/// What a win adds to the opponent's grade, and a loss takes from it.
const GRADE_STEP: i64 = 50;

/// FIDE's rating difference for each score from 50% to 100%.
const RATING_DIFFERENCES: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

/// The performance grade or rating, according to the tournament's [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Performance {
    /// A whole number.
    pub value: Value,
    /// The player has no grade or rating of their own.
    pub is_indicative: bool,
}

impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// A player's performance, if they have played a rated opponent.
pub fn of(context: &Context, player: Seed) -> Option<Performance> {
    let is_indicative = context.table[player].rating.is_none();
    working(context, player).total.map(|value| Performance { value, is_indicative })
}

/// Shows how a player's performance was reached.
pub fn working(context: &Context, player: Seed) -> Working {
    match context.scale {
        Scale::Grade => performance_grade(context, player),
        Scale::Rating => performance_rating(context, player),
    }
}

/// Averages the opponents' grades or ratings, less the lowest `low_cuts` (article 10.1).
pub fn average_rating(context: &Context, player: Seed, low_cuts: usize) -> Working {
    let games = context.rounds(player).filter_map(|round| RatedGame::new(context, round));
    let mut terms: Vec<Term> = games.map(RatedGame::term).collect();
    for _ in 0..low_cuts {
        let kept = terms.iter_mut().filter(|term| term.cut.is_none());
        if let Some(lowest) = kept.min_by_key(|term| term.number) {
            lowest.cut = Some(Cut::Lowest);
        }
    }
    Working::mean(terms)
}

/// The ECF's method until 2020.
fn performance_grade(context: &Context, player: Seed) -> Working {
    let own = context.table[player].rating;
    let terms = rated_games(context, player).map(|game| {
        let actual = game.opponent;
        let held = own.map_or(actual, |Rating(own)| {
            Rating(actual.0.clamp(own.saturating_sub(GRADE_LIMIT), own.saturating_add(GRADE_LIMIT)))
        });
        Term {
            adjustment: (held != actual).then_some(Adjustment::HeldWithin40 { actual }),
            operation: Some(Operation::Plus(GRADE_STEP * (i64::from(game.half_points) - 1))),
            ..Term::new(game.round, game.cell, held)
        }
    });
    let mean = Working::mean(terms.collect());
    Working { total: mean.total.map(|total| total.max(Value::ZERO)), ..mean }
}

/// Article 10.2. The score is rounded to a whole percentage, halves up, before the look-up.
fn performance_rating(context: &Context, player: Seed) -> Working {
    let average = Working::mean(rated_games(context, player).map(RatedGame::term).collect());
    let Some(mean) = average.total else { return average };
    let games = average.terms.len() as u32;
    let half_points: u32 = rated_games(context, player).map(|game| game.half_points).sum();
    let percent = (100 * half_points + games) / (2 * games);
    let size = RATING_DIFFERENCES[percent.abs_diff(50) as usize];
    let difference = if percent < 50 { -size } else { size };
    Working {
        terms: average.terms,
        method: Method::MeanAndScore { mean, percent, difference },
        total: Some(mean.plus(difference)),
    }
}

struct RatedGame {
    round: usize,
    cell: Cell,
    opponent: Rating,
    half_points: u32,
}

impl RatedGame {
    fn new(context: &Context, (round, cell): (usize, Cell)) -> Option<Self> {
        let Cell::Played { opponent, outcome, .. } = cell else { return None };
        let half_points = match outcome {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        };
        Some(Self { round, cell, opponent: context.table[opponent].rating?, half_points })
    }

    fn term(self) -> Term {
        Term::new(self.round, self.cell, self.opponent)
    }
}

/// From the table itself, as a forfeit that counts as played is still not rated (C.04.5).
fn rated_games(context: &Context, player: Seed) -> impl Iterator<Item = RatedGame> {
    let rounds = (1..).zip(context.table[player].cells.iter().copied());
    rounds.filter_map(|round| RatedGame::new(context, round))
}
