//! Ranks a new tournament's players by their club ratings.

use std::cmp::Reverse;

use super::{InGroup, Seeding, club_rating::Ratings, ledger::Ledger, rescaled};
use crate::{
    chess::{MemberId, Scale},
    tournament::{Entry, Tournament},
};

impl InGroup<'_> {
    /// Remembers the choice, if one was made, and ranks the players by it. Without the group's
    /// `ledger` they stay in the order of their official ratings.
    pub fn seed(&mut self, chosen: Option<Seeding>, ledger: Option<&Ledger>) {
        let Some(options) = self.group.as_mut().map(|group| &mut group.journal.ratings) else {
            return;
        };
        options.seeding = chosen.unwrap_or(options.seeding);
        if let Some(ledger) = ledger {
            options.seeding.rank(self.tournament, ledger.ratings());
        }
    }
}

impl Seeding {
    /// Reorders a tournament that has not started. Those with no number to go by come last, in the
    /// order added.
    fn rank(self, tournament: &mut Tournament, ratings: &Ratings<MemberId>) {
        let scale = tournament.settings().scale;
        let club = |entry: &Entry| Some(ratings.of(&entry.member?)?.rating());
        let official = |entry: &Entry| {
            rescaled(entry.rating, scale, Some(Scale::Rating)).map(|rating| i32::from(rating.0))
        };
        match self {
            Self::Official => {}
            Self::Ungraded => tournament.rank_by(|entry| {
                Reverse((entry.rating, club(entry).filter(|_| entry.rating.is_none())))
            }),
            Self::Everyone => tournament.rank_by(|entry| Reverse(club(entry).or(official(entry)))),
        }
    }
}
