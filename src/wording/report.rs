//! The state of a game, and lists of players.

use crate::{
    chess::EntryId,
    english::list,
    tournament::{Names, Report},
};

impl Report {
    /// Such as "Ash beat Birch", for the game between these two.
    pub fn words(self, [first, second]: [EntryId; 2], names: &Names) -> String {
        let loser = |winner| names.of(if winner == first { second } else { first });
        let (first, second) = (names.of(first), names.of(second));
        match self {
            Self::Playing => format!("{first} and {second} have no result"),
            Self::Owed => format!("{first} and {second} owe a make-up game"),
            Self::Win(winner) => format!("{} beat {}", names.of(winner), loser(winner)),
            Self::Draw => format!("{first} drew with {second}"),
            Self::ForfeitWin(winner) => {
                format!("{} won by forfeit against {}", names.of(winner), loser(winner))
            }
            Self::DoubleForfeit => format!("{first} and {second} both forfeited"),
            Self::HalfOnly(player) => {
                format!("{} scored ½–0 against {}", names.of(player), loser(player))
            }
            Self::DoubleLoss => format!("{first} and {second} played, and both lost"),
        }
    }
}

impl Names {
    /// "Ash", "Ash and Birch" or "Ash, Birch and Cedar".
    pub fn list(&self, ids: &[EntryId]) -> String {
        list(ids.iter().map(|&id| self.of(id)))
    }
}
