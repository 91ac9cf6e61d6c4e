//! The fields for drop-in play, at set-up and under Settings.

use crate::{
    chess::limits,
    planner::closing_time,
    standings::Measure,
    tournament::DropInSettings,
    web::{
        form::{EnumField, Field, form},
        views::or_blank,
    },
};

const MAX_GAMES_EACH: usize = 999;
const MAX_MINUTES: usize = 120;
const USUAL_GAMES_TO_COUNT: usize = 5;

/// Whom a free board goes to.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Matching {
    First,
    Closer,
}

/// A [`Measure`] without its number of games.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MeasureKind {
    Points,
    Percentage,
    Best,
}

form! {
    /// The settings of drop-in play.
    pub struct DropInFields {
        boards: Field<usize>,
        games_each: Field<usize>,
        day_ends: Field,
        last_game: Field<usize>,
        patience: Field<usize>,
        matching as "match": EnumField<Matching>,
        measure: EnumField<MeasureKind>,
        measure_games: Field<usize>,
    }
}

impl DropInFields {
    /// Fills in the fields that were not sent.
    pub fn fill(&mut self, settings: DropInSettings) {
        let (measure, games) = match settings.measure {
            Measure::Points => (MeasureKind::Points, USUAL_GAMES_TO_COUNT),
            Measure::Percentage { fewest_games } => (MeasureKind::Percentage, fewest_games),
            Measure::Best(games) => (MeasureKind::Best, games),
        };
        self.boards.fill_optional(settings.boards);
        self.games_each.fill_optional(settings.games_each);
        self.day_ends.fill(or_blank(settings.day_ends_at.map(|time| time.strftime("%H:%M"))));
        self.last_game.fill(settings.last_game_minutes);
        self.patience.fill(settings.patience_minutes);
        self.matching.fill(if settings.wants_close_match {
            Matching::Closer
        } else {
            Matching::First
        });
        self.measure.fill(measure);
        self.measure_games.fill(games);
    }

    /// A field that the form did not have keeps its value from `old`.
    pub fn read(&mut self, old: DropInSettings) -> Option<DropInSettings> {
        self.fill(old);
        let boards = self.boards.optional_number(1..=limits::BOARDS);
        let games_each = self.games_each.optional_number(1..=MAX_GAMES_EACH);
        let day_ends_at = self.day_ends.optional(closing_time);
        let last_game_minutes = self.last_game.number(0..=MAX_MINUTES);
        let patience_minutes = self.patience.number(0..=MAX_MINUTES);
        let measure = match self.measure.get() {
            Some(MeasureKind::Percentage) => {
                Measure::Percentage { fewest_games: self.measure_games.number(1..=MAX_GAMES_EACH)? }
            }
            Some(MeasureKind::Best) => {
                Measure::Best(self.measure_games.number(1..=MAX_GAMES_EACH)?)
            }
            _ => Measure::Points,
        };
        Some(DropInSettings {
            boards: boards?,
            games_each: games_each?,
            day_ends_at: day_ends_at?,
            last_game_minutes: last_game_minutes?,
            patience_minutes: patience_minutes?,
            wants_close_match: self.matching.holds(Matching::Closer),
            measure,
        })
    }
}
