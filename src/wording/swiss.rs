//! Why a Swiss board or bye came about, in words that a parent can follow.

use super::{
    NameOf, Sentence,
    phrases::{both, list, points_words},
    swiss_systems::{self as systems, bye_rule},
};
use crate::{
    chess::{Color, EntryId, Points},
    pairing::swiss::{
        ColorRule, System,
        dutch::Criterion,
        explain::{Concession, Explanation, Ground, Obstacle},
    },
    tournament::SchoolWord,
};

impl Explanation {
    /// Says why the board or the bye came about, with a sentence for each ground.
    pub fn sentences(&self, name: NameOf, word: SchoolWord) -> Vec<Sentence> {
        let system = match self.0.last() {
            Some(&Ground::PairedBy(system)) => system,
            _ => System::Dutch,
        };
        self.0.iter().map(|reason| reason.sentence(name, word, system)).collect()
    }
}

impl Ground {
    /// Words the ground, citing the rule by its number in `system`.
    pub(super) fn sentence(&self, name: NameOf, word: SchoolWord, system: System) -> Sentence {
        let mate = word.mate();
        match *self {
            Self::Scores { players, scores } => scores_sentence(players, scores, name, system),
            Self::VirtualPoints { player, points: extra } => Sentence::fide(
                "C.04.7",
                format!(
                    "For {}, that includes {} added for this round's pairing only.",
                    name(player),
                    points_words(extra)
                ),
            ),
            Self::Floated { player, score, size, floaters } => {
                let sentence = float_sentence(&name(player), score, size, floaters);
                if system == System::Dutch { sentence } else { Sentence::fide("C5", sentence.text) }
            }
            Self::NotFloated { expected, obstacle } => obstacle.after(
                word,
                system,
                format!(
                    "{}, the lowest-ranked there, would normally have moved down, but",
                    name(expected)
                ),
            ),
            Self::FirstOfLowerGroup { player, opponent } => Sentence::fide(
                "Article 3.3",
                format!(
                    "{} meets {}, the highest-ranked player available in the lower group.",
                    name(player),
                    name(opponent)
                ),
            ),
            Self::SamePlaceInHalves { players } => Sentence::fide(
                system.pick(["Article 3.3", "Article 4", "Article 3.6"]),
                format!(
                    "The top half of the group plays the bottom half in ranking order, and {} hold \
                     the same place in each half.",
                    both(players, name)
                ),
            ),
            Self::NotExpected { player, expected, obstacle } => obstacle.after(
                word,
                system,
                format!("By ranking, {} would have played {}, but", name(player), name(expected)),
            ),
            Self::Colors { rule, player, color, opponent } => {
                let sentence = color_sentence(rule, &name(player), color, &name(opponent));
                let article = |dutch| system.pick([dutch, "Article 5.2", "Article 4"]);
                Sentence { rule: sentence.rule.map(article), ..sentence }
            }
            Self::Bye { player, score } => Sentence::fide(
                bye_rule(system),
                format!(
                    "There is an odd number of players, so one has a bye. It goes to {}, on {}, \
                     the lowest score that can have it.",
                    name(player),
                    points_words(score)
                ),
            ),
            Self::ByeBarred { ref players } => Sentence::fide(
                "C2",
                format!(
                    "{} cannot have it, having already had a bye or a win without playing.",
                    list(players, name)
                ),
            ),
            Self::NoLowerBye => Obstacle::Completion.after(
                word,
                system,
                "It could have gone to someone on a lower score, but".into(),
            ),
            Self::NotBye { expected, obstacle } => obstacle.after(
                word,
                system,
                format!("{} is ranked lower and would normally have had it, but", name(expected)),
            ),
            Self::SchoolmatesMeet { players, as_leaders: true } => Sentence::plain(format!(
                "{} are {mate}s, but joint leaders are not kept apart in the last round.",
                both(players, name)
            )),
            Self::SchoolmatesMeet { players, as_leaders: false } => Sentence::plain(format!(
                "{} are {mate}s. Some had to meet, or games would have moved by more than a \
                 point, joint leaders would have been parted or another rule broken.",
                both(players, name)
            )),
            Self::BothAway { players } => Sentence::plain(format!(
                "{} are both away and owe a make-up game. Pairing them together leaves nobody in \
                 the room waiting for them.",
                both(players, name)
            )),
            Self::LeftOver { player } => Sentence::plain(format!(
                "{} is away and the number of players is odd, so a bye takes the place \
                 of a make-up game.",
                name(player)
            )),
            Self::Concession(concession) => concession.sentence(name),
            Self::Paired { players } => {
                Sentence::plain(format!("The rules do pair {}.", both(players, name)))
            }
            Self::NotPaired { players, obstacle } => obstacle.after(
                word,
                system,
                format!("{} are not paired because", both(players, name)),
            ),
            Self::SittingOut { player } => {
                Sentence::plain(format!("{} is not being paired in this round.", name(player)))
            }
            Self::PairedBy(system) => systems::paired_by(system),
            Self::SeedingRound => systems::seeding_round(),
            Self::Indices { players, buchholz } => systems::indices(players, buchholz, name),
            Self::OppositeEnds { players } => systems::opposite_ends(players, name),
            Self::MovedUp { player, score, size, upfloaters } => {
                systems::moved_up(&name(player), score, size, upfloaters)
            }
            Self::ByeAmongEquals => systems::bye_among_equals(system),
        }
    }
}

fn scores_sentence(
    players: [EntryId; 2],
    [high, low]: [Points; 2],
    name: NameOf,
    system: System,
) -> Sentence {
    let text = if high == low {
        format!("{} are both on {}.", both(players, name), points_words(high))
    } else {
        format!(
            "{} is on {} and {} is on {low}.",
            name(players[0]),
            points_words(high),
            name(players[1])
        )
    };
    Sentence { text, rule: system.pick([Some("Article 1.3"), None, None]) }
}

fn float_sentence(player: &str, score: Points, size: usize, floaters: usize) -> Sentence {
    let score = points_words(score);
    match (size, floaters) {
        (1, _) => Sentence::fide(
            "Article 1.4",
            format!(
                "Nobody else to be paired was on {score}, so {player} moved down to the next group."
            ),
        ),
        (_, 1) => Sentence::fide(
            "Article 1.4",
            format!(
                "The group on {score} had {size} to pair, an odd number, so {player} moved down to \
                 the next group."
            ),
        ),
        _ => Sentence::fide(
            "C6",
            format!(
                "The {size} players in the group on {score} could not all meet, so {player} moved \
                 down to the next group."
            ),
        ),
    }
}

fn color_sentence(rule: ColorRule, player: &str, color: Color, opponent: &str) -> Sentence {
    let (article, text) = match rule {
        ColorRule::BothPreferences => (
            "Article 5.2.1",
            format!("{player} was due {color} and {opponent} was due {}.", !color),
        ),
        ColorRule::OnlyPreference => {
            ("Article 5.2.1", format!("{player} was due {color}, and {opponent} has yet to play."))
        }
        ColorRule::StrongerPreference => (
            "Article 5.2.2",
            format!(
                "Both were due {color}. {player} has it, needing it more to keep the colours even."
            ),
        ),
        ColorRule::WiderImbalance => (
            "Article 5.2.2",
            format!(
                "Both were due {color}. {player} has it, having had the more uneven colours so far."
            ),
        ),
        ColorRule::Alternation => (
            "Article 5.2.3",
            format!(
                "Both were due {color}. {player} has it, having had {} the last time their colours \
                 differed.",
                !color
            ),
        ),
        ColorRule::HigherRank => (
            "Article 5.2.4",
            format!("Both were due {color}. {player} has it, as the higher-ranked player."),
        ),
        ColorRule::InitialColor => (
            "Article 5.2.5",
            format!(
                "Neither has played yet, so colours alternate down the ranking from the top seed's \
                 first colour. That gives {player} {color}."
            ),
        ),
        ColorRule::FewerWhites => (
            "Article 4",
            format!("{player} has {color} in game 1, having started fewer matches with it."),
        ),
        ColorRule::LastDifference => (
            "Article 4",
            format!(
                "{player} has {color} in game 1, as {opponent} did the last time their colours differed."
            ),
        ),
        ColorRule::ChangeOfColor => (
            "Article 4",
            format!(
                "{player} has {color} in game 1, having started the last match with {}.",
                !color
            ),
        ),
        ColorRule::Reversed => {
            return Sentence::plain(format!(
                "{player} has {color}, as {opponent} had it when they last met."
            ));
        }
    };
    Sentence::fide(article, text)
}

impl Obstacle {
    /// Finishes a sentence that ends in "but" or "because".
    fn after(self, word: SchoolWord, system: System, opening: String) -> Sentence {
        let harms = |(code, harm)| (Some(code), format!("that would {harm}"));
        let (rule, clause) = match self {
            Self::Met { round } => (Some("C1"), format!("they already met in round {round}")),
            Self::Forbidden => (None, "that pair is forbidden in this tournament".into()),
            Self::AvoidList => (None, "the avoid list keeps them apart".into()),
            Self::SameColor(color) => (Some("C3"), format!("both must have {color} this round")),
            Self::ScoreGap => {
                (None, "the avoid list may not make a game between scores so far apart".into())
            }
            Self::Schoolmates => (None, format!("{}s are kept apart", word.mate())),
            Self::SchoolsScoreGap => (
                None,
                "keeping players apart may not make a game between such distant scores".into(),
            ),
            Self::Away => (None, "absentees who owe a make-up game are dealt with first".into()),
            Self::Completion => (
                Some(system.pick(["C4", "C4", "C3"])),
                "the others could not then all be paired".into(),
            ),
            Self::ByeScore => (Some("C5"), "the bye would then go to a higher score".into()),
            Self::ByeFirst => {
                (Some(bye_rule(system)), "the bye is given first, and that rules it out".into())
            }
            Self::Criterion(criterion) => harms((criterion.code(), harm(criterion))),
            Self::Burstein(criterion) => harms(systems::burstein_harm(criterion)),
            Self::DoubleSwiss(criterion) => harms(systems::double_swiss_harm(criterion)),
            Self::Order => (
                Some(system.pick(["Article 4", "Article 4", "Article 3"])),
                "that would be no better, and it comes later in the fixed order in which pairings \
                 are tried"
                    .into(),
            ),
        };
        Sentence { text: format!("{opening} {clause}."), rule }
    }
}

fn harm(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::MostPairs => "move more players out of their score group",
        Criterion::LowDownfloaters => "move someone with a higher score further down",
        Criterion::NextBracketPairs => "leave fewer games possible in the next score group",
        Criterion::NextBracketDownfloaters => "push someone down past the next score group",
        Criterion::ByeUnplayedGames => "give the bye to someone who has missed more games",
        Criterion::ColorDifference => {
            "give someone three more games with one colour than the other"
        }
        Criterion::ColorThreeTimes => "give someone the same colour three times running",
        Criterion::ColorPreferences => "leave more players without the colour they are due",
        Criterion::StrongColorPreferences => {
            "leave more players without the colour they need to even up"
        }
        Criterion::RepeatedDownfloat => "move down someone who moved down or had a bye last round",
        Criterion::RepeatedUpfloat => "make someone face a higher score two rounds running",
        Criterion::EarlierDownfloat => {
            "move down someone who moved down or had a bye two rounds ago"
        }
        Criterion::EarlierUpfloat => "make someone face a higher score, as they did two rounds ago",
        Criterion::RepeatedDownfloatGap => "widen the gap for someone who moved down last round",
        Criterion::RepeatedUpfloatGap => {
            "widen the gap for someone who faced a higher score last round"
        }
        Criterion::EarlierDownfloatGap => "widen the gap for someone who moved down two rounds ago",
        Criterion::EarlierUpfloatGap => {
            "widen the gap for someone who faced a higher score two rounds ago"
        }
    }
}

impl Concession {
    /// Says which rule was set aside, and for whom.
    pub(super) fn sentence(self, name: NameOf) -> Sentence {
        match self {
            Self::SameColor { players, color } => Sentence::fide(
                "C3",
                format!(
                    "So that the round can be paired, {} meet although \
                     both should have {color}.",
                    both(players, name)
                ),
            ),
            Self::SecondBye { player } => Sentence::fide(
                "C2",
                format!(
                    "So that the round can be paired, {} has a bye despite an \
                     earlier bye or win without playing.",
                    name(player)
                ),
            ),
            Self::Rematch { players, round } => Sentence::fide(
                "C1",
                format!(
                    "So that the round can be paired, {} play again, with the \
                     colours of round {round} reversed.",
                    both(players, name)
                ),
            ),
            Self::NoOpponent { player } => Sentence::plain(format!(
                "Nobody is left whom {} may play, so this round is a bye.",
                name(player)
            )),
        }
    }
}
