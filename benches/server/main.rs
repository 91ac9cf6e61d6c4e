//! Measures the real server on loopback: `cargo bench --bench server -- [nginx|hall|scale|year]`.
//! It needs Linux, and for the first part `nginx` and `wrk`.

mod client;
mod events;
mod hall;
#[cfg(unix)]
mod nginx;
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
