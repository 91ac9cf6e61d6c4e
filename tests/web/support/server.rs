//! The program under test, on a port and a data folder of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Output, Stdio},
};

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tempfile::{NamedTempFile, TempDir};

use super::Visitor;

pub const PASSWORD: &str = "correct horse";

pub struct Server {
    pub process: Child,
    data: TempDir,
    log: NamedTempFile,
    pub url: String,
    /// What it printed on starting.
    pub banner: String,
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
        let log = NamedTempFile::new().unwrap();
        let (process, url, banner) = spawn(command, &data, &log, "127.0.0.1:0");
        Self { process, data, log, url, banner }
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

    /// Kills it without warning, and starts it again on the same port.
    pub fn restart(&mut self) {
        self.stop();
        (self.process, _, self.banner) = spawn(nextboard(), &self.data, &self.log, self.address());
    }

    pub fn stop(&mut self) {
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

pub fn nextboard() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextboard"));
    command.env_remove("NEXTBOARD_BASE_URL");
    command
}

fn spawn(
    mut command: Command,
    data: &TempDir,
    log: &NamedTempFile,
    listen: &str,
) -> (Child, String, String) {
    command.args(["--listen", listen, "--data"]).arg(data.path());
    command.stderr(File::options().append(true).open(log).unwrap());
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let banner = lines.take_while(|line| !line.contains("Ctrl+C")).collect::<Vec<_>>().join("\n");
    let port = banner.split("127.0.0.1:").nth(1).expect("the server names its address");
    let port: String = port.chars().take_while(char::is_ascii_digit).collect();
    (process, format!("http://127.0.0.1:{port}"), banner)
}
