//! Why a team match or bye came about, and the names of the team tie-breaks.

use super::{Sentence, TeamNameOf, unit_words};
use crate::{
    chess::{
        Color,
        teams::{TeamId, Unit},
    },
    english::{count, list},
    pairing::swiss::teams::{ColorRule, Concession, Obstacle, Reason},
    standings::teams::{BoardRule, TieBreak},
    tournament::{Names, WrongOrder},
};

impl Reason {
    /// Words one part of the answer to "Why?", citing C.04.6.
    pub fn sentence(&self, name: TeamNameOf) -> Sentence {
        match *self {
            Self::Scores { teams, scores: [high, low], unit } => Sentence::plain(if high == low {
                format!("{} are both on {}.", both(teams, name), unit_words(high, unit))
            } else {
                let [a, b] = teams.map(name);
                format!("{a} is on {} and {b} is on {low}.", unit_words(high, unit))
            }),
            Self::VirtualPoints { team, points } => Sentence::fide(
                "C.04.7",
                format!(
                    "For {}, that includes {points} added for this round's pairing only.",
                    name(team)
                ),
            ),
            Self::MovedUp { team, size, upfloaters } => {
                let team = name(team);
                let text = match (size, upfloaters) {
                    (1, _) => {
                        format!("No other team was left on the higher score, so {team} moved up.")
                    }
                    (_, 1) => format!(
                        "The higher score had {}, an odd number, so {team} moved up.",
                        count(size, "team")
                    ),
                    _ => format!(
                        "The {size} teams on the higher score could not all meet and leave the \
                         rest a pairing, so {team} moved up."
                    ),
                };
                Sentence::fide("Article 3.5", text)
            }
            Self::SamePlaceInHalves { teams } => Sentence::fide(
                "Article 3.6",
                format!(
                    "The top half of the group plays the bottom half by pairing number, and {} \
                     hold the same place in each half.",
                    both(teams, name)
                ),
            ),
            Self::NotExpected { team, expected, obstacle } => {
                not_expected(&name(team), &name(expected), obstacle)
            }
            Self::Colors { rule, team, color, opponent } => {
                colors(rule, &name(team), color, &name(opponent))
            }
            Self::Bye { team, score: points, unit } => Sentence::fide(
                "Article 3.4",
                format!(
                    "There is an odd number of teams, so one has a bye. It goes to {}, on {}: the \
                     lowest score that can have it, then the most matches played, then the last \
                     pairing number.",
                    name(team),
                    unit_words(points, unit)
                ),
            ),
            Self::ByeBarred { ref teams } => Sentence::fide(
                "C2",
                format!(
                    "{} cannot have it, having already had a bye or a win without playing.",
                    list(teams.iter().map(|&team| name(team)))
                ),
            ),
            Self::ByeNeededElsewhere { due_to } => Sentence::fide(
                "C3",
                format!(
                    "It was due to {}, but the others could not then all be paired.",
                    name(due_to)
                ),
            ),
            Self::Concession(concession) => concession.sentence(name),
        }
    }
}

impl Concession {
    /// Says which rule was set aside to get past a dead end.
    pub fn sentence(self, name: TeamNameOf) -> Sentence {
        match self {
            Self::SecondBye { team } => Sentence::fide(
                "C2",
                format!(
                    "So that the round can be paired, {} has a bye despite an earlier bye or win \
                     without playing.",
                    name(team)
                ),
            ),
            Self::Rematch { teams, round } => Sentence::fide(
                "C1",
                format!(
                    "So that the round can be paired, {} play again, having met in round {round}.",
                    both(teams, name)
                ),
            ),
            Self::NoOpponent { team } => Sentence::plain(format!(
                "No team is left that {} may play, so this round is a bye.",
                name(team)
            )),
        }
    }
}

fn both(teams: [TeamId; 2], name: TeamNameOf) -> String {
    list(teams.map(name))
}

fn not_expected(team: &str, expected: &str, obstacle: Obstacle) -> Sentence {
    let met;
    let (rule, clause) = match obstacle {
        Obstacle::Met { round } => {
            met = format!("they already met in round {round}");
            (Some("C1"), met.as_str())
        }
        Obstacle::Forbidden => (None, "that match is forbidden in this tournament"),
        Obstacle::Completion => (Some("C1"), "the rest of the group could not then be paired"),
        Obstacle::ColorPreferences => {
            (Some("C8"), "that would leave more teams without the colour they are due")
        }
        Obstacle::StrongColorPreferences => {
            (Some("C9"), "that would leave more teams without a colour that they badly need")
        }
        Obstacle::OpponentFloated => {
            (Some("C10"), "that would make a team face a different score two rounds running")
        }
        Obstacle::Order => (
            Some("Article 3.6"),
            "that would be no better, and it comes later in the fixed order in which pairings are \
             tried",
        ),
    };
    let text = format!("By pairing number, {team} would have played {expected}, but {clause}.");
    Sentence { text, rule }
}

fn colors(rule: ColorRule, team: &str, color: Color, opponent: &str) -> Sentence {
    let other = !color;
    let (article, cause) = match rule {
        ColorRule::InitialColor => (
            Some("Article 4.3.1"),
            "as neither has played, and colours alternate by pairing number".into(),
        ),
        ColorRule::OnlyPreference => {
            (Some("Article 4.3.2"), format!("being due it, while {opponent} is due neither"))
        }
        ColorRule::BothPreferences => {
            (Some("Article 4.3.3"), format!("being due it, while {opponent} is due {other}"))
        }
        ColorRule::StrongPreference => {
            (Some("Article 4.3.4"), format!("needing it more than {opponent} does"))
        }
        ColorRule::Balance => (Some("Article 4.3.5"), "having had it less on balance".into()),
        ColorRule::LastDifference => (
            Some("Article 4.3.6"),
            format!("having had {other} the last time their colours differed"),
        ),
        ColorRule::FirstTeamsPreference => {
            (Some("Article 4.3.7"), "as both are due it and it is the higher-placed team".into())
        }
        ColorRule::FirstTeamAlternates => {
            (Some("Article 4.3.8"), format!("as the higher-placed team, having had {other} last"))
        }
        ColorRule::SecondTeamAlternates => (
            Some("Article 4.3.9"),
            format!("having had {other} last, while {opponent} has yet to play"),
        ),
        ColorRule::Reversed => (None, format!("as {opponent} had it when they last met")),
    };
    Sentence { text: format!("{team} has {color} on board 1, {cause}."), rule: article }
}

impl Unit {
    /// As it goes before "points".
    pub fn word(self) -> &'static str {
        if self == Self::MatchPoints { "match" } else { "game" }
    }

    /// As a heading.
    pub fn name(self) -> &'static str {
        if self == Self::MatchPoints { "Match points" } else { "Game points" }
    }
}

impl TieBreak {
    /// Says that it settled a place, where teams are ranked by the `primary` score.
    pub fn decision(self, primary: Unit) -> String {
        match self {
            Self::Secondary => format!("decided on {} points", (!primary).word()),
            Self::DirectEncounter { then: [] } => "their match decided it".into(),
            _ => format!("decided on {}", self.name()),
        }
    }

    /// The name for a column's heading.
    pub fn name(self) -> String {
        let points = |unit: Unit| unit.name().to_lowercase();
        match self {
            Self::OnMatches(individual, None) => individual.name().into(),
            Self::OnMatches(individual, Some(unit)) => {
                format!("{} in {}", individual.name(), points(unit))
            }
            Self::Secondary => "Secondary score".into(),
            Self::SonnebornBerger { total, scored, is_cut } => {
                let cut = if is_cut { " Cut 1" } else { "" };
                format!("Sonneborn-Berger{cut}, {} × {}", points(total), points(scored))
            }
            Self::DirectEncounter { then: [] } => "Extended direct encounter".into(),
            Self::DirectEncounter { .. } => "Extended direct encounter, then the boards".into(),
            Self::ScoreAndSchedule => "Score and schedule strength".into(),
            Self::OnBoards(BoardRule::BoardCount) => "Board count".into(),
            Self::OnBoards(BoardRule::TopBoards) => "Top board results".into(),
            Self::OnBoards(BoardRule::BottomBoardElimination) => "Bottom board elimination".into(),
        }
    }
}

impl WrongOrder {
    /// Says what is wrong with a team's line-up.
    pub fn words(self, team: TeamId, names: &Names) -> String {
        let team = names.team(team);
        match self {
            Self::Reversed { above, below } => format!(
                "{team} is out of order: {} has a higher board than {}, but is lower in the squad.",
                names.of(above),
                names.of(below)
            ),
            Self::EmptyBoard(board) => {
                format!("{team} has left board {board} empty. Empty boards should be the lowest.")
            }
        }
    }
}
