//! Runs pairing engines as whole processes, on the same file.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use nextboard::{
    formats::trf::{
        self, Document, ForbiddenPair, Headers, Player, RequestedBye, Version, WriteOptions,
    },
    pairing::Position,
    tournament::{ByeKind, Row, Scale, limits},
};
use tempfile::NamedTempFile;

/// A timing is the median of this many runs, or of as many as start within `PATIENCE`.
const RUNS: usize = 9;
const PATIENCE: Duration = Duration::from_secs(1);

/// The arguments after `--`, without the flag that Cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

pub fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("timings are ordered"));
    values[values.len() / 2]
}

pub fn time<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let (first_start, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let result = work();
        times.push(start.elapsed());
        if times.len() == RUNS || first_start.elapsed() > PATIENCE {
            return (median(times), result);
        }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Our time and the peer's for one round, in milliseconds.
///
/// # Panics
/// If either fails, or they give different pairings.
pub fn race(position: &Position, peer: &Path) -> (f64, f64) {
    let file = NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, trf(position)).expect("a temporary file");
    let run = |command: &mut Command| {
        let (time, output) = time(|| command.output().expect("the engine starts"));
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {complaint}");
        (milliseconds(time), output.stdout)
    };
    let ours = run(Command::new(env!("CARGO_BIN_EXE_nextboard")).arg("pair").arg(file.path()));
    let theirs = run(Command::new(peer).arg("--dutch").arg(file.path()).arg("-p"));
    assert!(ours.1 == theirs.1, "the pairings differ on {:?}", file.keep().map(|kept| kept.1));
    (ours.0, theirs.0)
}

fn trf(position: &Position) -> String {
    let Position { table, sitting_out, forbidden, .. } = position;
    let round = table.rounds() + 1;
    let player = |row: &Row| Player {
        start: row.id,
        written_name: format!("Player {}", row.id),
        fide_rating: row.rating,
        national_rating: None,
        fide_id: None,
        national_code: None,
    };
    let absence = |&player| RequestedBye { round, player, kind: ByeKind::ZeroPoint };
    let document = Document {
        headers: Headers { name: "Benchmark".into(), ..Headers::default() },
        players: table.rows.iter().map(player).collect(),
        table: table.clone(),
        total_rounds: Some(position.total_rounds),
        initial_color: position.initial_color,
        requested_byes: sitting_out.iter().map(absence).collect(),
        forbidden: forbidden
            .iter()
            .map(|&players| ForbiddenPair { players, rounds: 1..=limits::ROUNDS })
            .collect(),
        virtual_points: position.virtual_points.clone(),
        tie_breaks: Vec::new(),
        guesses: Vec::new(),
    };
    let options =
        WriteOptions { version: Version::Trf16, scale: Scale::Rating, open_games_as_draws: true };
    trf::write(&document, options).text
}
