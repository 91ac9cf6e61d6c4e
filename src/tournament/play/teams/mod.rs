//! Team matches: one match, a league or a team Swiss, each round paired from its register.
//!
//! A board of a match is an ordinary pairing, so results, owed games and ratings need nothing of
//! their own. A match adds only who meets whom, and at which table.

mod board_prizes;
mod card;
mod line_ups;
mod matches;
mod numbering;
mod pairer;
mod settings;
mod soundness;
mod squads;
mod state;
mod table;

pub use board_prizes::BoardScore;
pub use card::{Card, CardBoard};
use jiff::civil::Date;
pub use line_ups::{LineUp, WrongOrder};
pub use matches::Ruling;
pub use pairer::{TeamAnswer, TeamQuestion};
pub use settings::{TeamFormat, TeamSettings};
pub use squads::Squads;
pub use state::{Match, MatchId, Team, TeamPatch, TeamState};
pub use table::TeamResults;

use super::{Pairer, PlayState, WayOfPlaying};
use crate::{
    chess::{Crosstable, EntryId, limits},
    standings::{RankingMethod, Standings},
    tournament::{Action, GameView, MissedRounds, Moment, NextStep, Refusal},
};

way_of_playing! {
    /// A tournament that is played between teams.
    Teams, TeamSettings
}

impl Teams {
    /// The teams, their matches and their byes.
    pub fn state(&self) -> &TeamState {
        self.0.state.teams().expect("the state fits the format")
    }

    fn state_mut(&mut self) -> &mut TeamState {
        match &mut self.0.state {
            PlayState::Teams(state) => state,
            _ => unreachable!("the state fits the format"),
        }
    }
}

impl WayOfPlaying for Teams {
    fn pairer(&self) -> Option<&dyn Pairer> {
        Some(self)
    }

    fn planned_rounds(&self) -> usize {
        match self.options().format {
            TeamFormat::Swiss => self.options().rounds,
            TeamFormat::Match | TeamFormat::League => {
                self.scheduled_rounds().min(limits::ROUNDS).max(self.rounds.len())
            }
        }
    }

    fn rounds_counted(&self) -> usize {
        self.published_rounds()
    }

    fn games_by_round(&self) -> Vec<usize> {
        vec![self.boards_set_out(); self.planned_rounds()]
    }

    fn next_step(&self) -> NextStep {
        match self.next_step_by_register() {
            NextStep::TakeRegister(1) if self.require_teams().is_err() => NextStep::MakeTeams,
            step => step,
        }
    }

    /// The players' own scores. The teams are ranked by [`TeamResults`].
    fn standings(&self, table: &Crosstable) -> Standings {
        self.standings_by(RankingMethod::Swiss, table)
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
            && self.matches_are_sound()
    }

    fn draw(&mut self, _: Date) -> Result<(), Refusal> {
        Err(Refusal::NotInThisFormat)
    }

    fn admit(&mut self, newcomers: &[EntryId], _: MissedRounds) {
        self.place_by_school(newcomers);
    }

    fn readmit(&mut self, _: EntryId) -> Result<(), Refusal> {
        Ok(())
    }

    fn merge_games(&mut self, kept: EntryId, duplicate: EntryId) -> Result<(), Refusal> {
        self.merge_squad_places(kept, duplicate)?;
        self.merge_rounds(kept, duplicate)
    }

    fn hold_play(&mut self, _: Moment) -> Result<(), Refusal> {
        Ok(())
    }

    fn make_room_after_undo(&mut self) {}

    /// A league's fixtures do not depend on results, so its drafts are never out of date.
    fn move_on(&mut self, after: &Action, _: Moment) {
        self.line_up_draft();
        if self.options().format == TeamFormat::Swiss {
            self.outdate_draft(after);
            self.outdate_draft_if_field_changed();
        }
    }
}
