//! The ids that keep their meaning on another installation.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Uuid);

        impl From<Uuid> for $name {
            fn from(id: Uuid) -> Self {
                Self(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, uuid::Error> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    /// Names a tournament.
    TournamentId;
    /// Names an event, whose sections are tournaments.
    EventId;
    /// Names a group.
    GroupId;
    /// Names one person on a group's roster, in all of its tournaments.
    MemberId;
    /// Names a line of a group's avoid list.
    GroupAvoidId;
    /// Names one of a group's seasons.
    SeasonId;
    /// Names a game that two members played outside any tournament.
    FriendlyId;
}
