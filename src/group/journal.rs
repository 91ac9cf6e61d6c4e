//! What a group keeps beside its roster and its tournaments: seasons, friendly games, notes and events.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Group, GroupAction, GroupRefusal, season::Season};
use crate::{
    chess::{Color, EventId, FriendlyId, MemberId, Rating, Scale, SeasonId, limits},
    event::Event,
    patch::{ByField, Changed, Conflict, Rows, by_field, changed, changed_rows, revert_rows},
};

/// The facts of a group's year that belong to no tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    pub ratings: RatingOptions,
    pub seasons: BTreeMap<SeasonId, Season>,
    pub friendlies: BTreeMap<FriendlyId, Friendly>,
    /// None is empty.
    pub notes: BTreeMap<(MemberId, Topic), String>,
    /// One whose sections are all in the bin is there with them.
    pub events: BTreeMap<EventId, Event>,
}

/// What a group does with its club ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingOptions {
    pub is_on: bool,
    /// Whether the group's public link shows them.
    pub is_public: bool,
    /// What was chosen when a tournament was last set up.
    pub seeding: Seeding,
}

by_field!(RatingOptions { is_on, is_public, seeding });

impl Default for RatingOptions {
    fn default() -> Self {
        Self { is_on: true, is_public: false, seeding: Seeding::Official }
    }
}

/// Whom a new tournament ranks by club rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Seeding {
    /// Nobody, so that the ungraded follow in the order added.
    Official,
    Ungraded,
    Everyone,
}

/// A game between two members, outside any tournament. It outlives a player who is erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Friendly {
    /// The order in which they were recorded, which is that of one day's games.
    pub number: u32,
    pub played_on: Date,
    pub white: MemberId,
    pub black: MemberId,
    /// Their official four-digit ratings at the time.
    pub white_rating: Option<Rating>,
    pub black_rating: Option<Rating>,
    /// None for a draw.
    pub winner: Option<Color>,
}

/// What a note about a member is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// For the organisers alone.
    Private,
    /// The comment on the report that covers everything so far.
    Report,
    /// The comment on one season's report.
    Season(SeasonId),
}

/// The parts of a journal that a change wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JournalPatch {
    pub ratings: Option<Changed<RatingOptions>>,
    pub seasons: Rows<SeasonId, Season>,
    pub friendlies: Rows<FriendlyId, Friendly>,
    pub notes: Rows<(MemberId, Topic), String>,
    pub events: Rows<EventId, Event>,
}

impl Friendly {
    /// White, then Black.
    pub fn players(&self) -> [MemberId; 2] {
        [self.white, self.black]
    }
}

impl JournalPatch {
    /// What it takes to turn `before` into `after`, or `None` if they are the same.
    pub fn between(before: &Journal, after: &Journal) -> Option<Self> {
        (before != after).then(|| Self {
            ratings: changed(&before.ratings, &after.ratings),
            seasons: changed_rows(&before.seasons, &after.seasons),
            friendlies: changed_rows(&before.friendlies, &after.friendlies),
            notes: changed_rows(&before.notes, &after.notes),
            events: changed_rows(&before.events, &after.events),
        })
    }
}

impl Journal {
    /// A note about a member. Empty if there is none.
    pub fn note(&self, member: MemberId, topic: Topic) -> &str {
        self.notes.get(&(member, topic)).map_or("", String::as_str)
    }

    /// Whether a member has played a friendly game.
    pub fn has_friendlies_of(&self, member: MemberId) -> bool {
        self.friendlies.values().any(|game| game.players().contains(&member))
    }

    /// Names each member by another id. A game that this leaves with one player goes, and two
    /// notes on one topic are joined.
    pub fn rename_members(&mut self, new_id: impl Fn(MemberId) -> MemberId) {
        self.friendlies.retain(|_, game| {
            [game.white, game.black] = game.players().map(&new_id);
            game.white != game.black
        });
        for ((member, topic), text) in std::mem::take(&mut self.notes) {
            let joined = self.notes.entry((new_id(member), topic)).or_default();
            *joined = format!("{joined}\n{text}").trim().to_owned();
        }
    }

    /// Takes whatever it lacks from another copy. If that `replaces` it, the other's version wins
    /// where both have one, but for an event's link, which may have been revoked since.
    pub fn absorb(&mut self, mut other: Self, replaces: bool) {
        fn absorb<K: Ord, V>(ours: &mut BTreeMap<K, V>, theirs: BTreeMap<K, V>, replaces: bool) {
            for (key, value) in theirs {
                if replaces || !ours.contains_key(&key) {
                    ours.insert(key, value);
                }
            }
        }
        for (id, theirs) in &mut other.events {
            if let Some(ours) = self.events.get(id) {
                theirs.share_token.clone_from(&ours.share_token);
            }
        }
        absorb(&mut self.events, other.events, replaces);
        absorb(&mut self.seasons, other.seasons, replaces);
        absorb(&mut self.friendlies, other.friendlies, replaces);
        absorb(&mut self.notes, other.notes, replaces);
        if replaces {
            self.ratings = other.ratings;
        }
    }

    /// Whether every note is about a member and a season that are there, and all else can be so.
    pub(super) fn is_sound(&self, is_member: impl Fn(MemberId) -> bool) -> bool {
        let has_subject = |&(member, topic): &(MemberId, Topic)| match topic {
            Topic::Season(id) => is_member(member) && self.seasons.contains_key(&id),
            Topic::Private | Topic::Report => is_member(member),
        };
        self.notes.keys().all(has_subject)
            && self.friendlies.values().all(|game| game.white != game.black)
            && self.seasons.values().all(|season| season.first_day <= season.last_day)
    }

    pub(super) fn undo(&mut self, patch: JournalPatch) -> Result<(), Conflict> {
        patch.ratings.map_or(Ok(()), |change| self.ratings.revert(change))?;
        revert_rows(&mut self.seasons, patch.seasons)?;
        revert_rows(&mut self.friendlies, patch.friendlies)?;
        for (id, change) in patch.events {
            match (change, self.events.get_mut(&id)) {
                (Changed { before: Some(before), after: Some(after) }, Some(event)) => {
                    event.revert(Changed { before, after })?;
                }
                (change, _) => revert_rows(&mut self.events, vec![(id, change)])?,
            }
        }
        revert_rows(&mut self.notes, patch.notes)
    }
}

impl Group {
    /// A member's official rating on the four-digit scale, if they have one.
    pub fn official_rating(&self, member: &super::Member) -> Option<Rating> {
        super::rescaled(member.rating, self.scale, Some(Scale::Rating))
    }

    /// Records a friendly game. The page chooses the `id`, so that sending it twice records one.
    pub fn record_friendly(
        &mut self,
        id: FriendlyId,
        [white, black]: [MemberId; 2],
        winner: Option<Color>,
        played_on: Date,
    ) -> Result<GroupAction, GroupRefusal> {
        let white_rating = self.official_rating(self.member(white)?);
        let black_rating = self.official_rating(self.member(black)?);
        let games = &mut self.journal.friendlies;
        if white == black {
            return Err(GroupRefusal::TooFewMembers);
        } else if games.len() >= limits::FRIENDLIES {
            return Err(GroupRefusal::TooManyFriendlies);
        }
        let last = games.values().map(|game| game.number).max().unwrap_or(0);
        let number = games.get(&id).map_or(last.saturating_add(1), |sent| sent.number);
        let game = Friendly { number, played_on, white, black, white_rating, black_rating, winner };
        games.insert(id, game);
        Ok(GroupAction::FriendlyRecorded { players: [white, black], winner })
    }

    /// Corrects a friendly game's result, its day or both. `None` leaves one as it is.
    pub fn correct_friendly(
        &mut self,
        id: FriendlyId,
        winner: Option<Option<Color>>,
        played_on: Option<Date>,
    ) -> Result<GroupAction, GroupRefusal> {
        let game = self.journal.friendlies.get_mut(&id).ok_or(GroupRefusal::FriendlyIsGone)?;
        game.winner = winner.unwrap_or(game.winner);
        game.played_on = played_on.unwrap_or(game.played_on);
        Ok(GroupAction::FriendlyCorrected(game.players()))
    }

    /// Takes a friendly game away, if it is still there.
    pub fn remove_friendly(&mut self, id: FriendlyId) -> GroupAction {
        self.journal.friendlies.remove(&id);
        GroupAction::FriendlyRemoved
    }

    /// Writes notes on one topic. An empty one is removed.
    pub fn write_notes(
        &mut self,
        topic: Topic,
        notes: Vec<(MemberId, String)>,
    ) -> Result<GroupAction, GroupRefusal> {
        if let Topic::Season(id) = topic {
            self.season(id)?;
        }
        let members = notes.iter().map(|(member, _)| *member).collect();
        for (member, text) in notes {
            self.member(member)?;
            if text.is_empty() {
                self.journal.notes.remove(&(member, topic));
            } else {
                self.journal.notes.insert((member, topic), text);
            }
        }
        Ok(match topic {
            Topic::Private => GroupAction::NotesWritten(members),
            Topic::Report | Topic::Season(_) => GroupAction::CommentsWritten(members),
        })
    }
}
