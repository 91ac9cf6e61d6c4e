//! Races `nextboard pair` against bbpPairings on every round of some seeded nine-round events.
//!
//!     cargo bench --bench peer -- PEER [PLAYERS]...
//!
//! `PEER` is the path of bbpPairings, which takes about ten minutes over the event of 1,000.

mod engines;
#[path = "../tests/pairing/simulation.rs"]
mod simulation;

use std::{path::Path, time::Duration};

use engines::{Race, median};
use fastrand::Rng;
use simulation::Event;

const USUAL_SIZES: [usize; 3] = [100, 400, 1_000];

fn main() -> anyhow::Result<()> {
    let arguments = engines::arguments();
    let [peer, sizes @ ..] = &arguments[..] else {
        eprintln!("Skipped. Usage: cargo bench --bench peer -- PEER [PLAYERS]...");
        return Ok(());
    };
    let sizes: Vec<usize> = sizes.iter().map(|size| size.parse()).collect::<Result<_, _>>()?;
    for players in if sizes.is_empty() { USUAL_SIZES.to_vec() } else { sizes } {
        println!("{players} players\nround   ours ms    peer ms    ratio");
        let mut columns = [(); 3].map(|()| Vec::new());
        let positions = Event::ordinary(players, 9).positions(&mut Rng::with_seed(1));
        for (round, position) in (1..).zip(&positions) {
            let finishes = Race::new(position).run(Path::new(peer), Duration::MAX);
            let [ours, theirs] = finishes.map(|finish| finish.milliseconds());
            let row = [ours, theirs, theirs / ours];
            println!("{round:5} {ours:9.2} {theirs:10.1} {:7.0}×", row[2]);
            columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
        }
        let worst = columns[2].iter().copied().fold(f64::INFINITY, f64::min);
        let [ours, theirs, ratio] = columns.map(median);
        println!("median {ours:8.2} {theirs:10.1} {ratio:7.0}×, worst {worst:.0}×\n");
    }
    Ok(())
}
