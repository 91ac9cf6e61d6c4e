//! The public standings against nginx serving the same bytes from a file.

use std::{
    fs,
    net::{SocketAddr, TcpListener},
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{
    client::{Client, GZIP},
    events::{School, paths},
    process::Server,
};

const RUNS: usize = 3;

pub async fn race() -> Result<()> {
    let mut school = School::new();
    let page = format!("{}/standings", paths(&school.swiss(200)?).1);
    let (server, nginx) = (Server::start(&school)?, Nginx::start()?);
    println!("Standings, median of {RUNS} runs of wrk | Bytes | Nextboard | nginx | Ratio");
    for (name, headers) in [("plain", &[][..]), ("gzip", &[GZIP])] {
        let body = Client::connect(server.address).await?.get(&page, headers).await?.into_body();
        fs::write(nginx.folder.path().join("page.html"), &body)?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ours.push(wrk(server.address, &page, headers)?);
            theirs.push(wrk(nginx.address, "/page.html", headers)?);
        }
        let [ours, theirs] = [ours, theirs].map(|mut rates| {
            rates.sort_by(f64::total_cmp);
            rates[RUNS / 2]
        });
        println!("{name} | {} | {ours:.0}/s | {theirs:.0}/s | {:.2}", body.len(), ours / theirs);
    }
    Ok(())
}

/// Requests a second.
fn wrk(server: SocketAddr, path: &str, headers: &[(&str, &str)]) -> Result<f64> {
    let mut wrk = Command::new("wrk");
    wrk.args(["-t2", "-c64", "-d5s"]).arg(format!("http://{server}{path}"));
    wrk.args(headers.iter().map(|(name, value)| format!("-H{name}: {value}")));
    let report = String::from_utf8(wrk.output().context("cannot run wrk")?.stdout)?;
    ensure!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    Ok(rate.with_context(|| report.clone())?.trim().parse()?)
}

struct Nginx {
    folder: TempDir,
    address: SocketAddr,
    config: PathBuf,
}

impl Nginx {
    /// Tuned for the job: a worker to a core, `sendfile`, cached descriptors and no log.
    fn start() -> Result<Self> {
        let (folder, address) = (TempDir::new()?, TcpListener::bind("127.0.0.1:0")?.local_addr()?);
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755))?;
        let (root, config) = (folder.path().display(), folder.path().join("nginx.conf"));
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {root}/{kind};"))
            .concat();
        let text = format!(
            "worker_processes auto; pid {root}/pid; error_log {root}/log; events {{}}
             http {{
                 {scratch} access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000;
                 open_file_cache max=10 inactive=1s; open_file_cache_valid 1s;
                 server {{ listen {address} reuseport; root {root}; }}
             }}"
        );
        fs::write(&config, text)?;
        let started = Command::new("nginx").arg("-c").arg(&config).status();
        ensure!(started.context("cannot run nginx")?.success(), "nginx did not start");
        Ok(Self { folder, address, config })
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        Command::new("nginx").arg("-c").arg(&self.config).args(["-s", "stop"]).output().ok();
    }
}
