//! The index by which Burstein ranks the players of a bracket (articles 1.7 and 1.8).

use crate::{
    chess::{ByeKind, Cell, Points, Seed},
    pairing::swiss::Position,
};

/// Measures how strong a player's opposition has been. Higher is better. Neither part is capped or
/// cut, and virtual points never count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index {
    pub buchholz: Points,
    /// In hundredths.
    sonneborn_berger: u64,
}

impl Index {
    /// Works out a player's index from the rounds so far.
    pub fn new(position: &Position, player: Seed) -> Self {
        let table = &position.table;
        let own_score = table.pairing_score(player);
        let mut index = Self::default();
        for &cell in &table[player].cells {
            let strength = cell.meeting().map_or(own_score, |(other, _)| strength(position, other));
            let earned = table.scoring.pairing_points(cell);
            index.buchholz += strength;
            index.sonneborn_berger += u64::from(strength.tenths()) * u64::from(earned.tenths());
        }
        index
    }
}

/// A score as opponents see it: a run of zero-point byes counts as draws, if the round being paired
/// continues it (article 1.7.2).
fn strength(position: &Position, player: Seed) -> Points {
    let (scoring, cells) = (&position.table.scoring, &position.table[player].cells);
    let is_missed = |&&cell: &&Cell| {
        cell == Cell::Bye(ByeKind::ZeroPoint) && position.zero_point_byes.contains(&player)
    };
    let missed = cells.iter().rev().take_while(is_missed).count();
    let earlier = cells[..cells.len() - missed].iter().map(|&cell| scoring.pairing_points(cell));
    earlier.sum::<Points>() + scoring.draw * missed as u32
}
