//! The program under test, on a port and a data folder of its own.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Output, Stdio},
};

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tempfile::TempDir;

use super::Visitor;

pub const PASSWORD: &str = "correct horse";

pub struct Server {
    process: Child,
    data: TempDir,
    pub url: String,
    /// What it printed on starting.
    pub banner: String,
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(options: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let (process, url, banner) = spawn(&data, "127.0.0.1:0", options);
        Self { process, data, url, banner }
    }

    /// Kills it without warning, and starts it again on the same port.
    pub fn restart(&mut self) {
        self.stop();
        (self.process, _, self.banner) = spawn(&self.data, &self.url["http://".len()..], &[]);
    }

    fn stop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn visitor(&self) -> Visitor {
        Visitor::new(&self.url)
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
        let mut command = nextboard();
        command.args(words).arg("--data").arg(self.data.path());
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap()
    }

    /// Makes everything stored so far that many days older, and restarts.
    pub fn let_days_pass(&mut self, days: u32) {
        let seconds = days * 24 * 60 * 60;
        self.sql(format!(
            "UPDATE rounds SET paired_on = date(paired_on, '-{days} days');
             UPDATE tournaments SET deleted_at = deleted_at - {seconds};
             UPDATE groups SET deleted_at = deleted_at - {seconds};
             UPDATE pairings SET started_at = started_at - {seconds};
             UPDATE changes SET made_at = made_at - {seconds};
             UPDATE sign_ins SET expires_at = expires_at - {seconds};"
        ));
        self.restart();
    }

    /// The same for the clocks of drop-in play and of helper links.
    pub fn let_minutes_pass(&mut self, minutes: u32) {
        let seconds = minutes * 60;
        self.sql(format!(
            "UPDATE presence SET since = since - {seconds};
             UPDATE tournaments SET paused_at = paused_at - {seconds};
             UPDATE helper_links SET expires_at = expires_at - {seconds};"
        ));
        self.restart();
    }

    /// The first column of each row, which must be text.
    pub fn sql(&self, sql: String) -> Vec<String> {
        let file = format!("sqlite:{}", self.data.path().join("nextboard.db").display());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let mut db = SqliteConnection::connect(&file).await.unwrap();
            sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut db).await.unwrap()
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

fn nextboard() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    command.env_remove("NEXTBOARD_BASE_URL");
    command
}

fn spawn(data: &TempDir, listen: &str, options: &[&str]) -> (Child, String, String) {
    let mut command = nextboard();
    command.args(["--listen", listen, "--data"]).arg(data.path()).args(options);
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let banner = lines.take_while(|line| !line.contains("Ctrl+C")).collect::<Vec<_>>().join("\n");
    let port = banner.split("127.0.0.1:").nth(1).expect("the server names its address");
    let port: String = port.chars().take_while(char::is_ascii_digit).collect();
    (process, format!("http://127.0.0.1:{port}"), banner)
}
