//! The settings for schools and the prize list, into a backup and out of it.

use super::stored;
use crate::{
    chess::{EntryId, Rating, Year, tidy},
    standings::{
        Competitor,
        prizes::{Prize, PrizeId, PrizeList, Terms},
        schools::Counting,
    },
    tournament::SchoolSettings,
};

impl From<SchoolSettings> for stored::Schools {
    fn from(SchoolSettings { word, apart, counting, publicity }: SchoolSettings) -> Self {
        let Counting { best, min_players } = counting;
        let (word, apart, publicity) = (word.into(), apart.map(Into::into), publicity.into());
        Self { word, apart, best, min_players, publicity }
    }
}

impl From<stored::Schools> for SchoolSettings {
    fn from(
        stored::Schools { word, apart, best, min_players, publicity }: stored::Schools,
    ) -> Self {
        let (word, apart, publicity) = (word.into(), apart.map(Into::into), publicity.into());
        Self { word, apart, counting: Counting { best, min_players }, publicity }
    }
}

impl From<PrizeList> for stored::PrizeList {
    fn from(PrizeList { prizes, one_each }: PrizeList) -> Self {
        Self { prizes: prizes.into_iter().map(Into::into).collect(), one_each }
    }
}

impl From<stored::PrizeList> for PrizeList {
    fn from(stored::PrizeList { prizes, one_each }: stored::PrizeList) -> Self {
        Self { prizes: prizes.into_iter().map(Into::into).collect(), one_each }
    }
}

impl From<Prize> for stored::Prize {
    fn from(Prize { id, terms, passed_over, chosen }: Prize) -> Self {
        let Terms { name, places, goes_to, section, years, label, rated_under, unrated } = terms;
        let [passed_over, chosen] = [passed_over, chosen]
            .map(|named| named.iter().map(|it| (it.section, it.player.0)).collect());
        Self {
            id: id.0,
            name,
            places,
            goes_to: goes_to.into(),
            section,
            years: years.into_iter().map(String::from).collect(),
            label,
            rated_under: rated_under.map(|rating| rating.0),
            unrated,
            passed_over,
            chosen,
        }
    }
}

impl From<stored::Prize> for Prize {
    fn from(saved: stored::Prize) -> Self {
        let competitor = |(section, id)| Competitor { section, player: EntryId(id) };
        let [passed_over, chosen] = [saved.passed_over, saved.chosen]
            .map(|named| named.into_iter().map(competitor).collect());
        let terms = Terms {
            name: tidy(&saved.name),
            places: saved.places,
            goes_to: saved.goes_to.into(),
            section: saved.section,
            years: saved.years.iter().filter_map(|year| Year::parse(year)).collect(),
            label: saved.label.as_deref().map(tidy),
            rated_under: saved.rated_under.map(Rating),
            unrated: saved.unrated,
        };
        Self { id: PrizeId(saved.id), terms, passed_over, chosen }
    }
}
