//! The vocabulary of a tournament: players, scoring, results and each player's history.

mod codes;
mod color;
mod crosstable;
mod details;
mod identity;
mod ids;
pub mod limits;
mod matches;
mod name;
mod person;
mod points;
mod rating;
mod result;
mod schools;
mod scoring;
pub mod teams;

pub use codes::{Codes, EcfCode, EcfCodeError};
pub use color::Color;
pub use crosstable::{Cell, Crosstable, EntryId, Row, Seed};
pub use details::{Details, Spellings, Year, is_class_code, value_key};
pub use identity::{Likeness, Match, match_list, merge_repeats};
pub use ids::{EventId, FriendlyId, GroupAvoidId, GroupId, MemberId, SeasonId, TournamentId};
pub use name::{Name, NameError, NameKey, is_invisible, short_names, tidy};
pub use person::Person;
pub use points::{Points, PointsError};
pub use rating::{Rating, RatingError, Scale};
pub use result::{ByeKind, GameResult, Outcome};
pub use schools::{School, Schools};
pub use scoring::{Scoring, ScoringFault};
