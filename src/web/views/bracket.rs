//! A knockout's bracket, as columns of matches.

use super::View;
use crate::{
    chess::{EntryId, Points},
    pairing::knockout::{Match, Slot, Source, Stage},
    tournament::Pairing,
};

/// The winners' bracket, and in double elimination the losers' and the grand final too.
pub struct BracketPart {
    pub title: &'static str,
    pub columns: Vec<Column>,
}

/// One stage of a bracket, such as the semi-finals.
pub struct Column {
    pub title: String,
    /// Whether neighbouring winners meet in the next column.
    pub merges: bool,
    /// `None` keeps the place of a bye, so that the lines meet.
    pub matches: Vec<Option<MatchView>>,
}

/// One match in a column.
pub struct MatchView {
    /// "Game 3 · board 2", with its time if there is a timetable.
    pub place: String,
    pub lines: [MatchLine; 2],
}

/// One side of a match: a player, or where they will come from.
pub struct MatchLine {
    pub id: Option<EntryId>,
    pub seed: String,
    pub name: String,
    pub score: String,
    pub won: bool,
}

impl Column {
    /// Whether every match in it has a winner.
    pub fn is_decided(&self) -> bool {
        self.matches.iter().flatten().all(|each| each.lines.iter().any(|line| line.won))
    }
}

impl View<'_> {
    /// Empty until the bracket is drawn, and in other formats.
    pub fn bracket(&self) -> Vec<BracketPart> {
        let Some(tournament) = self.tournament.knockout().filter(|way| !way.rounds().is_empty())
        else {
            return Vec::new();
        };
        let (bracket, made) = (tournament.bracket(), tournament.bracket_pairings());
        let mut drawn: Vec<_> = bracket.iter().enumerate().collect();
        drawn.sort_by_key(|(_, each)| each.stage);
        let mut sections: Vec<BracketPart> = Vec::new();
        for stage in drawn.chunk_by(|(_, a), (_, b)| a.stage == b.stage) {
            let view = |&(index, each): &(usize, &Match)| {
                let pairing = made.get(&index).map(|id| &tournament.pairings()[id]);
                let lines = each.slots.map(|slot| self.match_line(&bracket, each, slot, pairing));
                Some(MatchView { place: self.place_of(each.round, each.board?), lines })
            };
            let (title, column) = self.stage_names(stage[0].1, stage.len());
            let merges = match stage[0].1.stage {
                Stage::Winners(_) => stage.len() > 1,
                Stage::Losers(stage_number) => stage.len() > 1 && stage_number.is_multiple_of(2),
                Stage::GrandFinal | Stage::Reset => false,
            };
            let column =
                Column { title: column, merges, matches: stage.iter().map(view).collect() };
            match sections.last_mut() {
                _ if column.matches.iter().all(Option::is_none) => {}
                Some(section) if section.title == title => section.columns.push(column),
                _ => sections.push(BracketPart { title, columns: vec![column] }),
            }
        }
        sections
    }

    fn stage_names(&self, first: &Match, matches: usize) -> (&'static str, String) {
        let is_double = self.tournament.knockout().is_some_and(|way| way.has_losers_bracket());
        let round = format!("Round {}", first.round);
        match (first.stage, matches) {
            (Stage::Winners(_), _) if is_double => ("Winners’ bracket", round),
            (Stage::Winners(_), 1) => ("Bracket", "Final".into()),
            (Stage::Winners(_), 2) => ("Bracket", "Semi-finals".into()),
            (Stage::Winners(_), 4) => ("Bracket", "Quarter-finals".into()),
            (Stage::Winners(_), _) => ("Bracket", round),
            (Stage::Losers(_), _) => ("Losers’ bracket", round),
            (Stage::GrandFinal, _) => ("Final", round),
            (Stage::Reset, _) => ("Final", "Played again".into()),
        }
    }

    fn match_line(
        &self,
        bracket: &[Match],
        each: &Match,
        slot: Slot,
        pairing: Option<&Pairing>,
    ) -> MatchLine {
        let Slot::Player(seed) = slot else {
            let from = |word, index: usize| {
                format!(
                    "{word} of round {}, game {}",
                    bracket[index].round,
                    bracket[index].board.unwrap_or(0)
                )
            };
            let name = match slot {
                Slot::Awaiting(Source::Winner(index)) => from("Winner", index),
                Slot::Awaiting(Source::Loser(index)) => from("Loser", index),
                _ => String::new(),
            };
            return MatchLine {
                id: None,
                seed: String::new(),
                name,
                score: String::new(),
                won: false,
            };
        };
        let id = self.tournament.ranking()[seed.0];
        let points: Vec<Points> = pairing
            .into_iter()
            .flat_map(|pairing| pairing.points_of(id, &self.tournament.settings().scoring))
            .collect();
        MatchLine {
            id: Some(id),
            seed: (seed.0 + 1).to_string(),
            name: self.names.of(id).to_owned(),
            score: if points.is_empty() {
                String::new()
            } else {
                points.into_iter().sum::<Points>().to_string()
            },
            won: each.winner == Some(seed),
        }
    }

    fn place_of(&self, round: usize, game: usize) -> String {
        match self.table_and_time(round, game) {
            (board, Some(start)) => format!("Game {game} · board {board} at {start}"),
            (board, None) => format!("Game {game} · board {board}"),
        }
    }
}
