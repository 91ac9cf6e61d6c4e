//! What the organiser chose for a tournament.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Action, Course, DropInSettings, Format, NameStyle, Refusal, Tournament};
use crate::{
    chess::{Color, Scale, Scoring, limits},
    pairing::{
        knockout, round_robin,
        swiss::{System, baku},
    },
    planner::Timing,
    standings::TieBreak,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    pub format: Format,
    /// For a Swiss. Other formats take theirs from the size of the field.
    pub rounds: usize,
    /// These two are for a Swiss as well.
    pub system: System,
    pub is_accelerated: bool,
    /// Unknown until a first number is entered.
    pub scale: Option<Scale>,
    pub scoring: Scoring,
    pub tie_breaks: Vec<TieBreak>,
    pub initial_color: Color,
    /// How many of a player's missed rounds are half-point byes, unless the register says otherwise.
    pub half_point_absences: usize,
    pub public_names: NameStyle,
    pub event: EventDetails,
    pub drop_in: DropInSettings,
    pub timing: Option<Timing>,
}

/// What a rating officer needs to know. All of it is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventDetails {
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
    pub venue: String,
    pub arbiter: String,
    pub time_control: String,
}

impl Settings {
    pub fn new(name: String, format: Format, rounds: usize, initial_color: Color) -> Self {
        Self {
            name,
            format,
            rounds,
            system: System::Dutch,
            is_accelerated: false,
            scale: None,
            scoring: Scoring::STANDARD,
            tie_breaks: format.default_tie_breaks(),
            initial_color,
            half_point_absences: 2,
            public_names: NameStyle::Short,
            event: EventDetails::default(),
            drop_in: DropInSettings::default(),
            timing: None,
        }
    }

    /// The scale to work on: grades, until a number says otherwise.
    pub fn working_scale(&self) -> Scale {
        self.scale.unwrap_or(Scale::Grade)
    }
}

/// Enough rounds to leave one clear winner, and never more than all-play-all has.
pub fn suggested_rounds(players: usize) -> usize {
    knockout::stages(players).max(3).min(round_robin::rounds(players)).max(1)
}

/// Past this many rounds a Swiss may run out of opponents. Until then everyone has half the field
/// still to meet, which guarantees a pairing without a rematch (Dirac's theorem).
pub fn most_safe_rounds(players: usize) -> usize {
    if players <= 4 { suggested_rounds(players) } else { players.div_ceil(2) }
}

impl Tournament {
    pub fn change_settings(&mut self, mut settings: Settings) -> Result<Action, Refusal> {
        let pairing_rules = |settings: &Settings| (settings.system, settings.is_accelerated);
        if pairing_rules(&settings) != pairing_rules(&self.settings) && !self.rounds.is_empty() {
            return Err(Refusal::FormatIsFixed);
        }
        let is_swiss = settings.format.course() == Course::Swiss;
        if is_swiss && settings.is_accelerated && !baku::suits(&settings.scoring) {
            return Err(Refusal::ScoringUnfitForBaku);
        }
        if settings.format != self.settings.format {
            if !self.rounds.is_empty() {
                return Err(Refusal::FormatIsFixed);
            }
            self.absences.clear();
            if settings.format.default_tie_breaks() != self.settings.format.default_tie_breaks() {
                settings.tie_breaks = settings.format.default_tie_breaks();
            }
        }
        if is_swiss && settings.rounds < self.rounds.len() {
            return Err(Refusal::RoundsAlreadyPaired(self.rounds.len()));
        }
        if settings.rounds > limits::ROUNDS {
            return Err(Refusal::TooManyRounds);
        }
        let only_rounds = Settings { rounds: settings.rounds, ..self.settings.clone() } == settings;
        self.absences.retain(|&(round, _), _| round <= settings.rounds);
        self.settings = settings;
        Ok(if only_rounds {
            Action::RoundsSet(self.settings.rounds)
        } else {
            Action::SettingsChanged
        })
    }

    /// Puts the numbers that look as if they are on the other scale onto this tournament's.
    pub fn convert_ratings(&mut self) {
        let scale = self.settings.working_scale();
        for rating in self.entries.values_mut().filter_map(|entry| entry.rating.as_mut()) {
            *rating = rating.put_on(scale);
        }
        self.follow_ratings();
    }

    pub fn has_too_many_rounds(&self) -> bool {
        let players = self.active_players().count();
        self.is_swiss() && players >= 2 && self.settings.rounds > most_safe_rounds(players)
    }
}
