//! 2,000 public pages that poll as `static/live/` does, while results come in.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, Result};
use nextboard::tournament::GameView;
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    client::{Client, GZIP, bytes_moved, header},
    events::{School, paths},
    process::Server,
    quantile,
};

const PAGES: u32 = 2_000;
const SIGN_INS: usize = 5;
const POLL: Duration = Duration::from_millis(1200);
const RESULTS: u32 = 600;
const RESULT_EVERY: Duration = Duration::from_millis(100);
/// For the pages to open before the first result, and to catch up after the last.
const MARGIN: Duration = Duration::from_secs(3);

/// When a page was first shown each revision.
type Seen = Vec<(i64, Instant)>;

pub async fn fill() -> Result<()> {
    rlimit::increase_nofile_limit(2 * u64::from(PAGES))?;
    let mut school = School::new();
    let swiss = school.swiss(200)?;
    let ((base, public), players) = (paths(&swiss), swiss.tournament.ranking());
    let server = Server::start(&school)?;
    let page = |number: u32| match number % 4 {
        0 => public.clone(),
        1 => format!("{public}/standings"),
        _ => format!("{public}/players/{}", players[number as usize / 4 % players.len()]),
    };

    // More than one, as the allocator may keep the memory of a password hash from the second on.
    for _ in 1..SIGN_INS {
        Client::signed_in(server.address).await?;
    }
    let mut organiser = Client::signed_in(server.address).await?;
    let first = revision(header(&organiser.get(&public, &[]).await?, "etag")?)?;
    for number in 0..3 {
        let bytes = first_visit(server.address, &page(number)).await?;
        println!("First visit to {}: {:.1} kB", page(number), bytes as f64 / 1e3);
    }
    sleep(MARGIN).await;
    println!("Idle, after {SIGN_INS} sign-ins and those visits: {:.1} MB", server.memory("VmRSS")?);

    let start = Instant::now() + MARGIN;
    let end = start + RESULT_EVERY * RESULTS + MARGIN;
    let watch = |n| tokio::spawn(watch(server.address, page(n), POLL * n / PAGES, end));
    let watchers: Vec<_> = (0..PAGES).map(watch).collect();
    let games: Vec<_> = swiss.tournament.unfinished_games().collect();
    let mut saves = enter_results(&mut organiser, &base, &games, start).await?;

    let (mut lags, mut requests) = (Vec::new(), 0);
    for watcher in watchers {
        let (seen, made) = watcher.await??;
        requests += made;
        for result in 0..RESULTS {
            let shown = seen.iter().find(|(revision, _)| *revision > first + i64::from(result));
            lags.push(shown.context("a page never caught up")?.1 - (start + RESULT_EVERY * result));
        }
    }
    println!("{PAGES} pages, {RESULTS} results, {requests} requests, none failed");
    for (what, times) in [("Saving a result", &mut saves), ("From tap to page", &mut lags)] {
        let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| quantile(times, share));
        println!("{what}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    }
    println!("Peak memory: {:.1} MB", server.memory("VmHWM")?);
    Ok(())
}

/// Each is timed from when it was due, so that a slow save counts against those behind it too.
async fn enter_results(
    organiser: &mut Client,
    base: &str,
    games: &[GameView],
    start: Instant,
) -> Result<Vec<Duration>> {
    let mut states: Vec<_> = games.iter().map(GameView::state).collect();
    let mut times = Vec::new();
    for result in 0..RESULTS {
        let (due, board) = (start + RESULT_EVERY * result, result as usize % games.len());
        sleep_until(due).await;
        organiser.report(base, games[board], &mut states[board]).await?;
        times.push(due.elapsed());
        organiser.get(base, &[GZIP]).await?;
    }
    Ok(times)
}

/// Returns what it saw, and how many requests it made.
async fn watch(
    server: SocketAddr,
    path: String,
    wait: Duration,
    end: Instant,
) -> Result<(Seen, u32)> {
    sleep(wait).await;
    let mut phone = Client::connect(server).await?;
    let (mut tag, mut seen, mut requests) = (String::new(), Seen::new(), 0);
    while Instant::now() < end {
        let answer = phone.get(&path, &[GZIP, ("if-none-match", &tag)]).await?;
        tag = header(&answer, "etag")?.to_owned();
        seen.push((revision(&tag)?, Instant::now()));
        requests += 1;
        sleep(POLL).await;
    }
    Ok((seen, requests))
}

fn revision(tag: &str) -> Result<i64> {
    Ok(tag.split('-').nth(1).context("the ETag has no revision")?.parse()?)
}

/// The page and every file that it names.
async fn first_visit(server: SocketAddr, path: &str) -> Result<usize> {
    let mut phone = Client::connect(server).await?;
    let html = String::from_utf8(phone.get(path, &[]).await?.into_body().to_vec())?;
    let mut bytes = 0;
    for file in html.split('"').filter(|value| value.starts_with("/static/")).chain([path]) {
        bytes += bytes_moved(&phone.get(file, &[GZIP]).await?);
    }
    Ok(bytes)
}
