//! The teams' pairing numbers: by rating, until a round is paired or the organiser moves one.

use std::cmp::Reverse;

use super::{TeamFormat, Teams};
use crate::{
    chess::{EntryId, Rating, teams::TeamId},
    tournament::{Action, Refusal},
};

impl Teams {
    /// The teams in the order of their pairing numbers. Latecomers follow those that have one.
    pub fn order(&self) -> Vec<TeamId> {
        let mut order = self.order_by_rating();
        order.sort_by_key(|team| self.state().teams[team].number.unwrap_or(usize::MAX));
        order
    }

    /// As at the Olympiad: by the best players for the boards, then by the next, then by name.
    fn order_by_rating(&self) -> Vec<TeamId> {
        let mut squads = Vec::from_iter(self.squads());
        squads.sort_by_cached_key(|(team, squad)| {
            let ratings = self.ratings_of(squad);
            let (playing, reserves) = ratings.split_at(ratings.len().min(self.options().boards));
            let strength = (playing.iter().sum::<u32>(), reserves.first().copied());
            (Reverse(strength), self.state().teams[team].name.to_lowercase())
        });
        squads.into_iter().map(|(team, _)| team).collect()
    }

    /// The mean of a squad's best ratings, one for each board. `None` if nobody has one.
    pub fn mean_rating(&self, squad: &[EntryId]) -> Option<Rating> {
        let squad = Vec::from_iter(squad.iter().copied().filter(|it| !self.entries[it].has_moved));
        let best: Vec<_> =
            self.ratings_of(&squad).into_iter().take(self.options().boards).collect();
        let count = best.len() as u32;
        let mean = (best.iter().sum::<u32>() + count / 2).checked_div(count)?;
        Some(Rating(mean as u16))
    }

    /// Highest first.
    fn ratings_of(&self, squad: &[EntryId]) -> Vec<u32> {
        let rated = squad.iter().filter_map(|player| self.entries[player].rating);
        let mut ratings: Vec<_> = rated.map(|rating| u32::from(rating.0)).collect();
        ratings.sort_unstable_by_key(|&rating| Reverse(rating));
        ratings
    }

    /// Whether the pairing numbers are those that the ratings give.
    pub fn is_in_order_of_rating(&self) -> bool {
        self.order() == self.order_by_rating()
    }

    /// Moves a team to a `place` in the pairing order, counted from 1.
    pub fn move_team(&mut self, team: TeamId, place: usize) -> Result<Action, Refusal> {
        self.team(team)?;
        let mut order = self.order();
        let place = place.clamp(1, order.len());
        if order[place - 1] != team {
            self.take_back_first_draft()?;
            order.retain(|&other| other != team);
            order.insert(place - 1, team);
            self.number(&order);
        }
        Ok(Action::TeamMoved { team, place })
    }

    /// Drops an order made by hand.
    pub fn order_teams_by_rating(&mut self) -> Result<Action, Refusal> {
        if !self.is_in_order_of_rating() {
            self.take_back_first_draft()?;
            self.number(&[]);
        }
        Ok(Action::TeamsOrderedByRating)
    }

    /// Whether the pairing numbers can no longer change (C.04.6 article 1.1).
    pub fn order_is_fixed(&self) -> bool {
        self.published_rounds() > 0
    }

    /// Whether the teams themselves can no longer change, as the fixtures were made from them.
    pub fn field_is_fixed(&self) -> bool {
        self.options().format != TeamFormat::Swiss && self.order_is_fixed()
    }

    /// A draft of round 1 was made from the numbers, so it cannot outlive a change to them.
    pub(super) fn take_back_first_draft(&mut self) -> Result<(), Refusal> {
        if self.order_is_fixed() {
            return Err(Refusal::TeamsAreFixed);
        }
        self.draft().map_or(Ok(()), |draft| self.discard_draft(draft).map(drop))
    }

    /// Gives these teams their places as numbers, and takes every other team's away.
    pub(super) fn number(&mut self, order: &[TeamId]) {
        for (id, team) in &mut self.state_mut().teams {
            team.number = order.iter().position(|other| other == id).map(|place| place + 1);
        }
    }

    /// With no round left, numbers that only pairing gave follow the ratings again.
    pub(in crate::tournament) fn drop_matches_from(&mut self, first: usize) {
        self.state_mut().matches.retain(|_, found| found.round < first);
        self.state_mut().byes.retain(|&(round, _), _| round < first);
        if first == 1 && self.is_in_order_of_rating() {
            self.number(&[]);
        }
    }
}
