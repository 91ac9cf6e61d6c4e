//! Tie-breaks from the opponents' scores: Buchholz, Sonneborn-Berger and Koya.

use super::{
    Adjustment, Cut, Operation, Term, Value, Working,
    context::{Context, is_missed},
};
use crate::chess::{Cell, Points, Seed};

/// Adds up the opponents' scores, less the cuts at each end (articles 8.1 and 14).
pub fn buchholz(context: &Context, player: Seed, low_cuts: usize, high_cuts: usize) -> Working {
    let mut terms = strengths(context, player);
    for _ in 0..low_cuts {
        cut_low(context, &mut terms);
    }
    for _ in 0..high_cuts {
        let kept = terms.iter_mut().filter(|term| term.cut.is_none());
        if let Some(highest) = kept.max_by_key(|term| term.number) {
            highest.cut = Some(Cut::Highest);
        }
    }
    Working::sum(terms)
}

/// Adds up each opponent's score times the points scored against them, less the cuts (articles 9.1
/// and 14). Only a team event reads the points `scored` from another context (article 13.2).
pub fn sonneborn_berger(
    context: &Context,
    scored: &Context,
    player: Seed,
    low_cuts: usize,
) -> Working {
    let mut terms = strengths(context, player);
    for term in &mut terms {
        term.operation = Some(Operation::Times(scored.points_in(player, term.round)));
    }
    for _ in 0..low_cuts {
        cut_low(context, &mut terms);
    }
    Working::sum(terms)
}

/// Adds up the points scored against opponents on half marks or more (article 9.2). It goes by real
/// scores, and forfeits count.
pub fn koya(context: &Context, player: Seed) -> Working {
    let scoring = &context.table.scoring;
    let needed = Value::from(scoring.win * context.possible_games as u32).times(Points::HALF);
    let terms = context.rounds(player).filter_map(|(round, cell)| {
        let (opponent, _) = cell.scheduled()?;
        let is_below = Value::from(context.points(opponent)) < needed;
        let cut = is_below.then_some(Cut::BelowHalf { needed });
        Some(Term { cut, ..Term::new(round, cell, context.points_in(player, round)) })
    });
    Working::sum(terms.collect())
}

fn strengths(context: &Context, player: Seed) -> Vec<Term> {
    let term = |(round, cell)| {
        let (strength, adjustment) = strength(context, player, cell);
        Term { adjustment, ..Term::new(round, cell, strength) }
    };
    context.rounds(player).map(term).collect()
}

/// The opponent's adjusted score, or for an unplayed round in a Swiss a dummy's (article 16.4).
fn strength(context: &Context, player: Seed, cell: Cell) -> (Points, Option<Adjustment>) {
    let own = context.points(player);
    let dummy = |cap, capped| {
        if own > cap { (cap, Some(capped)) } else { (own, Some(Adjustment::OwnScore)) }
    };
    let Some((opponent, _)) = cell.scheduled() else {
        let all_draws = context.table.scoring.draw * context.table.rounds() as u32;
        return dummy(all_draws, Adjustment::CappedAtDraws { own });
    };
    let (adjusted, actual) = (context.adjusted_score(opponent), context.points(opponent));
    if matches!(cell, Cell::Forfeit { .. }) && context.method.is_swiss() {
        dummy(adjusted, Adjustment::CappedByOpponent { own })
    } else {
        (adjusted, (adjusted != actual).then_some(Adjustment::MissedRoundsAsDraws { actual }))
    }
}

/// Cuts the weakest opponent, unless every missed round adds at least as much: then the least of
/// those goes (article 16.5). In Buchholz that is always so, as the weakest adds the least.
fn cut_low(context: &Context, terms: &mut [Term]) {
    let kept = || terms.iter().enumerate().filter(|(_, term)| term.cut.is_none());
    let Some((lowest, weakest)) = kept().min_by_key(|(_, term)| (term.number, term.value())) else {
        return;
    };
    let missed = kept().filter(|(_, term)| context.method.is_swiss() && is_missed(term.cell));
    let (index, cut) = match missed.min_by_key(|(_, term)| term.value()) {
        Some((index, term)) if term.value() >= weakest.value() => (index, Cut::Missed),
        _ => (lowest, Cut::Lowest),
    };
    terms[index].cut = Some(cut);
}
