//! The season that a page is about, and the way to choose another.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::{
    chess::SeasonId,
    group::{Group, Topic, season::ALL_TIME},
    web::form::{Field, form},
    wording::story::day,
};

/// In place of a season's id.
const EVERYTHING: &str = "all";

form! {
    /// With none, the season that is running.
    pub struct PeriodQuery { season: Field<SeasonId> }
}

/// A season, or else all the time that the group has played.
pub struct Period {
    pub season: Option<SeasonId>,
    pub name: String,
    pub days: RangeInclusive<Date>,
    /// How many of each player's tournaments count in its table.
    pub best: Option<usize>,
}

/// One of a menu's choices.
pub struct Choice {
    pub url: String,
    pub text: String,
    pub is_current: bool,
}

impl Period {
    /// The one that was asked for, or else the one that is running.
    pub fn chosen(group: &Group, query: &PeriodQuery, today: Date) -> Self {
        let is_sent = query.season.is_sent();
        Self::of(group, if is_sent { query.season.get() } else { group.current_season(today) })
    }

    /// That season, or all time if there is no such season.
    pub fn of(group: &Group, id: Option<SeasonId>) -> Self {
        match id.and_then(|id| group.season(id).ok()) {
            Some(season) => Self {
                season: id,
                name: season.name.clone(),
                days: season.days(),
                best: season.best,
            },
            None => Self { season: None, name: "All time".into(), days: ALL_TIME, best: None },
        }
    }

    /// "1 Sep 2026 to 18 Dec 2026". Empty for all time.
    pub fn dates(&self) -> String {
        let dates = |_| format!("{} to {}", day(self.days.start()), day(self.days.end()));
        self.season.map(dates).unwrap_or_default()
    }

    /// A heading, with the season's name after it.
    pub fn title(&self, heading: &str) -> String {
        self.season.map_or(heading.to_owned(), |_| format!("{heading}: {}", self.name))
    }

    /// What the comments on its reports are kept under.
    pub fn topic(&self) -> Topic {
        self.season.map_or(Topic::Report, Topic::Season)
    }

    /// The page at `path`, about this period.
    pub fn link(&self, path: impl ToString) -> String {
        let (path, field) = (path.to_string(), PeriodQuery::season());
        match self.season {
            Some(id) => field.link(path, id),
            None => format!("{path}?{}={EVERYTHING}", field.name),
        }
    }

    /// The page at `path` for each period. Empty in a group that has no seasons.
    pub fn choices(&self, group: &Group, path: &str) -> Vec<Choice> {
        let mut ids: Vec<_> = group.seasons().into_iter().map(|(id, _)| Some(id)).collect();
        ids.extend((!ids.is_empty()).then_some(None));
        let choice = |id| {
            let other = Self::of(group, id);
            Choice { url: other.link(path), text: other.name, is_current: id == self.season }
        };
        ids.into_iter().map(choice).collect()
    }
}
