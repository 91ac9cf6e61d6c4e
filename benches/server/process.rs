//! The program, serving a school from a data folder of its own.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::SocketAddr,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::events::School;

pub const USERNAME: &str = "maria";
pub const PASSWORD: &str = "a-long-password";

pub struct Server {
    process: Child,
    pub address: SocketAddr,
    data: TempDir,
}

impl Server {
    pub fn start(school: &School) -> Result<Self> {
        // Not the system's temporary folder, which may be in memory and so make every sync free.
        let data = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let command = |words: &[&str]| command(&data, words);
        fs::write(data.path().join("school"), school.archive.write()?)?;
        let mut adding = command(&["user", "add", USERNAME]).stderr(Stdio::null()).spawn()?;
        writeln!(adding.stdin.as_mut().context("no input")?, "{PASSWORD}")?;
        ensure!(adding.wait()?.success(), "the account was not added");
        let restored = command(&["restore", "school"]).stderr(Stdio::inherit()).output()?;
        ensure!(restored.status.success(), "the school was not restored");

        let mut process = command(&["--listen", "127.0.0.1:0"]).spawn()?;
        let lines = BufReader::new(process.stdout.as_mut().context("no output")?).lines();
        let banner: Vec<_> =
            lines.map_while(Result::ok).take_while(|line| !line.contains("Ctrl+C")).collect();
        let address = banner.iter().find_map(|line| line.split("http://").nth(1)?.parse().ok());
        Ok(Self { process, address: address.context("the server did not start")?, data })
    }

    /// Starts a command that reads `file` into the server's data folder.
    pub fn run(&self, word: &str, file: &[u8]) -> Result<Child> {
        fs::write(self.data.path().join("input"), file)?;
        Ok(command(&self.data, &[word, "input"])
            .stderr(Stdio::null())
            .stdout(Stdio::null())
            .spawn()?)
    }

    /// In MB: `VmRSS` for now, and `VmHWM` for the most so far.
    pub fn memory(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(field));
        let kibibytes =
            line.and_then(|line| line.split_whitespace().nth(1)).context("no figure")?;
        Ok(kibibytes.parse::<f64>()? * 1024.0 / 1e6)
    }
}

fn command(data: &TempDir, words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    command.args(words).args(["--data", "."]).current_dir(data.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
