//! Times each Swiss system on every round of a simulated event, beside bbpPairings on the Dutch
//! event of the same field, and then on events that are built to be hard.
//!
//!     cargo bench --bench systems -- [PEER]

mod engines;
#[path = "../tests/pairing/simulation.rs"]
mod simulation;

use std::{collections::BTreeSet, path::Path, time::Duration};

use engines::{Race, milliseconds, time};
use fastrand::Rng;
use nextboard::{
    chess::{Points, Scoring},
    pairing::swiss::{Position, System, club, club::Request},
};
use simulation::Event;

const SYSTEMS: [System; 2] = [System::Burstein, System::DoubleSwiss];

fn main() {
    let ordinary = Event::ordinary(400, 9);
    if let Some(peer) = engines::arguments().first() {
        against_peer(ordinary, Path::new(peer));
    }
    println!("slowest round, ms      Burstein  Double Swiss");
    for (name, event) in [
        ("400, all draws", Event { draws: 1.0, ..ordinary }),
        ("400, White wins", Event { white_wins: 1.0, draws: 0.0, ..ordinary }),
        ("400, paired by lot", Event { by_lot: 1.0, high_seed_white: 0.9, ..ordinary }),
        ("400, mostly barred", Event { forbidden_pairs: 200_000, ..ordinary }),
        ("64, 60 rounds", Event::ordinary(64, 60)),
        ("1,000, tiny groups", tiny_groups()),
        ("2,000, 11 rounds", Event::ordinary(2_000, 11)),
    ] {
        let [burstein, double] =
            SYSTEMS.map(|system| times(event, system).into_iter().fold(0.0, f64::max));
        println!("{name:20} {burstein:10.1} {double:13.1}");
    }
}

/// Hundreds of scores, and a top half that must have Black.
fn tiny_groups() -> Event {
    let scoring = Scoring::new(Points::from_tenths(30), Points::from_tenths(11), Points::ZERO);
    Event { scoring, by_lot: 1.0, high_seed_white: 1.0, ..Event::ordinary(1_000, 20) }
}

fn against_peer(event: Event, peer: &Path) {
    let [burstein, double] = SYSTEMS.map(|system| times(event, system));
    println!("round  Burstein ms  Double Swiss ms    peer ms  worse ratio");
    for (index, position) in positions(event, System::Dutch).iter().enumerate() {
        let [_, theirs] = Race::new(position).run(peer, Duration::MAX);
        let (burstein, double, theirs) = (burstein[index], double[index], theirs.milliseconds());
        let (round, ratio) = (index + 1, theirs / burstein.max(double));
        println!("{round:5} {burstein:12.2} {double:16.2} {theirs:10.1} {ratio:11.0}×");
    }
}

fn positions(event: Event, system: System) -> Vec<Position> {
    Event { system, ..event }.positions(&mut Rng::with_seed(1))
}

/// For each round, the milliseconds to pair it and give every reason.
fn times(event: Event, system: System) -> Vec<f64> {
    let timed = |position| {
        let request = Request { position, avoid: Vec::new(), owing: BTreeSet::new() };
        milliseconds(time(|| club::pair(&request).is_ok()).0)
    };
    positions(event, system).into_iter().map(timed).collect()
}
