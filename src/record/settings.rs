//! What the organiser chose for a tournament.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Action, DropInSettings, NameStyle, Refusal, Tournament};
use crate::{
    pairing::{System, baku},
    planner::Timing,
    standings::TieBreak,
    tournament::{Color, Scale, Scoring, limits},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Swiss,
    RoundRobin,
    DoubleRoundRobin,
    Knockout,
    DoubleElimination,
    DropIn,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Swiss => "Swiss",
            Self::RoundRobin => "All-play-all",
            Self::DoubleRoundRobin => "Double all-play-all",
            Self::Knockout => "Knockout",
            Self::DoubleElimination => "Double elimination",
            Self::DropIn => "Drop-in",
        }
    }

    /// Whether the ranking fixes the course of play at the start, in a schedule or a bracket.
    pub fn is_scheduled(self) -> bool {
        match self {
            Self::Swiss | Self::DropIn => false,
            Self::RoundRobin
            | Self::DoubleRoundRobin
            | Self::Knockout
            | Self::DoubleElimination => true,
        }
    }

    pub fn default_tie_breaks(self) -> Vec<TieBreak> {
        match self {
            Self::Swiss | Self::DropIn => TieBreak::DEFAULT.to_vec(),
            Self::RoundRobin | Self::DoubleRoundRobin => {
                vec![TieBreak::DirectEncounter, TieBreak::SonnebornBerger, TieBreak::Koya]
            }
            Self::Knockout | Self::DoubleElimination => Vec::new(),
        }
    }
}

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
    let for_a_winner = players.next_power_of_two().ilog2() as usize;
    let all_play_all = players.next_multiple_of(2).saturating_sub(1);
    for_a_winner.max(3).min(all_play_all).max(1)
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
        if settings.format == Format::Swiss
            && settings.is_accelerated
            && !baku::suits(&settings.scoring)
        {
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
        if settings.format == Format::Swiss && settings.rounds < self.rounds.len() {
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

    pub fn is_swiss(&self) -> bool {
        self.settings.format == Format::Swiss
    }

    /// Two in Double Swiss.
    pub fn games_per_round(&self) -> usize {
        if self.is_swiss() { self.settings.system.games_per_round() } else { 1 }
    }

    /// Whether this is a Double Swiss.
    pub fn has_matches(&self) -> bool {
        self.games_per_round() > 1
    }

    pub fn planned_rounds(&self) -> usize {
        match self.settings.format {
            Format::Swiss => self.settings.rounds,
            Format::RoundRobin | Format::DoubleRoundRobin => {
                self.rounds.len().max(self.scheduled_rounds())
            }
            Format::Knockout | Format::DoubleElimination => {
                let last = self.bracket().iter().map(|each| each.round).max();
                self.rounds.len().max(last.unwrap_or(0))
            }
            Format::DropIn => self.rounds.len(),
        }
    }

    pub fn has_too_many_rounds(&self) -> bool {
        let players = self.active_players().count();
        self.is_swiss() && players >= 2 && self.settings.rounds > most_safe_rounds(players)
    }
}
