//! Seeded random Keizer seasons, for the tests and the benchmark.

use fastrand::Rng;
use nextboard::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, GameResult, Row, Scoring},
    pairing::{
        keizer::{self, Request, Settings},
        swiss::club::Schoolmates,
    },
};

/// A season before its first round.
pub fn start(players: usize) -> Request {
    let row = |number| Row { id: EntryId(number as u32), rating: None, cells: Vec::new() };
    Request {
        table: Crosstable { scoring: Scoring::STANDARD, rows: (1..=players).map(row).collect() },
        settings: Settings::default(),
        sitting_out: [].into(),
        avoid: Vec::new(),
        schoolmates: Schoolmates::default(),
    }
}

/// Plays the round, with a few forfeits and owed games, and takes the register for the next.
pub fn play(request: &mut Request, attendance: f64, rng: &mut Rng) {
    use Color::*;
    let proposal = keizer::pair(request);
    let rows = &mut request.table.rows;
    for (board, _) in proposal.boards {
        let result = match rng.u8(..20) {
            0 => None,
            1 => Some(GameResult::ForfeitWin(White)),
            2..6 => Some(GameResult::Draw),
            other => Some(GameResult::Win(if other < 13 { White } else { Black })),
        };
        rows[board.white.0].cells.push(Cell::of_game(board.black, White, result));
        rows[board.black.0].cells.push(Cell::of_game(board.white, Black, result));
    }
    proposal.byes.iter().for_each(|bye| rows[bye.0.0].cells.push(Cell::Bye(ByeKind::Pairing)));
    for player in &request.sitting_out {
        let kinds =
            [ByeKind::HalfPoint, ByeKind::HalfPoint, ByeKind::FullPoint, ByeKind::ZeroPoint];
        rows[player.0].cells.push(Cell::Bye(kinds[rng.usize(..4)]));
    }
    request.sitting_out = request.table.seeds().filter(|_| rng.f64() >= attendance).collect();
}
