//! Times the slowest round of simulated team Swiss events, with and without the reasons.
//!
//!     cargo bench --bench teams

#[path = "../tests/pairing/teams/event.rs"]
mod event;
mod timing;

use fastrand::Rng;
use nextboard::{
    chess::teams::{TeamScoring, Unit},
    pairing::swiss::teams::{self, Preferences, Rules},
};
use timing::best_milliseconds;

const ROUNDS: usize = 11;

fn main() {
    println!("teams  preferences  primary      slowest round, ms  with reasons");
    for size in [200, 500] {
        for preferences in [Preferences::TypeA, Preferences::TypeB] {
            for primary in [Unit::MatchPoints, Unit::GamePoints] {
                let scoring = TeamScoring { primary, ..TeamScoring::standard(4) };
                let rules = Rules { preferences, ..Rules::default() };
                let mut position = event::start(size, ROUNDS, scoring, rules);
                let (rng, mut plain, mut explained) = (&mut Rng::with_seed(1), 0_f64, 0_f64);
                for _ in 0..ROUNDS {
                    plain = plain.max(best_milliseconds(|| teams::pair(&position)));
                    explained =
                        explained.max(best_milliseconds(|| teams::pair_explained(&position)));
                    event::play(&mut position, 0.02, rng);
                }
                let [preferences, primary] = [format!("{preferences:?}"), format!("{primary:?}")];
                println!("{size:5}  {preferences:12} {primary:12} {plain:17.1} {explained:13.1}");
            }
        }
    }
}
