//! Races `nextboard pair` against bbpPairings on every round of some finished tournaments.
//!
//!     cargo bench --bench peer -- PEER FILE.trf...

mod engines;

use std::{path::Path, time::Duration};

use engines::{Race, median};
use nextboard::files::trf;

fn main() -> anyhow::Result<()> {
    let arguments = engines::arguments();
    let [peer, files @ ..] = &arguments[..] else {
        eprintln!("Skipped. Usage: cargo bench --bench peer -- PEER FILE.trf...");
        return Ok(());
    };
    for file in files {
        let document = trf::read(&std::fs::read(file)?)?;
        let (players, rounds) = (document.players.len(), document.table.rounds());
        anyhow::ensure!(rounds > 0, "{file} has no rounds");
        println!("{file}: {players} players\nround   ours ms    peer ms    ratio");
        let mut ratios = Vec::new();
        for round in 1..=rounds {
            let race = Race::new(&document.position_before(round));
            let [ours, theirs] = race.run(Path::new(peer), Duration::MAX).map(|f| f.milliseconds());
            println!("{round:5} {ours:9.2} {theirs:10.1} {:7.0}×", theirs / ours);
            ratios.push(theirs / ours);
        }
        let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!("median {:.1}×, worst {worst:.1}×\n", median(ratios));
    }
    Ok(())
}
