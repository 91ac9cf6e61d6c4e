//! Times pure work inside the benchmark's own process.

use std::{hint::black_box, time::Instant};

const RUNS: usize = 7;

/// The quickest of several runs, which is the one that other programs disturbed least.
pub fn best_milliseconds<T>(work: impl Fn() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(run).fold(f64::INFINITY, f64::min)
}
