//! A TRF as a Keizer season, which has no fixed number of rounds.

use super::{Document, NoNextRound};
use crate::{
    chess::{ByeKind, Cell, Crosstable, Row, Seed, limits},
    pairing::{
        keizer::{Request, Settings},
        swiss::club::{AvoidEntry, Schoolmates, Strength},
    },
};

impl Document {
    /// The season so far. A round for which everyone has a bye is a week without play, and is over.
    pub fn keizer_table(&self) -> Crosstable {
        let mut table = self.table.clone();
        for byes in self.requested_byes.chunk_by(|one, next| one.round == next.round) {
            if byes[0].round != table.rounds() + 1 || byes.len() < table.rows.len() {
                break;
            }
            byes.iter().for_each(|bye| table.rows[bye.player.0].cells.push(Cell::Bye(bye.kind)));
        }
        table
    }

    /// The first round with no pairings yet. That may be a week without play, unless something is
    /// entered for a later one.
    pub fn next_keizer_round(&self) -> Result<usize, NoNextRound> {
        let last_entered = self.requested_byes.last().map_or(0, |bye| bye.round);
        let round =
            (self.keizer_table().rounds() + 1).min(last_entered.max(self.table.rounds() + 1));
        if round > limits::ROUNDS { Err(NoNextRound::Finished(limits::ROUNDS)) } else { Ok(round) }
    }

    /// What a round was paired from, or the next one is, with the default settings. Each forbidden
    /// pair is a "never" entry.
    ///
    /// # Panics
    /// If the round is later than the next.
    pub fn keizer_request(&self, round: usize) -> Request {
        let season = self.keizer_table();
        let sat_out = |&player: &Seed| {
            let cell = season[player].cells.get(round - 1);
            matches!(cell, Some(&Cell::Bye(kind)) if kind != ByeKind::Pairing)
        };
        let away = self.requested_byes.iter().filter(|bye| bye.round == round);
        let so_far = |row: &Row| Row { cells: row.cells[..round - 1].to_vec(), ..*row };
        let in_force = self.forbidden.iter().filter(|pair| pair.rounds.contains(&round));
        let never = |(a, b)| AvoidEntry { players: vec![a, b], strength: Strength::Never };
        Request {
            table: Crosstable { rows: season.rows.iter().map(so_far).collect(), ..season },
            settings: Settings::default(),
            sitting_out: season.seeds().filter(sat_out).chain(away.map(|it| it.player)).collect(),
            avoid: in_force.map(|pair| never(pair.players)).collect(),
            schoolmates: Schoolmates::default(),
        }
    }
}
