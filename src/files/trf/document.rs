//! A tournament as a TRF holds it, and the positions that can be paired from it.

use std::collections::BTreeSet;
use std::{collections::BTreeMap, ops::RangeInclusive};

use super::Guess;
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, Name, Rating, Row, Schools, Seed},
    files::surname_first,
    pairing::{
        swiss,
        swiss::{Position, VirtualPoints},
    },
    standings::{RankingMethod, TieBreak},
};

/// An individual tournament as a TRF holds it. Rounds count from 1 throughout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub headers: Headers,
    /// In the order of the table's rows.
    pub players: Vec<Player>,
    /// The rounds that have been paired. Each [`EntryId`] is a start number.
    pub table: Crosstable,
    /// Never fewer than the table has.
    pub total_rounds: Option<usize>,
    pub initial_color: Color,
    /// For rounds after the table's last, ordered by round and then by player.
    pub requested_byes: Vec<RequestedBye>,
    pub forbidden: Vec<ForbiddenPair>,
    pub virtual_points: VirtualPoints,
    /// FIDE's codes in order, without `PTS`, whether or not Nextboard knows them.
    pub tie_breaks: Vec<String>,
    pub guesses: Vec<Guess>,
}

/// The event's details, as free text. Each is empty where the file has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headers {
    pub name: String,
    pub venue: String,
    pub federation: String,
    pub start_date: String,
    pub end_date: String,
    pub arbiter: String,
    pub time_control: String,
    /// Record `092`, such as "Individual: Swiss-System".
    pub type_text: String,
    /// Record `192`, such as `FIDE_DUTCH`.
    pub type_code: String,
    /// Record `132`, from round 1.
    pub round_dates: Vec<String>,
    /// The numbers of the records that were passed over, such as `112`.
    pub unread_records: BTreeSet<String>,
}

/// Who a player is. Their games are in the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub start: EntryId,
    /// Usually "Surname, Forename".
    pub written_name: String,
    /// The table's row holds whichever of the two ratings the event goes by.
    pub fide_rating: Option<Rating>,
    pub national_rating: Option<Rating>,
    pub fide_id: Option<u64>,
    pub national_code: Option<String>,
    /// The rounds whose results are `W`, `D` or `L`.
    pub unrated_rounds: Vec<usize>,
    /// What else the player's line gives, such as "sex". The values are not read.
    pub unread_details: Vec<&'static str>,
    /// The rank to write, where the table alone cannot give it.
    pub rank: Option<usize>,
    /// The name on the `013` line that lists the player.
    pub school: Option<String>,
}

/// A bye that is entered before its round is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestedBye {
    pub round: usize,
    pub player: Seed,
    pub kind: ByeKind,
}

/// Two players who may not meet in some rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForbiddenPair {
    pub players: (Seed, Seed),
    /// From 1 to [`limits::ROUNDS`](crate::chess::limits::ROUNDS) for a bar with no end.
    pub rounds: RangeInclusive<usize>,
}

/// Why a file has no round to pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoNextRound {
    #[error("the file does not give the number of rounds; add a line such as “142 7” or “XXR 7”")]
    RoundsUnknown,
    #[error("all {0} rounds have been paired")]
    Finished(usize),
}

impl Headers {
    /// How the event is ranked, which is as a Swiss unless the file says otherwise.
    pub fn system(&self) -> RankingMethod {
        let stated = if self.type_code.is_empty() { &self.type_text } else { &self.type_code };
        let letters = stated.to_lowercase().replace([' ', '-', '_'], "");
        let is_round_robin = letters.contains("roundrobin") || letters.contains("allplayall");
        match self.pairing_system() {
            swiss::System::DoubleSwiss => RankingMethod::DoubleSwiss,
            _ if is_round_robin => RankingMethod::RoundRobin,
            _ => RankingMethod::Swiss,
        }
    }

    /// Whether record `092` names a Keizer season, for which FIDE has no code.
    pub fn is_keizer(&self) -> bool {
        self.type_text.to_lowercase().contains("keizer")
    }

    /// The Swiss system that the file names, or else Dutch.
    pub fn pairing_system(&self) -> swiss::System {
        swiss::System::of_type_code(&self.type_code)
    }
}

impl Player {
    /// A player with a name, and no ratings, codes or school.
    pub fn new(start: EntryId, name: &Name) -> Self {
        Self {
            start,
            written_name: surname_first(name),
            fide_rating: None,
            national_rating: None,
            fide_id: None,
            national_code: None,
            unrated_rounds: Vec::new(),
            unread_details: Vec::new(),
            rank: None,
            school: None,
        }
    }

    /// The name to show, which is "Player 7" where the file has none.
    pub fn name(&self) -> Name {
        Name::guess(&self.written_name).unwrap_or_else(|_| {
            Name::new(&format!("Player {}", self.start), "").expect("short and not empty")
        })
    }
}

impl Document {
    /// Who is at which school, and the schools' names.
    pub fn schools(&self) -> (Schools, Vec<&str>) {
        Schools::group(self.players.iter().map(|player| player.school.as_deref()))
    }

    /// The tie-breaks that Nextboard has, in order, and the codes of the rest.
    pub fn known_tie_breaks(&self) -> (Vec<TieBreak>, Vec<&str>) {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for code in &self.tie_breaks {
            match code.parse() {
                Ok(tie_break) => known.push(tie_break),
                Err(_) => unknown.push(code.as_str()),
            }
        }
        (known, unknown)
    }

    /// The position for the first round that has no pairings yet.
    pub fn next_position(&self) -> Result<Position, NoNextRound> {
        let total_rounds = self.total_rounds.ok_or(NoNextRound::RoundsUnknown)?;
        let round = self.table.rounds() + 1;
        if round > total_rounds {
            return Err(NoNextRound::Finished(total_rounds));
        }
        let away = self.requested_byes.iter().filter(|bye| bye.round == round);
        Ok(self.position(round, away.map(|bye| (bye.player, bye.kind)).collect()))
    }

    /// The position from which one of the table's rounds was paired. A file that does not give
    /// the number of rounds is taken to be complete.
    ///
    /// # Panics
    /// If the table has no such round.
    pub fn position_before(&self, round: usize) -> Position {
        let sat_out = |player: Seed| match self.table[player].cells[round - 1] {
            Cell::Bye(kind) if kind != ByeKind::Pairing => Some((player, kind)),
            _ => None,
        };
        self.position(round, self.table.seeds().filter_map(sat_out).collect())
    }

    fn position(&self, round: usize, away: BTreeMap<Seed, ByeKind>) -> Position {
        let scoreless = away.iter().filter(|(_, kind)| **kind == ByeKind::ZeroPoint);
        let so_far = |row: &Row| Row { cells: row.cells[..round - 1].to_vec(), ..*row };
        let rows = self.table.rows.iter().map(so_far).collect();
        let in_force = self.forbidden.iter().filter(|pair| pair.rounds.contains(&round));
        Position {
            system: self.headers.pairing_system(),
            table: Crosstable { scoring: self.table.scoring, rows },
            total_rounds: self.total_rounds.unwrap_or(self.table.rounds()),
            initial_color: self.initial_color,
            sitting_out: away.keys().copied().collect(),
            zero_point_byes: scoreless.map(|(&player, _)| player).collect(),
            forbidden: in_force.map(|pair| pair.players).collect(),
            virtual_points: self.virtual_points.clone(),
        }
    }
}
