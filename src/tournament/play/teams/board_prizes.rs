//! The best player on each board.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::{Card, CardBoard, Teams};
use crate::{
    chess::{
        EntryId, Points,
        limits::PODIUM,
        teams::{BoardResult, TeamId},
    },
    standings::share_ranks,
    tournament::{GameView, Report},
};

/// How a player did, among those whose usual board is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardScore {
    pub player: EntryId,
    pub team: TeamId,
    /// From 1. After two who share 1 comes 3.
    pub rank: usize,
    pub is_shared: bool,
    /// From every board that they sat at, with wins by forfeit.
    pub points: Points,
    pub games: usize,
}

impl BoardScore {
    /// Whether it has earned one of its board's top places.
    pub fn is_placed(&self) -> bool {
        self.rank <= PODIUM && self.points > Points::ZERO
    }

    /// Whether it wins or shares its board's prize.
    pub fn is_best(&self) -> bool {
        self.rank == 1 && self.points > Points::ZERO
    }
}

impl Teams {
    /// A player's board is the one they sat at most, or the highest of those. Most points come
    /// first, and then fewest games. Whoever has played no game over the board, or has moved to
    /// another section, is left out.
    pub(super) fn board_scores(&self, cards: &[Card]) -> Vec<Vec<BoardScore>> {
        let (mut records, mut has_played) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
        for card in cards {
            for (place, board) in card.boards.iter().enumerate() {
                for side in [0, 1].into_iter().filter(|&it| board.result(it) != BoardResult::Open) {
                    let Some(player) = board.players[side] else { continue };
                    let record = records.entry((player, card.teams[side])).or_default();
                    record.push((place, board.result(side)));
                    has_played.extend(Some(player).filter(|_| self.was_played(board)));
                }
            }
        }
        records.retain(|(it, _), _| has_played.contains(it) && !self.entries[it].has_moved);
        let scoring = self.options().scoring(self.settings.scoring);
        let mut boards = vec![Vec::new(); scoring.boards];
        for ((player, team), record) in records {
            let times = |&place: &usize| Reverse(record.iter().filter(|it| it.0 == place).count());
            let usual = (0..scoring.boards).min_by_key(times).unwrap_or(0);
            let points = record.iter().map(|&(_, result)| scoring.of_board(result)).sum();
            let games = record.len();
            boards[usual].push(BoardScore {
                player,
                team,
                rank: 0,
                is_shared: false,
                points,
                games,
            });
        }
        let merit = |score: &BoardScore| (Reverse(score.points), score.games);
        for scores in &mut boards {
            scores.sort_by_key(merit);
            share_ranks(
                scores,
                |a, b| merit(a) == merit(b),
                |score, rank, is_shared| (score.rank, score.is_shared) = (rank, is_shared),
            );
        }
        boards
    }

    /// An owed board that was settled as a half each is kept as an unrated draw.
    fn was_played(&self, board: &CardBoard) -> bool {
        let is_settled = |game: GameView| {
            game.state() == Report::Draw && self.pairings[&game.pairing].games[0].is_unrated
        };
        board.is_played() && !board.game.is_some_and(is_settled)
    }
}
