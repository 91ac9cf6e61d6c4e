//! Why a drop-in game was called or held back, in words that a parent can follow.

use super::{
    NameOf, Sentence,
    phrases::{both, points_words},
};
use crate::{
    chess::{EntryId, Points},
    english::count,
    pairing::drop_in::{ColorRule, Lapse, Obstacle, Preference, Why},
    tournament::SchoolWord,
};

impl Why {
    /// Says whose turn it was, why they got this opponent, and who has White.
    pub fn sentences(&self, name: NameOf, word: SchoolWord) -> Vec<Sentence> {
        let ([player, opponent], mate) = (self.players.map(name), word.mate());
        let sentences = [
            Some(self.turn(&player)),
            self.partner.map(|partner| {
                if self.is_schoolmate && partner == self.players[1] {
                    format!("They are {mate}s, but nobody else close enough in score was free for {player}.")
                } else if self.is_schoolmate {
                    format!("{player} and {} are {mate}s, so the next best was chosen.", name(partner))
                } else if partner == self.players[1] {
                    format!("The avoid list gave way: nobody else close enough in score was free for {player}.")
                } else {
                    format!("The avoid list keeps {player} and {} apart, so the next best was chosen.", name(partner))
                }
            }),
            Some(self.choice(&opponent)),
            self.lapse.map(|lapse| match lapse {
                Lapse::Patience => format!("{player} had waited long enough to take any opponent."),
                Lapse::NoGameInProgress => "No game was going on, so there was nobody else to wait for.".into(),
                Lapse::MetEveryone => format!("{player} had already met everyone who was here that day."),
            }),
            Some(match self.color_rule {
                ColorRule::HadItLess => format!("{} has White, having had it less.", name(self.white)),
                ColorRule::HadBlackLast => format!("{} has White, having had it less recently.", name(self.white)),
                ColorRule::WaitedLonger => {
                    format!("Their colours so far were alike, so {player} has White for being first in the queue.")
                }
            }),
        ];
        sentences.into_iter().flatten().map(Sentence::plain).collect()
    }

    fn turn(&self, player: &str) -> String {
        let wait = match self.seconds_waited / 60 {
            0 => "less than a minute".to_owned(),
            minutes => count(minutes as usize, "minute"),
        };
        match self.passed_over {
            0 => format!("{player} was first in the queue, after waiting {wait}."),
            ahead => format!(
                "{player} had waited {wait}. The {} further up the queue had no suitable opponent.",
                count(ahead, "player")
            ),
        }
    }

    fn choice(&self, opponent: &str) -> String {
        let merit = match self.preference {
            None => format!("{opponent} was the only suitable opponent waiting."),
            Some(Preference::FewestMeetings) => {
                format!("{opponent} was the opponent met least often.")
            }
            Some(Preference::ClosestScore) => format!("{opponent} was the closest in score."),
            Some(Preference::OppositeColorNeed) => {
                format!("{opponent} was as close in score as anyone, and due the other colour.")
            }
            Some(Preference::LongestWait) => {
                format!("{opponent} was as good a match as anyone, and had waited longest.")
            }
            Some(Preference::NearestRanking) => {
                format!("{opponent} was as good a match as anyone, and nearest in the ranking.")
            }
        };
        let gap = if self.gap == Points::ZERO {
            "level".to_owned()
        } else {
            format!("{} apart", points_words(self.gap))
        };
        let history = match self.meetings {
            0 => format!("They had not met and, allowing for games played, were {gap}."),
            1 => format!("They had met once and, allowing for games played, were {gap}."),
            times => {
                format!("They had met {times} times and, allowing for games played, were {gap}.")
            }
        };
        format!("{merit} {history}")
    }
}

impl Obstacle {
    /// Answers "Why not these two?" for the room as it is now.
    pub fn why_not_now(self, pair: [EntryId; 2], name: NameOf, word: SchoolWord) -> String {
        format!("As things stand, {} {}.", both(pair, name), self.clause(word))
    }

    /// Says why a board stands idle while these two wait, and what will end the wait.
    pub fn why_idle(
        self,
        pair: [EntryId; 2],
        name: NameOf,
        word: SchoolWord,
        patience_minutes: usize,
    ) -> String {
        let until = match self {
            Self::JustPlayed | Self::Never | Self::NeverSchoolmates => {
                "They wait for someone else to come free.".to_owned()
            }
            Self::MetToday | Self::Gap | Self::AvoidList | Self::Schoolmates => format!(
                "They play if nobody else is free after a wait of {}.",
                count(patience_minutes, "minute")
            ),
        };
        format!("{} {}. {until}", both(pair, name), self.clause(word))
    }

    /// What keeps two players apart, to follow their names.
    fn clause(self, word: SchoolWord) -> String {
        let mate = word.mate();
        match self {
            Self::Never => "never play each other, by the avoid list".into(),
            Self::NeverSchoolmates => format!("are {mate}s, who are set never to play each other"),
            Self::Schoolmates => format!("are {mate}s, who are kept apart"),
            Self::JustPlayed => "have just played each other".into(),
            Self::MetToday => "have already met today".into(),
            Self::Gap => "are more than a point apart".into(),
            Self::AvoidList => "are kept apart by the avoid list".into(),
        }
    }
}
