//! Tie-breaks from the player's own results (article 7).

use std::cmp::Ordering;

use super::{
    Cut, RankingMethod, Term, Working,
    context::{Context, is_missed},
};
use crate::chess::{Cell, Color, Outcome, Points, Seed};

/// Counts the rounds worth a win, whether or not they were played.
pub fn wins(context: &Context, player: Seed) -> Working {
    count(context, player, |round, _| context.points_in(player, round) >= context.table.scoring.win)
}

/// Games over the board with this colour and this outcome, where they are given.
pub fn games(
    context: &Context,
    player: Seed,
    with: Option<Color>,
    ending: Option<Outcome>,
) -> Working {
    count(context, player, |_, cell| {
        let (color, outcome) = match cell {
            Cell::Played { color, outcome, .. } => (color, outcome),
            // Article 15.2.
            Cell::Forfeit { color, won: true, .. }
                if context.method == RankingMethod::RoundRobin =>
            {
                (color, Outcome::Win)
            }
            _ => return false,
        };
        with.is_none_or(|with| with == color) && ending.is_none_or(|ending| ending == outcome)
    })
}

/// Counts the rounds that the player did not miss or forfeit.
pub fn rounds_attended(context: &Context, player: Seed) -> Working {
    count(context, player, |_, cell| !is_missed(cell))
}

/// Adds up the running total after each round, leaving out the first `cut_rounds`.
pub fn progressive(context: &Context, player: Seed, cut_rounds: usize) -> Working {
    let mut total = Points::ZERO;
    let terms = context.rounds(player).map(|(round, cell)| {
        total += context.points_in(player, round);
        let cut = (round <= cut_rounds).then_some(Cut::FirstRound);
        Term { cut, ..Term::new(round, cell, total) }
    });
    Working::sum(terms.collect())
}

/// Counts 1 for each round in which the player outscored the opponent, and ½ for each tie.
pub fn standard_points(context: &Context, player: Seed) -> Working {
    let scoring = &context.table.scoring;
    let terms = context.rounds(player).map(|(round, cell)| {
        let opponent_points =
            |(opponent, _): (Seed, _)| context.opponents_points(opponent, round, cell);
        let to_beat = cell.scheduled().map_or(scoring.draw, opponent_points);
        let points = match context.points_in(player, round).cmp(&to_beat) {
            Ordering::Greater => Points::ONE,
            Ordering::Equal => Points::HALF,
            Ordering::Less => Points::ZERO,
        };
        Term::new(round, cell, points)
    });
    Working::sum(terms.collect())
}

/// A term of 1 for each round that qualifies.
fn count(context: &Context, player: Seed, qualifies: impl Fn(usize, Cell) -> bool) -> Working {
    let rounds = context.rounds(player).filter(|&(round, cell)| qualifies(round, cell));
    Working::sum(rounds.map(|(round, cell)| Term::new(round, cell, Points::ONE)).collect())
}
