//! Why a player has the board or the bye that they have, in any way of playing.

use super::Sentence;
use crate::{
    chess::ByeKind,
    tournament::{Names, Reason, Rules},
};

impl Reason {
    /// Words a stored reason, for a tournament with these `rules`.
    pub fn sentences(&self, names: &Names, rules: Rules) -> Vec<Sentence> {
        let (name, word) = (|id| names.of(id).to_owned(), names.school_word);
        let half = rules.bye_words(ByeKind::HalfPoint);
        let text = match self {
            Self::Pairer(explanation) => return explanation.sentences(&name, word),
            Self::Keizer(reasons) => {
                return reasons.iter().map(|it| it.sentence(&name, word)).collect();
            }
            Self::Called(why) => return why.sentences(&name, word),
            Self::Teams(reasons) => {
                let team = |id| names.team(id).to_owned();
                return reasons.iter().map(|it| it.sentence(&team)).collect();
            }
            Self::LineUp => "They have the same board in their teams’ line-ups.",
            Self::Unopposed(_) => {
                "The other team had nobody for their board, so they won by forfeit."
            }
            Self::Reserve => {
                "They were not in a line-up: they were a reserve, or had no team with a match."
            }
            Self::Schedule if rules.has_teams => {
                "Every team meets every other, in the order and with the colours of FIDE’s Berger table \
                 for the teams’ numbers. A return match reverses the colours."
            }
            Self::Schedule => {
                "Everyone plays everyone, in the order and with the colours of FIDE’s Berger table for \
                 the players’ numbers in the ranking."
            }
            Self::Bracket(_) => {
                "The bracket is seeded from the ranking, so that the best meet as late as they can, and \
                 their results brought these two here. White goes to whoever has had it less, and \
                 otherwise to the higher seed."
            }
            Self::Imported => "This round came from a file, which does not say how it was paired.",
            Self::ByHand => "An organiser chose this by hand. The log says who and when.",
            Self::Away => "They were marked away for this round.",
            Self::PlayingMakeUp => {
                return vec![Sentence::plain(format!(
                    "They played a make-up game instead, for {half}."
                ))];
            }
            Self::JoinedLater => {
                return vec![Sentence::plain(format!(
                    "They joined after this round, with {half} for it."
                ))];
            }
            Self::MakeUp => {
                "They owed each other this game, and were given the next free board for it."
            }
            Self::GameNotPlayed | Self::Settled(_) => {
                "They were paired, but the game was not played."
            }
        };
        vec![Sentence::plain(text.into())]
    }
}
