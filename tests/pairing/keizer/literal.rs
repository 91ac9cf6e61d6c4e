//! Keizer's rules applied word for word, by trying every pairing.

use std::cmp::Reverse;

use nextboard::{
    chess::{ByeKind, Cell, Color, Seed},
    pairing::{Board, keizer::Request, swiss::club::Strength},
};

/// The ranking and each seed's score in sixths, with an open game worth these sixths of a win.
pub fn ranking(request: &Request, open: usize) -> (Vec<Seed>, Vec<usize>) {
    let table = &request.table;
    let (size, mut order, mut scores) =
        (table.rows.len(), Vec::from_iter(table.seeds()), Vec::new());
    for rounds in 0..=table.rounds() {
        let place = |player| order.iter().position(|&other| other == player).unwrap();
        let value = |player| ((size - 1) / 2).max(1) + size - 1 - place(player);
        let score = |player: Seed| {
            let cells = &table[player].cells[..rounds];
            let count = |kind| cells.iter().filter(|&&cell| cell == Cell::Bye(kind)).count();
            let excused = count(ByeKind::HalfPoint).min(request.settings.excused_limit);
            let own = 6 + 4 * (count(ByeKind::Pairing) + count(ByeKind::FullPoint)) + 2 * excused;
            let games = cells.iter().filter_map(|&cell| {
                let sixths = table.scoring.points(cell).tenths() as usize * 6 / 10;
                let sixths = if matches!(cell, Cell::Open { .. }) { open } else { sixths };
                Some(sixths * value(cell.scheduled()?.0))
            });
            own * value(player) + games.sum::<usize>()
        };
        scores = table.seeds().map(score).collect();
        order.sort_by_key(|player| (Reverse(scores[player.0]), *player));
    }
    (order, scores)
}

fn without(players: &[Seed], gone: &[Seed]) -> Vec<Seed> {
    players.iter().copied().filter(|player| !gone.contains(player)).collect()
}

fn most_boards(players: &[Seed], barred: &[[Seed; 2]]) -> usize {
    let [first, rest @ ..] = players else { return 0 };
    let mut most = 0;
    for &other in rest.iter().filter(|&&other| !is_in(barred, *first, other)) {
        most = most.max(1 + most_boards(&without(rest, &[other]), barred));
        if most == players.len() / 2 {
            return most;
        }
    }
    most.max(most_boards(rest, barred))
}

fn is_in(pairs: &[[Seed; 2]], a: Seed, b: Seed) -> bool {
    pairs.contains(&[a, b]) || pairs.contains(&[b, a])
}

/// The boards in order, and the byes. Each avoid entry must be one pair.
pub fn pair(request: &Request) -> (Vec<Board>, Vec<Seed>) {
    let (table, gap, order) = (&request.table, request.settings.gap, ranking(request, 3).0);
    let entries = |strength| {
        let entries = request.avoid.iter().filter(move |entry| entry.strength == strength);
        entries.map(|entry| [entry.players[0], entry.players[1]])
    };
    let latest_first = |player: Seed| table[player].cells.iter().rev().map(|cell| cell.meeting());
    let age = |a, b| Some(latest_first(a).position(|it| it.is_some_and(|it| it.0 == b))? + 1);
    let is_full =
        |players: &[Seed], barred: &[_]| 2 * most_boards(players, barred) == players.len();
    let never: Vec<_> = entries(Strength::Never).collect();

    let mut left = without(&order, &Vec::from_iter(request.sitting_out.iter().copied()));
    let (boards, mut claims, mut byes) = (most_boards(&left, &never), left.clone(), Vec::new());
    claims.reverse();
    claims.sort_by_key(|&player| {
        let had = table[player].cells.iter().filter(|&&it| it == Cell::Bye(ByeKind::Pairing));
        (latest_first(player).flatten().count() == 0, had.count())
    });
    for player in claims {
        if most_boards(&without(&left, &[player]), &never) == boards {
            left = without(&left, &[player]);
            byes.push(player);
        }
    }

    let barred_by = |gap| {
        let pairs = left.iter().flat_map(|&a| left.iter().map(move |&b| [a, b]));
        let recent = pairs.filter(|&[a, b]| age(a, b).is_some_and(|age| age <= gap));
        recent.chain(never.clone()).collect::<Vec<_>>()
    };
    let mut barred = (0..=gap).rev().map(barred_by).find(|it| is_full(&left, it)).unwrap();
    for [a, b] in entries(Strength::IfPossible) {
        let is_top = table.rounds() > 0 && is_in(&[[order[0], order[1]]], a, b);
        if !is_top && is_full(&left, &[&barred[..], &[[a, b]]].concat()) {
            barred.push([a, b]);
        }
    }

    let mut boards = Vec::new();
    while let Some(&high) = left.first() {
        let mut tried = left[1..].to_vec();
        tried.sort_by_key(|&it| age(high, it).filter(|&age| age <= gap).map(Reverse));
        let fits = |&it: &Seed| {
            !is_in(&barred, high, it) && is_full(&without(&left, &[high, it]), &barred)
        };
        let low = tried.into_iter().find(fits).unwrap();
        left = without(&left, &[high, low]);
        let claim = |player, other| {
            let meetings = || latest_first(player).flatten();
            let count = |color| meetings().filter(|it| it.1 == color).count() as i32;
            let latest = [Some(Color::Black), None, Some(Color::White)];
            (
                count(Color::White) - count(Color::Black),
                meetings().find(|it| it.0 == other).map(|it| it.1 == Color::White),
                latest.iter().position(|&it| it == meetings().next().map(|it| it.1)),
                player == high,
            )
        };
        let (white, black) =
            if claim(high, low) < claim(low, high) { (high, low) } else { (low, high) };
        boards.push(Board { white, black });
    }
    (boards, byes)
}
