//! Each tie-break and the performance, with the sum behind it.

use super::{View, or_blank, standings::performance_name};
use crate::{
    chess::{Cell, Crosstable, Seed},
    english::{list, ordinal},
    standings::{Method, Standings, Term, TieBreak, Value, Working},
};

/// One tie-break's value for a player, and how it was reached.
pub struct Figure {
    pub tie_break: TieBreak,
    pub name: &'static str,
    pub value: String,
    pub terms: Vec<TermView>,
    pub conclusion: String,
}

/// One round's part in a figure.
pub struct TermView {
    pub round: usize,
    pub against: String,
    pub sum: String,
    pub is_cut: bool,
    pub remark: String,
}

impl TermView {
    pub(super) fn new(term: &Term, against: String) -> Self {
        let remark =
            format!("{} {}", or_blank(term.adjustment), or_blank(term.cut)).trim().to_owned();
        Self {
            round: term.round,
            against,
            sum: term.to_string(),
            is_cut: term.cut.is_some(),
            remark,
        }
    }
}

/// The part of a player's address that opens one figure.
pub fn anchor(tie_break: &TieBreak) -> String {
    tie_break.code().replace('/', "-")
}

impl View<'_> {
    /// Each of a player's tie-breaks, and their performance.
    pub(super) fn figures(
        &self,
        table: &Crosstable,
        standings: &Standings,
        seed: Seed,
    ) -> Vec<Figure> {
        let mut wanted: Vec<TieBreak> = Vec::new();
        let performance = standings.line(seed).performance.map(|_| TieBreak::Performance);
        for tie_break in standings.tie_breaks().iter().copied().chain(performance) {
            if !table[seed].cells.is_empty() && !wanted.contains(&tie_break) {
                wanted.push(tie_break);
            }
        }
        let figure = |tie_break: TieBreak| {
            let working = standings.working(seed, tie_break);
            let name = match tie_break {
                TieBreak::Performance => {
                    performance_name(self.tournament.settings().working_scale())
                }
                _ => tie_break.name(),
            };
            let value = match (&working.method, working.total) {
                (_, None) | (Method::Place { .. }, Some(Value::ZERO)) => "–".to_owned(),
                (Method::Place { .. }, Some(place)) => {
                    ordinal(place.decimal().parse::<usize>().unwrap_or(0))
                }
                (_, Some(total)) => total.to_string(),
            };
            let terms = working.terms.iter().map(|term| self.term(table, term)).collect();
            Figure { tie_break, name, value, terms, conclusion: self.conclusion(table, &working) }
        };
        wanted.into_iter().map(figure).collect()
    }

    fn term(&self, table: &Crosstable, term: &Term) -> TermView {
        let against = match term.cell {
            Cell::Played { opponent, .. } | Cell::Open { opponent, .. } => {
                self.names.of(table[opponent].id).to_owned()
            }
            Cell::Forfeit { opponent, .. } => {
                format!("{} (forfeit)", self.names.of(table[opponent].id))
            }
            Cell::Bye(kind) => self.tournament.rules().bye_name(kind).to_owned(),
        };
        TermView::new(term, against)
    }

    fn conclusion(&self, table: &Crosstable, working: &Working) -> String {
        let Some(total) = working.total else { return "There is nothing to count yet.".to_owned() };
        let name = |seed: Seed| self.names.of(table[seed].id);
        match &working.method {
            Method::Sum => format!("Total {total}"),
            Method::Mean => format!("Average {total}"),
            Method::Given => total.to_string(),
            Method::MeanAndScore { mean, percent, difference } => {
                let (verb, size) =
                    (if *difference < 0 { "less" } else { "plus" }, difference.abs());
                format!("Average {mean}, {verb} {size} for scoring {percent}%, makes {total}")
            }
            Method::Place { level, .. } if level.len() < 2 => {
                "Not needed: nobody else is level by this point.".to_owned()
            }
            Method::Place { level, games } if games.is_empty() => {
                format!("The {} players who are level have not played each other.", level.len())
            }
            Method::Place { games, .. } => {
                let games = list(games.iter().map(|game| {
                    let (white, black) = (name(game.white), name(game.black));
                    format!("{white} {}–{} {black}", game.white_points, game.black_points)
                }));
                let verdict =
                    if total == Value::ZERO { "That separates nobody" } else { "That decides it" };
                format!("Among those who are level: {games}. {verdict}.")
            }
        }
    }
}
