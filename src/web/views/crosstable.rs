//! Every player's rounds on one grid, with opponents named by their row.

use super::{Player, TeamCrosstable, View, card::Turn, sort_by_name};
use crate::chess::{ByeKind, Cell, Color, Crosstable, Points, Seed};

/// What the crosstable's page and sheet show.
pub struct CrosstableView {
    /// "Round" or "Game".
    pub unit: &'static str,
    pub rounds: usize,
    /// Its totals are Keizer scores, and not points.
    pub has_values: bool,
    pub rows: Vec<CrosstableRow>,
    pub teams: Option<TeamCrosstable>,
}

/// One player's rounds.
pub struct CrosstableRow {
    pub player: Player,
    /// Their points, or their Keizer score.
    pub score: String,
    pub cells: Vec<CrosstableCell>,
}

/// One player's round.
pub struct CrosstableCell {
    /// "12W" for White against row 12, or "bye".
    pub against: String,
    pub turn: Turn,
}

impl View<'_> {
    /// The crosstable, in the order of the standings, or by name if that would give hidden places away.
    pub fn crosstable(&self) -> CrosstableView {
        let (table, standings) = (self.derived.table(), self.derived.standings());
        let mut lines: Vec<_> = standings.all_lines().iter().collect();
        if self.last_place.is_some() {
            let mut named: Vec<_> =
                lines.iter().map(|&line| (self.names.of(table[line.player].id), line)).collect();
            sort_by_name(&mut named, |(name, _)| *name);
            lines = named.into_iter().map(|(_, line)| line).collect();
        }
        let mut row_of = vec![0; table.rows.len()];
        for (line, number) in lines.iter().zip(1..) {
            row_of[line.player.0] = number;
        }
        let cell = |player: Seed, round: usize| {
            let against = self.against(table, player, round, |opponent| row_of[opponent.0]);
            CrosstableCell { against, turn: self.turn(table, player, round) }
        };
        let rows = lines.iter().map(|line| CrosstableRow {
            player: self.player(table[line.player].id),
            score: match standings.keizer() {
                Some(season) => season.line(line.player).score.to_string(),
                None => line.points.to_string(),
            },
            cells: (1..=table[line.player].cells.len())
                .map(|round| cell(line.player, round))
                .collect(),
        });
        let rounds = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        CrosstableView {
            unit: self.unit(),
            rounds,
            has_values: self.tournament.rules().has_values(),
            rows: rows.collect(),
            teams: self.team_crosstable(),
        }
    }

    /// "12W" for White against the player whose `number` is 12, or a word for a bye that scores.
    pub fn against(
        &self,
        table: &Crosstable,
        player: Seed,
        round: usize,
        number: impl Fn(Seed) -> usize,
    ) -> String {
        let (cell, has_values) =
            (table[player].cells[round - 1], self.tournament.rules().has_values());
        match (cell.scheduled(), cell) {
            (Some((opponent, Color::White)), _) => format!("{}W", number(opponent)),
            (Some((opponent, Color::Black)), _) => format!("{}B", number(opponent)),
            (_, Cell::Bye(ByeKind::HalfPoint)) if has_values => "excused".to_owned(),
            (_, Cell::Bye(ByeKind::FullPoint)) if has_values => "duty".to_owned(),
            _ if table.scoring.points(cell) == Points::ZERO => String::new(),
            _ if self.tournament.rules().has_teams => String::new(),
            _ => "bye".to_owned(),
        }
    }
}
