//! Why a game moved a club rating as it did.

use crate::{
    chess::Outcome,
    group::club_rating::{Change, FLOOR, Limit},
};

/// Above this deviation, which a newcomer is under after some ten games, steps are visibly large.
const UNSETTLED: f64 = 120.0;

/// A change with its sign, such as "+135", "−16" or "0".
pub fn signed(points: i32) -> String {
    match points {
        1.. => format!("+{points}"),
        0 => "0".into(),
        _ => format!("−{}", -points),
    }
}

/// The working of one game's change, for the player whose rating it is.
pub fn working(change: &Change, player: &str, opponent: &str) -> Vec<String> {
    let (before, after) = (change.before.rating, change.after.rating);
    let result = match change.outcome {
        Outcome::Win => "A win scores 100%",
        Outcome::Draw => "A draw scores 50%",
        Outcome::Loss => "A loss scores 0%",
    };
    let mut sentences = vec![
        format!(
            "{player} was on {before} and {opponent} was on {}, so {player} was expected to score \
             {:.0}%.",
            change.opponent.rating,
            change.expected_score() * 100.0
        ),
        match change.points() {
            0 => format!("{result}, and the rating stayed at {after}."),
            points => format!("{result}, and the rating moved by {} to {after}.", signed(points)),
        },
    ];
    sentences.extend(match change.limit {
        Some(Limit::SmallestWin) => Some("A win always earns at least 1.".into()),
        Some(Limit::Floor) => Some(format!("No rating falls below {FLOOR}.")),
        None => (change.before.deviation > UNSETTLED)
            .then(|| "A rating moves in larger steps until it has had time to settle.".into()),
    });
    sentences
}
