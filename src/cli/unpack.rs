//! Unpacks each workbook in a child process, which gives up when it has grown too large.

use std::{
    env,
    io::{self, Read, Write},
    path::PathBuf,
    process::{Command, Stdio},
    sync::{OnceLock, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::failure::Failure;
use crate::files::class_list::{
    Error,
    workbook::{self, Sheet},
};

/// The hidden command that the child runs.
pub const COMMAND: &str = "unpack-workbook";
/// Half of what a workbook may cost, as memory goes on filling between two looks at it.
const MAX_MEMORY: usize = 128_000_000;
const MAX_TIME: Duration = Duration::from_secs(10);
const WATCH_INTERVAL: Duration = Duration::from_millis(1);

/// Found at the start, because the system stops giving it once an upgrade replaces the file.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Makes the class-list reader use a child process from now on.
pub fn isolate_workbooks() {
    PROGRAM.get_or_init(|| env::current_exe().unwrap_or_default());
    workbook::isolate_with(|bytes| {
        ask_child(bytes).unwrap_or_else(|cause| Err(Error::UnpackerFailed(cause.to_string())))
    });
}

fn ask_child(bytes: &[u8]) -> io::Result<Result<Vec<Sheet>, Error>> {
    let mut child = Command::new(PROGRAM.wait())
        .arg(COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let sent = child.stdin.as_mut().expect("the input is piped").write_all(bytes);
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(output.status.to_string()));
    }
    sent?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The child: reads a workbook from standard input, and prints its sheets or a refusal as JSON.
/// It watches its own size, since only Linux would enforce a limit set from outside.
pub fn run() -> Result<(), Failure> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let (started, (sender, receiver)) = (Instant::now(), mpsc::channel());
    thread::spawn(move || sender.send(workbook::unpack(&bytes)));
    let outcome = loop {
        let memory = memory_stats::memory_stats()
            .ok_or_else(|| Failure::Negative("this system does not report memory use".into()))?;
        if memory.physical_mem > MAX_MEMORY || started.elapsed() > MAX_TIME {
            break Err(Error::UnpacksTooLarge);
        }
        if let Ok(outcome) = receiver.recv_timeout(WATCH_INTERVAL) {
            break outcome;
        }
    };
    Ok(io::stdout().write_all(&serde_json::to_vec(&outcome).map_err(io::Error::from)?)?)
}
