//! The Swiss: a set number of rounds, each paired from its register and the results before it.

mod acceleration;
mod pairer;
mod to_keizer;

use jiff::civil::Date;

use super::{Columns, Length, Pairer, Period, RanksBy, Rules, Unpair, WayOfPlaying};
use crate::{
    chess::{Crosstable, EntryId, Scoring, limits},
    pairing::{
        knockout, round_robin,
        swiss::{System, baku},
    },
    standings::{RankingMethod, Standings, TieBreak},
    tournament::{Absence, Action, GameView, MissedRounds, Moment, NextStep, Refusal},
};

/// The field to suggest rounds for when the players are still to come.
const USUAL_CLASS: usize = 28;

way_of_playing! {
    /// A tournament that is played as a Swiss.
    Swiss, SwissSettings
}

/// What the organiser chooses for a Swiss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwissSettings {
    pub rounds: usize,
    pub system: System,
    /// By the Baku method.
    pub is_accelerated: bool,
    /// How many of a player's missed rounds are half-point byes, unless the register says otherwise.
    pub half_point_absences: usize,
}

impl Default for SwissSettings {
    fn default() -> Self {
        Self::for_field(0)
    }
}

impl SwissSettings {
    /// The usual settings for this many players, or for a class if they are still to come.
    pub fn for_field(players: usize) -> Self {
        let rounds = suggested_rounds(if players < 2 { USUAL_CLASS } else { players });
        Self { rounds, system: System::Dutch, is_accelerated: false, half_point_absences: 2 }
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            period: Period::Round,
            games_per_round: self.system.games_per_round(),
            length: Length::Chosen,
            ranks_by: RanksBy::Points,
            has_teams: false,
            has_register: true,
            absences: &[Absence::HalfPoint, Absence::NoPoints, Absence::Owes],
            asks_about_missed_rounds: true,
            is_drawn_at_start: false,
            has_byes: true,
            has_free_rounds: false,
            allows_owed_games: true,
            can_clear_results: true,
            leaver_has_games: false,
            has_timetable: true,
            offers_playoff: true,
            tie_breaks: &TieBreak::DEFAULT,
            columns: Columns::Rounds,
            unpair: Unpair::LastRound,
        }
    }

    /// Refuses settings that cannot follow `old` once that many rounds are `paired`.
    pub(super) fn check(
        &self,
        old: &Self,
        scoring: &Scoring,
        paired: usize,
    ) -> Result<(), Refusal> {
        if paired > 0 && (self.system, self.is_accelerated) != (old.system, old.is_accelerated) {
            Err(Refusal::FormatIsFixed)
        } else if self.is_accelerated && !baku::suits(scoring) {
            Err(Refusal::ScoringUnfitForBaku)
        } else if self.rounds < paired {
            Err(Refusal::RoundsAlreadyPaired(paired))
        } else if self.rounds > limits::ROUNDS {
            Err(Refusal::TooManyRounds)
        } else {
            Ok(())
        }
    }
}

/// Enough rounds to leave one clear winner, and never more than all-play-all has.
pub fn suggested_rounds(players: usize) -> usize {
    knockout::stages(players).max(3).min(round_robin::rounds(players)).max(1)
}

/// Past this many rounds a Swiss may run out of opponents. Until then everyone has half the field
/// still to meet, which guarantees a pairing without a rematch (Dirac's theorem).
pub fn most_safe_rounds(players: usize) -> usize {
    if players <= 4 { suggested_rounds(players) } else { players.div_ceil(2) }
}

impl Swiss {
    /// Whether the field may run out of opponents before the last round.
    pub fn has_too_many_rounds(&self) -> bool {
        let players = self.active_players().count();
        players >= 2 && self.options().rounds > most_safe_rounds(players)
    }
}

impl WayOfPlaying for Swiss {
    fn pairer(&self) -> Option<&dyn Pairer> {
        Some(self)
    }

    fn planned_rounds(&self) -> usize {
        self.options().rounds
    }

    fn rounds_counted(&self) -> usize {
        self.published_rounds()
    }

    fn games_by_round(&self) -> Vec<usize> {
        self.boards_by_round()
    }

    fn next_step(&self) -> NextStep {
        self.next_step_by_register()
    }

    fn standings(&self, table: &Crosstable) -> Standings {
        let method = if self.rules().has_matches() {
            RankingMethod::DoubleSwiss
        } else {
            RankingMethod::Swiss
        };
        self.standings_by(method, table)
    }

    fn has_places(&self) -> bool {
        true
    }

    fn require_all_results(&self) -> Result<(), Refusal> {
        self.require_results_of_rounds()
    }

    fn overtaken_games(&self) -> Vec<GameView> {
        Vec::new()
    }

    fn is_sound(&self) -> bool {
        let games = self.rules().games_per_round;
        self.each_has_one_seat_a_round()
            && self.pairings.values().all(|pairing| pairing.games.len() == games)
    }

    fn draw(&mut self, _: Date) -> Result<(), Refusal> {
        Err(Refusal::NotInThisFormat)
    }

    fn admit(&mut self, newcomers: &[EntryId], missed: MissedRounds) {
        let credited = if missed == MissedRounds::HalfPoint { self.published_rounds() } else { 0 };
        self.accelerate_newcomers(newcomers);
        newcomers.iter().for_each(|&newcomer| self.credit_rounds(newcomer, 1..=credited));
    }

    fn readmit(&mut self, _: EntryId) -> Result<(), Refusal> {
        Ok(())
    }

    fn merge_games(&mut self, kept: EntryId, duplicate: EntryId) -> Result<(), Refusal> {
        self.merge_rounds(kept, duplicate)
    }

    fn hold_play(&mut self, _: Moment) -> Result<(), Refusal> {
        Ok(())
    }

    fn make_room_after_undo(&mut self) {}

    fn move_on(&mut self, after: &Action, _: Moment) {
        self.outdate_draft(after);
    }
}
