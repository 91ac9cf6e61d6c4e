//! The one source of the time, which tests can set.

use std::{env, fs, path::Path, sync::Arc, time::Duration};

use jiff::{Timestamp, tz::TimeZone};

use crate::tournament::Moment;

/// How soon an [`Interval`] notices that the clock has been set.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The system's clock, or one that stands still at the RFC 3339 instant in a file. That file is
/// read on each use, so it must be replaced atomically.
#[derive(Clone)]
pub struct Clock {
    file: Option<Arc<Path>>,
}

impl Clock {
    /// The system's clock, unless `NEXTBOARD_CLOCK_FILE` names a file.
    pub fn from_env() -> Self {
        Self { file: env::var_os("NEXTBOARD_CLOCK_FILE").map(|file| Path::new(&file).into()) }
    }

    /// The present instant, with its date and time in the server's time zone.
    pub fn now(&self) -> Moment {
        let now = self.file.as_ref().map_or_else(Timestamp::now, |file| {
            let text = fs::read_to_string(file).expect("the clock's file is readable");
            text.trim().parse().expect("the clock's file holds an RFC 3339 instant")
        });
        moment_at(now.as_second())
    }

    /// The value of `TZ` if it names no time zone, in which case times are in UTC.
    pub fn unknown_time_zone() -> Option<String> {
        let named = env::var_os("TZ").filter(|_| TimeZone::try_system().is_err());
        named.map(|name| name.display().to_string())
    }

    /// Paces a regular job, starting its first period now.
    pub fn interval(&self, period: Duration) -> Interval {
        Interval { clock: self.clone(), period, last_tick: self.now().seconds }
    }
}

/// An instant in Unix seconds, with its date and time in the server's time zone.
pub(super) fn moment_at(seconds: i64) -> Moment {
    let instant = Timestamp::from_second(seconds).unwrap_or_default();
    Moment { seconds, local: instant.to_zoned_datetime(TimeZone::system()).datetime() }
}

/// Paces a regular job by a [`Clock`], so that setting the time forward makes the job due.
pub struct Interval {
    clock: Clock,
    period: Duration,
    last_tick: i64,
}

impl Interval {
    /// Waits for a period to pass. Periods that were skipped are not made up.
    pub async fn tick(&mut self) {
        if self.clock.file.is_none() {
            return tokio::time::sleep(self.period).await;
        }
        while self.clock.now().seconds.abs_diff(self.last_tick) < self.period.as_secs() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        self.last_tick = self.clock.now().seconds;
    }
}
