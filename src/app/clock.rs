//! The one source of the time, which tests can set.
//!
//! While `NEXTBOARD_CLOCK_FILE` names a file, the time stands still at the RFC 3339 instant in it.
//! The file is read on each use, so it must be replaced atomically.

use std::{env, fs, path::PathBuf, sync::LazyLock, time::Duration};

use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

/// How soon a [`Ticker`] notices that the clock has been set.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("NEXTBOARD_CLOCK_FILE").map(PathBuf::from));

/// The present instant.
pub fn now() -> Timestamp {
    let Some(file) = &*FILE else { return Timestamp::now() };
    let text = fs::read_to_string(file).expect("NEXTBOARD_CLOCK_FILE names a readable file");
    text.trim().parse().expect("NEXTBOARD_CLOCK_FILE holds an RFC 3339 instant")
}

/// The present instant in the server's time zone.
pub fn local() -> ZonedDateTime {
    now().to_zoned_datetime(TimeZone::system())
}

/// Paces a regular job by this clock, so that setting the time forward makes the job due.
pub struct Ticker {
    period: Duration,
    last_tick: Timestamp,
}

impl Ticker {
    /// Starts the first period now.
    pub fn every(period: Duration) -> Self {
        Self { period, last_tick: now() }
    }

    /// Waits for a period to pass. Periods that were skipped are not made up.
    pub async fn tick(&mut self) {
        if FILE.is_none() {
            return tokio::time::sleep(self.period).await;
        }
        while now().as_second().abs_diff(self.last_tick.as_second()) < self.period.as_secs() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        self.last_tick = now();
    }
}
