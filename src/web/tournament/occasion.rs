//! What is being run, which gives set-up its first answers.

use jiff::civil::{Date, time};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    chess::Color,
    planner::Timing,
    tournament::{Format, Settings},
};

/// A kind of occasion that organisers run.
#[derive(Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    #[default]
    Class,
    Camp,
    Day,
    Season,
    /// The settings of the last tournament.
    Again,
}

impl Occasion {
    /// Its name, a few words on what it gives, and its chess piece.
    pub fn labels(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Class => ("A weekly class", "A round each week", "pawn"),
            Self::Camp => ("A camp", "Play as boards come free", "knight"),
            Self::Day => ("A one-day tournament", "Rounds by the clock", "queen"),
            Self::Season => ("A club season", "Whoever comes plays", "rook"),
            Self::Again => ("Same as last time", "", "king"),
        }
    }

    /// The settings that suit it. The form shows them all, so each can be changed.
    pub fn settings(self, today: Date) -> Settings {
        let (name, format) = match self {
            Self::Class | Self::Again => ("%B %Y tournament", Format::Swiss),
            Self::Camp => ("%B %Y camp", Format::DropIn),
            Self::Day => ("Chess day, %-d %B %Y", Format::Swiss),
            Self::Season => ("Club season from %B %Y", Format::Keizer),
        };
        let timing = (self == Self::Day).then_some(Timing {
            boards: None,
            start: time(10, 0, 0, 0),
            round_minutes: 30,
            break_minutes: 10,
            lunch: None,
        });
        Settings { timing, ..Settings::new(today.strftime(name).to_string(), format, Color::White) }
    }
}
