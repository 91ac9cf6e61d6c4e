//! Clears out whatever has been kept long enough, by a time that can be trusted.

use super::{App, BIN_DAYS, Result, SECONDS_IN_A_DAY, clock::moment_at};
use crate::store::{
    accounts, bin, changes,
    readings::{self, Readings},
};

/// A clock that has moved by more than this since it was last trusted has jumped.
const LONGEST_STEP: i64 = 2 * SECONDS_IN_A_DAY;
/// A jump is trusted once the clock has gone on from it for this long.
const CONFIRMED_AFTER: i64 = SECONDS_IN_A_DAY;

impl App {
    /// Deletes old snapshots, expired sign-ins and what has been in the bin long enough. Undo's
    /// patches go with the bin, as they too hold the names of players who were removed.
    pub async fn clean_up(&self) -> Result<()> {
        self.rate_limit.forget_old_attempts();
        let (mut tx, now) = (self.store.write().await?, self.now().seconds);
        let known = with_reading(readings::load(&mut tx).await?, now);
        readings::save(&mut tx, known).await?;
        // Something is old only if it is so by both times, and in the future likewise.
        let trusted = known.trusted.unwrap_or(now);
        let (earliest, latest) = (trusted.min(now), trusted.max(now));
        let (too_old, too_new) = (earliest - BIN_DAYS * SECONDS_IN_A_DAY, latest + LONGEST_STEP);
        readings::bring_back_from_the_future(&mut tx, too_new, latest).await?;
        bin::empty(&mut tx, too_old).await?;
        changes::forget_old_patches(&mut tx, too_old).await?;
        accounts::forget_expired_sign_ins(&mut tx, earliest).await?;
        tx.commit().await?;
        // An id that has left the bin can be used again, with its revisions starting from 0.
        self.clear_caches();
        self.finish_erasing().await?;
        self.store.delete_old_snapshots(moment_at(earliest).date(), moment_at(too_new).date())?;
        self.digest_finished_tournaments().await
    }

    /// Drops every tournament and group that is kept in memory.
    pub(super) fn clear_caches(&self) {
        self.snapshots.clear();
        self.summaries.clear();
        self.ledgers.clear();
        self.rosters.clear();
    }
}

/// A laptop that is opened once a week jumps every time, so each start confirms the one before.
fn with_reading(Readings { trusted, doubted }: Readings, now: i64) -> Readings {
    let confirmed = doubted.filter(|&doubted| now >= doubted + CONFIRMED_AFTER);
    let is_near = |time: i64| (now - time).abs() <= LONGEST_STEP;
    if trusted.is_none_or(is_near) || confirmed.is_some_and(is_near) {
        return Readings { trusted: Some(now), doubted: None };
    }
    let waiting = doubted.filter(|&doubted| confirmed.is_none() && doubted <= now);
    Readings { trusted: confirmed.or(trusted), doubted: waiting.or(Some(now)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The day that is trusted after a clean-up on each of these days.
    fn trusted_days<const N: usize>(days: [i64; N]) -> [i64; N] {
        let mut known = Readings::default();
        days.map(|day| {
            known = with_reading(known, day * SECONDS_IN_A_DAY);
            known.trusted.unwrap() / SECONDS_IN_A_DAY
        })
    }

    #[test]
    fn a_jump_is_trusted_only_once_the_clock_has_gone_on_from_it() {
        assert_eq!(trusted_days([0, 1, 365, 365, 2]), [0, 1, 1, 1, 2]);
        assert_eq!(trusted_days([0, 45, 45, 46]), [0, 0, 0, 46]);
        assert_eq!(trusted_days([0, 7, 14, 365, 21, 28]), [0, 0, 7, 14, 14, 21]);
        assert_eq!(trusted_days([100, 0, 101]), [100, 100, 101]);
    }
}
