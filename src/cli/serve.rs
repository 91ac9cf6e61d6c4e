//! `nextboard serve`, which is also what `nextboard` alone does.

use std::{
    io::{self, IsTerminal},
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, anyhow};
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use tokio::net::TcpListener;
use tracing::Level;

use super::{failure::Failure, welcome};
use crate::{
    app::{App, Fault, Interval},
    web::{
        self,
        address::{Address, BaseUrl},
        connections,
    },
};

const CLEAN_UP_EVERY: Duration = Duration::from_secs(60 * 60);
const TIME_TO_CLOSE: Duration = Duration::from_secs(3);

/// What `serve` is given.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    hosting: Hosting,
    #[command(flatten)]
    data: DataFolder,
}

/// The option that names the server's address.
#[derive(clap::Args)]
pub struct Listen {
    /// The address and port that the server listens on.
    #[arg(long = "listen", env = "NEXTBOARD_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "0.0.0.0:8080")]
    pub address: SocketAddr,
}

/// The options that `serve` and `demo` share.
#[derive(clap::Args)]
pub struct Hosting {
    #[command(flatten)]
    listen: Listen,
    /// The address that people use, if that is a proxy's or a container host's.
    #[arg(long, env = "NEXTBOARD_BASE_URL", value_name = "URL")]
    base_url: Option<BaseUrl>,
    /// A proxy, or a network such as 172.16.0.0/12, whose X-Forwarded-For header is believed.
    #[arg(long, env = "NEXTBOARD_TRUSTED_PROXY", value_name = "ADDR")]
    #[arg(value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Do not open the browser.
    #[arg(long, env = "NEXTBOARD_NO_BROWSER", value_parser = BoolishValueParser::new())]
    no_browser: bool,
    /// Log each SQL statement too, without its values.
    #[arg(long, env = "NEXTBOARD_VERBOSE", value_parser = BoolishValueParser::new())]
    verbose: bool,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = |_| text.trim().parse::<IpAddr>().map(IpNet::from);
    text.trim().parse().or_else(single).map_err(|_| "give an IP address, such as 127.0.0.1")
}

/// The option that names the data folder.
#[derive(clap::Args)]
pub struct DataFolder {
    /// Where the database is kept [default: the platform's data folder].
    #[arg(long, env = "NEXTBOARD_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    /// The folder that was named, or else the usual one.
    pub fn path(&self) -> Result<PathBuf, Failure> {
        let usual = || dirs::data_local_dir().map(|folder| folder.join("nextboard"));
        let advice = "this user has no data folder; name one with --data";
        self.data.clone().or_else(usual).ok_or_else(|| Failure::WrongCall(advice.into()))
    }
}

/// Serves the web app until it is stopped.
pub fn run(options: Options) -> Result<(), Failure> {
    let folder = options.data.path()?;
    super::block_on(async {
        let server = Server::bind(options.hosting)?;
        if App::has_lost_data(&folder) {
            eprintln!(
                "nextboard: the database has gone, so this is a new, empty one. If that is a \
                 mistake, copy the snapshots folder somewhere safe: its files go after a week."
            );
        }
        let app = App::open(&folder).await?;
        welcome::print_addresses(&server.address);
        println!("Your data is in {}", folder.display());
        let mut first_page = server.address.for_organiser();
        if let Some(token) = app.setup_token().await? {
            first_page += &web::setup_link(token);
            println!("\nTo create your account, open this link:\n\n  {first_page}\n");
        }
        server.serve(app, &first_page).await
    })
}

/// A server that has its port, and is not yet answering.
pub struct Server {
    listener: TcpListener,
    pub address: Address,
    opens_browser: bool,
    log_level: Level,
}

impl Server {
    /// Takes the port, or says why it cannot be had.
    pub fn bind(hosting: Hosting) -> anyhow::Result<Self> {
        let listen = hosting.listen.address;
        let another = |port| SocketAddr::new(listen.ip(), port);
        let listener = connections::listen(listen).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => anyhow!(
                "port {} is in use. If Nextboard is not running already, choose another port, as \
                 in --listen {}",
                listen.port(),
                another(listen.port().wrapping_add(1))
            ),
            io::ErrorKind::PermissionDenied => anyhow!(
                "this user may not listen on port {}. Choose another, as in --listen {}",
                listen.port(),
                another(8080)
            ),
            _ => anyhow!("cannot listen on {listen}: {cause}"),
        })?;
        let address = Address {
            listening: listener.local_addr()?,
            base_url: hosting.base_url,
            trusted_proxies: hosting.trusted_proxy,
            is_demo: false,
        };
        let log_level = if hosting.verbose { Level::DEBUG } else { Level::INFO };
        Ok(Self { listener, address, opens_browser: !hosting.no_browser, log_level })
    }

    /// Answers requests until Ctrl+C or a request to terminate.
    pub async fn serve(self, app: App, first_page: &str) -> anyhow::Result<()> {
        tracing_subscriber::fmt()
            .with_writer(io::stderr)
            .with_ansi(io::stderr().is_terminal())
            .with_max_level(self.log_level)
            .with_target(false)
            .init();
        let stop = stop_signal().context("cannot listen for a stop signal")?;
        let hourly = app.clock().interval(CLEAN_UP_EVERY);
        clean_up(&app).await;
        println!("Press Ctrl+C to stop.");
        if self.opens_browser {
            welcome::open_browser(first_page);
        }
        let router = web::router(app.clone(), self.address);
        tokio::select! {
            () = connections::serve(self.listener, router, stop) => {}
            () = clean_up_regularly(&app, hourly) => {}
            () = app.run_ticker() => {}
        }
        tokio::time::timeout(TIME_TO_CLOSE, app.close()).await.ok();
        Ok(())
    }
}

async fn clean_up_regularly(app: &App, mut hourly: Interval) {
    loop {
        hourly.tick().await;
        clean_up(app).await;
    }
}

/// A failure here is no reason to stop a round.
async fn clean_up(app: &App) {
    let snapshot = app.take_daily_snapshot().await.context("could not make today's snapshot");
    let bin = app.clean_up().await.context("could not clear out old data");
    for cause in [snapshot.err(), bin.err()].into_iter().flatten() {
        let advice = Fault::behind(&cause).map(|fault| format!(". {fault} {}", fault.advice()));
        tracing::error!("{cause:#}{}", advice.unwrap_or_default());
    }
}

/// Closing the terminal's window counts too, unless the server was started to outlive it.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let hang_up = io::stdout().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hang_up?.recv().await } => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
