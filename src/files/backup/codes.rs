//! The backup's enums and the program's, each from the other. A new variant on either side stops
//! the build here.

use crate::{
    chess::{ByeKind, Color, GameResult, Scale},
    files::backup::v1,
    pairing::swiss::{System, club::Strength},
    standings::Measure,
    tournament::{Absence, Format, NameStyle},
};

macro_rules! both_ways {
    ($($ours:ty, $saved:ty: $variants:tt)*) => {$(
        one_way!($ours, $saved, $variants);
        one_way!($saved, $ours, $variants);
    )*};
}

macro_rules! one_way {
    ($from:ty, $to:ty, { $($variant:ident $(($inner:ident))? $({ $field:ident })?),* }) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                type Source = $from;
                match value {$(
                    Source::$variant $(($inner))? $({ $field })? =>
                        Self::$variant $(($inner.into()))? $({ $field })?,
                )*}
            }
        }
    };
}

both_ways! {
    Scale, v1::Scale: { Grade, Rating }
    Strength, v1::Strength: { Never, IfPossible }
    Color, v1::Color: { White, Black }
    System, v1::System: { Dutch, Burstein, DoubleSwiss }
    NameStyle, v1::NameStyle: { Full, Short }
    Format, v1::Format: { Swiss, RoundRobin, DoubleRoundRobin, DropIn, Knockout, DoubleElimination }
    Measure, v1::Measure: { Points, Percentage { fewest_games }, Best(games) }
    GameResult, v1::GameResult: {
        Win(color), Draw, ForfeitWin(color), DoubleForfeit, HalfOnly(color), DoubleLoss
    }
    ByeKind, v1::ByeKind: { Pairing, FullPoint, HalfPoint, ZeroPoint }
    Absence, v1::AbsenceKind: { HalfPoint, NoPoints, Owes, PlayingMakeUp }
}
