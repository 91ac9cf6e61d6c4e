//! What one game does to one player's rating, with its working.

use std::f64::consts::{LN_10, PI};

use jiff::civil::Date;
use serde::Serialize;
use skillratings::{
    Outcomes,
    glicko::{GlickoConfig, GlickoRating, glicko},
};

use crate::chess::{Outcome, Rating};

/// No rating falls below this.
pub const FLOOR: i32 = 400;
const UNRATED: Strength = Strength { rating: 1000, deviation: 300.0 };
const OFFICIAL_DEVIATION: f64 = 150.0;
/// Doubt grows a little with each game, so that a child who improves is never stuck.
const CONFIG: GlickoConfig = GlickoConfig { c: 20.0 };

/// A rating, and how much it is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Strength {
    pub rating: i32,
    /// The greater this is, the further a game moves the rating.
    pub deviation: f64,
}

/// One game, as it moved one player's rating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The game's index among those that were rated.
    pub game: usize,
    pub date: Date,
    pub outcome: Outcome,
    pub before: Strength,
    /// The opponent's, before the game.
    pub opponent: Strength,
    pub after: Strength,
    /// The club's rule that overrode Glicko's step, if one did.
    pub limit: Option<Limit>,
}

/// A rule that overrides Glicko's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// A win earns at least one point.
    SmallestWin,
    /// The rating stopped at [`FLOOR`].
    Floor,
}

impl Strength {
    /// What a player brings to their first game.
    pub(super) fn at_first(official: Option<Rating>) -> Self {
        official.map_or(UNRATED, |Rating(rating)| Self {
            rating: i32::from(rating).max(FLOOR),
            deviation: OFFICIAL_DEVIATION,
        })
    }

    fn for_glicko(self) -> GlickoRating {
        GlickoRating { rating: self.rating.into(), deviation: self.deviation }
    }
}

impl Change {
    /// Rates a game from both players' strengths before it.
    pub(super) fn new(
        game: usize,
        date: Date,
        outcome: Outcome,
        before: Strength,
        opponent: Strength,
    ) -> Self {
        let result = match outcome {
            Outcome::Win => Outcomes::WIN,
            Outcome::Draw => Outcomes::DRAW,
            Outcome::Loss => Outcomes::LOSS,
        };
        let (new, _) = glicko(&before.for_glicko(), &opponent.for_glicko(), &result, &CONFIG);
        let (rating, limit) = match (new.rating + 0.5).floor() as i32 {
            ..FLOOR => (FLOOR, Some(Limit::Floor)),
            same if same == before.rating && outcome == Outcome::Win => {
                (same + 1, Some(Limit::SmallestWin))
            }
            rounded => (rounded, None),
        };
        let after = Strength { rating, deviation: new.deviation };
        Self { game, date, outcome, before, opponent, after, limit }
    }

    /// The + or − to show. A player's changes add up exactly to their rating.
    pub fn points(&self) -> i32 {
        self.after.rating - self.before.rating
    }

    /// The score that the step was measured against, from 0 to 1. The crate's own
    /// `expected_score` is a forecast that also weighs the player's deviation, so it differs.
    pub fn expected_score(&self) -> f64 {
        let doubt = LN_10 / 400.0 * self.opponent.deviation / PI;
        let lead = f64::from(self.before.rating - self.opponent.rating);
        1.0 / (1.0 + 10_f64.powf(-lead / (1.0 + 3.0 * doubt * doubt).sqrt() / 400.0))
    }
}
