//! Each kind of page at the usual size and at ten times that: how much larger, how much slower.
//!
//! Before each timing a result is entered, so that no page comes from the cache, and two players'
//! pages are opened. They do the work that a change brings and all pages share, timed as `(change)`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nextboard::files::backup::SavedTournament;

use crate::{
    client::Client,
    events::{School, paths},
    process::Server,
    quantile,
};

const SAMPLES: usize = 15;
const CHANGE: &str = "(change)";
const OF_ANY_TOURNAMENT: &str = "{public} {public}/standings {public}/crosstable {public}/players \
    {public}/players/{player} {public}/projector {own} {own}/standings {own}/players \
    {own}/players/{player} {own}/history {own}/log {own}/settings {own}/share {own}/avoid \
    {own}/print {own}/print/names {own}/export";
const OF_A_SWISS: &str = "{own}/register {own}/rounds/6/why?player={player} {own}/print/slips \
    {own}/print/wall-chart {own}/print/register {own}/print/certificates {own}/print/certificates?for=labels {own}/export/trf \
    {group}/roster {group}/avoid {group}/season {group}/members/{member} \
    /tournaments/new?group={group_id}";
const OF_AN_INSTALLATION: &str = "/ /bin /tournaments/new {group} {group}/roster {group}/season \
    {group}/members/{member} {own} {public}/standings";

pub async fn compare() -> Result<()> {
    let of_a_swiss = format!("{OF_ANY_TOURNAMENT} {OF_A_SWISS}");
    table("players", 200, &of_a_swiss, School::swiss).await?;
    table("players in a knockout", 200, OF_ANY_TOURNAMENT, School::knockout).await?;
    table("drop-in games", 2_000, OF_ANY_TOURNAMENT, School::camp).await?;
    table("tournaments", 50, OF_AN_INSTALLATION, |school, tournaments| {
        school.years_of_play(tournaments)?;
        Ok(school.archive.tournaments[0].clone())
    })
    .await
}

async fn table(
    unit: &str,
    usual: usize,
    pages: &str,
    build: impl Fn(&mut School, usize) -> Result<SavedTournament>,
) -> Result<()> {
    let pages: Vec<_> = [CHANGE].into_iter().chain(pages.split_whitespace()).collect();
    let mut measured = Vec::new();
    for size in [usual, 10 * usual] {
        let mut school = School::new();
        let tournament = build(&mut school, size)?;
        measured.push(measure(&Server::start(&school)?, &tournament, &pages).await?);
    }
    println!("\n{usual} and {} {unit} | kB | Times larger | ms | Times slower", 10 * usual);
    for ((page, small), large) in pages.iter().zip(&measured[0]).zip(&measured[1]) {
        let [kilobytes, ms] = [large.0 as f64 / 1e3, large.1.as_secs_f64() * 1e3];
        let larger = large.0.max(1) as f64 / small.0.max(1) as f64;
        let slower = large.1.div_duration_f64(small.1);
        println!("{page} | {kilobytes:.0} | {larger:.1} | {ms:.2} | {slower:.1}");
    }
    Ok(())
}

/// Each page's bytes and median time.
async fn measure(
    server: &Server,
    saved: &SavedTournament,
    pages: &[&str],
) -> Result<Vec<(usize, Duration)>> {
    let ((own, public), tournament) = (paths(saved), &saved.tournament);
    let player = tournament.ranking()[tournament.ranking().len() / 2];
    let group = saved.group.context("it has a group")?;
    let member = tournament.entries()[&player].member.context("its players are members")?;
    let path = |page: &str| {
        (page.replace("{own}", &own).replace("{public}", &public))
            .replace("{player}", &player.to_string())
            .replace("{group}", "/groups/{group_id}")
            .replace("{group_id}", &group.to_string())
            .replace("{member}", &member.to_string())
    };
    let mut organiser = Client::signed_in(server.address).await?;
    let game = tournament.unfinished_games().next().context("a game is being played")?;
    let (mut seen, mut figures) = (game.state(), Vec::new());
    for &page in pages {
        let (mut bytes, mut times) = (0, Vec::new());
        for _ in 0..SAMPLES {
            let mut start = Instant::now();
            organiser.report(&own, game, &mut seen).await?;
            for base in [&own, &public] {
                organiser.get(&format!("{base}/players/{}", tournament.ranking()[0]), &[]).await?;
            }
            if page != CHANGE {
                start = Instant::now();
                bytes = organiser.get(&path(page), &[]).await?.body().len();
            }
            times.push(start.elapsed());
        }
        figures.push((bytes, quantile(&mut times, 0.5)));
    }
    Ok(figures)
}
