//! The Keizer season: each week, whoever comes plays a neighbour in the ranking.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{
    Columns, Judge, Length, Pairer, Period, Question, RanksBy, Rules, Unpair, WayOfPlaying,
};
pub use crate::pairing::keizer::Settings as KeizerSettings;
use crate::{
    chess::{ByeKind, Crosstable, EntryId, limits},
    pairing::{
        keizer::{self, Request},
        swiss::club::Breach,
    },
    standings::Standings,
    tournament::{Absence, Action, GameView, MissedRounds, Moment, NextStep, Refusal, Seat},
};

way_of_playing! {
    /// A tournament that is played as a Keizer season.
    Keizer, KeizerSettings
}

pub(super) const RULES: Rules = Rules {
    period: Period::Round,
    games_per_round: 1,
    length: Length::Open,
    ranks_by: RanksBy::KeizerScore,
    has_teams: false,
    has_register: true,
    absences: &[Absence::HalfPoint, Absence::NoPoints, Absence::ClubDuty],
    asks_about_missed_rounds: false,
    is_drawn_at_start: false,
    has_byes: true,
    has_free_rounds: false,
    allows_owed_games: true,
    can_clear_results: true,
    leaver_has_games: false,
    has_timetable: false,
    offers_playoff: true,
    tie_breaks: &[],
    columns: Columns::Rounds,
    unpair: Unpair::LastRound,
};

impl Keizer {
    fn request(&self, round: usize, players: &[EntryId]) -> Request {
        let (table, here) = (self.crosstable(round - 1), players.iter().collect::<HashSet<_>>());
        Request {
            sitting_out: table.seeds().filter(|&seed| !here.contains(&table[seed].id)).collect(),
            table,
            settings: self.options(),
            avoid: self.avoid_entries(),
            schoolmates: self.schoolmates(),
        }
    }
}

impl Pairer for Keizer {
    fn require_field(&self, _: usize) -> Result<(), Refusal> {
        self.require_two_unseated()
    }

    fn question(&self, round: usize, players: &[EntryId]) -> Question {
        Question::Keizer(self.request(round, players))
    }

    /// Excused. The scores apply the limit, so that a correction moves it.
    fn usual_absence(&self, _: Seat) -> Absence {
        Absence::HalfPoint
    }

    fn judge(&self) -> Option<&dyn Judge> {
        Some(self)
    }
}

impl Judge for Keizer {
    fn judge_pair(&self, round: usize, pair: [EntryId; 2]) -> ([EntryId; 2], Vec<Breach>) {
        let (request, seeds) = (self.request(round, &pair), self.seeds());
        let [a, b] = pair.map(|player| seeds[&player]);
        let board = keizer::colors_for(&request, a, b);
        let players = [board.white, board.black].map(|seed| self.ranking[seed.0]);
        (players, keizer::breaches(&request, a, b))
    }

    /// The pairer's own boards break nothing: where a wish gave way, its notes say so.
    fn breaches_in(&self, round: usize) -> Vec<Breach> {
        let (request, seeds) = (self.request(round, &[]), self.seeds());
        let breaches = |game: GameView| {
            let mut all = keizer::breaches(&request, seeds[&game.white], seeds[&game.black]);
            if self.pairings[&game.pairing].reason.is_pairers() {
                // A "never" entry may have been added since.
                all.retain(|breach| matches!(breach, Breach::NeverPair { .. }));
            }
            all
        };
        self.first_games(round).into_iter().flat_map(breaches).collect()
    }

    fn bye_when_left(&self, _: bool) -> ByeKind {
        ByeKind::Pairing
    }
}

impl WayOfPlaying for Keizer {
    fn pairer(&self) -> Option<&dyn Pairer> {
        Some(self)
    }

    fn planned_rounds(&self) -> usize {
        limits::ROUNDS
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
        Standings::of_keizer(table, self.settings.working_scale(), self.options())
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
        self.each_has_one_seat_a_round()
            && self.pairings.values().all(|pairing| pairing.games.len() == 1)
    }

    fn draw(&mut self, _: Date) -> Result<(), Refusal> {
        Err(Refusal::NotInThisFormat)
    }

    /// They are excused for the rounds that they missed.
    fn admit(&mut self, newcomers: &[EntryId], _: MissedRounds) {
        let missed = 1..=self.published_rounds();
        newcomers.iter().for_each(|&newcomer| self.credit_rounds(newcomer, missed.clone()));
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
