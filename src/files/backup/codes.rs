//! The backup's enums and the program's, each from the other. A new variant on either side stops
//! the build here.

use crate::{
    chess::{ByeKind, Color, GameResult, Scale, teams::Unit},
    files::backup::stored,
    group::Seeding,
    pairing::swiss::{System, club::Strength, teams::Preferences},
    standings::{Measure, prizes::GoesTo, schools::Across},
    tournament::{Absence, Exclusion, Format, NameStyle, Publicity, SchoolWord},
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
    Scale, stored::Scale: { Grade, Rating }
    Strength, stored::Strength: { Never, IfPossible }
    SchoolWord, stored::SchoolWord: { School, House, Club }
    Publicity, stored::Publicity: { Private, Totals, Players }
    GoesTo, stored::GoesTo: { Players, Schools, Boards, Chosen }
    Across, stored::Across: { BestOfAll, SumOfSections }
    Color, stored::Color: { White, Black }
    System, stored::System: { Dutch, Burstein, DoubleSwiss }
    Seeding, stored::Seeding: { Official, Ungraded, Everyone }
    NameStyle, stored::NameStyle: { Full, Short }
    Format, stored::Format: {
        Swiss, RoundRobin, DoubleRoundRobin, DropIn, Knockout, DoubleElimination, Keizer,
        TeamMatch, TeamLeague, TeamSwiss
    }
    Unit, stored::Unit: { MatchPoints, GamePoints }
    Preferences, stored::Preferences: { TypeA, TypeB, None }
    Measure, stored::Measure: { Points, Percentage { fewest_games }, Best(games) }
    GameResult, stored::GameResult: {
        Win(color), Draw, ForfeitWin(color), DoubleForfeit, HalfOnly(color), DoubleLoss
    }
    ByeKind, stored::ByeKind: { Pairing, FullPoint, HalfPoint, ZeroPoint }
    Exclusion, stored::Exclusion: { FromDraw, FromTable }
    Absence, stored::AbsenceKind: { HalfPoint, NoPoints, Owes, PlayingMakeUp, ClubDuty }
}
