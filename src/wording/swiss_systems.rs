//! The names of the Swiss systems, and the words for what only Burstein and Double Swiss have.

use super::{
    NameOf, Sentence,
    phrases::{both, points_words},
};
use crate::{
    chess::{EntryId, Points},
    pairing::swiss::{System, burstein, double},
};

impl System {
    /// The name that people know the system by.
    pub fn name(self) -> &'static str {
        self.pick(["Dutch", "Burstein", "Double Swiss"])
    }
}

/// Names the system that paired the round.
pub fn paired_by(system: System) -> Sentence {
    let text = format!("This round is paired by the {} system.", system.name());
    Sentence::fide(system.pick(["C.04.3", "C.04.4.2", "C.04.5"]), text)
}

/// Says why a round of a Burstein tournament follows the Dutch rules.
pub fn seeding_round() -> Sentence {
    let text = "This is one of Burstein's seeding rounds, which are paired by the Dutch system.";
    Sentence::fide("C.04.4.2", text.into())
}

/// Gives the Buchholz totals by which Burstein ranked two players.
pub fn indices([a, b]: [EntryId; 2], [high, low]: [Points; 2], name: NameOf) -> Sentence {
    let text = format!(
        "A group is ranked by the total score of each player's opponents (Buchholz), then by \
         Sonneborn-Berger. The total is {high} for {} and {low} for {}.",
        name(a),
        name(b)
    );
    Sentence::fide("Article 1.8", text)
}

/// Says that two players met as the top and the bottom of a Burstein group.
pub fn opposite_ends(players: [EntryId; 2], name: NameOf) -> Sentence {
    let text = format!(
        "The highest-ranked player left in the group meets the lowest, and those were {}.",
        both(players, name)
    );
    Sentence::fide("Article 4", text)
}

/// Says why a player joined a higher group in Double Swiss.
pub fn moved_up(player: &str, score: Points, size: usize, upfloaters: usize) -> Sentence {
    let score = points_words(score);
    let text = match (size, upfloaters) {
        (1, _) => format!(
            "Only one player left to be paired was on {score}, so {player} moved up to join that \
             group."
        ),
        (_, 1) => format!(
            "The group on {score} had {size} to pair, an odd number, so {player} moved up to join \
             that group."
        ),
        _ => format!(
            "The {size} players in the group on {score} could not all meet, so {player} moved up \
             to join that group."
        ),
    };
    Sentence::fide("Article 3.5", text)
}

/// Says how the bye was chosen among players on one score.
pub fn bye_among_equals(system: System) -> Sentence {
    let text =
        "On the same score, it goes to whoever has played most, and then to the lowest-ranked.";
    Sentence::fide(bye_rule(system), text.into())
}

/// The rule that gives the bye to the lowest score.
pub fn bye_rule(system: System) -> &'static str {
    system.pick(["C5", "Article 3.1", "Article 3.4"])
}

/// A Burstein criterion's code, and the harm that it prevents.
pub fn burstein_harm(criterion: burstein::Criterion) -> (&'static str, &'static str) {
    use burstein::Criterion::*;
    match criterion {
        MostPairs => ("C5", "move more players out of their score group"),
        LowFloaters => ("C6", "move someone with a higher score further down"),
        NextBracket => ("C7", "make the next score group harder to pair"),
        ColorPreferences => ("C8", "leave more players without the colour they are due"),
    }
}

/// A Double Swiss criterion's code, and the harm that it prevents.
pub fn double_swiss_harm(criterion: double::Criterion) -> (&'static str, &'static str) {
    use double::Criterion::*;
    match criterion {
        FewUpfloaters => ("C4", "move more players up from lower scores"),
        HighUpfloaters => ("C5", "move up someone with a lower score"),
        NextGroup => ("C6", "make the next score group harder to pair"),
        RepeatedFloater => ("C7", "move up someone who met a different score last round too"),
        OpponentFloated => {
            ("C8", "give a lower score to someone who met a different score last round too")
        }
    }
}
