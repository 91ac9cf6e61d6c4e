//! The part of a patch that is about a group's journal.

use jiff::civil::Date;
use uuid::Uuid;

use super::{
    Changed,
    settings::{Color, PrizeList},
};
use crate::{
    event,
    group::{self, season},
    standings,
};

type Rows<K, V> = Vec<(K, Changed<Option<V>>)>;

structs! {
    JournalPatch: group::JournalPatch {
        ratings: Option<Changed<RatingOptions>>,
        seasons: Rows<Uuid, Season>,
        friendlies: Rows<Uuid, Friendly>,
        notes: Rows<(Uuid, Topic), String>,
        events: Rows<Uuid, Event>,
    }
    Event: event::Event {
        name: String,
        share_token: Option<String>,
        prizes: PrizeList,
        across: Across,
        has_overall: bool,
        shows_schools: bool,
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
    Across: standings::schools::Across { BestOfAll, SumOfSections }
    Seeding: group::Seeding { Official, Ungraded, Everyone }
    Topic: group::Topic { Private, Report, Season(id: Uuid) }
}
