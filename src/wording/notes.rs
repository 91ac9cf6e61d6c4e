//! What the organiser is told before publishing a round.

use super::{
    NameOf, Sentence,
    phrases::{both, list},
};
use crate::{
    pairing::swiss::{
        System,
        club::{GaveWay, Note},
        explain::Ground,
    },
    tournament::{self, SchoolWord},
};

impl tournament::Note {
    /// Says what is unusual about the round, and why.
    pub fn sentences(&self, name: NameOf, word: SchoolWord) -> Vec<Sentence> {
        match self {
            Self::Swiss(note) => note.sentences(name, word),
            Self::Keizer(note) => vec![note.sentence(name, word)],
        }
    }
}

impl tournament::Question {
    /// The rules that answer it, as in "paired by FIDE’s rules".
    pub fn rulebook(&self) -> &'static str {
        match self {
            Self::Swiss(..) | Self::Teams(_) => "FIDE’s rules",
            Self::Keizer(_) => "the Keizer rules",
        }
    }
}

impl Note {
    /// Says what is unusual about the round, and why.
    pub fn sentences(&self, name: NameOf, word: SchoolWord) -> Vec<Sentence> {
        vec![match *self {
            Self::GaveWay { players, cause } => {
                Sentence::plain(gave_way(&both(players, name), cause))
            }
            Self::LeftOver { player } => {
                Ground::LeftOver { player }.sentence(name, word, System::default())
            }
            Self::NeverPair { ref players } => Sentence::plain(format!(
                "The avoid list says that {} never play each other, which stands in the way of a \
                 legal pairing.",
                list(players, name)
            )),
            Self::NeverSchoolmates => Sentence::plain(format!(
                "{} are set never to play each other, which stands in the way of a legal pairing.",
                word.mates()
            )),
            Self::Concession(concession) => concession.sentence(name),
        }]
    }
}

fn gave_way(both: &str, cause: GaveWay) -> String {
    match cause {
        GaveWay::JointLeaders => format!(
            "{both} play each other despite the avoid list, because they are joint leaders, and \
             could otherwise share first place without having met."
        ),
        GaveWay::MoreThanAPoint => format!(
            "{both} play each other despite the avoid list, because there is no other legal \
             pairing that moves games by a point at most and keeps the bye on the same score."
        ),
        GaveWay::EarlierEntry => format!(
            "{both} play each other despite the avoid list, because keeping them apart would break \
             an entry higher on the list."
        ),
    }
}
