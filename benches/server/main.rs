//! Measures the real server on loopback: `cargo bench --bench server -- [nginx|hall|event|bulk|scale|year]`.
//! It needs Linux, and for the first part `nginx` and `wrk`.

mod bulk;
mod client;
mod events;
mod forms;
mod hall;
mod junior_day;
#[cfg(unix)]
mod nginx;
mod phones;
mod process;
mod scale;
mod year;

use std::time::Duration;

use anyhow::Result;

/// One thread, so that the load takes no more of the machine than it must.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    #[cfg(unix)]
    if is_wanted("nginx") {
        nginx::race().await?;
    }
    if is_wanted("hall") {
        hall::fill().await?;
    }
    if is_wanted("event") {
        junior_day::run().await?;
    }
    if is_wanted("bulk") {
        bulk::time().await?;
    }
    if is_wanted("scale") {
        scale::compare().await?;
    }
    if is_wanted("year") {
        year::compare().await?;
    }
    Ok(())
}

/// The time that this share of `times` is within.
fn quantile(times: &mut [Duration], share: f64) -> Duration {
    times.sort();
    times[((times.len() as f64 * share).ceil() as usize).max(1) - 1]
}

fn print_spread(what: &str, times: &mut [Duration]) {
    let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| quantile(times, share));
    println!("{what}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
}
