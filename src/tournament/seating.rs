//! Changes to a round made by hand, in a draft or after publishing.

use std::collections::{BTreeSet, HashMap};

use super::{
    Absence, Action, Bye, Game, GameId, GameView, NameStyle, Pairing, PairingId, Reason, Refusal,
    Report, Seat, Tournament,
};
use crate::{
    chess::{ByeKind, EntryId},
    pairing::{
        Board,
        swiss::{club, club::Breach},
    },
};

/// Why a player has no game to play now, and so may be given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Bye,
    OpponentAway,
    /// Not in the room when the round was paired, but may have arrived since.
    Away,
}

impl Tournament {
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
        let games = (0..self.games_per_round())
            .map(|_| Game { id: GameId(self.new_id()), result: None, owed })
            .collect();
        let id = PairingId(self.new_id());
        let pairing = Pairing::new(round, board, pair, games, reason);
        self.pairings.insert(id, pairing);
        id
    }

    /// The players of a published round who are not playing it, in ranking order.
    pub fn idle_players(&self, round: usize) -> Vec<(EntryId, Idle)> {
        let boards = self.first_games(round);
        let game_of: HashMap<_, _> =
            boards.iter().flat_map(|game| game.players().map(|player| (player, game))).collect();
        let idle = |id| Some((id, self.idleness((round, id), game_of.get(&id).copied())?));
        self.active_players().filter_map(idle).collect()
    }

    fn idleness(&self, seat: Seat, game: Option<&GameView>) -> Option<Idle> {
        let Some(&game) = game else {
            let is_here = self.byes.contains_key(&seat) && !self.is_away(seat);
            return Some(if is_here { Idle::Bye } else { Idle::Away });
        };
        // Whoever still has one game of a match to play, or has played one, is not idle.
        let each: Option<Vec<Idle>> =
            self.games_with(game).map(|game| self.idleness_in(game, seat)).collect();
        each?.pop()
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

    /// Makes one more board and moves no other. In a published round a broken rule is refused
    /// until `insist`; a draft shows its warnings on the page instead.
    pub fn pair_by_hand(
        &mut self,
        round: usize,
        pair: [EntryId; 2],
        insist: bool,
    ) -> Result<Action, Refusal> {
        let published = self.rounds.get(&round).ok_or(Refusal::RoundIsGone(round))?.published;
        if !self.is_swiss() {
            return Err(Refusal::NotInThisFormat);
        }
        self.require_two_players(pair)?;
        if published {
            self.call_up(round, pair)?;
        } else {
            pair.iter().for_each(|&player| self.take_into_draft((round, player)));
        }
        let (board, breaches) = self.judge_pair(round, pair);
        if published && !insist && !breaches.is_empty() {
            let names = self.names(NameStyle::Full);
            let name = |id| names.of(id).to_owned();
            let warnings = breaches.iter().flat_map(|breach| breach.sentences(&name)).collect();
            return Err(Refusal::BreaksRules { round, pair, warnings });
        }
        self.seat_pairs(round, [(board, Reason::ByHand)]);
        Ok(Action::PairedByHand { round, players: board })
    }

    pub(super) fn require_two_players(&self, [first, second]: [EntryId; 2]) -> Result<(), Refusal> {
        self.entry(first)?;
        self.entry(second)?;
        if first == second { Err(Refusal::SamePlayerTwice) } else { Ok(()) }
    }

    /// Frees two idle players of a published round. An opponent left behind keeps a forfeit win as
    /// a full-point bye, and is otherwise marked away.
    fn call_up(&mut self, round: usize, pair: [EntryId; 2]) -> Result<(), Refusal> {
        let boards = self.boards(round);
        let games = pair.map(|player| boards.iter().find(|game| game.includes(player)));
        let idleness = [0, 1].map(|side| self.idleness((round, pair[side]), games[side]));
        if let Some(busy) = idleness.iter().position(Option::is_none) {
            return Err(Refusal::AlreadyHasAGame(self.full_name(pair[busy]), round));
        }
        for (player, game) in pair.into_iter().zip(games) {
            let Some(game) = game.filter(|game| !pair.contains(&game.opponent_of(player))) else {
                continue;
            };
            let left = (round, game.opponent_of(player));
            if self.idleness(left, Some(game)) == Some(Idle::OpponentAway) {
                let kind =
                    if game.result.is_some() { ByeKind::FullPoint } else { ByeKind::HalfPoint };
                self.byes.insert(left, Bye { kind, reason: Reason::GameNotPlayed });
            } else {
                let absence = self.usual_absence(left);
                self.absences.insert(left, absence);
                self.byes.extend(absence.bye().map(|bye| (left, bye)));
            }
        }
        for player in pair {
            self.unseat((round, player));
            self.absences.remove(&(round, player));
        }
        Ok(())
    }

    /// Unseats a player who is about to get a board, and so is no longer away with a bye.
    fn take_into_draft(&mut self, seat: Seat) {
        self.unseat(seat);
        if self.absences.get(&seat) != Some(&Absence::Owes) {
            self.absences.remove(&seat);
        }
    }

    /// The pair with the colours it is due, White first, and the rules it would break.
    fn judge_pair(&self, round: usize, pair: [EntryId; 2]) -> ([EntryId; 2], Vec<Breach>) {
        let request = self.request(round, &pair);
        let table = &request.position.table;
        let seeds = self.seeds();
        let [first, second] = pair.map(|player| seeds[&player]);
        let board = club::board_for(&request.position, first, second);
        ([table[board.white].id, table[board.black].id], club::breaches(&request, board))
    }

    /// Each of two players takes the other's place in a draft, whether a board or the bye.
    pub fn swap_players(&mut self, round: usize, pair: [EntryId; 2]) -> Result<Action, Refusal> {
        self.require_draft(round)?;
        self.require_two_players(pair)?;
        let boards = self.boards(round);
        let games = pair.map(|player| boards.iter().find(|game| game.includes(player)).copied());
        if let [Some(first), Some(second)] = games
            && first.id == second.id
        {
            return self.swap_colors(first.id, first.white);
        }
        let byes = pair.map(|player| self.byes.get(&(round, player)).map(|bye| bye.kind));
        pair.iter().for_each(|&player| self.take_into_draft((round, player)));
        let mut places = [0, 1];
        places.sort_by_key(|&side| games[side].map(|game| game.board));
        for side in places {
            let incomer = pair[1 - side];
            if let Some(game) = games[side] {
                let (board, _) = self.judge_pair(round, [incomer, game.opponent_of(pair[side])]);
                self.seat_pairs(round, [(board, Reason::ByHand)]);
            } else if let Some(kind) = byes[side] {
                self.byes.insert((round, incomer), Bye { kind, reason: Reason::ByHand });
            }
        }
        Ok(Action::PlayersSwapped { round, players: pair })
    }

    /// Gives a bye to a player with no board, or changes the kind of one, in any round.
    pub fn set_bye(&mut self, seat: Seat, kind: ByeKind) -> Result<Action, Refusal> {
        let (round, player) = seat;
        self.entry(player)?;
        self.rounds.get(&round).ok_or(Refusal::RoundIsGone(round))?;
        if self.is_drop_in() || self.is_knockout() {
            return Err(Refusal::NotInThisFormat);
        }
        if self.pairing_at(seat).is_some() {
            return Err(Refusal::AlreadyHasAGame(self.full_name(player), round));
        }
        let bye = self.byes.entry(seat).or_insert(Bye { kind, reason: Reason::ByHand });
        if bye.kind != kind && !matches!(bye.reason, Reason::Settled(_)) {
            bye.reason = Reason::ByHand;
        }
        bye.kind = kind;
        Ok(Action::ByeSet { round, player, kind })
    }

    /// The rules that the draft's boards and bye break, however they came about.
    pub fn draft_breaches(&self) -> Vec<Breach> {
        let Some(round) = self.draft() else { return Vec::new() };
        let request = self.request_behind(round);
        let seeds = self.seeds();
        let on_boards = self.first_games(round).into_iter().flat_map(|game| {
            let board = Board { white: seeds[&game.white], black: seeds[&game.black] };
            club::breaches(&request, board)
        });
        let on_byes = self
            .byes_in(round)
            .filter(|(_, bye)| bye.kind == ByeKind::Pairing)
            .flat_map(|(player, _)| club::bye_breaches(&request, seeds[&player]));
        on_boards.chain(on_byes).collect()
    }
}
