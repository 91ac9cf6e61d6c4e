//! A member's play, in words.

use jiff::civil::Date;

use crate::{
    chess::{Color, MemberId, Outcome},
    english::{count, ordinal},
    group::{
        digest::{Digest, Entrant},
        story::Story,
    },
};

/// A rise of less than this is within the noise of a game or two.
const NOTABLE_RISE: i32 = 30;
const NOTABLE_RUN: usize = 2;
const MAX_HIGHLIGHTS: usize = 5;

/// "Ada beat Ben" or "Ada drew with Ben".
pub fn result([white, black]: [&str; 2], winner: Option<Color>) -> String {
    match winner {
        Some(Color::White) => format!("{white} beat {black}"),
        Some(Color::Black) => format!("{black} beat {white}"),
        None => format!("{white} drew with {black}"),
    }
}

/// "3 Sep 2026".
pub fn day(day: impl std::borrow::Borrow<Date>) -> String {
    day.borrow().strftime("%-d %b %Y").to_string()
}

/// "3rd of 28", "Joint 3rd of 28" or "1st of 6 with Ash".
pub fn place(digest: &Digest, entrant: &Entrant) -> String {
    if entrant.has_moved {
        return "Moved on".into();
    } else if entrant.rank > digest.field && digest.has_teams {
        return "Reserve".into();
    }
    let joint = if entrant.is_shared { "Joint " } else { "" };
    let team = entrant.team.as_ref().map(|team| format!(" with {team}")).unwrap_or_default();
    format!("{joint}{} of {}{team}", ordinal(entrant.rank), digest.field)
}

/// The best things that are true of a story, the best first. Turning up and playing count, so
/// anyone who came has some. Ratings are mentioned only `with_ratings`.
pub fn highlights(
    story: &Story,
    name: impl Fn(Option<MemberId>) -> String,
    with_ratings: bool,
) -> Vec<String> {
    let (tally, present) = (story.tally(), story.days_present());
    let best = |outcome, words: &str| {
        let game = story.best(outcome)?;
        Some(format!("{words} {} on {}", name(game.opponent), day(game.day)))
    };
    let changes = if with_ratings { story.changes() } else { Vec::new() };
    let lowest = changes.iter().map(|change| change.after.rating).min();
    let rise = changes.last().zip(lowest).map(|(last, lowest)| last.after.rating - lowest);
    let stronger = changes.iter().filter(|it| it.opponent.rating > it.before.rating).count();
    let (run, opponents) = (story.longest_run(), story.opponents().len());
    let all = [
        best(Outcome::Win, "Best win: against"),
        (run >= NOTABLE_RUN).then(|| format!("Won {run} games in a row")),
        (rise.filter(|&rise| rise >= NOTABLE_RISE).zip(lowest))
            .map(|(rise, lowest)| format!("Climbed {rise} rating points from {lowest}")),
        best(Outcome::Draw, "Earned a draw against").filter(|_| tally.won < NOTABLE_RUN),
        (present > 1 && present == story.attendance.len())
            .then(|| format!("Came to all {present} sessions")),
        (opponents > 1).then(|| format!("Played {opponents} different opponents")),
        (stronger > 0).then(|| format!("Took on a stronger player in {}", count(stronger, "game"))),
        (tally.games() > 0)
            .then(|| format!("Saw {} through to the end", count(tally.games(), "game"))),
        (present > 0 && tally.games() == 0).then(|| "Came along to chess".to_owned()),
    ];
    all.into_iter().flatten().take(MAX_HIGHLIGHTS).collect()
}
