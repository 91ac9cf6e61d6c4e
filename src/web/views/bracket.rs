//! A knockout's bracket, as columns of matches.

use super::View;
use crate::{
    chess::{EntryId, Points},
    pairing::knockout::{Match, Slot, Source, Stage},
    tournament::Pairing,
};

/// What fits a sheet of A4 or the big screen with every name legible: a draw of sixteen.
const COLUMNS_IN_A_PART: usize = 4;
const MATCHES_IN_A_COLUMN: usize = 8;

/// As much of a bracket as can be shown at once.
pub struct BracketPart {
    pub title: String,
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
    /// Its number in its round.
    pub game: usize,
    pub board: usize,
    /// Its time, if there is a timetable.
    pub start: Option<String>,
    pub lines: [MatchLine; 2],
}

/// One side of a match: a player, or where they will come from.
pub enum MatchLine {
    Player { id: EntryId, seed: Option<usize>, name: String, score: Option<Points>, won: bool },
    Awaiting { is_winner: bool, round: usize, game: usize },
    Empty,
}

impl BracketPart {
    /// Whether someone in it is still to play.
    pub fn is_in_play(&self) -> bool {
        let mut matches = self.columns.iter().flat_map(|column| &column.matches).flatten();
        matches.any(|MatchView { lines, .. }| {
            lines.iter().any(|line| matches!(line, MatchLine::Player { .. }))
                && !lines.iter().any(|line| matches!(line, MatchLine::Player { won: true, .. }))
        })
    }

    /// Cuts it into runs of columns, and each run into bands whose matches feed only each other.
    fn cut_to_fit(mut self) -> Vec<Self> {
        let mut pieces: Vec<Vec<Column>> = Vec::new();
        for run in self.columns.chunks_mut(COLUMNS_IN_A_PART) {
            let bands = run[0].matches.len().div_ceil(MATCHES_IN_A_COLUMN);
            pieces.extend(
                (0..bands).map(|band| {
                    run.iter_mut().filter_map(|all| all.take_band(band, bands)).collect()
                }),
            );
        }
        let total = pieces.len();
        let title = |number: usize| match total {
            1 => self.title.clone(),
            _ => format!("{}, part {number} of {total}", self.title),
        };
        pieces.into_iter().zip(1..).map(|(columns, n)| Self { title: title(n), columns }).collect()
    }
}

impl Column {
    /// Takes out one of so many equal bands, from the top. `None` if it holds only byes.
    fn take_band(&mut self, index: usize, bands: usize) -> Option<Self> {
        let size = self.matches.len().div_ceil(bands);
        let band = self.matches.chunks_mut(size).nth(index)?;
        let matches: Vec<_> = band.iter_mut().map(Option::take).collect();
        let is_played = matches.iter().any(Option::is_some);
        is_played.then(|| Self { title: self.title.clone(), merges: self.merges, matches })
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
                let game = each.board?;
                let (board, start) = self.table_and_time(each.round, game);
                let pairing = made.get(&index).map(|id| &tournament.pairings()[id]);
                let lines = each.slots.map(|slot| self.match_line(&bracket, each, slot, pairing));
                Some(MatchView { game, board, start, lines })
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
                _ => sections.push(BracketPart { title: title.into(), columns: vec![column] }),
            }
        }
        sections.into_iter().flat_map(BracketPart::cut_to_fit).collect()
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
        let awaiting = |is_winner, index: usize| MatchLine::Awaiting {
            is_winner,
            round: bracket[index].round,
            game: bracket[index].board.unwrap_or(0),
        };
        let seed = match slot {
            Slot::Player(seed) => seed,
            Slot::Awaiting(Source::Winner(index)) => return awaiting(true, index),
            Slot::Awaiting(Source::Loser(index)) => return awaiting(false, index),
            _ => return MatchLine::Empty,
        };
        let (id, scoring) =
            (self.tournament.ranking()[seed.0], &self.tournament.settings().scoring);
        let points = pairing.into_iter().flat_map(|pairing| pairing.points_of(id, scoring));
        MatchLine::Player {
            id,
            // A playoff's seeds are the places in the tournament before it.
            seed: Some(seed.0 + 1).filter(|&place| self.shows_place(place)),
            name: self.names.of(id).to_owned(),
            score: points.reduce(|sum, game| sum + game),
            won: each.winner == Some(seed),
        }
    }
}
