//! Asks the pairer for a Swiss round, and writes down its answer.
//!
//! Pairing has three steps, so that the slow one can run outside the transaction: `prepare` makes
//! room and returns the request, the pairer answers it, and `seat_proposal` takes the answer.

use std::{collections::BTreeSet, sync::Arc};

use jiff::civil::Date;

use super::Swiss;
use crate::{
    chess::{ByeKind, Crosstable, EntryId, Seed},
    pairing::swiss::{
        Position, club,
        club::{DeadEnd, Proposal, Request},
    },
    tournament::{
        Absence, Action, Bye, GameView, Pairing, Reason, Refusal, Register, Round, Tournament,
    },
};

/// What the organiser asks of the pairer.
#[derive(Clone, Debug)]
pub enum PairingOrder {
    /// Pairs the round from its register. It is published only if the pairer has nothing to tell.
    Round { register: Register, publish: bool },
    /// Pairs a draft afresh.
    Again(usize),
    /// Pairs the players whom a draft has not yet seated.
    Rest(usize),
    /// Gives this player a draft's bye, and pairs again all but the boards made by hand.
    ByeTo(usize, EntryId),
}

impl PairingOrder {
    fn round(&self) -> usize {
        match self {
            Self::Round { register, .. } => register.round,
            Self::Again(round) | Self::Rest(round) | Self::ByeTo(round, _) => *round,
        }
    }
}

impl Swiss {
    /// Makes room for the boards that `order` asks for, and returns the question for the pairer.
    pub fn prepare(&mut self, order: &PairingOrder, today: Date) -> Result<Request, Refusal> {
        let round = order.round();
        match order {
            PairingOrder::Round { register, .. } => {
                self.save_register(register)?;
                self.require_results_of_rounds()?;
                self.open_draft(round, today)?;
            }
            PairingOrder::Again(_) => {
                self.require_draft(round)?;
                self.open_draft(round, today)?;
            }
            PairingOrder::Rest(_) => {
                self.require_draft(round)?;
                // The odd one out has an opponent in whoever holds the bye.
                if !self.unseated().len().is_multiple_of(2) {
                    self.release_bye(round);
                }
            }
            PairingOrder::ByeTo(_, player) => {
                self.require_draft(round)?;
                self.entry(*player)?;
                self.unseat_all(round, |reason| matches!(reason, Reason::Pairer(_)));
                self.release_bye(round);
                self.unseat((round, *player));
                let bye = Bye { kind: ByeKind::Pairing, reason: Reason::ByHand };
                self.byes.insert((round, *player), bye);
            }
        }
        Ok(self.request(round, &self.unseated()))
    }

    /// An empty draft, but for the byes of those who are away.
    fn open_draft(&mut self, round: usize, today: Date) -> Result<(), Refusal> {
        self.drop_rounds_from(round);
        let draft = Round { published: false, ..Round::published_on(today) };
        self.rounds.insert(round, draft);
        let byes: Vec<_> = self
            .active_players()
            .filter_map(|id| Some(((round, id), self.absences.get(&(round, id))?.bye()?)))
            .collect();
        self.byes.extend(byes);
        self.status.register_saved_for = None;
        if self.unseated().len() < 2 { Err(Refusal::TooFewPlayers) } else { Ok(()) }
    }

    /// What the pairer needs to pair `players` in `round`, from the records as they now stand.
    pub fn request(&self, round: usize, players: &[EntryId]) -> Request {
        let table = self.crosstable(round - 1);
        let players: BTreeSet<_> = players.iter().collect();
        let (playing, sitting_out): (BTreeSet<Seed>, _) =
            table.seeds().partition(|&seed| players.contains(&table[seed].id));
        let owes =
            |seed: &Seed| self.absences.get(&(round, table[*seed].id)) == Some(&Absence::Owes);
        Request {
            owing: playing.into_iter().filter(owes).collect(),
            avoid: self.avoid_entries(),
            position: Position {
                system: self.options().system,
                table,
                total_rounds: self.planned_rounds().max(round) * self.rules().games_per_round,
                initial_color: self.settings.initial_color,
                zero_point_byes: self.zero_point_byes(round, &sitting_out),
                sitting_out,
                forbidden: Vec::new(),
                virtual_points: self.virtual_points(),
            },
        }
    }

    /// Not all who are left out of a request are away: some already have a board.
    fn zero_point_byes(&self, round: usize, left_out: &BTreeSet<Seed>) -> BTreeSet<Seed> {
        let seated: BTreeSet<_> = self.boards(round).iter().flat_map(GameView::players).collect();
        let is_published = round <= self.published_rounds();
        let scores_nothing = |seed: &Seed| {
            let player = self.ranking[seed.0];
            match self.byes.get(&(round, player)) {
                Some(bye) => bye.kind == ByeKind::ZeroPoint,
                None if seated.contains(&player) => false,
                None => is_published || self.entries[&player].withdrawn,
            }
        };
        left_out.iter().copied().filter(scores_nothing).collect()
    }

    /// The request that `round` answers: everyone with a board or a bye from the pairer.
    pub fn request_behind(&self, round: usize) -> Request {
        let on_boards = self.boards(round).into_iter().flat_map(|game| game.players());
        let on_byes = self.byes_in(round).filter_map(|(player, bye)| {
            (bye.kind == ByeKind::Pairing || matches!(bye.reason, Reason::Pairer(_)))
                .then_some(player)
        });
        let waiting = if self.draft() == Some(round) { self.unseated() } else { Vec::new() };
        self.request(round, &on_boards.chain(on_byes).chain(waiting).collect::<Vec<_>>())
    }

    /// False once a correction or a change by hand means that today's records pair `round` otherwise.
    pub fn would_pair_the_same(&self, round: usize) -> bool {
        let request = self.request_behind(round);
        let table = &request.position.table;
        let proposal = club::pair(&request).unwrap_or_else(|dead_end| dead_end.offer);
        let pairs = proposal
            .boards
            .iter()
            .map(|(board, _)| [board.white, board.black].map(|s| table[s].id));
        let published = self.boards(round).into_iter().map(|game| BTreeSet::from(game.players()));
        pairs.map(BTreeSet::from).collect::<BTreeSet<_>>() == published.collect()
    }

    /// Writes down the pairer's answer. `table` is that of the request which was answered.
    pub fn seat_proposal(
        &mut self,
        order: &PairingOrder,
        table: &Crosstable,
        answer: Result<Proposal, DeadEnd>,
    ) -> Result<Action, Refusal> {
        let round = order.round();
        let dead_end = answer.is_err();
        let proposal = answer.unwrap_or_else(|dead_end| dead_end.offer);
        let needs_a_look = dead_end || !proposal.notes.is_empty();
        let boards = proposal.boards.into_iter().map(|(board, why)| {
            ([table[board.white].id, table[board.black].id], Reason::Pairer(Arc::new(why)))
        });
        self.seat_pairs(round, boards);
        for (player, kind, why) in proposal.byes {
            let seat = (round, table[player].id);
            // An absentee's bye in place of a make-up game is within the limit on half points.
            let is_over_limit =
                kind == ByeKind::HalfPoint && self.usual_absence(seat) == Absence::NoPoints;
            let kind = if is_over_limit { ByeKind::ZeroPoint } else { kind };
            self.byes.insert(seat, Bye { kind, reason: Reason::Pairer(Arc::new(why)) });
        }
        self.rounds.entry(round).and_modify(|draft| {
            (draft.notes, draft.dead_end) = (proposal.notes, dead_end);
        });
        Ok(match order {
            PairingOrder::Round { publish: true, .. } if !needs_a_look => {
                self.publish(round)?;
                Action::PairedAndPublished(round)
            }
            PairingOrder::Round { .. } | PairingOrder::Again(_) | PairingOrder::Rest(_) => {
                Action::Drafted(round)
            }
            PairingOrder::ByeTo(_, player) => {
                Action::ByeSet { round, player: *player, kind: ByeKind::Pairing }
            }
        })
    }

    /// Goes back to the draft in `before` if pairing again has given the same boards, so that a
    /// second press is no change and a colleague's page still names its games.
    pub fn keep_identical_draft(&mut self, before: &Tournament) {
        let Some(round) = self.draft() else { return };
        let boards = |tournament: &Tournament| -> Vec<_> {
            let drafted = tournament.pairings.values().filter(|pairing| pairing.round == round);
            drafted
                .map(|pairing| {
                    (pairing.games.len(), Pairing { games: Vec::new(), ..pairing.clone() })
                })
                .collect()
        };
        if boards(self) == boards(before) {
            self.pairings = before.pairings.clone();
            self.last_id = before.last_id;
        }
    }

    /// Empties a draft, to be paired by hand.
    pub fn clear_draft(&mut self, round: usize) -> Result<Action, Refusal> {
        self.require_draft(round)?;
        self.unseat_all(round, |reason| matches!(reason, Reason::Pairer(_) | Reason::ByHand));
        self.rounds.entry(round).and_modify(|draft| draft.notes.clear());
        Ok(Action::DraftCleared(round))
    }

    fn release_bye(&mut self, round: usize) {
        self.byes.retain(|&(other, _), bye| other != round || bye.kind != ByeKind::Pairing);
    }

    fn unseat_all(&mut self, round: usize, goes: impl Fn(&Reason) -> bool) {
        self.pairings.retain(|_, pairing| pairing.round != round || !goes(&pairing.reason));
        self.byes.retain(|&(other, _), bye| other != round || !goes(&bye.reason));
    }
}
