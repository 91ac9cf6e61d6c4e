//! Seasons, and their tables: tournaments added up, each as 1, ½ and 0 whatever its own scoring.

use std::{borrow::Cow, cmp::Reverse, collections::HashMap, ops::RangeInclusive};

use jiff::{ToSpan, civil::Date};

use super::{
    Group, GroupAction, GroupRefusal, Topic,
    digest::{Digest, Entrant},
};
use crate::{
    chess::{MemberId, Points, SeasonId, limits, value_key},
    patch::by_field,
};

/// Every day that there is, for a group that has no seasons.
pub const ALL_TIME: RangeInclusive<Date> = Date::MIN..=Date::MAX;
const FIRST_MONTH_OF_TERM: i8 = 9;

/// A term, a year or any other stretch of time with a table of its own. Seasons may overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Season {
    pub name: String,
    pub first_day: Date,
    pub last_day: Date,
    /// How many of each player's tournaments count, or `None` for them all.
    pub best: Option<usize>,
}

by_field!(Season { name, first_day, last_day, best });

impl Season {
    /// The year from September to August that `day` is in.
    pub fn school_year(day: Date) -> Self {
        let year = day.year() - i16::from(day.month() < FIRST_MONTH_OF_TERM);
        let first_day = Date::new(year, FIRST_MONTH_OF_TERM, 1).unwrap_or(day);
        let last_day = first_day.saturating_add(1.year()).saturating_sub(1.day());
        let name = format!("{year}–{:02}", (year + 1) % 100);
        Self { name, first_day, last_day, best: None }
    }

    /// From its first day to its last.
    pub fn days(&self) -> RangeInclusive<Date> {
        self.first_day..=self.last_day
    }
}

impl Group {
    /// A season, or a refusal if it has gone.
    pub fn season(&self, id: SeasonId) -> Result<&Season, GroupRefusal> {
        self.journal.seasons.get(&id).ok_or(GroupRefusal::SeasonIsGone)
    }

    /// The seasons, the latest to start first, and a term before the year that starts with it.
    pub fn seasons(&self) -> Vec<(SeasonId, &Season)> {
        let mut all: Vec<_> = self.journal.seasons.iter().map(|(&id, each)| (id, each)).collect();
        all.sort_by_key(|(_, season)| (Reverse(season.first_day), season.last_day));
        all
    }

    /// The season that pages open on: one that is running, or else the last to have started.
    pub fn current_season(&self, today: Date) -> Option<SeasonId> {
        let started = self.seasons().into_iter().filter(|(_, season)| season.first_day <= today);
        started.min_by_key(|(_, season)| season.last_day < today).map(|(id, _)| id)
    }

    /// The season, other than `id`, that has the name of `new` and some of its days.
    pub fn twin_of(&self, id: SeasonId, new: &Season) -> Option<SeasonId> {
        let twin = self.journal.seasons.iter().find(|&(&other, it)| {
            let overlaps = it.first_day <= new.last_day && new.first_day <= it.last_day;
            other != id && overlaps && value_key(&it.name) == value_key(&new.name)
        });
        twin.map(|(&id, _)| id)
    }

    /// Adds a season. The page chooses the `id`, so that sending it twice adds one.
    pub fn add_season(&mut self, id: SeasonId, new: Season) -> Result<GroupAction, GroupRefusal> {
        if new.first_day > new.last_day {
            return Err(GroupRefusal::SeasonEndsFirst);
        } else if self.twin_of(id, &new).is_some() {
            return Err(GroupRefusal::SeasonExists);
        } else if self.journal.seasons.len() >= limits::SEASONS {
            return Err(GroupRefusal::TooManySeasons);
        }
        // Reports open on the first season from now on, so it takes the comments written so far.
        if self.journal.seasons.is_empty() {
            self.copy_comments(Topic::Report, id);
        }
        self.journal.seasons.insert(id, new);
        Ok(GroupAction::SeasonAdded(id))
    }

    /// Gives a season's reports the comments on a topic, but for those that they have already.
    pub(super) fn copy_comments(&mut self, from: Topic, to: SeasonId) {
        let comments = self.journal.notes.iter().filter(|((_, topic), _)| *topic == from);
        for (member, text) in Vec::from_iter(comments.map(|(&(of, _), text)| (of, text.clone()))) {
            self.journal.notes.entry((member, Topic::Season(to))).or_insert(text);
        }
    }

    /// Changes a season as it stands now, so that what `edit` leaves alone stays.
    pub fn edit_season(
        &mut self,
        id: SeasonId,
        edit: impl FnOnce(&mut Season),
    ) -> Result<GroupAction, GroupRefusal> {
        let mut season = self.season(id)?.clone();
        // A restore can leave two of one name, and then either can still be changed.
        let had_twin = self.twin_of(id, &season).is_some();
        edit(&mut season);
        if season.first_day > season.last_day {
            return Err(GroupRefusal::SeasonEndsFirst);
        } else if !had_twin && self.twin_of(id, &season).is_some() {
            return Err(GroupRefusal::SeasonExists);
        }
        self.journal.seasons.insert(id, season);
        Ok(GroupAction::SeasonEdited(id))
    }

    /// Takes a season away, with the comments on its reports. Its games stay.
    pub fn remove_season(&mut self, id: SeasonId) -> GroupAction {
        self.journal.seasons.remove(&id);
        self.journal.notes.retain(|&(_, topic), _| topic != Topic::Season(id));
        GroupAction::SeasonRemoved
    }
}

/// One member's line in a season's table.
#[derive(Clone, Debug)]
pub struct SeasonRow<'a> {
    /// Their part in the last of the tournaments that they were entered in.
    pub latest: &'a Entrant,
    pub points: Points,
    /// For each tournament, the points and whether they count; `None` where they were not entered.
    pub by_tournament: Vec<Option<(Points, bool)>>,
    pub games: usize,
    pub wins: usize,
}

/// The table of those who `pass`, best first and otherwise in no particular order. Only each
/// player's `best` tournaments count, if that is given.
pub fn table<'a>(
    tournaments: &'a [Cow<'a, Digest>],
    best: Option<usize>,
    passes: impl Fn(&Entrant) -> bool,
) -> Vec<SeasonRow<'a>> {
    let mut rows: HashMap<MemberId, SeasonRow> = HashMap::new();
    for (column, digest) in tournaments.iter().enumerate() {
        for entrant in &digest.entrants {
            let row = rows.entry(entrant.member).or_insert_with(|| SeasonRow {
                latest: entrant,
                points: Points::ZERO,
                by_tournament: vec![None; tournaments.len()],
                games: 0,
                wins: 0,
            });
            row.latest = entrant;
            row.by_tournament[column] = Some((entrant.season_points, true));
            row.games += entrant.games;
            row.wins += entrant.wins;
        }
    }
    let mut rows: Vec<_> = rows.into_values().filter(|row| passes(row.latest)).collect();
    for row in &mut rows {
        let mut scores: Vec<_> = row.by_tournament.iter_mut().flatten().collect();
        scores.sort_by_key(|(points, _)| Reverse(*points));
        scores.iter_mut().skip(best.unwrap_or(usize::MAX)).for_each(|score| score.1 = false);
        row.points = scores.iter().filter(|score| score.1).map(|score| score.0).sum();
    }
    rows.sort_by_key(|row| Reverse(row.points));
    rows
}
