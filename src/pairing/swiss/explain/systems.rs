//! The words for what only Burstein and Double Swiss have.

use super::{Names, Sentence, both, points};
use crate::{
    chess::{EntryId, Points},
    pairing::swiss::{System, burstein, double},
};

pub fn paired_by(system: System) -> Sentence {
    let text = format!("This round is paired by the {} system.", system.name());
    Sentence::fide(system.pick(["C.04.3", "C.04.4.2", "C.04.5"]), text)
}

pub fn seeding_round() -> Sentence {
    let text = "This is one of Burstein's seeding rounds, which are paired by the Dutch system.";
    Sentence::fide("C.04.4.2", text.into())
}

pub fn indices([a, b]: [EntryId; 2], [high, low]: [Points; 2], name: Names) -> Sentence {
    let text = format!(
        "A group is ranked by the total score of each player's opponents (Buchholz), then by \
         Sonneborn-Berger. The total is {high} for {} and {low} for {}.",
        name(a),
        name(b)
    );
    Sentence::fide("Article 1.8", text)
}

pub fn opposite_ends(players: [EntryId; 2], name: Names) -> Sentence {
    let text = format!(
        "The highest-ranked player left in the group meets the lowest, and those were {}.",
        both(players, name)
    );
    Sentence::fide("Article 4", text)
}

pub fn moved_up(player: &str, score: Points, size: usize, upfloaters: usize) -> Sentence {
    let score = points(score);
    let cause = match (size, upfloaters) {
        (1, _) => format!("Only one player left to be paired was on {score}"),
        (_, 1) => format!("The group on {score} had {size} to pair, an odd number"),
        _ => format!("The {size} players in the group on {score} could not all meet"),
    };
    Sentence::fide("Article 3.5", format!("{cause}, so {player} moved up to join that group."))
}

pub fn bye_among_equals(system: System) -> Sentence {
    let text =
        "On the same score, it goes to whoever has played most, and then to the lowest-ranked.";
    Sentence::fide(bye_rule(system), text.into())
}

/// The rule that gives the bye to the lowest score.
pub fn bye_rule(system: System) -> &'static str {
    system.pick(["C5", "Article 3.1", "Article 3.4"])
}

/// The criterion's code, and the harm that it prevents.
pub fn burstein_harm(criterion: burstein::Criterion) -> (&'static str, &'static str) {
    use burstein::Criterion::*;
    match criterion {
        MostPairs => ("C5", "move more players out of their score group"),
        LowFloaters => ("C6", "move someone with a higher score further down"),
        NextBracket => ("C7", "make the next score group harder to pair"),
        ColorPreferences => ("C8", "leave more players without the colour they are due"),
    }
}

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
