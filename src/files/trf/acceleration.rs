//! Virtual points, from records `250` and `XXA` or from the tournament's type.

use std::collections::{BTreeMap, HashMap};

use super::records::Acceleration;
use crate::{
    chess::{Crosstable, EntryId, Points, Seed},
    pairing::swiss::{System, VirtualPoints, baku},
};

/// The virtual points that records `250` and `XXA` give to these `numbers`, which are in seed
/// order. Where records overlap the last one wins, so they are taken backwards and each round of
/// each player is settled once.
pub fn stated(numbers: impl Iterator<Item = EntryId>, records: &[Acceleration]) -> VirtualPoints {
    let mut virtual_points = VirtualPoints::default();
    if records.is_empty() {
        return virtual_points;
    }
    let everyone: BTreeMap<EntryId, Seed> = numbers.zip((0..).map(Seed)).collect();
    let mut unsettled = HashMap::new();
    for record in records.iter().rev().filter(|record| !record.players.is_empty()) {
        for round in record.rounds.clone() {
            let waiting = unsettled.entry(round).or_insert_with(|| everyone.clone());
            for (_, seed) in waiting.extract_if(record.players.clone(), |_, _| true) {
                if record.points != Points::ZERO {
                    virtual_points.set(seed, round, record.points);
                }
            }
        }
    }
    virtual_points
}

/// What a type code ending in `_BAKU` implies, if nobody entered late (C.04.7 articles 1.2, 1.4).
pub fn baku(table: &Crosstable, total_rounds: usize, system: System) -> VirtualPoints {
    let group_a = baku::group_a_size(table.rows.len());
    baku::virtual_points(group_a, total_rounds, &table.scoring, system)
}
