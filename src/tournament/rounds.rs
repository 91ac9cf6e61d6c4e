//! The course of a tournament: rounds are drafted, published and at last finished.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Action, GameView, Length, Moment, Note, Refusal, Report, Settlement, Tournament, play::Unpair,
};
use crate::{
    chess::{ByeKind, EntryId},
    pairing::{
        drop_in::Why,
        keizer,
        swiss::{club::Explanation, teams},
    },
    patch::by_field,
};

/// How long a countdown stays at zero on the big screen.
const COUNTDOWN_LINGERS_SECONDS: i64 = 30 * 60;

/// How far ahead pages look where there is no last round.
const ROUNDS_AHEAD: usize = 6;

/// The small facts about where a tournament stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub finished: bool,
    pub ranked_by_hand: bool,
    /// The round still to be paired whose register has been saved, if any.
    pub register_saved_for: Option<usize>,

    /// When the projector's countdown reaches zero, in Unix seconds.
    pub countdown_ends_at: Option<i64>,
}

by_field!(Status { finished, ranked_by_hand, register_saved_for, countdown_ends_at });

/// A round, or a day of drop-in play. Its pairings and byes name it by number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// Only the last round can be a draft.
    pub published: bool,
    pub paired_on: Date,
    /// What the pairer had to tell the organiser.
    pub notes: Vec<Note>,
    /// No legal pairing existed, and the notes say which rules were bent.
    pub dead_end: bool,
    /// It is a draft, and something that it was paired from has changed since.
    pub is_out_of_date: bool,
}

impl Round {
    /// One that nobody drafts: a day of drop-in play, an imported round, or part of a draw.
    pub fn published_on(paired_on: Date) -> Self {
        Self {
            published: true,
            paired_on,
            notes: Vec::new(),
            dead_end: false,
            is_out_of_date: false,
        }
    }
}

/// A round in which a player has no game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bye {
    pub kind: ByeKind,
    pub reason: Reason,
}

impl Bye {
    /// Whether it stands for a board of a team match at which there was nobody to play.
    pub fn is_at_a_board(&self) -> bool {
        matches!(self.reason, Reason::Unopposed(_))
    }
}

/// Why a board or a bye is as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Pairer(Arc<Explanation>),
    Keizer(Arc<[keizer::Reason]>),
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
    /// Why two teams meet, or why one has the bye.
    Teams(Arc<[teams::Reason]>),
    /// The two have the same board in their teams' line-ups.
    LineUp,
    /// The other team left this one of the round's boards empty.
    Unopposed(usize),
    /// Here, but not in a line-up.
    Reserve,
}

impl Reason {
    /// Whether a round's pairer made the board or gave the bye.
    pub fn is_pairers(&self) -> bool {
        matches!(self, Self::Pairer(_) | Self::Keizer(_))
    }
}

/// The one prominent button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    AddPlayers,
    MakeTeams,
    TakeRegister(usize),
    DrawSchedule,
    Publish(usize),
    EnterResults,
    Finish,
    Finished,
}

impl Tournament {
    /// The round that is paired but not yet published.
    pub fn draft(&self) -> Option<usize> {
        self.rounds.last_key_value().filter(|(_, round)| !round.published).map(|(&last, _)| last)
    }

    /// How many rounds the players can see.
    pub fn published_rounds(&self) -> usize {
        self.rounds.len() - usize::from(self.draft().is_some())
    }

    /// The round that the room is playing or has just played; 0 before the first.
    pub fn current_round(&self) -> usize {
        let first_unplayed = self.unfinished_games().map(|game| game.round).min();
        first_unplayed
            .filter(|_| self.rules().is_drawn_at_start)
            .unwrap_or_else(|| self.published_rounds())
    }

    /// The games that hold up the next round: those with no result that are not owed.
    pub fn unfinished_games(&self) -> impl Iterator<Item = GameView> {
        self.games().filter(|game| game.state() == Report::Playing)
    }

    /// How many rounds there are, with those still to come.
    pub fn planned_rounds(&self) -> usize {
        self.way().planned_rounds()
    }

    /// The last round for a page to list: the last planned, or with no set length one a few ahead.
    pub fn last_round_in_view(&self) -> usize {
        match self.rules().length {
            Length::Chosen | Length::Drawn => self.planned_rounds(),
            Length::Open => self.planned_rounds().min(self.published_rounds() + ROUNDS_AHEAD),
        }
    }

    /// What the organiser is to do now.
    pub fn next_step(&self) -> NextStep {
        if self.status.finished { NextStep::Finished } else { self.way().next_step() }
    }

    /// For play in rounds: refuses with the open boards of the first round that has any.
    pub(super) fn require_results_of_rounds(&self) -> Result<(), Refusal> {
        let Some(round) = self.unfinished_games().map(|game| game.round).min() else {
            return Ok(());
        };
        let open = self.unfinished_games().filter(|game| game.round == round);
        let mut boards: Vec<_> = open.map(|game| self.board_in_the_room(game)).collect();
        boards.sort();
        boards.dedup();
        Err(Refusal::ResultsMissing { round, latest: self.published_rounds(), boards })
    }

    pub(super) fn require_draft(&self, round: usize) -> Result<(), Refusal> {
        if self.draft() == Some(round) { Ok(()) } else { Err(Refusal::NotADraft(round)) }
    }

    /// Shows a draft to the players. Asking again changes nothing.
    pub fn publish(&mut self, round: usize) -> Result<Action, Refusal> {
        if (1..=self.published_rounds()).contains(&round) {
            return Ok(Action::Published(round));
        }
        self.require_draft(round)?;
        let unseated = self.unseated();
        if !unseated.is_empty() {
            return Err(Refusal::PlayersUnseated(unseated));
        }
        // A match's boards keep their numbers, as those say where in the match they are.
        let games = if self.rules().has_teams { Vec::new() } else { self.first_games(round) };
        for (game, board) in games.into_iter().zip(1..) {
            self.pairings.entry(game.pairing).and_modify(|pairing| pairing.board = board);
        }
        self.rounds
            .entry(round)
            .and_modify(|round| (round.published, round.is_out_of_date) = (true, false));
        Ok(Action::Published(round))
    }

    /// Throws a draft away, but never a round that someone else has published meanwhile.
    pub fn discard_draft(&mut self, round: usize) -> Result<Action, Refusal> {
        self.require_draft(round)?;
        self.unpair(round)
    }

    /// Takes back the last round with its results and byes, or where the rules say so every round.
    pub fn unpair(&mut self, round: usize) -> Result<Action, Refusal> {
        if round == 0 || round != self.rounds.len() {
            return Err(Refusal::NotTheLastRound(round));
        }
        let joined_later = self.byes_in(round).filter(|(_, bye)| bye.reason == Reason::JoinedLater);
        for player in joined_later.map(|(player, _)| player).collect::<Vec<_>>() {
            self.absences.remove(&(round, player));
        }
        let (first, action) = match self.rules().unpair {
            Unpair::LastRound => (round, Action::Unpaired(round)),
            Unpair::Everything => (1, Action::StartedAgain),
        };
        self.drop_rounds_from(first);
        self.state.forget(|_| true);
        self.entries.values_mut().for_each(|entry| entry.exclusion = None);
        self.status.finished = false;
        self.status.register_saved_for = Some(round);
        Ok(action)
    }

    pub(super) fn drop_rounds_from(&mut self, first: usize) {
        self.rounds.retain(|&round, _| round < first);
        self.pairings.retain(|_, pairing| pairing.round < first);
        self.byes.retain(|&(round, _), _| round < first);
        if let Ok(way) = self.teams_mut() {
            way.drop_matches_from(first);
        }
    }

    /// Ends it, perhaps before the last round planned. It asks for a `settlement` if games are
    /// still owed.
    pub fn finish(&mut self, settlement: Option<Settlement>) -> Result<Action, Refusal> {
        if self.status.finished {
            return Ok(Action::Finished);
        }
        if self.published_rounds() == 0 {
            return Err(Refusal::NothingPlayed);
        }
        self.way().require_all_results()?;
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

    /// Starts the big screen's countdown, or with `None` stops it.
    pub fn set_countdown(&mut self, ends_at: Option<i64>) -> Result<Action, Refusal> {
        self.status.countdown_ends_at = ends_at;
        Ok(Action::CountdownSet { running: ends_at.is_some() })
    }

    /// When the countdown ends, unless it ran out a while ago or the tournament has finished.
    pub fn countdown(&self, now: Moment) -> Option<i64> {
        let is_current = |end: &i64| now.seconds < end + COUNTDOWN_LINGERS_SECONDS;
        self.status.countdown_ends_at.filter(|end| !self.status.finished && is_current(end))
    }

    /// Lets play go on in a finished tournament.
    pub fn reopen(&mut self) -> Result<Action, Refusal> {
        self.status.finished = false;
        Ok(Action::Reopened)
    }
}
