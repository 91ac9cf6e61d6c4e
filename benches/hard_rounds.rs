//! Times the pairer, in process, on every round of events that are built to be hard.
//!
//!     cargo bench --bench hard_rounds -- [FILTER] [PEER] [SECONDS]
//!
//! `FILTER` picks the events whose names contain it. Each event's slowest rounds are then timed as
//! whole processes. With `PEER`, the path of bbpPairings, they are raced against it, and it is
//! ended after `SECONDS`.

mod engines;
#[path = "../tests/pairing/simulation.rs"]
mod simulation;

use std::{collections::BTreeSet, path::Path, time::Duration};

use engines::{Race, median, milliseconds, time};
use fastrand::Rng;
use nextboard::{
    chess::{Points, Scoring, Seed},
    pairing::swiss::{
        Position, club,
        club::{AvoidEntry, Request, Strength},
        dutch,
    },
};
use simulation::Event;

const AVOID_ENTRIES: usize = 200;
const USUAL_LIMIT: Duration = Duration::from_secs(10);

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
    let seconds = arguments.get(2).map(|text| text.parse().expect("a whole number of seconds"));
    let limit = seconds.map_or(USUAL_LIMIT, Duration::from_secs);
    println!("Milliseconds a round: median / worst");
    println!("{:26} players rounds {:>17} {:>17} {:>17}", "", "pair", "explained", "200 avoided");
    for (name, event) in events().into_iter().filter(|(name, _)| name.contains(filter)) {
        let positions = event.positions(&mut Rng::with_seed(1));
        let plain: Vec<f64> = positions.iter().map(|p| timed(|| dutch::pair(p))).collect();
        let [explained, avoided] = [0, AVOID_ENTRIES].map(|entries| {
            let requests = positions.iter().map(|position| request(position, entries));
            requests.map(|request| timed(|| club::pair(&request))).collect::<Vec<_>>()
        });
        let columns = [&plain, &explained, &avoided].map(|times| spread(times)).join(" ");
        println!("{name:26} {:7} {:6} {columns}", event.players, event.rounds);
        let peer = peer.map(|path| (Path::new(path), limit));
        race_plain(&positions[slowest(&plain)], peer);
        // A dead end has no boards to make entries of.
        let can_pair = positions.iter().map(|position| dutch::pair(position).is_ok());
        let times = avoided.iter().zip(can_pair).map(|(&time, can)| if can { time } else { 0.0 });
        race_avoiding(&positions[slowest(&times.collect::<Vec<_>>())], peer);
    }
    // Only Linux has this file.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Peak memory: {}", peak.trim());
    }
}

/// The peer's path, and how long it is given.
type Peer<'a> = Option<(&'a Path, Duration)>;

/// Our time, and the peer's if there is one.
fn race(position: &Position, peer: Peer) -> String {
    let race = Race::new(position);
    let Some((peer, limit)) = peer else { return race.ours(&[]).to_string() };
    let [ours, theirs] = race.run(peer, limit);
    format!("{ours}, the peer {theirs}")
}

fn race_plain(position: &Position, peer: Peer) {
    println!("  round {}, whole process: {}", position.table.rounds() + 1, race(position, peer));
}

/// The peer has no "if possible", so it gets the entries as forbidden pairs, and we take both.
fn race_avoiding(position: &Position, peer: Peer) {
    let forbidden = top_boards(position, AVOID_ENTRIES);
    let option = |&(a, b): &_| format!("--avoid={},{}", position.table[a].id, position.table[b].id);
    let if_possible = Race::new(position).ours(&forbidden.iter().map(option).collect::<Vec<_>>());
    let (round, entries) = (position.table.rounds() + 1, forbidden.len());
    let never = race(&Position { forbidden, ..position.clone() }, peer);
    println!("  round {round}, {entries} entries: if possible {if_possible}, never {never}");
}

fn timed<T>(work: impl FnMut() -> T) -> f64 {
    milliseconds(time(work).0)
}

/// An index into the times.
fn slowest(times: &[f64]) -> usize {
    (0..times.len()).max_by(|&a, &b| times[a].total_cmp(&times[b])).expect("an event has rounds")
}

fn spread(times: &[f64]) -> String {
    format!("{:7.2} /{:8.2}", median(times.to_vec()), times[slowest(times)])
}

/// Those of the plain pairing, so that as avoid entries every one of them bites.
fn top_boards(position: &Position, count: usize) -> Vec<(Seed, Seed)> {
    let boards = dutch::pair(position).map(|pairings| pairings.boards).unwrap_or_default();
    boards.iter().take(count).map(|board| (board.white, board.black)).collect()
}

fn request(position: &Position, entries: usize) -> Request {
    let entry = |(a, b)| AvoidEntry { players: vec![a, b], strength: Strength::IfPossible };
    let avoid = top_boards(position, entries).into_iter().map(entry).collect();
    Request { position: position.clone(), avoid, owing: BTreeSet::new() }
}
