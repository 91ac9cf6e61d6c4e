//! The warnings for a board or a bye that an organiser chooses by hand.

use super::{
    NameOf, Sentence,
    phrases::{both, points_words},
    swiss_systems::bye_rule,
};
use crate::{pairing::swiss::club::Breach, tournament::SchoolWord};

impl Breach {
    /// Says which rule the choice breaks.
    pub fn sentences(&self, name: NameOf, word: SchoolWord) -> Vec<Sentence> {
        let (rule, text) = match *self {
            Self::Rematch { players, round } => {
                (Some("C1"), format!("{} already met in round {round}.", both(players, name)))
            }
            Self::RecentRematch { players, round } => {
                (None, format!("{} met as recently as round {round}.", both(players, name)))
            }
            Self::Forbidden { players } => {
                (None, format!("{} are a forbidden pair in this tournament.", both(players, name)))
            }
            Self::NeverPair { players } => {
                (None, format!("The avoid list says that {} never play.", both(players, name)))
            }
            Self::IfPossiblePair { players } => {
                (None, format!("The avoid list keeps {} apart if possible.", both(players, name)))
            }
            Self::Schoolmates { players } => {
                (None, format!("{} are {}s, who are kept apart.", both(players, name), word.mate()))
            }
            Self::ColorThreeTimes { player, color } => (
                Some("C.04.1 article 7"),
                format!("{} would have {color} three times running.", name(player)),
            ),
            Self::ColorImbalance { player, color, excess } => (
                Some("C.04.1 article 6"),
                format!(
                    "{} would have had {color} {excess} more times than {}.",
                    name(player),
                    !color
                ),
            ),
            Self::SecondBye { player } => {
                (Some("C2"), format!("{} has already had a bye.", name(player)))
            }
            Self::ByeAfterUnplayedWin { player } => {
                (Some("C2"), format!("{} has already had a win without playing.", name(player)))
            }
            Self::ByeAboveLowestScore { player, lowest, system } => (
                Some(bye_rule(system)),
                format!(
                    "The bye is due to someone on {}, and {} has more.",
                    points_words(lowest),
                    name(player)
                ),
            ),
        };
        vec![Sentence { text, rule }]
    }
}
