//! The operations, and who may do them. Each one is a single transaction.

mod accounts;
mod bin;
mod clock;
pub mod demo;
mod edit;
mod error;
pub mod files;
mod gate;
mod groups;
mod helpers;
mod pairing;
mod patience;
mod players;
mod privacy;
mod public_links;
mod secrets;
mod snapshot;
mod tournaments;

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

pub use accounts::{AccountError, SIGN_IN_DAYS, SignIn};
use anyhow::Context;
pub use bin::BIN_DAYS;
pub use clock::Ticker;
pub use error::{Error, Result};
pub use gate::Knock;
pub use groups::GroupKeeper;
pub use helpers::Helper;
use jiff::civil::Date;
pub use players::Arrivals;
pub use privacy::Holding;
pub use snapshot::Snapshot;
use tokio::sync::{Mutex, Semaphore};
pub use tournaments::{Arbiter, GroupChoice, NewTournament};

pub use crate::store::{
    Fault, SnapshotFile,
    accounts::Account,
    bin::Binned,
    changes::Change,
    groups::GroupSummary,
    people::{PersonId, Place, Trace},
    tournaments::{Summary, Version},
};
use crate::{
    store::{Store, changes::Actor},
    tournament::Moment,
};

const DATABASE_FILE: &str = "nextboard.db";
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

#[derive(Clone)]
pub struct App {
    store: Store,
    snapshots: Arc<snapshot::Cache>,
    loading: Arc<Mutex<()>>,
    public_links: Arc<public_links::Cache>,
    /// A child has been erased, and the space that they took is still to be overwritten.
    must_scrub: Arc<AtomicBool>,
    gate: Arc<gate::Gate>,
    /// Bounds the threads, and so the memory, that pairing and reading files take.
    workers: Arc<Semaphore>,
}

impl App {
    pub async fn open(folder: &Path) -> anyhow::Result<Self> {
        create_private_folder(folder)
            .with_context(|| format!("cannot create the data folder {}", folder.display()))?;
        let file = std::path::absolute(folder)?.join(DATABASE_FILE);
        let store = Store::open(&file)
            .await
            .with_context(|| format!("cannot open the database {}", file.display()))?;
        let workers = std::thread::available_parallelism().map_or(2, usize::from).min(4);
        Ok(Self {
            store,
            snapshots: Arc::default(),
            loading: Arc::default(),
            public_links: Arc::default(),
            must_scrub: Arc::default(),
            gate: Arc::new(gate::Gate::new()?),
            workers: Arc::new(Semaphore::new(workers)),
        })
    }

    pub fn has_data(folder: &Path) -> bool {
        folder.join(DATABASE_FILE).exists()
    }

    /// Whether a database was here once and has gone, leaving its snapshots.
    pub fn has_lost_data(folder: &Path) -> bool {
        !Self::has_data(folder) && Store::has_snapshots(&folder.join(DATABASE_FILE))
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    pub async fn check_health(&self) -> Result<()> {
        self.is_set_up().await.map(drop)
    }

    /// Runs slow work off the threads that answer requests.
    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        run_blocking(&self.workers, work).await
    }
}

async fn run_blocking<T: Send + 'static>(
    workers: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let permit = workers.clone().acquire_owned().await?;
    let worker = tokio::task::spawn_blocking(move || {
        let _held_even_if_the_request_is_dropped = permit;
        work()
    });
    Ok(worker.await?)
}

/// It will hold children's names, so other users of the machine are kept out.
fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn now() -> i64 {
    clock::now().as_second()
}

/// In the server's time zone.
pub fn today() -> Date {
    clock::local().date()
}

pub fn moment() -> Moment {
    let now = clock::local();
    Moment { seconds: now.timestamp().as_second(), local: now.datetime() }
}
