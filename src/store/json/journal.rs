//! The part of a patch that is about a group's journal.

use jiff::civil::Date;
use uuid::Uuid;

use super::{Changed, settings::Color};
use crate::group::{self, season};

type Rows<K, V> = Vec<(K, Changed<Option<V>>)>;

structs! {
    JournalPatch: group::JournalPatch {
        ratings: Option<Changed<RatingOptions>>,
        seasons: Rows<Uuid, Season>,
        friendlies: Rows<Uuid, Friendly>,
        notes: Rows<(Uuid, Topic), String>,
    }
    RatingOptions: group::RatingOptions {
        is_on: bool,
        is_public: bool,
        seeding: Seeding,
    }
    Season: season::Season {
        name: String,
        first_day: Date,
        last_day: Date,
        best: Option<usize>,
    }
    Friendly: group::Friendly {
        number: u32,
        played_on: Date,
        white: Uuid,
        black: Uuid,
        white_rating: Option<u16>,
        black_rating: Option<u16>,
        winner: Option<Color>,
    }
}

enums! {
    Seeding: group::Seeding { Official, Ungraded, Everyone }
    Topic: group::Topic { Private, Report, Season(id: Uuid) }
}
