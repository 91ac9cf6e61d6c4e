//! The program under test, on a port and a data folder of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Output, Stdio},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use jiff::Timestamp;
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tempfile::{NamedTempFile, TempDir};

use super::{Visitor, page::Origin};

pub const PASSWORD: &str = "correct horse";
/// Where every server's clock starts: a Monday morning, in summer time.
const START: &str = "2026-09-21T09:00:00+01:00";
const TIME_ZONE: &str = "Europe/London";
/// Only a test that is failing waits this long.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    data: TempDir,
    log: NamedTempFile,
    clock: Clock,
    origin: Origin,
    pub url: String,
    /// What it printed on starting.
    pub banner: String,
}

/// The time as the program sees it, which stands still until it is set.
struct Clock {
    folder: TempDir,
    now: Timestamp,
}

impl Clock {
    fn new(now: Timestamp) -> Self {
        let mut clock = Self { folder: TempDir::new().unwrap(), now };
        clock.set(now);
        clock
    }

    fn set(&mut self, now: Timestamp) {
        let next = self.folder.path().join("next");
        fs::write(&next, now.to_string()).unwrap();
        fs::rename(next, self.folder.path().join("now")).unwrap();
        self.now = now;
    }

    fn govern(&self, mut command: Command) -> Command {
        command.env("NEXTBOARD_CLOCK_FILE", self.folder.path().join("now")).env("TZ", TIME_ZONE);
        command
    }
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(options: &[&str]) -> Self {
        let mut command = nextboard();
        command.args(options);
        Self::start_by(command, TempDir::new().unwrap())
    }

    pub fn start_by(command: Command, data: TempDir) -> Self {
        Self::start_at(START.parse().unwrap(), command, data)
    }

    pub fn start_at(now: Timestamp, command: Command, data: TempDir) -> Self {
        let (log, clock) = (NamedTempFile::new().unwrap(), Clock::new(now));
        let (process, url, banner) = spawn(clock.govern(command), &data, &log);
        let origin = Arc::new(Mutex::new(Some(url.clone())));
        Self { process, data, log, clock, origin, url, banner }
    }

    pub fn folder(&self) -> &Path {
        self.data.path()
    }

    /// Its host and port.
    pub fn address(&self) -> &str {
        &self.url["http://".len()..]
    }

    pub fn forget_log(&self) {
        self.log.as_file().set_len(0).unwrap();
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Kills it without warning, and starts it again on a new port, to which its visitors follow.
    pub fn restart(&mut self) {
        self.stop();
        (self.process, self.url, self.banner) =
            spawn(self.clock.govern(nextboard()), &self.data, &self.log);
        *self.origin.lock().unwrap() = Some(self.url.clone());
    }

    pub fn stop(&mut self) {
        *self.origin.lock().unwrap() = None;
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn visitor(&self) -> Visitor {
        Visitor::new(self.origin.clone())
    }

    pub fn setup_path(&self) -> Option<&str> {
        self.banner.find("/setup?").and_then(|start| self.banner[start..].lines().next())
    }

    pub fn administrator(&self) -> Visitor {
        let visitor = self.visitor();
        let form = visitor.open(self.setup_path().unwrap()).form("Create my account");
        form.set("username", "maria").set("password", PASSWORD).send().expect(200);
        visitor
    }

    /// A further organiser, whom `administrator` adds.
    pub fn organiser(&self, administrator: &Visitor, username: &str) -> Visitor {
        let form = administrator.open("/organisers").form("Add organiser");
        form.set("username", username).set("password", PASSWORD).send().expect(200);
        let visitor = self.visitor();
        visitor.sign_in(username, PASSWORD).expect(200);
        visitor
    }

    /// Runs another command on the same data.
    pub fn command(&self, words: &[&str], input: &str) -> Output {
        let mut command = self.clock.govern(nextboard());
        command.args(words).arg("--data").arg(self.data.path());
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap()
    }

    /// Moves the clock on. The clean-up follows soon after, or before a restart returns.
    pub fn advance(&mut self, time: Duration) {
        let seconds = self.clock.now.as_second() + time.as_secs() as i64;
        self.clock.set(Timestamp::from_second(seconds).unwrap());
    }

    /// Puts right a clock that was ahead.
    pub fn set_back(&mut self, time: Duration) {
        let seconds = self.clock.now.as_second() - time.as_secs() as i64;
        self.clock.set(Timestamp::from_second(seconds).unwrap());
    }

    /// Every row of every table.
    pub fn everything_stored(&self) -> Vec<String> {
        let selects = self.sql(
            "SELECT format('SELECT concat_ws('' '', %Q, %s) FROM %s', t.name,
                 group_concat(format('quote(%s)', c.name)), t.name)
             FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' GROUP BY t.name"
                .into(),
        );
        self.sql(selects.join(" UNION ALL "))
    }

    /// The first column of each row, which must be text.
    pub fn sql(&self, sql: String) -> Vec<String> {
        sql_on(self.folder(), sql)
    }
}

pub fn minutes(count: u64) -> Duration {
    Duration::from_mins(count)
}

pub fn days(count: u64) -> Duration {
    Duration::from_hours(24 * count)
}

/// Asks again until the server has done something that no request sets off.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < GIVE_UP_AFTER, "it never happened");
        std::thread::yield_now();
    }
}

pub fn sql_on(folder: &Path, sql: String) -> Vec<String> {
    let file = format!("sqlite:{}", folder.join("nextboard.db").display());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let mut db = SqliteConnection::connect(&file).await.unwrap();
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut db).await.unwrap();
        db.close().await.unwrap();
        rows
    })
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
        if std::thread::panicking() {
            let log = self.log();
            log.lines().filter(|line| !line.contains("DEBUG")).for_each(|line| eprintln!("{line}"));
        }
    }
}

/// The program that was built with the tests, or the one that `NEXTBOARD` names.
pub fn nextboard() -> Command {
    let built = || env!("CARGO_BIN_EXE_nextboard").into();
    let mut command = Command::new(std::env::var_os("NEXTBOARD").unwrap_or_else(built));
    command.env_remove("NEXTBOARD_BASE_URL");
    command
}

fn spawn(mut command: Command, data: &TempDir, log: &NamedTempFile) -> (Child, String, String) {
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path());
    command.stderr(File::options().append(true).open(log).unwrap());
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let banner = lines.take_while(|line| !line.contains("Ctrl+C")).collect::<Vec<_>>().join("\n");
    let port = banner.split("127.0.0.1:").nth(1).expect("the server names its address");
    let port: String = port.chars().take_while(char::is_ascii_digit).collect();
    (process, format!("http://127.0.0.1:{port}"), banner)
}
