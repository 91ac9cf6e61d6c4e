//! A match as a card of its boards, derived from the pairings and byes at its table.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{LineUp, MatchId, Teams};
use crate::{
    chess::{
        EntryId, Outcome,
        teams::{BoardResult, TeamId},
    },
    tournament::{GameView, Reason, Refusal, Report},
};

/// A match with its boards. Each pair of things in it has the first team's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub id: MatchId,
    pub round: usize,
    pub table: usize,
    pub teams: [TeamId; 2],
    /// From board 1.
    pub boards: Vec<CardBoard>,
}

/// One board of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardBoard {
    /// `None` for a team that left the board empty.
    pub players: [Option<EntryId>; 2],
    /// There is one if both teams have a player.
    pub game: Option<GameView>,
}

impl Card {
    /// Who sits at each board for one of the two teams.
    pub fn line_up(&self, side: usize) -> LineUp {
        self.boards.iter().map(|board| board.players[side]).collect()
    }

    /// Its games, in board order.
    pub fn games(&self) -> impl Iterator<Item = GameView> {
        self.boards.iter().filter_map(|board| board.game)
    }
}

impl CardBoard {
    /// The board as one of the two teams had it.
    pub fn result(&self, side: usize) -> BoardResult {
        let is_ours = |player| self.players[side] == Some(player);
        match self.game.map(|game| game.state()) {
            None => BoardResult::Forfeit { won: self.players[side].is_some() },
            Some(Report::Playing | Report::Owed) => BoardResult::Open,
            Some(Report::Win(winner)) if is_ours(winner) => BoardResult::Played(Outcome::Win),
            Some(Report::Draw) => BoardResult::Played(Outcome::Draw),
            Some(Report::HalfOnly(player)) if is_ours(player) => BoardResult::Played(Outcome::Draw),
            Some(Report::Win(_) | Report::HalfOnly(_) | Report::DoubleLoss) => {
                BoardResult::Played(Outcome::Loss)
            }
            Some(Report::ForfeitWin(winner)) => BoardResult::Forfeit { won: is_ours(winner) },
            Some(Report::DoubleForfeit) => BoardResult::Forfeit { won: false },
        }
    }

    /// Whether its game has been played to a result, which fixes who sits there.
    pub fn is_played(&self) -> bool {
        matches!(self.result(0), BoardResult::Played(_))
    }
}

impl Teams {
    /// The matches of some rounds, published or not, by round and then by table.
    pub fn cards(&self, rounds: RangeInclusive<usize>) -> Vec<Card> {
        let mut cards = BTreeMap::new();
        for (&id, found) in self.state().matches.iter().filter(|(_, it)| rounds.contains(&it.round))
        {
            let boards = vec![CardBoard::default(); self.options().boards];
            let (round, table, teams) = (found.round, found.table, found.teams);
            cards.insert((round, table), Card { id, round, table, teams, boards });
        }
        let mut seat = |round, board, player: EntryId, game| {
            let (table, place) = self.table_of(board);
            if let Some(card) = cards.get_mut(&(round, table)) {
                let side = usize::from(self.entries[&player].team != Some(card.teams[0]));
                (card.boards[place].players[side], card.boards[place].game) = (Some(player), game);
            }
        };
        for (&id, pairing) in self.pairings.iter().filter(|(_, it)| rounds.contains(&it.round)) {
            for player in [pairing.white, pairing.black] {
                seat(pairing.round, pairing.board, player, pairing.views(id).next());
            }
        }
        for round in rounds {
            for (player, bye) in self.byes_in(round) {
                if let Reason::Unopposed(board) = bye.reason {
                    seat(round, board, player, None);
                }
            }
        }
        cards.into_values().collect()
    }

    /// One match, or a refusal if it has gone.
    pub fn card(&self, id: MatchId) -> Result<Card, Refusal> {
        let round = self.state().matches.get(&id).ok_or(Refusal::MatchIsGone)?.round;
        self.cards(round..=round).into_iter().find(|card| card.id == id).ok_or(Refusal::MatchIsGone)
    }

    /// The match that a game is a board of.
    pub fn match_of(&self, game: GameView) -> Option<MatchId> {
        let (table, _) = self.table_of(game.board);
        self.state().matches_in(game.round).find(|(_, it)| it.table == table).map(|(id, _)| id)
    }

    /// The table that one of a round's boards is at, and its place there from 0.
    pub fn table_of(&self, board: usize) -> (usize, usize) {
        let (before, boards) = (board.saturating_sub(1), self.options().boards);
        (before / boards + 1, before % boards)
    }

    /// The number among a round's boards of the one at a table's `place`.
    pub fn board_at(&self, table: usize, place: usize) -> usize {
        (table - 1) * self.options().boards + place + 1
    }

    /// How many boards a round needs if every team comes.
    pub fn boards_set_out(&self) -> usize {
        self.state().teams.len() / 2 * self.options().boards
    }
}
