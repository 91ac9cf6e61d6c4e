//! One player's tournament: where to sit now, each round so far, and every figure's working.

use std::borrow::Borrow;

use super::{Player, View, bye_name, or_blank, scale_name, working::Figure};
use crate::{
    record::Report,
    tournament::{Cell, Color, Crosstable, EntryId, Outcome, Points},
    words::ordinal,
};

pub struct Card {
    pub player: Player,
    /// "2 points · 1st= of 28".
    pub standing: String,
    /// "Grade 120", "3 White, 2 Black" and the like.
    pub facts: Vec<String>,
    /// The current round, with the board if there is one.
    pub now: Option<(Turn, Option<usize>)>,
    pub turns: Vec<Turn>,
    pub figures: Vec<Figure>,
}

/// One round, as one player had it.
#[derive(Clone)]
pub struct Turn {
    pub round: usize,
    pub opponent: Option<(Player, Color)>,
    /// "Won", "Bye" and the like.
    pub result: &'static str,
    /// `None` until the game is played.
    pub points: Option<Points>,
    /// For the stylesheet.
    pub tone: &'static str,
}

/// "1 point" or "2½ points".
pub fn points_words(points: impl Borrow<Points>) -> String {
    let points = *points.borrow();
    let is_singular = points == Points::ONE || points == Points::HALF;
    format!("{points} point{}", if is_singular { "" } else { "s" })
}

impl View<'_> {
    pub fn card(&self, id: EntryId) -> Option<Card> {
        let tournament = self.tournament;
        let table = tournament.crosstable(tournament.rounds_counted());
        let seed = table.seed_of(id)?;
        let standings = tournament.standings(&table);
        let line = standings.line(seed);
        let place = format!("{}{}", ordinal(line.rank), if line.is_shared { "=" } else { "" });
        let rating =
            table[seed].rating.map(|n| format!("{} {n}", scale_name(tournament.settings.scale)));
        let facts = [
            or_blank(rating),
            format!("{} White, {} Black", line.whites, line.blacks),
            or_blank(tournament.entries[&id].withdrawn.then_some("Withdrawn")),
        ];
        let turns = self.turns(id);
        let round = tournament.current_round();
        let board = tournament.boards(round).into_iter().find(|game| game.includes(id));
        let now = turns.iter().find(|turn| turn.round == round && !tournament.status.finished);
        Some(Card {
            player: self.player(id),
            standing: format!("{} · {place} of {}", points_words(line.points), table.rows.len()),
            facts: facts.into_iter().filter(|fact| !fact.is_empty()).collect(),
            now: now.map(|turn| (turn.clone(), board.map(|game| game.board))),
            figures: self.figures(&table, &standings, seed),
            turns,
        })
    }

    pub fn turns(&self, id: EntryId) -> Vec<Turn> {
        let table = self.tournament.crosstable(self.tournament.published_rounds());
        let cells = table.seed_of(id).map_or(&[][..], |seed| &table[seed].cells);
        let mut turns: Vec<_> =
            cells.iter().zip(1..).map(|(&cell, round)| self.turn(&table, round, cell)).collect();
        for game in self.tournament.games().filter(|game| game.includes(id)) {
            if game.state() == Report::Owed {
                turns[game.round - 1].result = "Make-up game owed";
            }
        }
        turns
    }

    pub(super) fn turn(&self, table: &Crosstable, round: usize, cell: Cell) -> Turn {
        let (result, tone) = match cell {
            Cell::Played { outcome: Outcome::Win, .. } => ("Won", "won"),
            Cell::Played { outcome: Outcome::Draw, .. } => ("Drew", "drew"),
            Cell::Played { outcome: Outcome::Loss, .. } => ("Lost", "lost"),
            Cell::Forfeit { won: true, .. } => ("Won by forfeit", "forfeit"),
            Cell::Forfeit { won: false, .. } => ("Lost by forfeit", "forfeit"),
            Cell::Open { .. } => ("No result yet", "open"),
            Cell::Bye(kind) => (bye_name(kind), "bye"),
        };
        Turn {
            round,
            opponent: cell.scheduled().map(|(seed, color)| (self.player(table[seed].id), color)),
            result,
            points: (!matches!(cell, Cell::Open { .. })).then(|| table.scoring.points(cell)),
            tone,
        }
    }
}
