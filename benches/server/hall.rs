//! 2,000 public pages that poll as `static/live/` does, while results come in.

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;
use nextboard::tournament::GameView;
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    client::{Client, GZIP, bytes_moved},
    events::{School, paths},
    phones::{self, Phones},
    print_spread,
    process::Server,
};

const PAGES: usize = 2_000;
const SIGN_INS: usize = 5;

const RESULTS: u32 = 600;
const RESULT_EVERY: Duration = Duration::from_millis(100);
/// For the pages to open before the first result, and to catch up after the last.
const MARGIN: Duration = Duration::from_secs(3);

pub async fn fill() -> Result<()> {
    let mut school = School::new();
    let swiss = school.swiss(200)?;
    let ((base, public), players) = (paths(&swiss), swiss.tournament.ranking());
    let server = Server::start(&school)?;
    let page = |number: usize| {
        phones::page(
            number,
            &public,
            &format!("{public}/players/{}", players[number / 4 % players.len()]),
        )
    };
    // More than one, as the allocator may keep the memory of a password hash from the second on.
    for _ in 1..SIGN_INS {
        Client::signed_in(server.address).await?;
    }
    let mut organiser = Client::signed_in(server.address).await?;
    let first = phones::revision_of(&mut organiser, &public).await?;
    for number in 0..3 {
        let bytes = first_visit(server.address, &page(number)).await?;
        println!("First visit to {}: {:.1} kB", page(number), bytes as f64 / 1e3);
    }
    sleep(MARGIN).await;
    println!("Idle, after {SIGN_INS} sign-ins and those visits: {:.1} MB", server.memory("VmRSS")?);

    let start = Instant::now() + MARGIN;
    let phones = Phones::open(server.address, (0..PAGES).map(page).collect())?;
    let games: Vec<_> = swiss.tournament.unfinished_games().collect();
    let mut saves = enter_results(&mut organiser, &base, &games, start).await?;
    sleep(MARGIN).await;

    let (mut lags, mut requests) = (Vec::new(), 0);
    for seen in phones.close().await? {
        requests += seen.requests;
        for result in 0..RESULTS {
            lags.push(seen.lag(first + 1 + i64::from(result), start + RESULT_EVERY * result)?);
        }
    }
    println!("{PAGES} pages, {RESULTS} results, {requests} requests, none failed");
    print_spread("Saving a result", &mut saves);
    print_spread("From tap to page", &mut lags);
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
