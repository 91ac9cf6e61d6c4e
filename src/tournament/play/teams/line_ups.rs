//! Who sits at each board: those who are here in squad order, unless the organiser says otherwise.

use std::collections::HashMap;

use super::{Card, MatchId, Teams};
use crate::{
    chess::{ByeKind, Color, EntryId, teams::TeamId},
    tournament::{Absence, Action, Bye, Reason, Refusal, soundness::all_differ},
};

/// A team's player at each board, from board 1. `None` is an empty board.
pub type LineUp = Vec<Option<EntryId>>;

/// How a line-up breaks the usual rules. It is allowed all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongOrder {
    /// `above` has the higher board, but is lower in the squad.
    Reversed { above: EntryId, below: EntryId },
    /// This board is empty, and a lower one is not.
    EmptyBoard(usize),
}

impl WrongOrder {
    /// The first thing that is wrong with a squad's line-up.
    pub fn of(line_up: &[Option<EntryId>], squad: &[EntryId]) -> Option<Self> {
        let place = |player| squad.iter().position(|&other| other == player);
        line_up.windows(2).zip(1..).find_map(|(pair, board)| match (pair[0], pair[1]?) {
            (None, _) => Some(Self::EmptyBoard(board)),
            (Some(above), below) => {
                (place(above) > place(below)).then_some(Self::Reversed { above, below })
            }
        })
    }
}

impl Teams {
    /// Changes one team's line-up, on the boards whose games have not been played. `seen` is what
    /// the sender's page showed. A player who was marked away is here after all.
    pub fn set_line_up(
        &mut self,
        id: MatchId,
        team: TeamId,
        mut line_up: LineUp,
        seen: Option<&LineUp>,
    ) -> Result<Action, Refusal> {
        let card = self.card(id)?;
        let side = self.state().matches[&id].side_of(team).ok_or(Refusal::MatchIsGone)?;
        let (round, old) = (card.round, card.line_up(side));
        let action = Action::LineUpChanged { round, team };
        line_up.resize(old.len(), None);
        if line_up == old {
            return Ok(action);
        } else if seen.is_some_and(|seen| *seen != old) {
            return Err(Refusal::LineUpHasChanged(team));
        }
        for ((board, &new), number) in card.boards.iter().zip(&line_up).zip(1..) {
            if new != board.players[side] && board.is_played() {
                return Err(Refusal::BoardHasResult(number));
            }
        }
        for &player in line_up.iter().flatten() {
            let entry = self.entry(player)?;
            if entry.team != Some(team) || entry.withdrawn && !old.contains(&Some(player)) {
                return Err(Refusal::NotInSquad { player, team });
            } else if !all_differ(line_up.iter().filter(|it| **it == Some(player))) {
                return Err(Refusal::OnTwoBoards(player));
            }
            self.0.absences.remove(&(round, player));
        }
        let squad = self.squads().remove(&team).unwrap_or_default();
        let is_by_hand = line_up != self.usual_line_up(round, &squad);
        self.state_mut().matches.entry(id).and_modify(|it| it.is_by_hand[side] = is_by_hand);
        let mut line_ups = [0, 1].map(|side| card.line_up(side));
        line_ups[side] = line_up;
        self.seat(&card, &line_ups);
        Ok(action)
    }

    /// Those of a squad who are here for a round, in order.
    pub(super) fn present(&self, round: usize, squad: &[EntryId]) -> impl Iterator<Item = EntryId> {
        let is_here =
            move |it: &EntryId| !self.entries[it].withdrawn && !self.is_away((round, *it));
        squad.iter().copied().filter(is_here)
    }

    /// Those of a squad who are here for a match, and have no board in it.
    pub fn reserves(&self, card: &Card, side: usize, squad: &[EntryId]) -> Vec<EntryId> {
        let line_up = card.line_up(side);
        let is_reserve = |&player: &EntryId| {
            self.byes.contains_key(&(card.round, player)) && !line_up.contains(&Some(player))
        };
        self.present(card.round, squad).filter(is_reserve).collect()
    }

    /// A short team leaves its lowest boards empty.
    pub(super) fn usual_line_up(&self, round: usize, squad: &[EntryId]) -> LineUp {
        let mut present = self.present(round, squad);
        (0..self.options().boards).map(|_| present.next()).collect()
    }

    /// Gives each team back the line-up that was made for it by hand in the draft of `before`,
    /// which has been paired again since. Anyone who has gone is replaced.
    pub(in crate::tournament) fn restore_line_ups(&mut self, before: &Self) {
        let Some(round) = before.draft() else { return };
        let mut chosen = HashMap::new();
        for card in before.cards(round..=round) {
            let sides = [0, 1].into_iter().filter(|&it| before.is_by_hand(&card, it));
            chosen.extend(sides.map(|side| (card.teams[side], card.line_up(side))));
        }
        let squads = self.squads();
        for card in self.cards(round..=round) {
            let line_ups = [0, 1].map(|side| {
                let Some(old) = chosen.get(&card.teams[side]) else { return card.line_up(side) };
                let present = Vec::from_iter(self.present(round, &squads[&card.teams[side]]));
                let mut free = present.iter().copied().filter(|&it| !old.contains(&Some(it)));
                let mut kept =
                    |it| Some(it).filter(|it| present.contains(it)).or_else(|| free.next());
                old.iter().map(|seat| seat.and_then(&mut kept)).collect()
            });
            self.seat(&card, &line_ups);
            let is_by_hand = card.teams.map(|team| chosen.contains_key(&team));
            self.state_mut().matches.entry(card.id).and_modify(|it| it.is_by_hand = is_by_hand);
        }
    }

    /// Whether the organiser chose one team's line-up in a match.
    pub fn is_by_hand(&self, card: &Card, side: usize) -> bool {
        self.state().matches[&card.id].is_by_hand[side]
    }

    /// Makes a draft's line-ups follow the register and the squads as they are now. One that was
    /// made by hand stays, but for its empty boards.
    pub(super) fn line_up_draft(&mut self) {
        let Some(round) = self.draft() else { return };
        let (squads, unseated) = (self.squads(), self.unseated());
        for card in self.cards(round..=round) {
            let mut players = card.teams.iter().flat_map(|team| &squads[team]);
            let refills = players.any(|it| unseated.contains(it));
            let line_ups = [0, 1].map(|side| {
                let squad = &squads[&card.teams[side]];
                if !self.is_by_hand(&card, side) {
                    return self.usual_line_up(round, squad);
                }
                let mut line_up = card.line_up(side);
                if refills {
                    self.fill_empty_boards(&mut line_up, round, squad, &unseated);
                }
                line_up
            });
            self.seat(&card, &line_ups);
        }
        for player in self.unseated() {
            self.sit_out(round, player);
        }
    }

    /// Gives the empty boards to the next in the squad who are here and free.
    fn fill_empty_boards(
        &self,
        line_up: &mut LineUp,
        round: usize,
        squad: &[EntryId],
        unseated: &[EntryId],
    ) {
        let present = self.present(round, squad);
        let mut free: Vec<_> = present.filter(|&it| !line_up.contains(&Some(it))).collect();
        // Whoever lost only their opponent gets their own board back.
        free.sort_by_key(|player| !unseated.contains(player));
        let empty = line_up.iter_mut().filter(|seat| seat.is_none());
        empty.zip(free).for_each(|(seat, player)| *seat = Some(player));
    }

    /// Writes down both line-ups. A board whose players stay keeps its game, and so its result.
    pub(super) fn seat(&mut self, card: &Card, line_ups: &[LineUp; 2]) {
        let (round, wanted) = (card.round, |place: usize| line_ups.each_ref().map(|it| it[place]));
        let places = 0..card.boards.len();
        let changed: Vec<_> = places.filter(|&it| card.boards[it].players != wanted(it)).collect();
        for board in changed.iter().map(|&place| card.boards[place]) {
            board.game.and_then(|game| self.0.pairings.remove(&game.pairing));
            board.players.into_iter().flatten().for_each(|player| self.sit_out(round, player));
        }
        let is_put_off = card.games().any(|game| game.owed) && card.games().all(|game| game.owed);
        for place in changed {
            let board = self.board_at(card.table, place);
            match wanted(place) {
                [Some(first), Some(second)] => {
                    let is_white = self.options().color_on(place) == Color::White;
                    let pair = if is_white { [first, second] } else { [second, first] };
                    pair.iter().for_each(|&player| drop(self.0.byes.remove(&(round, player))));
                    let id = self.seat_pair(round, board, pair, Reason::LineUp);
                    let owed = card.boards[place].game.map_or(is_put_off, |game| game.owed);
                    self.0.pairings.entry(id).and_modify(|pairing| pairing.games[0].owed = owed);
                }
                [Some(alone), None] | [None, Some(alone)] => {
                    let bye = Bye { kind: ByeKind::FullPoint, reason: Reason::Unopposed(board) };
                    self.0.byes.insert((round, alone), bye);
                }
                [None, None] => {}
            }
        }
    }

    pub(super) fn sit_out(&mut self, round: usize, player: EntryId) {
        let away = self.absences.get(&(round, player)).copied().and_then(Absence::bye);
        let reserve = Bye { kind: ByeKind::ZeroPoint, reason: Reason::Reserve };
        self.0.byes.insert((round, player), away.unwrap_or(reserve));
    }
}
