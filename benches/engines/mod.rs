//! Runs pairing engines as whole processes, on the same file.

#![allow(dead_code, reason = "no benchmark uses all of it")]

use std::{
    fmt, io,
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use nextboard::{
    chess::{ByeKind, Row, Scale, Schools, limits},
    files::{
        trf,
        trf::{Document, ForbiddenPair, Headers, Player, RequestedBye, Version, WriteOptions},
    },
    pairing::swiss::Position,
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

/// One round, as a file that both engines read.
pub struct Race(NamedTempFile);

/// How an engine did.
pub enum Finish {
    Answered { milliseconds: f64, pairings: String },
    EndedAfter(Duration),
}

impl Race {
    pub fn new(position: &Position) -> Self {
        Self::with_schools(position, &Schools::default())
    }

    pub fn with_schools(position: &Position, schools: &Schools) -> Self {
        let file = NamedTempFile::new().expect("a temporary file");
        std::fs::write(&file, trf(position, schools)).expect("a temporary file");
        Self(file)
    }

    pub fn ours(&self, options: &[String]) -> Finish {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
        finish(command.arg("pair").arg(self.0.path()).args(options), Duration::MAX)
    }

    /// Our finish and the peer's, which is ended at the `limit`.
    ///
    /// # Panics
    /// If either fails, or they give different pairings.
    pub fn run(self, peer: &Path, limit: Duration) -> [Finish; 2] {
        let ours = self.ours(&[]);
        let theirs = finish(Command::new(peer).arg("--dutch").arg(self.0.path()).arg("-p"), limit);
        if let [Finish::Answered { pairings: a, .. }, Finish::Answered { pairings: b, .. }] =
            [&ours, &theirs]
        {
            assert!(a == b, "the pairings differ on {:?}", self.0.keep().map(|kept| kept.1));
        }
        [ours, theirs]
    }
}

impl Finish {
    /// A lower bound, for an engine that was ended.
    pub fn milliseconds(&self) -> f64 {
        match *self {
            Self::Answered { milliseconds, .. } => milliseconds,
            Self::EndedAfter(limit) => milliseconds(limit),
        }
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Answered { .. } => format!("{:.1} ms", self.milliseconds()),
            Self::EndedAfter(limit) => format!("more than {} s", limit.as_secs()),
        })
    }
}

fn finish(command: &mut Command, limit: Duration) -> Finish {
    match time(|| output_within(command, limit)) {
        (time, Some(pairings)) => Finish::Answered { milliseconds: milliseconds(time), pairings },
        (_, None) => Finish::EndedAfter(limit),
    }
}

/// Waits on the output and not by polling, which would blur a run of a millisecond or two.
fn output_within(command: &mut Command, limit: Duration) -> Option<String> {
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut engine = command.spawn().expect("the engine starts");
    let (stdout, stderr) = engine.stdout.take().zip(engine.stderr.take()).expect("both are piped");
    let (sender, receiver) = mpsc::channel();
    let complaint = thread::spawn(|| io::read_to_string(stderr));
    thread::spawn(move || sender.send(io::read_to_string(stdout).expect("text")));
    let output = receiver.recv_timeout(limit).ok();
    if output.is_none() {
        engine.kill().expect("the engine is our child");
    }
    let status = engine.wait().expect("the engine ends");
    // Both exit with 1 if there is no legal pairing.
    let is_sound = output.is_none() || matches!(status.code(), Some(0 | 1));
    assert!(is_sound, "{command:?}: {:?}", complaint.join());
    output
}

fn trf(position: &Position, schools: &Schools) -> String {
    let Position { table, sitting_out, forbidden, .. } = position;
    let round = table.rounds() + 1;
    let player = |(seed, row): (_, &Row)| Player {
        start: row.id,
        written_name: format!("Player {}", row.id),
        fide_rating: row.rating,
        national_rating: None,
        fide_id: None,
        national_code: None,
        unrated_rounds: Vec::new(),
        unread_details: Vec::new(),
        rank: None,
        school: schools.of(seed).map(|school| format!("School {}", school.0)),
    };
    let absence = |&player| RequestedBye { round, player, kind: ByeKind::ZeroPoint };
    let document = Document {
        headers: Headers { name: "Benchmark".into(), ..Headers::default() },
        players: table.seeds().zip(&table.rows).map(player).collect(),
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
