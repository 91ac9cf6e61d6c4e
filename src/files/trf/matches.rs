//! A Double Swiss fills two of a TRF's rounds with each match. This joins them again.

use std::collections::{BTreeMap, HashMap};

use crate::{pairing::swiss::System, tournament::Facts};

/// The same games as matches, or `None` unless every game of an odd round has its return game in
/// the next.
pub fn joined(by_games: &Facts) -> Option<Facts> {
    if !by_games.rounds.len().is_multiple_of(2) {
        return None;
    }
    let mut joined = by_games.clone();
    let (firsts, returns): (BTreeMap<_, _>, BTreeMap<_, _>) = std::mem::take(&mut joined.pairings)
        .into_iter()
        .partition(|(_, pairing)| pairing.round % 2 == 1);
    let mut returns: HashMap<_, _> = returns
        .into_values()
        .map(|game| ((game.round - 1, game.black, game.white), game.games))
        .collect();
    let last_match = by_games.rounds.len() / 2;
    for (id, mut pairing) in firsts {
        pairing.games.extend(returns.remove(&(pairing.round, pairing.white, pairing.black))?);
        pairing.round = pairing.round.div_ceil(2);
        pairing.games.iter_mut().for_each(|game| game.owed &= pairing.round < last_match);
        joined.pairings.insert(id, pairing);
    }
    let firsts = joined.rounds.into_iter().filter(|(round, _)| round % 2 == 1);
    joined.rounds = firsts.map(|(round, details)| (round.div_ceil(2), details)).collect();
    joined.byes = by_match(joined.byes);
    joined.absences = by_match(joined.absences);
    joined.settings.play = joined.settings.play.with_options(|all| {
        all.swiss.rounds = all.swiss.rounds.div_ceil(2);
        all.swiss.system = System::DoubleSwiss;
    });
    returns.is_empty().then_some(joined)
}

/// What holds for a match's first game holds for the match.
fn by_match<P: Ord, T>(by_game: BTreeMap<(usize, P), T>) -> BTreeMap<(usize, P), T> {
    let firsts = by_game.into_iter().filter(|((round, _), _)| round % 2 == 1);
    firsts.map(|((round, player), value)| ((round.div_ceil(2), player), value)).collect()
}
