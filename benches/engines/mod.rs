//! Runs pairing engines as whole processes, on the same file.

use std::{
    fmt::Write,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use nextboard::{
    pairing::Position,
    tournament::{ByeKind, Cell, Color, Outcome, Scoring, Seed},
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

/// Just the records that a pairing engine reads. Players are numbered by seed.
fn trf(position: &Position) -> String {
    let Position { table, total_rounds, initial_color, .. } = position;
    let Scoring { win, draw, loss, forfeit_loss, zero_point_bye, pairing_bye } = table.scoring;
    let first_color = initial_color.to_string().to_lowercase();
    let mut lines = vec![format!("012 Benchmark\nXXR {total_rounds}\nXXC {first_color}1")];
    let values = [win, draw, loss, forfeit_loss, zero_point_bye, pairing_bye];
    for (code, value) in "WDLFZU".chars().zip(values) {
        lines.push(format!("BB{code} {:4.1}", f64::from(value.tenths()) / 10.0));
    }
    lines.extend(table.seeds().map(|player| player_line(position, player)));
    lines.extend(position.forbidden.iter().map(|(a, b)| format!("XXP {} {}", a.0 + 1, b.0 + 1)));
    lines.join("\n") + "\n"
}

fn player_line(position: &Position, player: Seed) -> String {
    let (number, points) = (player.0 + 1, f64::from(position.table.points(player).tenths()) / 10.0);
    let mut line = format!("001 {number:4}      {:66}{points:4.1} {number:4}", "Player");
    let away = position.sitting_out.contains(&player).then_some(Cell::Bye(ByeKind::ZeroPoint));
    for cell in position.table[player].cells.iter().copied().chain(away) {
        let game = match cell.scheduled() {
            Some((opponent, Color::White)) => format!("{:4} w", opponent.0 + 1),
            Some((opponent, Color::Black)) => format!("{:4} b", opponent.0 + 1),
            None => "0000 -".to_owned(),
        };
        write!(line, "  {game} {}", result_code(cell)).expect("a string grows");
    }
    line
}

fn result_code(cell: Cell) -> char {
    match cell {
        Cell::Played { outcome: Outcome::Win, .. } => '1',
        Cell::Played { outcome: Outcome::Draw, .. } | Cell::Open { .. } => '=',
        Cell::Played { outcome: Outcome::Loss, .. } => '0',
        Cell::Forfeit { won: true, .. } => '+',
        Cell::Forfeit { won: false, .. } => '-',
        Cell::Bye(ByeKind::Pairing) => 'U',
        Cell::Bye(ByeKind::FullPoint) => 'F',
        Cell::Bye(ByeKind::HalfPoint) => 'H',
        Cell::Bye(ByeKind::ZeroPoint) => 'Z',
    }
}
