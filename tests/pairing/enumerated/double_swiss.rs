//! C.04.5.

use std::{cmp::Reverse, collections::BTreeSet};

use nextboard::{
    chess::{ByeKind, Cell, Color, Seed},
    pairing::swiss::Position,
};

use super::{Answer, Pair, Round, board, less, score_after};

pub fn pair(position: &Position) -> Answer {
    let table = &position.table;
    let firsts = || (0..table.rounds()).step_by(2);
    let opponents = |player| firsts().filter_map(move |first| opponent(position, player, first));
    let colors = table.seeds().map(|player| colors(position, player)).collect();
    let round = Round::new(position, colors, |a, b| opponents(a).any(|other| other == b));
    let (mut left, bye) = round.give_bye(|player| {
        (!firsts().any(|first| bars_bye(position, player, first)))
            .then(|| (opponents(player).count(), player))
    })?;

    let mut boards = BTreeSet::new();
    while !left.is_empty() {
        let residents = round.top_group(&left);
        let upfloaters = upfloaters(&round, &residents, &less(&left, &residents));
        let mut bracket = [&residents[..], &upfloaters].concat();
        bracket.sort();
        let strains = |a, b| upfloaters.contains(&a) && floated(position, b);
        let best = round.pairings(&bracket, 0).into_iter().min_by_key(|pairs| {
            let identifier: (Vec<Seed>, Vec<Seed>) = pairs.iter().copied().unzip();
            (pairs.iter().filter(|&&(a, b)| strains(a, b) || strains(b, a)).count(), identifier)
        })?;
        for (a, b) in best {
            let pair = if round.score(b) > round.score(a) { (b, a) } else { (a, b) };
            boards.insert(board(pair, color_of_higher(&round, pair)));
        }
        left = less(&left, &bracket);
    }
    Some((boards, bye))
}

fn upfloaters(round: &Round, residents: &[Seed], lower: &[Seed]) -> Vec<Seed> {
    let mut lower = lower.to_vec();
    lower.sort_by_key(|&player| (Reverse(round.score(player)), player));
    let subset = |bits: u32| -> Vec<Seed> {
        (0..lower.len()).filter(|index| bits >> index & 1 == 1).map(|index| lower[index]).collect()
    };
    let works = |set: &Vec<Seed>| {
        (residents.len() + set.len()).is_multiple_of(2)
            && round.can_pair(&[residents, set].concat())
            && round.can_pair(&less(&lower, set))
    };
    let quality = |set: &Vec<Seed>| {
        let lowest_first: Vec<_> = set.iter().rev().map(|&player| round.score(player)).collect();
        let strands_next = !next_group_passes(round, residents[0], &less(&lower, set));
        let repeats = set.iter().filter(|&&player| floated(round.position, player)).count();
        (set.len(), Reverse(lowest_first), strands_next, repeats, set.clone())
    };
    (0..1 << lower.len()).map(subset).filter(works).min_by_key(quality).unwrap()
}

/// C6.
fn next_group_passes(round: &Round, resident: Seed, rest: &[Seed]) -> bool {
    let scores = round.players().into_iter().map(|player| round.score(player));
    let group = round.on(rest, scores.filter(|&score| score < round.score(resident)).max());
    let others = less(rest, &group);
    let works = |joining: &[Seed]| {
        round.can_pair(&[&group, joining].concat()) && round.can_pair(&less(&others, joining))
    };
    if group.len().is_multiple_of(2) { works(&[]) } else { others.chunks(1).any(works) }
}

fn games(position: &Position, player: Seed, first: usize) -> &[Cell] {
    &position.table[player].cells[first..first + 2]
}

fn forfeited(position: &Position, player: Seed, first: usize) -> bool {
    matches!(
        games(position, player, first),
        [Cell::Forfeit { won: false, .. }, Cell::Forfeit { won: false, .. }]
    )
}

fn opponent(position: &Position, player: Seed, first: usize) -> Option<Seed> {
    let (other, _) = games(position, player, first)[0].scheduled()?;
    (!forfeited(position, player, first) && !forfeited(position, other, first)).then_some(other)
}

fn bars_bye(position: &Position, player: Seed, first: usize) -> bool {
    match games(position, player, first)[0] {
        Cell::Bye(kind) => [ByeKind::Pairing, ByeKind::FullPoint].contains(&kind),
        _ => opponent(position, player, first).is_none() && !forfeited(position, player, first),
    }
}

/// In the last round, unless this is the final one.
fn floated(position: &Position, player: Seed) -> bool {
    let played = position.table.rounds();
    let Some(first) = played.checked_sub(2) else { return false };
    let differs =
        |other| score_after(position, other, first) != score_after(position, player, first);
    played + 2 < position.total_rounds && opponent(position, player, first).is_some_and(differs)
}

fn colors(position: &Position, player: Seed) -> Vec<Color> {
    let matches = position.table[player].cells.chunks(2).rev();
    let played =
        matches.filter(|games| games.iter().any(|game| matches!(game, Cell::Played { .. })));
    played.map(|games| games[0].scheduled().unwrap().1).collect()
}

fn color_of_higher(round: &Round, pair @ (high, low): Pair) -> Color {
    let [first, second] = [high, low].map(|player| &round.colors[player.0]);
    let [mine, theirs] =
        [first, second].map(|colors| colors.iter().filter(|&&color| color == Color::White).count());
    ((mine != theirs).then_some(if mine < theirs { Color::White } else { Color::Black }))
        .or(round.reversed_difference(pair))
        .or(first.first().map(|&last| !last))
        .or(second.first().copied())
        .unwrap_or(round.first_color(high))
}
