//! Asks the pairer for a round, and writes down its answer, in the ways of playing with a register.
//!
//! Pairing has three steps, so that the slow one can run outside the transaction: `prepare` makes
//! room and returns the question, the pairer answers it, and `seat_answer` takes the answer.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{
    Absence, Action, Answer, Bye, NextStep, Pairing, Question, Reason, Refusal, Register, Round,
    Tournament,
};
use crate::chess::{ByeKind, EntryId};

/// What the organiser asks of the pairer.
#[derive(Clone, Debug)]
pub enum PairingOrder {
    /// Pairs the round from its register. It stays a draft if the answer needs a look.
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

impl Tournament {
    /// Makes room for the boards that `order` asks for, and returns the question for the pairer.
    pub fn prepare(&mut self, order: &PairingOrder, today: Date) -> Result<Question, Refusal> {
        self.pairer()?;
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
                self.judge()?;
                self.require_draft(round)?;
                // The odd one out has an opponent in whoever holds the bye.
                if !self.unseated().len().is_multiple_of(2) {
                    self.release_bye(round);
                }
            }
            PairingOrder::ByeTo(_, player) => {
                self.judge()?;
                self.require_draft(round)?;
                self.entry(*player)?;
                self.unseat_all(round, Reason::is_pairers);
                self.release_bye(round);
                self.unseat((round, *player));
                let bye = Bye { kind: ByeKind::Pairing, reason: Reason::ByHand };
                self.byes.insert((round, *player), bye);
            }
        }
        Ok(self.pairer()?.question(round, &self.unseated()))
    }

    /// Pairs in one step, for a caller that has no transaction to keep short.
    pub fn pair_now(&mut self, order: &PairingOrder, today: Date) -> Result<Action, Refusal> {
        let before = self.clone();
        let answer = self.prepare(order, today)?.answer();
        self.seat_answer(order, answer, &before)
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
        self.pairer()?.require_field(round)
    }

    pub(super) fn require_two_unseated(&self) -> Result<(), Refusal> {
        if self.unseated().len() < 2 { Err(Refusal::TooFewPlayers) } else { Ok(()) }
    }

    /// The question that `round` answers. `None` in a way of playing that has no pairer.
    pub fn question_behind(&self, round: usize) -> Option<Question> {
        Some(self.pairer().ok()?.question(round, &self.players_paired_in(round)))
    }

    /// Everyone with a board or a bye from the pairer, or waiting for one in a draft.
    pub(super) fn players_paired_in(&self, round: usize) -> Vec<EntryId> {
        let on_boards = self.boards(round).into_iter().flat_map(|game| game.players());
        let on_byes = self.byes_in(round).filter_map(|(player, bye)| {
            (bye.kind == ByeKind::Pairing || bye.reason.is_pairers()).then_some(player)
        });
        let waiting = if self.draft() == Some(round) { self.unseated() } else { Vec::new() };
        on_boards.chain(on_byes).chain(waiting).collect()
    }

    /// False once a correction or a change by hand means that today's records pair `round` otherwise.
    pub fn would_pair_the_same(&self, round: usize) -> bool {
        let boards = self.question_behind(round).into_iter().flat_map(|it| it.answer().boards);
        let published = self.boards(round).into_iter().map(|game| BTreeSet::from(game.players()));
        boards.map(|(pair, _)| BTreeSet::from(pair)).collect::<BTreeSet<_>>() == published.collect()
    }

    /// Writes down the pairer's answer to the question that `order` led to. Line-ups that were made
    /// by hand in the draft of `before` are kept.
    pub fn seat_answer(
        &mut self,
        order: &PairingOrder,
        answer: Answer,
        before: &Tournament,
    ) -> Result<Action, Refusal> {
        let Answer { boards, byes, teams, notes, dead_end, needs_a_look } = answer;
        let round = order.round();
        self.seat_pairs(round, boards);
        if let Ok(way) = self.teams_mut() {
            way.seat_matches(round, teams);
        }
        for (player, Bye { kind, reason }) in byes {
            // An absentee's bye in place of a make-up game is within the limit on half points.
            let is_over_limit = kind == ByeKind::HalfPoint
                && self.usual_absence((round, player)) == Absence::NoPoints;
            let kind = if is_over_limit { ByeKind::ZeroPoint } else { kind };
            self.byes.insert((round, player), Bye { kind, reason });
        }
        self.rounds.entry(round).and_modify(|it| (it.notes, it.dead_end) = (notes, dead_end));
        let action = match order {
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
        };
        if let Some((ours, theirs)) = self.teams_mut().ok().zip(before.teams()) {
            ours.restore_line_ups(theirs);
        }
        Ok(action)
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
        let matches = |tournament: &Tournament| -> Vec<_> {
            let drafted = tournament.state.teams().into_iter().flat_map(|it| it.matches_in(round));
            drafted.map(|(_, found)| found.clone()).collect()
        };
        if boards(self) == boards(before) && matches(self) == matches(before) {
            self.pairings = before.pairings.clone();
            if let Some((ours, theirs)) = self.state.teams_mut().zip(before.state.teams()) {
                ours.matches = theirs.matches.clone();
            }
            // A player who came in with the same press keeps their id.
            if self.entries.len() == before.entries.len() {
                self.last_id = before.last_id;
            }
        }
    }

    /// Empties a draft, to be paired by hand.
    pub fn clear_draft(&mut self, round: usize) -> Result<Action, Refusal> {
        self.judge()?;
        self.require_draft(round)?;
        self.unseat_all(round, |reason| reason.is_pairers() || *reason == Reason::ByHand);
        self.rounds.entry(round).and_modify(|draft| draft.notes.clear());
        Ok(Action::DraftCleared(round))
    }

    /// What comes next where each round is paired from a register.
    pub(super) fn next_step_by_register(&self) -> NextStep {
        let paired = self.rounds.len();
        if let Some(draft) = self.draft() {
            NextStep::Publish(draft)
        } else if self.unfinished_games().next().is_some() {
            NextStep::EnterResults
        } else if self.active_players().count() < 2 {
            if paired > 0 { NextStep::Finish } else { NextStep::AddPlayers }
        } else if paired < self.planned_rounds() {
            NextStep::TakeRegister(paired + 1)
        } else {
            NextStep::Finish
        }
    }

    /// Makes a draft say so when what it was paired from has changed.
    pub(super) fn outdate_draft(&mut self, after: &Action) {
        let Some(draft) = self.draft() else { return };
        let outdates = match after {
            Action::Reported { was, now, .. } => was != now,
            Action::ByeSet { round, .. }
            | Action::AttendanceSet { round, .. }
            | Action::PairedByHand { round, .. }
            | Action::LineUpChanged { round, .. }
            | Action::MatchRuled { round, .. }
            | Action::TeamByeSet { round, .. }
            | Action::ColorsSwapped { round: Some(round), .. } => *round < draft,
            Action::Settled { .. } | Action::MissedRoundsCredited(_) | Action::PlayersMerged(_) => {
                true
            }
            _ => false,
        };
        if outdates {
            self.rounds.entry(draft).and_modify(|draft| draft.is_out_of_date = true);
        }
    }

    /// Marks a draft as out of date if the order or the scoring that it was paired from has changed
    /// since `before`. A newcomer or a leaver alone changes neither.
    pub fn outdate_draft_if_reordered(&mut self, before: &Self) {
        let is_untouched = |draft: &usize| before.rounds.get(draft) == self.rounds.get(draft);
        let Some(draft) = self.draft().filter(is_untouched) else { return };
        let ours = self.ranking.iter().filter(|id| before.entries.contains_key(id));
        let theirs = before.ranking.iter().filter(|id| self.entries.contains_key(id));
        let is_changed = match self.teams().zip(before.teams()) {
            // The ranking orders only the squads, which the line-ups follow by themselves.
            Some((ours, theirs)) => {
                let [ours, theirs] = [ours, theirs]
                    .map(|way| (way.options().scoring(way.settings.scoring), way.options().colors));
                self.rules().has_chosen_length() && ours != theirs
            }
            None => ours.ne(theirs) || self.settings.scoring != before.settings.scoring,
        };
        if is_changed {
            self.rounds.entry(draft).and_modify(|draft| draft.is_out_of_date = true);
        }
    }

    fn release_bye(&mut self, round: usize) {
        self.byes.retain(|&(other, _), bye| other != round || bye.kind != ByeKind::Pairing);
    }

    fn unseat_all(&mut self, round: usize, goes: impl Fn(&Reason) -> bool) {
        self.pairings.retain(|_, pairing| pairing.round != round || !goes(&pairing.reason));
        self.byes.retain(|&(other, _), bye| other != round || !goes(&bye.reason));
    }
}
