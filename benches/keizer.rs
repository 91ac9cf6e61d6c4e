//! Times pairing and ranking round 60 of a Keizer season.
//!
//!     cargo bench --bench keizer

#[path = "../tests/pairing/keizer/season.rs"]
mod season;
mod timing;

use fastrand::Rng;
use nextboard::{pairing::keizer, standings::keizer::Standings};

fn main() {
    println!("players  round 60, ms");
    let [small, large] = [200, 2_000].map(|players| {
        let (mut request, rng) = (season::start(players), &mut Rng::with_seed(1));
        (1..60).for_each(|_| season::play(&mut request, 0.9, rng));
        let milliseconds = timing::best_milliseconds(|| {
            (keizer::pair(&request), Standings::new(&request.table, request.settings))
        });
        println!("{players:7} {milliseconds:13.2}");
        milliseconds
    });
    println!("Ten times the players take {:.1} times as long.", large / small);
}
