//! Seeded random team events, for the tests and the benchmark.

use fastrand::Rng;
use nextboard::{
    chess::{
        ByeKind, Color, Outcome, Seed,
        teams::{BoardResult, Match, TeamId, TeamRound, TeamRow, TeamScoring, TeamTable},
    },
    pairing::{
        Board,
        swiss::{
            VirtualPoints,
            teams::{self, Position, Rules},
        },
    },
};

/// An event before its first round.
pub fn start(teams: usize, total_rounds: usize, scoring: TeamScoring, rules: Rules) -> Position {
    let row = |number| TeamRow { id: TeamId(number as u32), rounds: Vec::new() };
    Position {
        table: TeamTable { scoring, rows: (1..=teams).map(row).collect() },
        rules,
        total_rounds,
        initial_color: Color::White,
        sitting_out: [].into(),
        forbidden: Vec::new(),
        virtual_points: VirtualPoints::default(),
    }
}

/// Enters a match from its boards as the first-named team had them.
pub fn enter(table: &mut TeamTable, Board { white, black }: Board, boards: Vec<BoardResult>) {
    let reversed = boards.iter().map(|&board| match board {
        BoardResult::Played(Outcome::Win) => BoardResult::Played(Outcome::Loss),
        BoardResult::Played(Outcome::Loss) => BoardResult::Played(Outcome::Win),
        BoardResult::Forfeit { won } => BoardResult::Forfeit { won: !won },
        other => other,
    });
    let theirs = Match { opponent: white, color: Color::Black, boards: reversed.collect() };
    table.rows[black.0].rounds.push(TeamRound::Match(theirs));
    let ours = Match { opponent: black, color: Color::White, boards };
    table.rows[white.0].rounds.push(TeamRound::Match(ours));
}

/// Plays the round, by the offer if it is a dead end, and takes the register for the next.
/// `mishaps` is the chance of an absence, and of a board or a match being forfeited or owed.
pub fn play(position: &mut Position, mishaps: f64, rng: &mut Rng) {
    let proposal = teams::pair_explained(position).unwrap_or_else(|dead_end| dead_end.offer);
    let table = &mut position.table;
    for (pair, _) in proposal.matches {
        let walkover = (rng.f64() < mishaps).then(|| BoardResult::Forfeit { won: rng.bool() });
        let edge = (pair.black.0 as f64 - pair.white.0 as f64) / table.rows.len() as f64;
        let mut board = || match rng.f64() {
            luck if luck < mishaps / 4.0 => BoardResult::Open,
            luck if luck < mishaps / 2.0 => BoardResult::Forfeit { won: rng.bool() },
            luck if luck < 0.3 => BoardResult::Played(Outcome::Draw),
            _ if rng.f64() < 0.5 + edge / 2.0 => BoardResult::Played(Outcome::Win),
            _ => BoardResult::Played(Outcome::Loss),
        };
        let boards =
            (0..table.scoring.boards).map(|_| walkover.unwrap_or_else(&mut board)).collect();
        enter(table, pair, boards);
    }
    let mut rest = |team: Seed, kind| table.rows[team.0].rounds.push(TeamRound::Bye(kind));
    proposal.byes.iter().for_each(|bye| rest(bye.0, ByeKind::Pairing));
    for &team in &position.sitting_out {
        rest(team, [ByeKind::FullPoint, ByeKind::HalfPoint, ByeKind::ZeroPoint][rng.usize(..3)]);
    }
    position.sitting_out = table.seeds().filter(|_| rng.f64() < mishaps).collect();
}
