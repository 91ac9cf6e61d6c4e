//! Who has a board or a bye in a round, and who has neither.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashMapExt};

use super::{
    Absence, Action, Bye, Game, GameId, GameView, Pairing, PairingId, Reason, Refusal, Report,
    Seat, Tournament,
};
use crate::chess::{ByeKind, EntryId};

/// Why a player has no game to play now, and so may be given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Bye,
    OpponentAway,
    /// Not in the room when the round was paired, but may have arrived since.
    Away,
}

impl Tournament {
    /// The byes of one round.
    pub fn byes_in(&self, round: usize) -> impl Iterator<Item = (EntryId, &Bye)> {
        let seats = (round, EntryId(0))..=(round, EntryId(u32::MAX));
        self.byes.range(seats).map(|(&(_, player), bye)| (player, bye))
    }

    /// The players to whom the draft has given neither a board nor a bye, in ranking order.
    pub fn unseated(&self) -> Vec<EntryId> {
        let Some(round) = self.draft() else { return Vec::new() };
        let on_boards = self.boards(round).into_iter().flat_map(|game| game.players());
        let seated: BTreeSet<_> = on_boards.chain(self.byes_in(round).map(|(id, _)| id)).collect();
        self.active_players().filter(|id| !seated.contains(id)).collect()
    }

    /// Whether a player has a board in a round, with or without an opponent.
    pub(super) fn is_seated(&self, seat: Seat) -> bool {
        self.byes.get(&seat).map_or_else(|| self.pairing_at(seat).is_some(), Bye::is_at_a_board)
    }

    /// Takes a player's board or bye away, which leaves any opponent unseated too.
    pub(super) fn unseat(&mut self, seat: Seat) {
        self.byes.remove(&seat);
        if let Some(pairing) = self.pairing_at(seat) {
            self.pairings.remove(&pairing);
        }
    }

    /// Gives each pair, White first, the lowest board that is free.
    pub(super) fn seat_pairs(
        &mut self,
        round: usize,
        pairs: impl IntoIterator<Item = ([EntryId; 2], Reason)>,
    ) {
        let taken: BTreeSet<_> = self.boards(round).iter().map(|game| game.board).collect();
        let free_boards = (1..).filter(|board| !taken.contains(board));
        for ((pair, reason), board) in pairs.into_iter().zip(free_boards) {
            self.seat_pair(round, board, pair, reason);
        }
    }

    pub(super) fn seat_pair(
        &mut self,
        round: usize,
        board: usize,
        pair: [EntryId; 2],
        reason: Reason,
    ) -> PairingId {
        let owed = pair.iter().any(|&id| self.absences.get(&(round, id)) == Some(&Absence::Owes));
        let games = (0..self.rules().games_per_round)
            .map(|_| Game { owed, ..Game::new(GameId(self.new_id())) })
            .collect();
        let id = PairingId(self.new_id());
        let pairing = Pairing::new(round, board, pair, games, reason);
        self.pairings.insert(id, pairing);
        id
    }

    /// The players of a published round who are not playing it, in ranking order.
    pub fn idle_players(&self, round: usize) -> Vec<(EntryId, Idle)> {
        let boards = self.first_games(round);
        let mut game_of = HashMap::with_capacity(2 * boards.len());
        game_of.extend(boards.iter().flat_map(|game| game.players().map(|player| (player, game))));
        let idle = |id| Some((id, self.idleness((round, id), game_of.get(&id).copied())?));
        self.active_players().filter_map(idle).collect()
    }

    pub(super) fn idleness(&self, seat: Seat, game: Option<&GameView>) -> Option<Idle> {
        let Some(&game) = game else {
            if self.absences.get(&seat) == Some(&Absence::PlayingMakeUp) && self.owes_a_game(seat.1)
            {
                return None;
            }
            let is_here = self.byes.contains_key(&seat) && !self.is_away(seat);
            return Some(if is_here { Idle::Bye } else { Idle::Away });
        };
        // Whoever still has one game of a match to play, or has played one, is not idle.
        self.idleness_in(game, seat)?;
        let each: Option<Vec<Idle>> =
            self.games_with(game).map(|game| self.idleness_in(game, seat)).collect();
        each?.pop()
    }

    fn owes_a_game(&self, player: EntryId) -> bool {
        self.games().any(|game| game.includes(player) && game.state() == Report::Owed)
    }

    fn idleness_in(&self, game: GameView, seat @ (round, player): Seat) -> Option<Idle> {
        match game.state() {
            Report::ForfeitWin(winner) if winner == player => Some(Idle::OpponentAway),
            Report::ForfeitWin(_) | Report::DoubleForfeit => Some(Idle::Away),
            Report::Owed if self.is_away(seat) => Some(Idle::Away),
            Report::Owed if self.is_away((round, game.opponent_of(player))) => {
                Some(Idle::OpponentAway)
            }
            Report::Owed
            | Report::Playing
            | Report::Win(_)
            | Report::Draw
            | Report::HalfOnly(_)
            | Report::DoubleLoss => None,
        }
    }

    pub(super) fn require_two_players(&self, [first, second]: [EntryId; 2]) -> Result<(), Refusal> {
        self.entry(first)?;
        self.entry(second)?;
        if first == second { Err(Refusal::SamePlayerTwice) } else { Ok(()) }
    }

    /// Gives a bye to a player with no board, or changes the kind of one, in any round.
    pub fn set_bye(&mut self, seat: Seat, kind: ByeKind) -> Result<Action, Refusal> {
        let (round, player) = seat;
        self.entry(player)?;
        self.rounds.get(&round).ok_or(Refusal::RoundIsGone(round))?;
        if !self.rules().has_byes {
            return Err(Refusal::NotInThisFormat);
        }
        if self.pairing_at(seat).is_some() {
            return Err(Refusal::AlreadyHasAGame { player, round });
        }
        let bye = self.byes.entry(seat).or_insert(Bye { kind, reason: Reason::ByHand });
        if bye.kind != kind && !matches!(bye.reason, Reason::Settled(_)) {
            bye.reason = Reason::ByHand;
        }
        bye.kind = kind;
        Ok(if self.rules().has_values() {
            Action::AttendanceSet { round, player, kind }
        } else {
            Action::ByeSet { round, player, kind }
        })
    }
}
