//! The pairer against slower ones, and the club layer against its promises, on random rounds.
//!
//! `PAIRING_ROUNDS` sets how many rounds each test draws.

use std::{collections::BTreeSet, ops::RangeInclusive};

use fastrand::Rng;
use nextboard::{
    chess::{ByeKind, Points, Scoring, Seed},
    pairing::{
        Board, swiss,
        swiss::{
            Position, System, club,
            club::{AvoidEntry, Breach, Concession, Note, Proposal, Request, Strength},
            dutch,
        },
    },
    tournament::SchoolWord,
};

use crate::{enumerated, literal, simulation::Event};

fn random_event(rng: &mut Rng, players: RangeInclusive<usize>) -> Event {
    let [one, two, three] = [10, 20, 30].map(Points::from_tenths);
    let scorings = [
        Scoring::STANDARD,
        Scoring::STANDARD,
        Scoring::new(three, one, Points::ZERO),
        Scoring::new(three, two, one),
        Scoring { pairing_bye: Points::HALF, ..Scoring::STANDARD },
    ];
    let players = rng.usize(players);
    let (rounds, forbidden_pairs) = (rng.usize(2..=players.clamp(3, 14)), rng.usize(..=players));
    let mut one_of = |values: [f64; 4]| values[rng.usize(..4)];
    Event {
        absences: one_of([0.0, 0.05, 0.15, 0.33]),
        forfeits: one_of([0.0, 0.0, 0.05, 0.2]),
        draws: one_of([0.0, 0.2, 0.4, 0.9]),
        white_wins: one_of([0.0, 0.0, 0.5, 1.0]),
        by_lot: one_of([0.0, 0.0, 0.3, 1.0]),
        high_seed_white: one_of([0.5, 0.5, 0.8, 1.0]),
        scoring: scorings[rng.usize(..scorings.len())],
        accelerated: rng.u8(..8) == 0,
        forbidden_pairs: if rng.u8(..4) == 0 { forbidden_pairs } else { 0 },
        ..Event::ordinary(players, rounds)
    }
}

/// Positions, each with words that say how to find it again.
pub fn random_rounds(
    system: System,
    usual_count: usize,
    players: RangeInclusive<usize>,
) -> impl Iterator<Item = (Position, String)> {
    let count = std::env::var("PAIRING_ROUNDS").map_or(usual_count, |count| count.parse().unwrap());
    let rounds_of = move |seed| {
        let mut rng = Rng::with_seed(seed);
        let event = Event { system, ..random_event(&mut rng, players.clone()) };
        let positions =
            event.positions(&mut rng).into_iter().filter(|position| !is_seeding(position));
        positions.map(move |position| {
            let case = format!("{system:?}, seed {seed}, round {}", position.table.rounds() + 1);
            (position, case)
        })
    };
    (0..).flat_map(rounds_of).take(count)
}

/// The Dutch system pairs these, and is tested in its own name.
fn is_seeding(position: &Position) -> bool {
    position.system == System::Burstein
        && position.table.rounds() < 4.min(position.total_rounds / 2)
}

pub fn rounds_of_each_system(
    usual_count: usize,
    players: RangeInclusive<usize>,
) -> impl Iterator<Item = (Position, String)> {
    let systems = [System::Dutch, System::Burstein, System::DoubleSwiss];
    systems.into_iter().flat_map(move |system| random_rounds(system, usual_count, players.clone()))
}

fn assert_agrees(system: System, slow: fn(&Position) -> enumerated::Answer) {
    for (position, case) in random_rounds(system, 300, 2..=12) {
        let pairings = swiss::pair(&position).ok();
        let found = pairings.map(|pairings| (pairings.boards.into_iter().collect(), pairings.bye));
        assert_eq!(found, slow(&position), "{case}");
    }
}

#[test]
fn burstein_agrees_with_a_listing_of_every_candidate() {
    assert_agrees(System::Burstein, enumerated::burstein::pair);
}

#[test]
fn double_swiss_agrees_with_a_listing_of_every_candidate() {
    assert_agrees(System::DoubleSwiss, enumerated::double_swiss::pair);
}

#[test]
fn agrees_with_the_rules_applied_literally() {
    for (position, case) in random_rounds(System::Dutch, 1_000, 2..=9) {
        let pairings = dutch::pair(&position).ok();
        let found = pairings.map(|pairings| (pairings.boards.into_iter().collect(), pairings.bye));
        assert_eq!(found, literal::pair(&position), "{case}");
    }
}

#[test]
fn shortcuts_change_nothing() {
    for (position, case) in random_rounds(System::Dutch, 300, 4..=48) {
        assert_eq!(dutch::pair(&position), dutch::pair_without_shortcuts(&position), "{case}");
    }
}

#[test]
fn shortcuts_change_nothing_in_large_fields() {
    for (position, case) in random_rounds(System::Dutch, 16, 65..=140) {
        assert_eq!(dutch::pair(&position), dutch::pair_without_shortcuts(&position), "{case}");
    }
}

#[test]
fn shortcuts_change_nothing_when_crowds_move_down_through_tiny_groups() {
    let scoring = Scoring::new(Points::from_tenths(30), Points::from_tenths(11), Points::ZERO);
    let lopsided = Event { by_lot: 1.0, high_seed_white: 1.0, ..Event::ordinary(61, 10) };
    let event = Event { scoring, white_wins: 0.9, ..lopsided };
    for position in event.positions(&mut Rng::with_seed(1)) {
        assert_eq!(dutch::pair(&position), dutch::pair_without_shortcuts(&position));
    }
}

#[test]
fn shortcuts_change_nothing_when_some_have_one_possible_opponent() {
    for mut position in Event::ordinary(70, 4).positions(&mut Rng::with_seed(1)) {
        // Neighbours in the ranking who must meet are exchanged, however far from the line.
        for a in (0..70).filter(|a| a % 14 < 2) {
            position
                .forbidden
                .extend((0..70).filter(|b| b / 2 != a / 2).map(|b| (Seed(a), Seed(b))));
        }
        position.sitting_out.clear();
        assert_eq!(dutch::pair(&position), dutch::pair_without_shortcuts(&position));
    }
}

pub fn random_request(position: Position, rng: &mut Rng) -> Request {
    let players = position.table.rows.len();
    let mut entry = |_| AvoidEntry {
        players: (0..rng.usize(2..=4)).map(|_| Seed(rng.usize(..players))).collect(),
        strength: if rng.u8(..3) == 0 { Strength::Never } else { Strength::IfPossible },
    };
    let avoid = (0..players / 2).map(&mut entry).collect();
    let owing = position.table.seeds().filter(|_| rng.u8(..5) == 0).collect();
    Request { position, avoid, owing }
}

#[test]
fn every_request_gets_a_full_proposal_that_owns_up_to_each_broken_rule() {
    let mut rng = Rng::with_seed(1);
    for (position, case) in rounds_of_each_system(600, 1..=16) {
        let request = random_request(position, &mut rng);
        let outcome = club::pair(&request);
        let is_dead_end = outcome.is_err();
        let proposal = outcome.unwrap_or_else(|dead_end| dead_end.offer);

        assert_everyone_is_placed_once(&request, &proposal, &case);
        let concedes = proposal.notes.iter().any(|note| matches!(note, Note::Concession(_)));
        assert_eq!(concedes, is_dead_end, "{case}");
        for &(board, _) in &proposal.boards {
            for breach in club::breaches(&request, board) {
                assert!(is_owned_up(&breach, &proposal.notes), "{case}: {breach:?}");
            }
        }
        let pairing_byes = proposal.byes.iter().filter(|bye| bye.1 == ByeKind::Pairing);
        assert!(is_dead_end || pairing_byes.count() <= 1, "{case}");
    }
}

#[test]
fn leaving_out_the_reasons_changes_no_board_bye_or_note() {
    let mut rng = Rng::with_seed(3);
    for (position, case) in rounds_of_each_system(150, 1..=16) {
        let request = random_request(position, &mut rng);
        let [explained, unexplained] = [club::pair, club::pair_unexplained].map(|pair| {
            let Proposal { boards, byes, notes } = pair(&request).unwrap_or_else(|end| end.offer);
            let boards: Vec<_> = boards.into_iter().map(|(board, _)| board).collect();
            (boards, byes.into_iter().map(|bye| (bye.0, bye.1)).collect::<Vec<_>>(), notes)
        });
        assert_eq!(explained, unexplained, "{case}");
    }
}

fn assert_everyone_is_placed_once(request: &Request, proposal: &Proposal, case: &str) {
    let on_boards = proposal.boards.iter().flat_map(|(board, _)| [board.white, board.black]);
    let mut placed: Vec<Seed> = on_boards.chain(proposal.byes.iter().map(|bye| bye.0)).collect();
    placed.extend(&request.position.sitting_out);
    placed.sort();
    assert_eq!(placed, request.position.table.seeds().collect::<Vec<_>>(), "{case}");
}

fn is_owned_up(breach: &Breach, notes: &[Note]) -> bool {
    let same = |a: &[_; 2], b: &[_; 2]| BTreeSet::from(*a) == BTreeSet::from(*b);
    notes.iter().any(|note| match (breach, note) {
        (Breach::IfPossiblePair { players: a }, Note::GaveWay { players: b, .. })
        | (
            Breach::Rematch { players: a, .. },
            Note::Concession(Concession::Rematch { players: b, .. }),
        ) => same(a, b),
        (
            Breach::ColorThreeTimes { player, .. } | Breach::ColorImbalance { player, .. },
            Note::Concession(
                Concession::SameColor { players, .. } | Concession::Rematch { players, .. },
            ),
        ) => players.contains(player),
        _ => false,
    })
}

#[test]
fn why_not_says_that_two_are_paired_exactly_when_they_are() {
    let mut rng = Rng::with_seed(2);
    for (position, case) in rounds_of_each_system(120, 2..=14) {
        let request = random_request(position, &mut rng);
        let proposal = club::pair(&request).unwrap_or_else(|dead_end| dead_end.offer);
        for other in request.position.table.seeds().skip(1) {
            let is_theirs = |(board, _): &(Board, _)| {
                BTreeSet::from([board.white, board.black]) == BTreeSet::from([Seed(0), other])
            };
            let answer = club::why_not(&request, Seed(0), other)
                .sentences(&|id| id.to_string(), SchoolWord::School);
            let says_paired = answer[0].text.starts_with("The rules do pair");
            assert_eq!(says_paired, proposal.boards.iter().any(is_theirs), "{case}: {answer:?}");
        }
    }
}
