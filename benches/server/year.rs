//! A group of 300 with 50,000 games, against one with a tenth of the games.
//!
//! A result is corrected before each timing, so every page pays for rating all the games again.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::{
    client::Client,
    events::{School, paths},
    process::Server,
    quantile,
};

const MEMBERS: usize = 300;
const GAMES: usize = 50_000;
const SAMPLES: usize = 15;
const PAGES: [&str; 4] = ["ratings", "members/{member}", "season", "attendance"];

/// One page's times.
struct Timings {
    /// The first request since the server started.
    cold: Duration,
    after_a_result: Duration,
    unchanged: Duration,
}

pub async fn compare() -> Result<()> {
    let (small, large) = (measure(GAMES / 10).await?, measure(GAMES).await?);
    println!(
        "\n{MEMBERS} members, {GAMES} games | ms after a result | Times slower than a tenth \
         | ms unchanged | ms after a restart"
    );
    for ((page, small), large) in PAGES.iter().zip(small).zip(large) {
        let [changed, unchanged, cold] =
            [large.after_a_result, large.unchanged, large.cold].map(|it| it.as_secs_f64() * 1e3);
        let slower = large.after_a_result.div_duration_f64(small.after_a_result);
        println!("{page} | {changed:.1} | {slower:.1} | {unchanged:.1} | {cold:.1}");
    }
    Ok(())
}

async fn measure(games: usize) -> Result<Vec<Timings>> {
    let mut school = School::new();
    let latest = school.long_history(MEMBERS, games)?;
    let (own, tournament) = (paths(&latest).0, &latest.tournament);
    let game = tournament.games().last().context("no game")?;
    let group = latest.group.context("no group")?;
    let member = tournament.entries()[&game.white].member.context("no member")?;
    let mut figures = Vec::new();
    for page in PAGES {
        let path = format!("/groups/{group}/{}", page.replace("{member}", &member.to_string()));
        let server = Server::start(&school)?;
        let (mut organiser, mut seen) = (Client::signed_in(server.address).await?, game.state());
        let cold = time(&mut organiser, &path).await?;
        let (mut changed, mut unchanged) = (Vec::new(), Vec::new());
        for _ in 0..SAMPLES {
            organiser.report(&own, game, &mut seen).await?;
            changed.push(time(&mut organiser, &path).await?);
            unchanged.push(time(&mut organiser, &path).await?);
        }
        let [after_a_result, unchanged] = [changed, unchanged].map(|mut it| quantile(&mut it, 0.5));
        figures.push(Timings { cold, after_a_result, unchanged });
    }
    Ok(figures)
}

async fn time(organiser: &mut Client, path: &str) -> Result<Duration> {
    let start = Instant::now();
    organiser.get(path, &[]).await?;
    Ok(start.elapsed())
}
