//! A call's reasons, in words that a parent can follow.

use super::choice::{ColorRule, Lapse, Obstacle, Preference, Why};
use crate::{
    chess::Points,
    english::count,
    pairing::swiss::explain::{Names, Sentence, points},
};

impl Why {
    pub fn sentences(&self, name: Names) -> Vec<Sentence> {
        let [player, opponent] = self.players.map(name);
        let sentences = [
            Some(self.turn(&player)),
            self.partner.map(|partner| {
                if partner == self.players[1] {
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
            None => "was the only suitable opponent waiting",
            Some(Preference::FewestMeetings) => "was the opponent met least often",
            Some(Preference::ClosestScore) => "was the closest in score",
            Some(Preference::OppositeColorNeed) => {
                "was as close in score as anyone, and due the other colour"
            }
            Some(Preference::LongestWait) => {
                "was as good a match as anyone, and had waited longest"
            }
            Some(Preference::NearestRanking) => {
                "was as good a match as anyone, and nearest in the ranking"
            }
        };
        let met = match self.meetings {
            0 => "had not met".to_owned(),
            1 => "had met once".to_owned(),
            times => format!("had met {times} times"),
        };
        let gap = if self.gap == Points::ZERO {
            "level".to_owned()
        } else {
            format!("{} apart", points(self.gap))
        };
        format!("{opponent} {merit}. They {met} and, allowing for games played, were {gap}.")
    }
}

impl Obstacle {
    /// Follows the two players' names.
    pub fn clause(self) -> &'static str {
        match self {
            Self::Never => "never play each other, by the avoid list",
            Self::JustPlayed => "have just played each other",
            Self::MetToday => "have already met today",
            Self::Gap => "are more than a point apart",
            Self::AvoidList => "are kept apart by the avoid list",
        }
    }
}
