//! The results are the truth, but a player's points field can show what they leave out: the
//! scoring, or a bye with no result code.

use super::{
    Guess,
    games::Field,
    player_line::{Claim, Entry, PlayerLine},
};
use crate::chess::{ByeKind, Outcome, Points, Scoring, Seed};

/// Tenths for a win, a draw and a loss, the most usual first.
const USUAL_SCORINGS: [[u32; 3]; 4] = [[10, 5, 0], [30, 10, 0], [20, 10, 0], [30, 20, 10]];

/// The first usual scoring that explains every points field, with the bye as a win or as a draw.
pub fn apparent_scoring(field: &Field<'_>) -> Option<Scoring> {
    let mut candidates = USUAL_SCORINGS.into_iter().flat_map(|tenths| {
        let [win, draw, loss] = tenths.map(Points::from_tenths);
        [win, draw].map(|pairing_bye| Scoring { pairing_bye, ..Scoring::new(win, draw, loss) })
    });
    let fits = |scoring: &Scoring| {
        field.lines.iter().all(|line| discrepancy(field, line, scoring).is_none())
    };
    candidates.find(fits)
}

/// Fills blank rounds with byes where that explains a points field, and reports the rest.
pub fn reconcile(field: &mut Field<'_>, scoring: &Scoring, guesses: &mut Vec<Guess>) {
    let paired = field.rounds;
    for seed in (0..field.lines.len()).map(Seed) {
        let line = &field.lines[seed.0];
        let player = line.start;
        let Some((stated, counted)) = discrepancy(field, line, scoring) else { continue };
        let missing = (stated > counted).then(|| stated.abs_diff(counted));
        let Some(byes) = missing.and_then(|missing| hidden_byes(line, missing, scoring, paired))
        else {
            guesses.push(Guess::PointsDisagree { player, stated, counted });
            continue;
        };
        for (round, mut kind) in byes {
            if kind == ByeKind::FullPoint && scoring.pairing_bye == scoring.win {
                kind = field.award_full_point(seed, round);
            } else {
                field.set_bye(seed, round, kind);
            }
            guesses.push(Guess::ByeFromPoints { round, player, kind });
        }
    }
}

/// The stated and the counted points, if they differ. Programs disagree on whether the field
/// includes byes entered early, the bye of a round in progress or a draw for an unfinished game.
fn discrepancy(
    field: &Field<'_>,
    line: &PlayerLine<'_>,
    scoring: &Scoring,
) -> Option<(Points, Points)> {
    let (stated, paired) = (line.points?, field.rounds);
    let worth = |round| value(line.entry(round), scoring);
    let counted: Points = (1..=paired).map(worth).sum();
    if stated == counted {
        return None;
    }
    let early: Points = (paired + 1..=line.rounds.len()).map(worth).sum();
    let as_draws = scoring.draw * line.rounds.iter().filter(|entry| entry.is_open()).count() as u32;
    let is_explained =
        [worth(paired + 1), early, as_draws].map(|extra| counted + extra).contains(&stated)
            || (field.is_mid_round && stated + worth(paired) == counted);
    (!is_explained).then_some((stated, counted))
}

fn value(entry: Entry, scoring: &Scoring) -> Points {
    match entry {
        Entry::Game { result: Claim::Open, .. } => Points::ZERO,
        Entry::Game {
            result: Claim::Played(Outcome::Win) | Claim::Forfeit { won: true }, ..
        }
        | Entry::Bye(ByeKind::FullPoint)
        | Entry::WinWithoutOpponent => scoring.win,
        Entry::Game { result: Claim::Played(Outcome::Draw), .. }
        | Entry::Bye(ByeKind::HalfPoint) => scoring.draw,
        Entry::Game { result: Claim::Played(Outcome::Loss), .. } => scoring.loss,
        Entry::Game { result: Claim::Forfeit { won: false }, .. } => scoring.forfeit_loss,
        Entry::Bye(ByeKind::Pairing) => scoring.pairing_bye,
        Entry::Bye(ByeKind::ZeroPoint) | Entry::Unscored | Entry::Empty => scoring.zero_point_bye,
    }
}

/// Byes worth exactly the missing points: in rounds marked as having no opponent if those will
/// do, and half-point byes as far as possible.
fn hidden_byes(
    line: &PlayerLine<'_>,
    missing: Points,
    scoring: &Scoring,
    paired: usize,
) -> Option<Vec<(usize, ByeKind)>> {
    let rounds_with = |entry| (1..=paired).filter(move |&round| line.entry(round) == entry);
    let blanks: Vec<usize> =
        rounds_with(Entry::Unscored).chain(rounds_with(Entry::Empty)).collect();
    let marked = rounds_with(Entry::Unscored).count();
    let worth = |full: usize, half: usize| scoring.win * full as u32 + scoring.draw * half as u32;
    let (full, half) = [marked, blanks.len()].into_iter().find_map(|room| {
        let mut mixes = (0..=room).flat_map(|full| (0..=room - full).map(move |half| (full, half)));
        mixes.find(|&(full, half)| {
            worth(full, half) == missing + scoring.zero_point_bye * (full + half) as u32
        })
    })?;
    let kind = |index| if index < full { ByeKind::FullPoint } else { ByeKind::HalfPoint };
    Some(blanks.into_iter().zip((0..full + half).map(kind)).collect())
}
