//! A planned tournament's sittings, and each game's place in them.

use super::View;
use crate::planner::Sitting;

/// What the public timetable shows.
pub struct TimetableView {
    pub rows: Vec<TimetableRow>,
    pub finish: String,
}

/// A sitting, or lunch.
pub struct TimetableRow {
    pub start: String,
    pub what: String,
}

impl View<'_> {
    /// The board that a round's game is really played on, and when, if there is a timetable.
    pub fn table_and_time(&self, round: usize, board: usize) -> (usize, Option<String>) {
        let sittings = &self.derived.progress().sittings;
        let from = sittings
            .partition_point(|sitting| (sitting.round, *sitting.boards.end()) < (round, board));
        let (board, start) = match sittings.get(from).filter(|sitting| sitting.round == round) {
            Some(sitting) => (board + 1 - sitting.boards.start(), Some(sitting.start.to_string())),
            None => (self.derived.room_board(round, board).unwrap_or(board), None),
        };
        (self.tournament.hall_board(board), start)
    }

    /// `None` if the tournament has no timetable.
    pub fn timetable(&self) -> Option<TimetableView> {
        let sittings = &self.derived.progress().sittings;
        let (finish, lunch) = (sittings.last()?.end, self.tournament.settings().timing?.lunch);
        let rounds = sittings.chunk_by(|a, b| a.round == b.round);
        let name = |sitting: &Sitting, place: usize, of: usize| match of {
            1 => format!("Round {}", sitting.round),
            _ => format!("Round {}, sitting {place} of {of}", sitting.round),
        };
        let mut rows: Vec<_> = rounds
            .flat_map(|round| {
                round.iter().zip(1..).map(|(s, place)| (s.start, name(s, place, round.len())))
            })
            .collect();
        let is_during_play = |start| sittings[0].start < start && start < finish;
        rows.extend(
            lunch
                .map(|lunch| (lunch.start(), "Lunch".to_owned()))
                .filter(|&(start, _)| is_during_play(start)),
        );
        rows.sort();
        let rows =
            rows.into_iter().map(|(start, what)| TimetableRow { start: start.to_string(), what });
        Some(TimetableView { rows: rows.collect(), finish: finish.to_string() })
    }
}
