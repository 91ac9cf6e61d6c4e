//! Public pages that poll as `static/live/` does.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use tokio::{
    task::JoinHandle,
    time::{Instant, sleep},
};

use crate::client::{Client, GZIP, header};

const POLL: Duration = Duration::from_millis(1200);

pub struct Phones {
    polling: Vec<JoinHandle<Result<Seen>>>,
    stop: Arc<AtomicBool>,
}

/// When a phone was first shown each revision, and how many requests it made.
#[derive(Default)]
pub struct Seen {
    revisions: Vec<(i64, Instant)>,
    pub requests: usize,
}

impl Phones {
    /// One for each path, spread evenly through the time between polls.
    pub fn open(server: SocketAddr, paths: Vec<String>) -> Result<Self> {
        rlimit::increase_nofile_limit(2 * paths.len() as u64)?;
        let (stop, step) = (Arc::<AtomicBool>::default(), POLL / paths.len() as u32);
        let open = |(path, number)| tokio::spawn(watch(server, path, step * number, stop.clone()));
        Ok(Self { polling: paths.into_iter().zip(0..).map(open).collect(), stop })
    }

    /// What each saw, in the order of the paths. It fails if any request did.
    pub async fn close(self) -> Result<Vec<Seen>> {
        self.stop.store(true, Ordering::Relaxed);
        let mut all = Vec::new();
        for phone in self.polling {
            all.push(phone.await??);
        }
        Ok(all)
    }
}

impl Seen {
    /// How long after `since` the phone had this revision or a later one.
    pub fn lag(&self, revision: i64, since: Instant) -> Result<Duration> {
        let shown = self.revisions.iter().find(|(seen, _)| *seen >= revision);
        Ok(shown.context("a page never caught up")?.1 - since)
    }
}

/// A quarter of a hall is on the pairings, a quarter on the standings and half on a player's page.
pub fn page(number: usize, public: &str, player: &str) -> String {
    match number % 4 {
        0 => public.to_owned(),
        1 => format!("{public}/standings"),
        _ => player.to_owned(),
    }
}

/// The revision that a public page is at.
pub async fn revision_of(client: &mut Client, path: &str) -> Result<i64> {
    revision(header(&client.get(path, &[]).await?, "etag")?)
}

fn revision(tag: &str) -> Result<i64> {
    Ok(tag.split('-').nth(1).context("the ETag has no revision")?.parse()?)
}

async fn watch(
    server: SocketAddr,
    path: String,
    wait: Duration,
    stop: Arc<AtomicBool>,
) -> Result<Seen> {
    sleep(wait).await;
    let mut phone = Client::connect(server).await?;
    let (mut tag, mut seen) = (String::new(), Seen::default());
    while !stop.load(Ordering::Relaxed) {
        let answer = phone.get(&path, &[GZIP, ("if-none-match", &tag)]).await?;
        if header(&answer, "etag")? != tag {
            tag = header(&answer, "etag")?.to_owned();
            seen.revisions.push((revision(&tag)?, Instant::now()));
        }
        seen.requests += 1;
        sleep(POLL).await;
    }
    Ok(seen)
}
