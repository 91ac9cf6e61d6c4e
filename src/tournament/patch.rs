//! The difference between two states of a tournament. The store writes it, and Undo reverses it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Absence, Adjustment, Avoid, AvoidId, Bye, Entry, GameId, Pairing, PairingId, Presence, Refusal,
    Round, Seat, Settings, Status, Tournament,
};
use crate::chess::EntryId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changed<T> {
    pub before: T,
    pub after: T,
}

/// The rows of one table that differ. `None` is a row that is not there.
type Rows<K, V> = Vec<(K, Changed<Option<V>>)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub settings: Option<Changed<Settings>>,
    pub status: Option<Changed<Status>>,
    pub ranking: Option<Changed<Vec<EntryId>>>,
    pub entries: Rows<EntryId, Entry>,
    pub rounds: Rows<usize, Round>,
    pub pairings: Rows<PairingId, Pairing>,
    pub byes: Rows<Seat, Bye>,
    pub absences: Rows<Seat, Absence>,
    pub avoids: Rows<AvoidId, Avoid>,
    pub adjusted_avoids: Rows<Uuid, Adjustment>,
    pub presence: Rows<EntryId, Presence>,
    pub dismissed_calls: Option<Changed<BTreeSet<GameId>>>,
}

impl Patch {
    pub fn between(before: &Tournament, after: &Tournament) -> Self {
        Self {
            settings: changed(&before.settings, &after.settings),
            status: changed(&before.status, &after.status),
            ranking: changed(&before.ranking, &after.ranking),
            entries: changed_rows(&before.entries, &after.entries),
            rounds: changed_rows(&before.rounds, &after.rounds),
            pairings: changed_rows(&before.pairings, &after.pairings),
            byes: changed_rows(&before.byes, &after.byes),
            absences: changed_rows(&before.absences, &after.absences),
            avoids: changed_rows(&before.avoids, &after.avoids),
            adjusted_avoids: changed_rows(&before.adjusted_avoids, &after.adjusted_avoids),
            presence: changed_rows(&before.presence, &after.presence),
            dismissed_calls: changed(&before.dismissed_calls, &after.dismissed_calls),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

fn changed<T: Clone + PartialEq>(before: &T, after: &T) -> Option<Changed<T>> {
    (before != after).then(|| Changed { before: before.clone(), after: after.clone() })
}

fn changed_rows<K: Copy + Ord, V: Clone + PartialEq>(
    before: &BTreeMap<K, V>,
    after: &BTreeMap<K, V>,
) -> Rows<K, V> {
    if before == after {
        return Vec::new();
    }
    let added = after.keys().filter(|key| !before.contains_key(key));
    let row = |key: &K| {
        let (before, after) = (before.get(key), after.get(key));
        (before != after)
            .then(|| (*key, Changed { before: before.cloned(), after: after.cloned() }))
    };
    before.keys().chain(added).filter_map(row).collect()
}

fn revert<T: PartialEq>(value: &mut T, change: Option<Changed<T>>) -> Result<(), Refusal> {
    match change {
        Some(change) if *value != change.after => return Err(Refusal::ChangedSince),
        Some(change) => *value = change.before,
        None => {}
    }
    Ok(())
}

fn revert_rows<K: Ord, V: PartialEq>(
    table: &mut BTreeMap<K, V>,
    rows: Rows<K, V>,
) -> Result<(), Refusal> {
    for (key, change) in rows {
        let mut row = table.remove(&key);
        revert(&mut row, Some(change))?;
        table.extend(row.map(|row| (key, row)));
    }
    Ok(())
}

impl Tournament {
    /// Reverses a patch, unless someone has since changed, or built on, what it wrote.
    pub fn undo(&mut self, patch: Patch) -> Result<(), Refusal> {
        revert(&mut self.settings, patch.settings)?;
        revert(&mut self.status, patch.status)?;
        revert(&mut self.ranking, patch.ranking)?;
        revert_rows(&mut self.entries, patch.entries)?;
        revert_rows(&mut self.rounds, patch.rounds)?;
        revert_rows(&mut self.pairings, patch.pairings)?;
        revert_rows(&mut self.byes, patch.byes)?;
        revert_rows(&mut self.absences, patch.absences)?;
        revert_rows(&mut self.avoids, patch.avoids)?;
        revert_rows(&mut self.adjusted_avoids, patch.adjusted_avoids)?;
        revert_rows(&mut self.presence, patch.presence)?;
        self.take_back_clashing_calls();
        if self.is_sound() && self.overtaken_games().iter().all(|game| game.result.is_none()) {
            Ok(())
        } else {
            Err(Refusal::ChangedSince)
        }
    }
}
