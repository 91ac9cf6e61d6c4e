//! The operations, and who may do them. Each one is a single transaction.

mod accounts;
mod bin;
mod clean_up;
mod clock;
pub mod demo;
mod edit;
mod error;
mod events;
pub mod files;
mod group_link;
mod groups;
mod helpers;
mod ledgers;
mod members;
mod pairing;
mod privacy;
mod public_links;
mod rate_limit;
mod rosters;
mod secrets;
mod snapshot;
mod summaries;
mod ticker;
mod tournaments;
mod undo;

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

pub use accounts::{AccountError, SIGN_IN_DAYS, SignIn};
use anyhow::Context;
pub use bin::BIN_DAYS;
pub use clock::{Clock, Interval};
pub use error::{Error, Refused, Result};
pub use events::{
    ChiefArbiter, EventSnapshot, Gathering, HelperLinkOrder, Move, NewEvent, NewSection,
};
pub use groups::{GroupKeeper, NewGroup};
pub use helpers::{Helper, HelperToken};
pub use pairing::TakenRegister;
pub use privacy::Holding;
pub use rate_limit::SignInAttempt;
pub use snapshot::Snapshot;
use tokio::sync::{Mutex, Semaphore};
pub use tournaments::{Arbiter, GroupChoice, NewPlayoff, NewTournament};
pub use undo::UndoState;
use uuid::Uuid;

pub use crate::store::{
    Fault, SnapshotFile,
    accounts::Account,
    bin::Binned,
    changes::{Author, Change, Log, Reversible},
    events::EventHelperLink,
    groups::GroupSummary,
    people::{PersonId, Place, Trace},
    tournaments::{Summary, Version},
};
use crate::{store::Store, tournament::Moment};

const DATABASE_FILE: &str = "nextboard.db";
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// One installation: its database, its clock and what it keeps in memory.
#[derive(Clone)]
pub struct App {
    store: Store,
    clock: Clock,
    /// New at each start, and good only while there is no account.
    setup_token: Arc<str>,
    /// New at each start, and never shown.
    secret: Arc<str>,
    last_erasure: Arc<Mutex<Option<privacy::Erasure>>>,
    snapshots: Arc<snapshot::Cache>,
    summaries: Arc<summaries::Cache>,
    ledgers: Arc<ledgers::Cache>,
    rosters: Arc<rosters::Cache>,
    loading: Arc<Mutex<()>>,
    public_links: Arc<public_links::Cache>,
    /// A child has been erased, and the space that they took is still to be overwritten.
    must_scrub: Arc<AtomicBool>,
    rate_limit: Arc<rate_limit::RateLimit>,
    unsaved_sign_ins: Arc<accounts::UnsavedSignIns>,
    /// Bounds the threads, and so the memory, that pairing and reading files take.
    workers: Arc<Semaphore>,
}

impl App {
    /// Opens the data folder, and creates it if it is missing.
    pub async fn open(folder: &Path) -> anyhow::Result<Self> {
        create_private_folder(folder)
            .with_context(|| format!("cannot create the data folder {}", folder.display()))?;
        let file = std::path::absolute(folder)?.join(DATABASE_FILE);
        let clock = Clock::from_env();
        let store = Store::open(&file, clock.now().seconds)
            .await
            .with_context(|| format!("cannot open the database {}", file.display()))?;
        let workers = cores().min(4);
        Ok(Self {
            store,
            clock,
            setup_token: secrets::random_token(accounts::TOKEN_CHARACTERS)?.into(),
            secret: secrets::random_token(accounts::TOKEN_CHARACTERS)?.into(),
            last_erasure: Arc::default(),
            snapshots: Arc::default(),
            summaries: Arc::default(),
            ledgers: Arc::default(),
            rosters: Arc::default(),
            loading: Arc::default(),
            public_links: Arc::default(),
            must_scrub: Arc::default(),
            rate_limit: Arc::new(rate_limit::RateLimit::new()),
            unsaved_sign_ins: Arc::default(),
            workers: Arc::new(Semaphore::new(workers)),
        })
    }

    /// The clock by which everything is timed.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The time by that clock.
    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Whether the folder holds a database.
    pub fn has_data(folder: &Path) -> bool {
        folder.join(DATABASE_FILE).exists()
    }

    /// Whether a database was here once and has gone, leaving its snapshots.
    pub fn has_lost_data(folder: &Path) -> bool {
        !Self::has_data(folder) && Store::has_snapshots(&folder.join(DATABASE_FILE))
    }

    /// Closes the database, leaving it as one file.
    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Fails unless the database answers.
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

/// An id for a tournament, a group or anything on a group.
pub fn new_id<Id: From<Uuid>>() -> Id {
    Uuid::new_v4().into()
}

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
