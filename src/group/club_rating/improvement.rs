//! Who has improved most over a term or a year.

use std::{cmp::Reverse, ops::RangeInclusive};

use jiff::civil::Date;
use serde::Serialize;

use super::{History, Ratings, SETTLING_GAMES};

const MIN_GAMES: usize = 8;
/// About a settled deviation, so less than this may well be luck.
const MIN_GAIN: i32 = 100;

/// How far a player's rating moved in a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Improvement {
    /// The rating at the period's start or after the tenth game, whichever is later. A gain before
    /// that shows how strong someone already was.
    pub baseline: i32,
    /// The rating at the period's end.
    pub rating: i32,
    /// The games between the two.
    pub games: usize,
}

impl Improvement {
    /// The rise since the baseline, which may be negative.
    pub fn gain(&self) -> i32 {
        self.rating - self.baseline
    }
}

impl<Player> History<Player> {
    /// None unless the period has a game after the player's tenth.
    pub fn improvement(&self, period: &RangeInclusive<Date>) -> Option<Improvement> {
        let start = self.changes.partition_point(|change| change.date < *period.start());
        let end = self.changes.partition_point(|change| change.date <= *period.end());
        let counted = self.changes.get(start.max(SETTLING_GAMES)..end)?;
        let (baseline, rating) = (counted.first()?.before.rating, counted.last()?.after.rating);
        Some(Improvement { baseline, rating, games: counted.len() })
    }
}

impl<Player> Ratings<Player> {
    /// Those with enough games and a clear gain: by gain, then more games, then `name`. Luck alone
    /// gives someone a large gain, so offer the first three and let the teacher choose.
    pub fn most_improved<Name: Ord>(
        &self,
        period: &RangeInclusive<Date>,
        name: impl Fn(&Player) -> Name,
    ) -> Vec<(&Player, Improvement)> {
        let mut list: Vec<_> = (self.histories.iter())
            .filter_map(|history| Some((&history.player, history.improvement(period)?)))
            .filter(|(_, found)| found.games >= MIN_GAMES && found.gain() >= MIN_GAIN)
            .collect();
        list.sort_by_cached_key(|(player, found)| {
            (Reverse((found.gain(), found.games)), name(player))
        });
        list
    }
}
