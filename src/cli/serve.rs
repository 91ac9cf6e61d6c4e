//! `nextboard serve`, which is also what `nextboard` alone does.

use std::{
    future::IntoFuture,
    io::{self, IsTerminal},
    net::SocketAddr,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, anyhow};
use tokio::{net::TcpListener, sync::watch};

use super::failure::Failure;
use crate::{
    app::App,
    web::{
        self,
        address::{Address, BaseUrl},
    },
};

const KEEP_HOUSE_EVERY: Duration = Duration::from_secs(60 * 60);
/// How long requests that are under way get to finish after a signal.
const GRACE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::Args)]
pub struct Network {
    /// The address and port to listen on.
    #[arg(long, env = "NEXTBOARD_LISTEN", value_name = "ADDR", default_value = "0.0.0.0:8080")]
    listen: SocketAddr,
    /// The address that people use, if that is a proxy's or a container host's.
    #[arg(long, env = "NEXTBOARD_BASE_URL", value_name = "URL")]
    base_url: Option<BaseUrl>,
}

#[derive(clap::Args)]
pub struct DataFolder {
    /// Where the database is kept [default: the platform's data folder].
    #[arg(long, env = "NEXTBOARD_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> Result<PathBuf, Failure> {
        let usual = || dirs::data_local_dir().map(|folder| folder.join("nextboard"));
        let advice = "this user has no data folder; name one with --data";
        self.data.clone().or_else(usual).ok_or_else(|| Failure::WrongCall(advice.into()))
    }
}

pub fn run(options: Options) -> Result<(), Failure> {
    let folder = options.data.path()?;
    super::block_on(async {
        let server = Server::bind(options.network).await?;
        let app = App::open(&folder).await?;
        server.announce();
        println!("Your data is in {}", folder.display());
        if let Some(token) = app.setup_token().await? {
            let base = server.address.for_organiser();
            println!("\nTo create your account, open this link:\n\n  {base}/setup?token={token}\n");
        }
        server.serve(app).await
    })
}

pub struct Server {
    listener: TcpListener,
    pub address: Address,
}

impl Server {
    pub async fn bind(Network { listen, base_url }: Network) -> anyhow::Result<Self> {
        let listener = TcpListener::bind(listen).await.map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => anyhow!(
                "port {} is in use. If Nextboard is not running already, choose another port, as \
                 in --listen {}",
                listen.port(),
                SocketAddr::new(listen.ip(), listen.port().wrapping_add(1))
            ),
            _ => anyhow!("cannot listen on {listen}: {cause}"),
        })?;
        let address = Address { listening: listener.local_addr()?, base_url };
        Ok(Self { listener, address })
    }

    pub fn announce(&self) {
        let own = self.address.for_organiser();
        match self.address.base_url {
            Some(_) => println!("Nextboard is listening on {}, as {own}", self.address.listening),
            None => println!("Nextboard is running at {own}"),
        }
        for other in self.address.for_phones(None).iter().filter(|&other| *other != own) {
            println!("Phones on the same network can use {other}");
        }
    }

    /// Until Ctrl+C or a request to terminate.
    pub async fn serve(self, app: App) -> anyhow::Result<()> {
        tracing_subscriber::fmt()
            .with_writer(io::stderr)
            .with_ansi(io::stderr().is_terminal())
            .with_target(false)
            .init();
        keep_house(&app).await;
        let (stop, mut stopped) = watch::channel(());
        let service = web::router(app.clone(), self.address)
            .into_make_service_with_connect_info::<SocketAddr>();
        let server = axum::serve(self.listener, service).with_graceful_shutdown(async move {
            stopped.changed().await.ok();
        });
        println!("Press Ctrl+C to stop.");
        let out_of_time = async {
            stop_signal().await?;
            stop.send_replace(());
            tokio::time::sleep(GRACE).await;
            io::Result::Ok(())
        };
        tokio::select! {
            outcome = server.into_future() => outcome.context("the server stopped")?,
            outcome = out_of_time => outcome.context("cannot listen for a stop signal")?,
            () = keep_house_regularly(&app) => {}
            () = app.watch_queues() => {}
        }
        tokio::time::timeout(GRACE, app.close()).await.ok();
        Ok(())
    }
}

async fn keep_house_regularly(app: &App) {
    loop {
        tokio::time::sleep(KEEP_HOUSE_EVERY).await;
        keep_house(app).await;
    }
}

/// A failure here is no reason to stop a round.
async fn keep_house(app: &App) {
    if let Err(cause) = app.take_daily_snapshot().await {
        tracing::error!("could not make today's snapshot: {cause:#}");
    }
    if let Err(cause) = app.clear_out().await {
        tracing::error!("could not empty the bin: {cause:#}");
    }
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        outcome = tokio::signal::ctrl_c() => outcome,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
