//! A team event's TRF. The games are on the players' lines, and the team records say who plays for
//! whom and what the games cannot: byes, forfeited matches and the order of the boards.
//!
//! `records` takes each line on its own, `fixtures` finds who met whom, `card` seats each match,
//! and `read` puts the [`Document`] together.

mod card;
pub(super) mod export;
mod fixtures;
mod format;
pub(super) mod import;
mod problem;
mod read;
mod records;
mod write;

use std::collections::BTreeMap;

pub use format::PairingMethod;
pub use problem::{Cause, Warning};
pub(super) use read::read;
pub use write::write;

use super::{ForbiddenPair, Guess, Headers, NoNextRound, Player, RequestedBye};
use crate::{
    chess::{
        ByeKind, Color, Seed,
        teams::{TeamRound, TeamTable},
    },
    pairing::{
        NoLegalPairing, Pairings, round_robin,
        swiss::{
            VirtualPoints,
            teams::{self, Position, Rules},
        },
    },
};

/// A team event as a TRF holds it. Rounds count from 1, and each [`Seed`] is a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The type's text and code follow from `format` when the file is written.
    pub headers: Headers,
    pub format: PairingMethod,
    pub players: Vec<Player>,
    /// In the order of the table's rows.
    pub teams: Vec<Team>,
    /// The rounds that have been paired. Each id is a pairing number.
    pub table: TeamTable,
    /// The colour that the first-named team has on each board.
    pub board_colors: Vec<Color>,
    /// For each round and team that has a match, who sat at each board.
    pub line_ups: BTreeMap<(usize, Seed), LineUp>,
    /// Never fewer than the table has.
    pub total_rounds: Option<usize>,
    pub initial_color: Color,
    /// For rounds after the table's last, ordered by round and then by team.
    pub requested_byes: Vec<RequestedBye>,
    pub forbidden: Vec<ForbiddenPair>,
    pub virtual_points: VirtualPoints,
    /// FIDE's codes in order, whether or not Nextboard knows them.
    pub tie_breaks: Vec<String>,
    pub guesses: Vec<Guess>,
    pub warnings: Vec<Warning>,
}

/// A team's name and players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team {
    pub name: String,
    /// In board order, as indices into [`Document::players`].
    pub squad: Vec<usize>,
}

/// For each board, an index into [`Document::players`], or None if the board was empty.
pub type LineUp = Vec<Option<usize>>;

impl Document {
    /// The first round that has no pairings yet.
    pub fn next_round(&self) -> Result<usize, NoNextRound> {
        let scheduled = self.format.scheduled_rounds(self.teams.len());
        let total_rounds = scheduled.or(self.total_rounds).ok_or(NoNextRound::RoundsUnknown)?;
        let round = self.table.rounds() + 1;
        if round > total_rounds { Err(NoNextRound::Finished(total_rounds)) } else { Ok(round) }
    }

    /// What the event's format gives for one of its rounds, or for the next. The free round of an
    /// all-play-all is no bye, as it scores nothing.
    pub fn pairings(&self, round: usize) -> Result<Pairings, NoLegalPairing> {
        match self.format {
            PairingMethod::Swiss(rules) => teams::pair(&self.position_before(round, rules)),
            PairingMethod::AllPlayAll { cycles } => {
                let boards =
                    round_robin::schedule(self.teams.len(), cycles).into_iter().nth(round - 1);
                Ok(Pairings { boards: boards.ok_or(NoLegalPairing)?, bye: None })
            }
        }
    }

    /// The position from which a Swiss round was paired, or the next one is. A file that does not
    /// give the number of rounds is taken to be complete.
    ///
    /// # Panics
    /// If the round is later than the next.
    pub fn position_before(&self, round: usize, rules: Rules) -> Position {
        let sat_out = |&team: &Seed| {
            let entry = self.table[team].rounds.get(round - 1);
            matches!(entry, Some(&TeamRound::Bye(kind)) if kind != ByeKind::Pairing)
        };
        let away = self.requested_byes.iter().filter(|bye| bye.round == round);
        let in_force = self.forbidden.iter().filter(|pair| pair.rounds.contains(&round));
        Position {
            table: self.table.after(round - 1),
            rules,
            total_rounds: self.total_rounds.unwrap_or(self.table.rounds()),
            initial_color: self.initial_color,
            sitting_out: self
                .table
                .seeds()
                .filter(sat_out)
                .chain(away.map(|it| it.player))
                .collect(),
            forbidden: in_force.map(|pair| pair.players).collect(),
            virtual_points: self.virtual_points.clone(),
        }
    }
}
