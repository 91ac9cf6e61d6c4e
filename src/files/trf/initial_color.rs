//! Works out the initial colour of a file that does not give it.

use std::cmp::Reverse;

use super::{games::Field, player_line::Entry};
use crate::{
    chess::{Color, Crosstable, Points, Seed},
    pairing::swiss::VirtualPoints,
};

/// The initial colour that explains the first game with colours, in whichever round that is. It
/// goes to the higher-ranked player if their number is odd (C.04.3 article 5.2.5).
pub fn apparent(
    field: &Field<'_>,
    table: &Crosstable,
    virtual_points: &VirtualPoints,
) -> Option<Color> {
    let first_game = |round| {
        table.seeds().find_map(|player| match field.lines[player.0].entry(round) {
            Entry::Game { opponent, color: Some(color), .. } => {
                Some((round, player, field.seed(opponent).ok()?, color))
            }
            _ => None,
        })
    };
    let (round, player, opponent, color) = (1..=field.rounds).find_map(first_game)?;
    let rank = |seed: Seed| {
        let earlier = table[seed].cells[..round - 1].iter();
        let points: Points = earlier.map(|&cell| table.scoring.pairing_points(cell)).sum();
        (Reverse(points + virtual_points.get(seed, round)), seed)
    };
    let (higher, color) =
        if rank(player) < rank(opponent) { (player, color) } else { (opponent, !color) };
    // Those who have yet to be paired have no number.
    let numbered_before = (field.lines[..higher.0].iter())
        .filter(|line| line.rounds.iter().take(round).any(Entry::is_paired));
    Some(if numbered_before.count().is_multiple_of(2) { color } else { !color })
}
