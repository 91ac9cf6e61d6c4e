//! Where club ratings stand in for official ones, as a tournament or an event is set up.

use std::cmp::Reverse;

use super::{
    Group, InGroup, Member, RatingOptions, Seeding, club_rating::Ratings, ledger::Ledger, rescaled,
};
use crate::{
    chess::{MemberId, Scale},
    tournament::{Entry, Tournament},
};

impl RatingOptions {
    /// Whether a new tournament ranks anyone by club rating, given the choice made at its set-up.
    pub fn seeds_by_club_rating(self, chosen: Option<Seeding>) -> bool {
        self.is_on && chosen.unwrap_or(self.seeding) != Seeding::Official
    }
}

impl Group {
    /// The number by which a member is put in a section, if they have one.
    pub fn strength_of(
        &self,
        member: &Member,
        seeding: Option<Seeding>,
        ratings: Option<&Ratings<MemberId>>,
    ) -> Option<i32> {
        let club = ratings.and_then(|ratings| ratings.of(&member.id)).map(|it| it.rating());
        let official = self.official_rating(member).map(|rating| i32::from(rating.0));
        match seeding {
            None | Some(Seeding::Official) => member.rating.map(|rating| i32::from(rating.0)),
            Some(Seeding::Ungraded) => official.or(club),
            Some(Seeding::Everyone) => club.or(official),
        }
    }
}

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
