//! The course of a tournament: rounds are drafted, published and at last finished.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Action, GameView, NameStyle, Refusal, Report, Settlement, Tournament, WaitingClock};
use crate::{
    chess::{ByeKind, EntryId},
    pairing::{
        drop_in::Why,
        swiss::club::{Explanation, Note},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub finished: bool,
    pub ranked_by_hand: bool,
    /// The round still to be paired whose register has been saved, if any.
    pub register_saved_for: Option<usize>,
    pub clock: WaitingClock,
    /// When the projector's countdown reaches zero, in Unix seconds.
    pub countdown_ends_at: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Only the last round can be a draft.
    pub published: bool,
    pub paired_on: Date,
    /// What the pairer had to tell the organiser.
    pub notes: Vec<Note>,
    /// No legal pairing existed, and the notes say which rules were bent.
    pub dead_end: bool,
}

impl Round {
    /// One that nobody drafts: a day of drop-in play, an imported round, or part of a draw.
    pub fn published_on(paired_on: Date) -> Self {
        Self { published: true, paired_on, notes: Vec::new(), dead_end: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bye {
    pub kind: ByeKind,
    pub reason: Reason,
}

/// Why a board or a bye is as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Pairer(Arc<Explanation>),
    Called(Arc<Why>),
    Schedule,
    /// The index of the match in the bracket.
    Bracket(usize),
    Imported,
    ByHand,
    Away,
    PlayingMakeUp,
    JoinedLater,
    GameNotPlayed,
    /// The game against this opponent was ended without play.
    Settled(EntryId),
    /// An owed game, back on a board in drop-in play.
    MakeUp,
}

/// The one prominent button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    AddPlayers,
    TakeRegister(usize),
    DrawSchedule,
    Publish(usize),
    EnterResults,
    Finish,
    Finished,
}

impl Tournament {
    pub fn draft(&self) -> Option<usize> {
        self.rounds.last_key_value().filter(|(_, round)| !round.published).map(|(&last, _)| last)
    }

    pub fn published_rounds(&self) -> usize {
        self.rounds.len() - usize::from(self.draft().is_some())
    }

    /// The round that the room is playing or has just played; 0 before the first.
    pub fn current_round(&self) -> usize {
        let first_unplayed = self.unfinished_games().map(|game| game.round).min();
        first_unplayed
            .filter(|_| self.settings.format.is_scheduled())
            .unwrap_or_else(|| self.published_rounds())
    }

    /// The games that hold up the next round: those with no result that are not owed.
    pub fn unfinished_games(&self) -> impl Iterator<Item = GameView> {
        self.games().filter(|game| game.state() == Report::Playing)
    }

    pub fn next_step(&self) -> NextStep {
        let started = !self.rounds.is_empty();
        if self.status.finished {
            NextStep::Finished
        } else if self.is_drop_in() && started {
            NextStep::EnterResults
        } else if let Some(draft) = self.draft() {
            NextStep::Publish(draft)
        } else if self.unfinished_games().next().is_some() || !self.undecided_matches().is_empty() {
            NextStep::EnterResults
        } else if self.active_players().count() < 2 {
            if started { NextStep::Finish } else { NextStep::AddPlayers }
        } else if self.settings.format.is_scheduled() {
            if started { NextStep::Finish } else { NextStep::DrawSchedule }
        } else if self.rounds.len() < self.settings.rounds {
            NextStep::TakeRegister(self.rounds.len() + 1)
        } else {
            NextStep::Finish
        }
    }

    pub(super) fn require_all_results(&self) -> Result<(), Refusal> {
        let open: Vec<_> = self.unfinished_games().collect();
        if open.is_empty() {
            return Ok(());
        }
        if self.is_drop_in() {
            return Err(Refusal::StillPlaying { games: open.len(), day: self.rounds.len() });
        }
        Err(Refusal::results_missing(self, &open))
    }

    pub(super) fn require_draft(&self, round: usize) -> Result<(), Refusal> {
        if self.draft() == Some(round) { Ok(()) } else { Err(Refusal::NotADraft(round)) }
    }

    pub fn publish(&mut self, round: usize) -> Result<Action, Refusal> {
        if (1..=self.published_rounds()).contains(&round) {
            return Ok(Action::Published(round));
        }
        self.require_draft(round)?;
        let unseated = self.unseated();
        if !unseated.is_empty() {
            return Err(Refusal::PlayersUnseated(self.names(NameStyle::Full).list(&unseated)));
        }
        for (game, board) in self.first_games(round).into_iter().zip(1..) {
            self.pairings.entry(game.pairing).and_modify(|pairing| pairing.board = board);
        }
        self.rounds.entry(round).and_modify(|round| round.published = true);
        Ok(Action::Published(round))
    }

    /// Never a round that someone else has published meanwhile.
    pub fn discard_draft(&mut self, round: usize) -> Result<Action, Refusal> {
        self.require_draft(round)?;
        self.unpair(round)
    }

    /// Takes back the last round with its results and byes. Other formats go as a whole.
    pub fn unpair(&mut self, round: usize) -> Result<Action, Refusal> {
        if round == 0 || round != self.rounds.len() {
            return Err(Refusal::NotTheLastRound(round));
        }
        let joined_later = self.byes_in(round).filter(|(_, bye)| bye.reason == Reason::JoinedLater);
        for player in joined_later.map(|(player, _)| player).collect::<Vec<_>>() {
            self.absences.remove(&(round, player));
        }
        self.drop_rounds_from(if self.is_swiss() { round } else { 1 });
        self.presence.clear();
        self.status.finished = false;
        self.status.register_saved_for = Some(round);
        Ok(if self.is_swiss() { Action::Unpaired(round) } else { Action::StartedAgain })
    }

    pub(super) fn drop_rounds_from(&mut self, first: usize) {
        self.rounds.retain(|&round, _| round < first);
        self.pairings.retain(|_, pairing| pairing.round < first);
        self.byes.retain(|&(round, _), _| round < first);
    }

    /// May come before the last round planned. Asks for a `settlement` if games are still owed.
    pub fn finish(&mut self, settlement: Option<Settlement>) -> Result<Action, Refusal> {
        if self.status.finished {
            return Ok(Action::Finished);
        }
        if self.published_rounds() == 0 {
            return Err(Refusal::NothingPlayed);
        }
        self.require_all_results()?;
        if let Some(game) = self.undecided_matches().first() {
            return Err(Refusal::StillLevel(self.names(NameStyle::Full).list(&game.players())));
        }
        let owed = self.owed_games();
        if !owed.is_empty() {
            let settlement = settlement.ok_or(Refusal::EndsWithGamesOwed(owed.len()))?;
            for game in owed {
                self.settle(game, settlement, None);
            }
        }
        self.drop_rounds_from(self.published_rounds() + 1);
        self.status.finished = true;
        Ok(Action::Finished)
    }

    pub fn set_countdown(&mut self, ends_at: Option<i64>) -> Result<Action, Refusal> {
        self.status.countdown_ends_at = ends_at;
        Ok(Action::CountdownSet { running: ends_at.is_some() })
    }

    pub fn reopen(&mut self) -> Result<Action, Refusal> {
        self.status.finished = false;
        Ok(Action::Reopened)
    }
}
