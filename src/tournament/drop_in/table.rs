//! The crosstable of an event without rounds: each row is one player's games, in order.

use std::ops::RangeBounds;

use crate::{
    chess::{Color, Crosstable},
    tournament::Tournament,
};

impl Tournament {
    pub fn table_of_days(&self, days: impl RangeBounds<usize>) -> Crosstable {
        let (seeds, mut table) = (self.seeds(), self.blank_table(0));
        for game in self.games().filter(|game| days.contains(&game.round)) {
            for color in [Color::White, Color::Black] {
                let player = game.player(color);
                if game.counts_for(player) {
                    table.rows[seeds[&player].0].cells.push(game.cell(color, &seeds));
                }
            }
        }
        table
    }
}
