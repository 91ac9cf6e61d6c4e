//! Times each round of a Swiss of 1,000 with schoolmates apart, against the plain round.
//!
//!     cargo bench --bench schools

#[path = "../tests/pairing/simulation.rs"]
mod simulation;
mod timing;

use fastrand::Rng;
use nextboard::{
    chess::Schools,
    pairing::swiss::club::{self, Request, Schoolmates, Strength, apart},
};
use simulation::Event;
use timing::best_milliseconds;

const PLAYERS: usize = 1_000;

fn main() {
    let positions = Event::ordinary(PLAYERS, 9).positions(&mut Rng::with_seed(1));
    println!("schools  hosts  worst round  plain ms  apart ms  ratio");
    // The hosts are a share of the field from one more school.
    for (others, hosts) in [(250, 0), (40, 0), (8, 0), (2, 0), (40, 30), (40, 60), (250, 80)] {
        let mut rng = Rng::with_seed(2);
        let school = |_| Some(if rng.u32(..100) < hosts { others } else { rng.u32(..others) });
        let schools = Schools::group((0..PLAYERS).map(school)).0;
        let schoolmates = Schoolmates { schools, strength: Strength::IfPossible };
        let timed = (1..).zip(&positions).map(|(round, position)| {
            let request =
                Request { position: position.clone(), avoid: Vec::new(), owing: [].into() };
            let plain = best_milliseconds(|| club::pair_unexplained(&request));
            let apart = best_milliseconds(|| apart::pair_unexplained(&request, &schoolmates));
            (apart / plain, round, plain, apart)
        });
        let (ratio, round, plain, apart) = timed.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("{others:7} {hosts:5}% {round:12} {plain:9.1} {apart:9.1} {ratio:6.1}");
    }
}
