//! Times each round of a Swiss of 1,000 with schoolmates apart against the plain round, both as
//! whole processes on the same file.
//!
//!     cargo bench --bench schools

mod engines;
#[path = "../tests/pairing/simulation.rs"]
mod simulation;

use engines::{Race, median};
use fastrand::Rng;
use nextboard::chess::Schools;
use simulation::Event;

const PLAYERS: usize = 1_000;

fn main() {
    let positions = Event::ordinary(PLAYERS, 9).positions(&mut Rng::with_seed(1));
    println!("schools  largest  median ratio  worst round  plain ms  apart ms  ratio");
    for (count, hosts) in [(600, 0), (100, 0), (20, 0), (8, 0), (4, 0), (2, 0), (40, 60), (250, 80)]
    {
        let schools = uneven_schools(count, hosts);
        let sizes: Vec<usize> = schools.members().iter().map(Vec::len).collect();
        let timed = (1..).zip(&positions).map(|(round, position)| {
            let race = Race::with_schools(position, &schools);
            let plain = race.ours(&[]).milliseconds();
            let apart = race.ours(&["--schools-apart".into()]).milliseconds();
            (apart / plain, round, plain, apart)
        });
        let rounds: Vec<_> = timed.collect();
        let usual = median(rounds.iter().map(|round| round.0).collect());
        let worst = rounds.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, round, plain, apart) = worst.expect("there are rounds");
        let (count, largest) = (sizes.len(), sizes.iter().max().expect("there are schools"));
        println!(
            "{count:7} {largest:8} {usual:13.1} {round:12} {plain:9.1} {apart:9.1} {ratio:6.1}"
        );
    }
}

/// The hosts are a percentage of the field. Of the `count` other schools, the kth draws a kth as
/// many players as the first.
fn uneven_schools(count: u32, hosts: u32) -> Schools {
    let mut rng = Rng::with_seed(2);
    let share = |school: u32| 1.0 / f64::from(school);
    let total: f64 = (1..=count).map(share).sum();
    let school = |_| {
        if rng.u32(..100) < hosts {
            return Some(0);
        }
        let mut lot = rng.f64() * total;
        (1..=count).find(|&school| {
            lot -= share(school);
            lot < 0.0
        })
    };
    Schools::group((0..PLAYERS).map(school)).0
}
