//! Conversions for paths and forms that belong beside their types, as derives.

use std::{num::ParseIntError, str::FromStr};

use crate::{
    app::files::Choice,
    files::class_list::Role,
    tournament::{
        Absence, Format, GameId, Leftovers, MissedRounds, NameStyle, Settlement, Whereabouts,
    },
};

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

/// Stands in for strum's `EnumString` and `IntoStaticStr`.
macro_rules! variant_names {
    ($($enum:ident { $($variant:ident=$name:literal),* })*) => {$(
        impl From<$enum> for &'static str {
            fn from(value: $enum) -> Self {
                match value { $($enum::$variant => $name,)* }
            }
        }

        impl FromStr for $enum {
            type Err = strum::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(strum::ParseError::VariantNotFound),
                }
            }
        }
    )*};
}

variant_names! {
    Absence { HalfPoint="half_point", NoPoints="no_points", Owes="owes",
        PlayingMakeUp="playing_make_up" }
    Choice { Keep="keep", Replace="replace", KeepBoth="keep_both" }
    Format { Swiss="swiss", RoundRobin="round_robin", DoubleRoundRobin="double_round_robin",
        DropIn="drop_in", Knockout="knockout", DoubleElimination="double_elimination" }
    Leftovers { Abandon="abandon", Owe="owe", PlayOn="play_on" }
    MissedRounds { NoPoints="no_points", HalfPoint="half_point" }
    NameStyle { Full="full", Short="short" }
    Role { Ignored="ignored", FullName="full_name", FamilyThenGiven="family_then_given",
        GivenName="given_name", FamilyName="family_name", Rating="rating", EcfCode="ecf_code",
        FideId="fide_id" }
    Settlement { KeepOpen="keep_open", Forfeit="forfeit", HalfEach="half_each", Void="void" }
    Whereabouts { Here="here", OnBreak="on_break", Gone="gone" }
}
