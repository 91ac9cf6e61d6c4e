//! Every game that a group has played, in order, with the ratings that follow from them.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    ops::RangeInclusive,
    sync::Arc,
};

use jiff::civil::Date;

use super::{
    Friendly,
    club_rating::{self, Change, Ratings},
    digest::Digest,
};
use crate::chess::{Color, EventId, FriendlyId, MemberId, TournamentId};

/// What the name of a restore's copy of a tournament ends with.
pub const COPY_SUFFIX: &str = " (from backup)";

/// One of a group's tournaments, and its place in the group.
#[derive(Clone, Debug)]
pub struct Competition {
    pub id: TournamentId,
    /// The event that it is a section of.
    pub part_of: Option<EventId>,
    pub created_on: Date,
    pub in_season: bool,
    pub is_unrated: bool,
    pub share_token: Option<String>,
    pub digest: Arc<Digest>,
}

/// A game that was won, drawn or lost over the board.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub day: Date,
    pub occasion: Occasion,
    /// White, then Black. `None` is someone who is no member.
    pub players: [Option<MemberId>; 2],
    /// None for a draw.
    pub winner: Option<Color>,
    /// Its index among the rated games, if it is one.
    rated: Option<usize>,
}

/// Where a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// `event` is an index into the ledger's events.
    Tournament {
        event: usize,
        round: usize,
    },
    Friendly(FriendlyId),
}

/// A group's play, at one moment. Nothing in it is stored.
pub struct Ledger {
    events: Vec<Competition>,
    games: Vec<Played>,
    /// The days on which each member played a friendly game.
    friendly_days: HashMap<MemberId, Vec<Date>>,
    ratings: Ratings<MemberId>,
}

impl Competition {
    /// The day of its first game, or until then the day on which it was made.
    pub fn day(&self) -> Date {
        self.digest.first_day.unwrap_or(self.created_on)
    }

    /// Whether it is a restore's copy of another, and has not been renamed or made to count since.
    pub fn is_copy(&self) -> bool {
        !self.in_season && self.is_unrated && self.digest.name.ends_with(COPY_SUFFIX)
    }
}

impl Ledger {
    /// Rates the games by the day played, then by when they were paired. `events` are in the order
    /// in which they were made, and a day's friendly games follow its others.
    pub fn new(mut events: Vec<Competition>, friendlies: &BTreeMap<FriendlyId, Friendly>) -> Self {
        events.sort_by_key(Competition::day);
        let mut all = Vec::new();
        for (index, event) in events.iter().enumerate().filter(|(_, it)| !it.is_copy()) {
            all.extend(event.digest.games.iter().map(|game| {
                let entrants = game.players.map(|side| event.digest.entrants.get(side?));
                let official = entrants.map(|entrant| entrant?.official);
                let played = Played {
                    day: game.played_on,
                    occasion: Occasion::Tournament { event: index, round: game.round },
                    players: entrants.map(|entrant| Some(entrant?.member)),
                    winner: game.winner,
                    rated: None,
                };
                (
                    played,
                    game.paired_on,
                    (!event.is_unrated && !game.is_unrated).then_some(official),
                )
            }));
        }
        let mut friendlies: Vec<_> = friendlies.iter().collect();
        friendlies.sort_by_key(|(_, game)| game.number);
        let mut friendly_days: HashMap<_, Vec<_>> = HashMap::new();
        for (&id, game) in friendlies {
            let (day, occasion, winner) = (game.played_on, Occasion::Friendly(id), game.winner);
            let players = game.players().map(Some);
            let official = Some([game.white_rating, game.black_rating]);
            all.push((Played { day, occasion, players, winner, rated: None }, Date::MAX, official));
            for player in game.players() {
                friendly_days.entry(player).or_default().push(day);
            }
        }
        all.sort_by_key(|(played, paired_on, _)| (played.day, *paired_on));

        let mut rated = Vec::with_capacity(all.len());
        let games = all.into_iter().map(|(mut played, _, official)| {
            if let (Some(official), [Some(white), Some(black)]) = (official, played.players) {
                played.rated = Some(rated.len());
                let (date, winner) = (played.day, played.winner);
                rated.push(club_rating::Game { date, players: [white, black], official, winner });
            }
            played
        });
        let games = games.collect();
        Self { events, games, friendly_days, ratings: Ratings::new(&rated) }
    }

    /// The tournaments, the first to be played first.
    pub fn events(&self) -> &[Competition] {
        &self.events
    }

    /// The tournaments that count in a table for these days, earliest first, each cut down to them.
    pub fn counted_in(&self, days: &RangeInclusive<Date>) -> Vec<Cow<'_, Digest>> {
        let events = self.events_in(days).filter(|event| event.in_season);
        events.map(|event| event.digest.within(days)).collect()
    }

    /// The tournaments that began, or had a game, on one of these days.
    pub fn events_in<'a>(
        &'a self,
        days: &RangeInclusive<Date>,
    ) -> impl DoubleEndedIterator<Item = &'a Competition> + use<'a> {
        let days = days.clone();
        self.events
            .iter()
            .filter(move |event| days.contains(&event.day()) || event.digest.has_games_in(&days))
    }

    /// The games of these days, earliest first.
    pub fn games_in(&self, days: &RangeInclusive<Date>) -> &[Played] {
        let started = &self.games[self.games.partition_point(|game| game.day < *days.start())..];
        &started[..started.partition_point(|game| game.day <= *days.end())]
    }

    /// Everyone's club rating, erased members' included.
    pub fn ratings(&self) -> &Ratings<MemberId> {
        &self.ratings
    }

    /// What a game did to White's rating and to Black's, if it was rated.
    pub fn changes(&self, game: &Played) -> Option<[&Change; 2]> {
        game.rated.map(|index| self.ratings.changes(index))
    }

    /// Each of these days on which a member was expected, and whether they came.
    pub fn attendance(
        &self,
        member: MemberId,
        days: &RangeInclusive<Date>,
    ) -> BTreeMap<Date, bool> {
        let entrants = self
            .events
            .iter()
            .filter(|it| !it.is_copy())
            .filter_map(|it| it.digest.entrant(member));
        let marks = entrants.flat_map(|entrant| entrant.attendance.range(days.clone()));
        let friendlies = self.friendly_days.get(&member).into_iter().flatten();
        let friendlies = friendlies.filter(|day| days.contains(day)).map(|day| (day, &true));
        let mut attendance = BTreeMap::new();
        for (&day, &came) in marks.chain(friendlies) {
            *attendance.entry(day).or_insert(came) |= came;
        }
        attendance
    }
}
