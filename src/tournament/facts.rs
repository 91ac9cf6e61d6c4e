//! The way in for a tournament that comes from outside: the database, a backup or a TRF.

use std::collections::BTreeMap;

use super::{
    Absence, Adjustment, Avoid, AvoidId, Bye, Entry, Pairing, PairingId, PlayState, Round, Seat,
    Settings, Status, Tournament,
};
use crate::chess::{EntryId, GroupAvoidId};

/// All that is stored of a tournament, open to any change and not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub settings: Settings,
    pub status: Status,
    pub entries: BTreeMap<EntryId, Entry>,
    /// Every entry, in pairing order.
    pub ranking: Vec<EntryId>,
    pub rounds: BTreeMap<usize, Round>,
    pub pairings: BTreeMap<PairingId, Pairing>,
    /// A player with neither a pairing nor a bye in a published round scored nothing in it.
    pub byes: BTreeMap<Seat, Bye>,
    /// The registers, past and to come.
    pub absences: BTreeMap<Seat, Absence>,
    pub avoids: BTreeMap<AvoidId, Avoid>,
    pub adjusted_avoids: BTreeMap<GroupAvoidId, Adjustment>,
    /// What only its way of playing keeps.
    pub state: PlayState,
    /// It never goes down, even on Undo, so that a stale form cannot name a newer game.
    pub last_id: u32,
}

/// The facts contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the facts contradict each other")]
pub struct Unsound;

impl Facts {
    /// Those of a tournament with nobody in it yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            state: PlayState::new(settings.play.current()),
            settings,
            status: Status::default(),
            entries: BTreeMap::new(),
            ranking: Vec::new(),
            rounds: BTreeMap::new(),
            pairings: BTreeMap::new(),
            byes: BTreeMap::new(),
            absences: BTreeMap::new(),
            avoids: BTreeMap::new(),
            adjusted_avoids: BTreeMap::new(),
            last_id: 0,
        }
    }

    /// An id for a player, a pairing, a game or a line of the avoid list.
    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}

macro_rules! conversions {
    ($($field:ident),*) => {
        impl Tournament {
            pub(super) fn unchecked(Facts { $($field),* }: Facts) -> Self {
                Self { $($field,)* inherited_avoids: Vec::new() }
            }
        }

        impl From<Tournament> for Facts {
            fn from(Tournament { $($field,)* inherited_avoids: _ }: Tournament) -> Self {
                Self { $($field),* }
            }
        }
    };
}

conversions!(
    settings,
    status,
    entries,
    ranking,
    rounds,
    pairings,
    byes,
    absences,
    avoids,
    adjusted_avoids,
    state,
    last_id
);

impl TryFrom<Facts> for Tournament {
    type Error = Unsound;

    fn try_from(facts: Facts) -> Result<Self, Unsound> {
        Some(Self::unchecked(facts)).filter(Self::is_sound).ok_or(Unsound)
    }
}
