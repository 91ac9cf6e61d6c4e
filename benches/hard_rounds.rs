//! Times the pairer, in process, on every round of events that are built to be hard.
//!
//!     cargo bench --bench hard_rounds -- [FILTER] [PEER]
//!
//! `FILTER` picks the events whose names contain it. With `PEER`, the path of bbpPairings, each
//! event's slowest round is also raced against it.

mod engines;
#[path = "../tests/pairing/simulation.rs"]
mod simulation;

use std::{collections::BTreeSet, path::Path};

use engines::{median, milliseconds, race, time};
use fastrand::Rng;
use nextboard::{
    pairing::{
        Position,
        club::{self, AvoidEntry, Request, Strength},
        dutch,
    },
    tournament::{Points, Scoring, Seed},
};
use simulation::Event;

const AVOID_ENTRIES: usize = 200;

fn events() -> Vec<(&'static str, Event)> {
    let ordinary = Event::ordinary;
    let large = ordinary(1_000, 9);
    let full_house = Event { absences: 0.0, forfeits: 0.0, ..large };
    let lopsided = Event { by_lot: 1.0, high_seed_white: 1.0, ..large };
    // Almost every mix of results then gives a score of its own.
    let odd_scoring = Scoring::new(Points::from_tenths(30), Points::from_tenths(11), Points::ZERO);
    vec![
        ("ordinary", large),
        ("ordinary, twice the size", ordinary(2_000, 9)),
        ("long and small", ordinary(60, 30)),
        ("small, high seeds White", Event { players: 60, rounds: 30, ..lopsided }),
        ("long and large", ordinary(1_000, 20)),
        ("a third absent", Event { absences: 0.33, ..large }),
        ("every game drawn", Event { draws: 1.0, ..full_house }),
        ("White always wins", Event { draws: 0.0, white_wins: 1.0, ..full_house }),
        ("White mostly wins", Event { white_wins: 0.8, ..large }),
        ("earlier rounds by lot", Event { by_lot: 1.0, ..large }),
        ("by lot, high seeds White", lopsided),
        (
            "the same, scored 3/1.1/0",
            Event { scoring: odd_scoring, white_wins: 0.9, rounds: 20, ..lopsided },
        ),
        (
            "by lot, all drawn",
            Event { by_lot: 1.0, high_seed_white: 1.0, draws: 1.0, ..full_house },
        ),
    ]
}

fn main() {
    let arguments = engines::arguments();
    let (filter, peer) = (arguments.first().map_or("", String::as_str), arguments.get(1));
    println!("Milliseconds a round: median / worst");
    println!("{:26} players rounds {:>17} {:>17} {:>17}", "", "pair", "explained", "200 avoided");
    for (name, event) in events().into_iter().filter(|(name, _)| name.contains(filter)) {
        let positions = event.positions(&mut Rng::with_seed(1));
        let plain: Vec<f64> = positions.iter().map(|p| timed(|| dutch::pair(p))).collect();
        let with_avoid = |entries| {
            let requests = positions.iter().map(|position| request(position, entries));
            spread(&requests.map(|request| timed(|| club::pair(&request))).collect::<Vec<_>>())
        };
        let columns = [spread(&plain), with_avoid(0), with_avoid(AVOID_ENTRIES)].join(" ");
        println!("{name:26} {:7} {:6} {columns}", event.players, event.rounds);
        if let Some(peer) = peer {
            let slowest =
                plain.iter().position(|&time| time == worst(&plain)).expect("it is there");
            let (ours, theirs) = race(&positions[slowest], Path::new(peer));
            println!("  round {}, whole process: {ours:.1}, the peer {theirs:.1}", slowest + 1);
        }
    }
    // Only Linux has this file.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Peak memory: {}", peak.trim());
    }
}

fn timed<T>(work: impl FnMut() -> T) -> f64 {
    milliseconds(time(work).0)
}

fn worst(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

fn spread(times: &[f64]) -> String {
    format!("{:7.2} /{:8.2}", median(times.to_vec()), worst(times))
}

/// The entries are the top boards of the plain pairing, so that every one of them bites.
fn request(position: &Position, entries: usize) -> Request {
    let boards = dutch::pair(position).map(|pairings| pairings.boards).unwrap_or_default();
    let entry =
        |players: [Seed; 2]| AvoidEntry { players: players.into(), strength: Strength::IfPossible };
    let avoid =
        boards.iter().take(entries).map(|board| entry([board.white, board.black])).collect();
    Request { position: position.clone(), avoid, owing: BTreeSet::new() }
}
