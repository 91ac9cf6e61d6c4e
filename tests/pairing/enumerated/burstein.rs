//! C.04.4.2, after the seeding rounds.

use std::{cmp::Reverse, collections::BTreeSet};

use nextboard::{
    chess::{ByeKind, Cell, Color, Points, Seed},
    pairing::swiss::Position,
};

use super::{Answer, Pair, Round, board, less};

const ABSOLUTE: u8 = 3;

struct Candidate {
    pairs: Vec<Pair>,
    floaters: Vec<Seed>,
}

pub fn pair(position: &Position) -> Answer {
    let table = &position.table;
    let meetings =
        |player: Seed| table[player].cells.iter().rev().filter_map(|cell| cell.meeting());
    let colors: Vec<Vec<Color>> =
        table.seeds().map(|player| meetings(player).map(|game| game.1).collect()).collect();
    let wishes: Vec<_> = colors.iter().map(|colors| wish(colors)).collect();
    let round = Round::new(position, colors, |a, b| {
        let must_clash = wishes[a.0] == wishes[b.0] && matches!(wishes[a.0], Some((ABSOLUTE, _)));
        must_clash || meetings(a).any(|game| game.0 == b)
    });
    let bars_bye = |&cell: &Cell| {
        let is_unplayed_win =
            cell.meeting().is_none() && table.scoring.points(cell) == table.scoring.win;
        is_unplayed_win || cell == Cell::Bye(ByeKind::Pairing)
    };
    let (mut below, bye) = round.give_bye(|player| {
        (!table[player].cells.iter().any(bars_bye))
            .then(|| (meetings(player).count(), rank(position, player)))
    })?;

    let (mut boards, mut floaters) = (BTreeSet::new(), Vec::new());
    while !below.is_empty() {
        let group = round.top_group(&below);
        below = less(&below, &group);
        let mut bracket = [floaters, group].concat();
        bracket.sort_by_key(|&player| rank(position, player));
        let clashes =
            |&&(a, b): &&Pair| wishes[a.0].zip(wishes[b.0]).is_some_and(|(a, b)| a.1 == b.1);
        let best = candidates(&round, &bracket, &below).into_iter().min_by_key(|candidate| {
            let next = next_bracket(&round, &candidate.floaters, &below);
            (
                scores(&round, &candidate.floaters),
                next,
                candidate.pairs.iter().filter(clashes).count(),
            )
        })?;
        boards.extend(best.pairs.iter().map(|&pair| board(pair, color_of_higher(&round, pair))));
        floaters = best.floaters;
    }
    Some((boards, bye))
}

/// Those that meet C1 to C5, in order.
fn candidates(round: &Round, bracket: &[Seed], below: &[Seed]) -> Vec<Candidate> {
    let candidate = |pairs: Vec<Pair>| {
        let paired: Vec<Seed> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        let floaters = less(bracket, &paired);
        round.can_pair(&[&floaters, below].concat()).then_some(Candidate { pairs, floaters })
    };
    let with =
        |floaters| round.pairings(bracket, floaters).into_iter().filter_map(candidate).collect();
    let counts = (bracket.len() % 2..=bracket.len()).step_by(2);
    counts.map(with).find(|found: &Vec<_>| !found.is_empty()).unwrap()
}

/// The best that the next bracket can do on C5 and then C6.
fn next_bracket(round: &Round, floaters: &[Seed], below: &[Seed]) -> Option<(usize, Vec<Points>)> {
    let group = round.top_group(below);
    let next = candidates(round, &[floaters, &group].concat(), &less(below, &group));
    next.iter()
        .map(|candidate| (candidate.floaters.len(), scores(round, &candidate.floaters)))
        .min()
}

fn scores(round: &Round, players: &[Seed]) -> Vec<Points> {
    let mut scores: Vec<Points> = players.iter().map(|&player| round.score(player)).collect();
    scores.sort_by_key(|&score| Reverse(score));
    scores
}

fn rank(position: &Position, player: Seed) -> (Reverse<(u32, u32)>, Seed) {
    let table = &position.table;
    let as_seen = |opponent: Seed| {
        let mut cells = table[opponent].cells.clone();
        if position.zero_point_byes.contains(&opponent) {
            let run =
                cells.iter_mut().rev().take_while(|cell| **cell == Cell::Bye(ByeKind::ZeroPoint));
            run.for_each(|cell| *cell = Cell::Bye(ByeKind::HalfPoint));
        }
        cells.into_iter().map(|cell| table.scoring.points(cell)).sum()
    };
    let (mut buchholz, mut berger) = (0, 0);
    for &cell in &table[player].cells {
        let strength = cell.meeting().map_or(table.points(player), |game| as_seen(game.0)).tenths();
        buchholz += strength;
        berger += strength * table.scoring.points(cell).tenths();
    }
    (Reverse((buchholz, berger)), player)
}

/// How strongly, and for which colour.
fn wish(latest_first: &[Color]) -> Option<(u8, Color)> {
    let whites = latest_first.iter().filter(|&&color| color == Color::White).count();
    let blacks = latest_first.len() - whites;
    let rarer = if whites < blacks { Color::White } else { Color::Black };
    match (whites.abs_diff(blacks), latest_first) {
        (_, []) => None,
        (2.., _) => Some((ABSOLUTE, rarer)),
        (_, &[last, before, ..]) if last == before => Some((ABSOLUTE, !last)),
        (1, _) => Some((2, rarer)),
        (_, &[last, ..]) => Some((1, !last)),
    }
}

fn color_of_higher(round: &Round, pair @ (high, low): Pair) -> Color {
    match (wish(&round.colors[high.0]), wish(&round.colors[low.0])) {
        (None, None) => round.first_color(high),
        (Some(first), Some(second)) if first == second => {
            round.reversed_difference(pair).unwrap_or(first.1)
        }
        (Some(first), second) if Some(first.0) >= second.map(|wish| wish.0) => first.1,
        (_, second) => !second.unwrap().1,
    }
}
