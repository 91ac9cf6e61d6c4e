//! The organiser's decisions about a whole match, or about a team that has none.

use serde::{Deserialize, Serialize};

use super::{Card, Match, MatchId, TeamFormat, Teams};
use crate::{
    chess::{ByeKind, teams::TeamId},
    tournament::{Absence, Action, Bye, Reason, Refusal, Report},
};

/// What becomes of a match that is not going to be played now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// This team has not come, and loses every board.
    ForfeitedBy(TeamId),
    ForfeitedByBoth,
    /// This team had forfeited, and has come after all.
    Arrived(TeamId),
    /// Its unfinished games are owed.
    PutOff,
}

impl Teams {
    /// Forfeits a match or puts it off. A team that forfeits is marked away, with an empty line-up.
    pub fn rule_on(&mut self, id: MatchId, ruling: Ruling) -> Result<Action, Refusal> {
        let card = self.card(id)?;
        let (round, teams) = (card.round, card.teams);
        if round > self.published_rounds() {
            return Err(Refusal::StillADraft(round));
        }
        let is_absent = match ruling {
            Ruling::ForfeitedBy(team) | Ruling::Arrived(team) if !teams.contains(&team) => {
                return Err(Refusal::MatchIsGone);
            }
            Ruling::ForfeitedBy(team) => teams.map(|it| it == team),
            Ruling::Arrived(team) => {
                self.let_in(&card, usize::from(team == teams[1]));
                return Ok(Action::MatchRuled { round, teams, ruling });
            }
            Ruling::ForfeitedByBoth => [true; 2],
            Ruling::PutOff => {
                for game in card.games().filter(|game| game.state() == Report::Playing) {
                    self.update_game(game, |game| game.owed = true);
                }
                return Ok(Action::MatchRuled { round, teams, ruling });
            }
        };
        if let Some(place) = card.boards.iter().position(|board| board.is_played()) {
            return Err(Refusal::BoardHasResult(place + 1));
        }
        let (squads, mut line_ups) = (self.squads(), [0, 1].map(|side| card.line_up(side)));
        for side in [0, 1].into_iter().filter(|&side| is_absent[side]) {
            line_ups[side].fill(None);
            for player in Vec::from_iter(self.present(round, &squads[&teams[side]])) {
                self.0.absences.insert((round, player), Absence::NoPoints);
                self.0.byes.entry((round, player)).and_modify(|bye| bye.reason = Reason::Away);
            }
        }
        self.seat(&card, &line_ups);
        Ok(Action::MatchRuled { round, teams, ruling })
    }

    /// Seats a team that has nobody at a board, with its whole squad here.
    fn let_in(&mut self, card: &Card, side: usize) {
        let mut line_ups = [0, 1].map(|side| card.line_up(side));
        if line_ups[side].iter().any(Option::is_some) {
            return;
        }
        let squad = self.squads().remove(&card.teams[side]).unwrap_or_default();
        for &player in &squad {
            if !self.entries[&player].withdrawn
                && self.0.absences.remove(&(card.round, player)).is_some()
            {
                self.sit_out(card.round, player);
            }
        }
        line_ups[side] = self.usual_line_up(card.round, &squad);
        self.seat(card, &line_ups);
    }

    /// Reverses the colours on every board, and whoever won is still the winner.
    pub(in crate::tournament) fn swap_sides(&mut self, id: MatchId) -> Result<(), Refusal> {
        for game in self.card(id)?.games() {
            self.0.pairings.entry(game.pairing).and_modify(|pairing| pairing.swap_colors());
        }
        self.state_mut().matches.entry(id).and_modify(|found| {
            found.teams.reverse();
            found.is_by_hand.reverse();
            found.colors_swapped = !found.colors_swapped;
        });
        Ok(())
    }

    /// Each of two teams takes the other's place in the draft of a Swiss, be it a match or a bye.
    pub fn swap_teams(&mut self, round: usize, teams: [TeamId; 2]) -> Result<Action, Refusal> {
        self.require_swiss()?;
        self.require_draft(round)?;
        teams.iter().try_for_each(|&team| self.team(team).map(drop))?;
        if teams[0] == teams[1] {
            return Err(Refusal::SameTeamTwice);
        }
        let swapped =
            |team| teams.iter().position(|&it| it == team).map_or(team, |it| teams[1 - it]);
        for card in self.cards(round..=round) {
            if card.teams.iter().any(|team| teams.contains(team)) {
                self.seat(&card, &[0, 1].map(|_| vec![None; card.boards.len()]));
                let found = Match::new(round, card.table, card.teams.map(swapped), Reason::ByHand);
                let id = MatchId(self.new_id());
                self.state_mut().matches.remove(&card.id);
                self.state_mut().matches.insert(id, found);
            }
        }
        let byes = teams.map(|team| (team, self.state_mut().byes.remove(&(round, team))));
        for (team, bye) in byes {
            let bye =
                bye.map(|bye| ((round, swapped(team)), Bye { reason: Reason::ByHand, ..bye }));
            self.state_mut().byes.extend(bye);
        }
        self.line_up_draft();
        Ok(Action::TeamsSwapped { round, teams })
    }

    /// Says what a round without a match is worth to a team in a Swiss.
    pub fn set_team_bye(
        &mut self,
        round: usize,
        team: TeamId,
        kind: ByeKind,
    ) -> Result<Action, Refusal> {
        self.require_swiss()?;
        self.team(team)?;
        self.rounds.get(&round).ok_or(Refusal::RoundIsGone(round))?;
        if self.state().matches_in(round).any(|(_, found)| found.teams.contains(&team)) {
            return Err(Refusal::AlreadyHasAMatch { team, round });
        }
        if self.state().byes.get(&(round, team)).is_none_or(|bye| bye.kind != kind) {
            self.state_mut().byes.insert((round, team), Bye { kind, reason: Reason::ByHand });
        }
        Ok(Action::TeamByeSet { round, team, kind })
    }

    fn require_swiss(&self) -> Result<(), Refusal> {
        let is_swiss = self.options().format == TeamFormat::Swiss;
        if is_swiss { Ok(()) } else { Err(Refusal::NotInThisFormat) }
    }
}
