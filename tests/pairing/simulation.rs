//! Seeded random tournaments, for the tests and the benchmarks.

use std::collections::BTreeSet;

use fastrand::Rng;
use nextboard::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, GameResult, Row, Scoring, Seed},
    pairing::{
        Board, Pairings, swiss,
        swiss::{Position, System, VirtualPoints},
    },
};

/// Each `f64` is a probability.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub system: System,
    pub players: usize,
    pub rounds: usize,
    pub scoring: Scoring,
    pub absences: f64,
    pub forfeits: f64,
    pub draws: f64,
    /// That White wins a decisive game outright. Otherwise the higher seed is the favourite.
    pub white_wins: f64,
    /// That a round is paired by lot, whatever the rules say.
    pub by_lot: f64,
    /// That the higher seed has White in a game paired by lot.
    pub high_seed_white: f64,
    /// The top half has virtual points in the first three rounds.
    pub accelerated: bool,
    pub forbidden_pairs: usize,
}

impl Event {
    pub const fn ordinary(players: usize, rounds: usize) -> Self {
        Self {
            system: System::Dutch,
            players,
            rounds,
            scoring: Scoring::STANDARD,
            absences: 0.04,
            forfeits: 0.02,
            draws: 0.25,
            white_wins: 0.0,
            by_lot: 0.0,
            high_seed_white: 0.5,
            accelerated: false,
            forbidden_pairs: 0,
        }
    }

    /// The position before each round. A round with no legal pairing is paired by lot.
    pub fn positions(&self, rng: &mut Rng) -> Vec<Position> {
        let mut position = self.start(rng);
        let mut positions = Vec::new();
        for _ in 0..self.rounds {
            let away = position.table.seeds().filter(|_| rng.f64() < self.absences);
            position.sitting_out = away.collect();
            let scoreless = position.sitting_out.iter().copied().filter(|_| rng.bool());
            position.zero_point_byes = scoreless.collect();
            positions.push(position.clone());
            let by_rules = (rng.f64() >= self.by_lot).then(|| swiss::pair(&position).ok());
            let pairings = by_rules.flatten().unwrap_or_else(|| self.draw_lots(&position, rng));
            self.play(&mut position, &pairings, rng);
        }
        positions
    }

    fn start(&self, rng: &mut Rng) -> Position {
        let row = |number| Row { id: EntryId(number as u32), rating: None, cells: Vec::new() };
        let mut virtual_points = VirtualPoints::default();
        for player in (0..self.players / 2).filter(|_| self.accelerated) {
            let Scoring { win, draw, .. } = self.scoring;
            for (round, points) in (1..).zip([win, win, draw]) {
                virtual_points.set(Seed(player), round, points);
            }
        }
        let initial_color = if rng.bool() { Color::White } else { Color::Black };
        let mut anyone = || Seed(rng.usize(..self.players));
        let forbidden = (0..self.forbidden_pairs).map(|_| (anyone(), anyone()));
        Position {
            system: self.system,
            table: Crosstable {
                scoring: self.scoring,
                rows: (1..=self.players).map(row).collect(),
            },
            total_rounds: self.rounds * self.system.games_per_round(),
            initial_color,
            sitting_out: BTreeSet::new(),
            zero_point_byes: BTreeSet::new(),
            forbidden: forbidden.filter(|(a, b)| a != b).collect(),
            virtual_points,
        }
    }

    fn draw_lots(&self, position: &Position, rng: &mut Rng) -> Pairings {
        let is_here = |seed: &Seed| !position.sitting_out.contains(seed);
        let mut here: Vec<Seed> = position.table.seeds().filter(is_here).collect();
        rng.shuffle(&mut here);
        let pairs = here.chunks_exact(2);
        let bye = pairs.remainder().first().copied();
        let board = |pair: &[Seed]| {
            let (high, low) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            let (white, black) =
                if rng.f64() < self.high_seed_white { (high, low) } else { (low, high) };
            Board { white, black }
        };
        Pairings { boards: pairs.map(board).collect(), bye }
    }

    fn play(&self, position: &mut Position, pairings: &Pairings, rng: &mut Rng) {
        let mut record = |player: Seed, cell| position.table.rows[player.0].cells.push(cell);
        let is_match = self.system == System::DoubleSwiss;
        for &board @ Board { white, black } in &pairings.boards {
            let first = self.result(board, rng);
            let second = is_match.then(|| self.return_game(board, first, rng));
            let games = [(white, black, Some(first)), (black, white, second)];
            for (white, black, result) in games.into_iter().filter(|game| game.2.is_some()) {
                record(white, Cell::of_game(black, Color::White, result));
                record(black, Cell::of_game(white, Color::Black, result));
            }
        }
        if let Some(player) = pairings.bye {
            let kinds = &[ByeKind::Pairing, ByeKind::HalfPoint][..self.system.games_per_round()];
            kinds.iter().for_each(|&kind| record(player, Cell::Bye(kind)));
        }
        for &player in &position.sitting_out {
            let kind = match rng.u8(..10) {
                _ if position.zero_point_byes.contains(&player) => ByeKind::ZeroPoint,
                0 => ByeKind::FullPoint,
                _ => ByeKind::HalfPoint,
            };
            (0..self.system.games_per_round()).for_each(|_| record(player, Cell::Bye(kind)));
        }
    }

    /// Whoever forfeits the first game of a match usually forfeits the second. A few end ½–0 or 0–0.
    fn return_game(&self, board: Board, first: GameResult, rng: &mut Rng) -> GameResult {
        match first {
            GameResult::ForfeitWin(winner) if rng.u8(..3) > 0 => GameResult::ForfeitWin(!winner),
            GameResult::Draw if rng.u8(..8) == 0 => {
                [GameResult::HalfOnly(Color::White), GameResult::DoubleLoss][rng.usize(..2)]
            }
            _ => self.result(Board { white: board.black, black: board.white }, rng),
        }
    }

    fn result(&self, Board { white, black }: Board, rng: &mut Rng) -> GameResult {
        let edge = (black.0 as f64 - white.0 as f64) / self.players as f64;
        let white_wins = rng.f64() < self.white_wins || rng.f64() < 0.5 + 0.7 * edge;
        let winner = if white_wins { Color::White } else { Color::Black };
        if rng.f64() < self.forfeits {
            if rng.u8(..8) == 0 {
                GameResult::DoubleForfeit
            } else {
                GameResult::ForfeitWin(winner)
            }
        } else if rng.f64() < self.draws {
            GameResult::Draw
        } else {
            GameResult::Win(winner)
        }
    }
}
