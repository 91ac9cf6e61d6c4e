//! 6,000 children in 24 sections, from the entry sheet to round 7, all through the pages.
//!
//! The times are those spent waiting for the server, with the page that each press leads to.

use std::{mem, net::SocketAddr, time::Duration};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    client::{Client, GZIP},
    events::{School, word},
    forms::Form,
    phones::{self, Phones},
    print_spread,
    process::Server,
    quantile,
};

const SECTIONS: [usize; 24] = [
    1000, 700, 550, 450, 400, 350, 300, 260, 230, 200, 190, 180, 170, 150, 140, 130, 120, 100, 90,
    80, 70, 60, 50, 30,
];
const SCHOOLS: usize = 600;
const ROUNDS: usize = 7;
/// Each enters one result a second.
const HELPERS: usize = 20;
const SECONDS_OF_RESULTS: usize = 60;
const SAMPLES: usize = 15;
/// For the pages to open before the first result, and to catch up after the last.
const MARGIN: Duration = Duration::from_secs(10);

/// The paths of an event and of each of its sections.
struct Event {
    desk: String,
    public: Vec<String>,
    helper: Vec<String>,
}

/// A result that is to be entered, and the index of its section.
type Tap = (usize, Form);

pub async fn run() -> Result<()> {
    let (server, mut luck) = (Server::start(&School::new())?, Rng::with_seed(1));
    let mut organiser = Client::signed_in(server.address).await?;
    sleep(Duration::from_secs(3)).await;
    println!("Idle, after a sign-in: {:.1} MB", server.memory("VmRSS")?);
    let event = set_up(&mut organiser, server.address, &mut luck).await?;
    let mut helper = helper(server.address, &event.helper[0]).await?;

    let mut taps = Vec::new();
    for round in 1..ROUNDS {
        enter(&mut helper, mem::take(&mut taps)).await?;
        println!("Pair all, round {round}: {:.2?}", pair_all(&mut organiser, &event).await?);
        taps = open_games(&mut helper, &event, &mut luck).await?;
    }
    enter(&mut helper, taps.split_off(HELPERS * SECONDS_OF_RESULTS)).await?;
    fill_the_hall(&server, &event, taps).await?;

    let (mut organiser, mut helper) = (
        Client::signed_in(server.address).await?,
        self::helper(server.address, &event.helper[0]).await?,
    );
    let mut taps = open_games(&mut helper, &event, &mut luck).await?;
    taps.retain(|(section, _)| *section == 0);
    for (what, page) in
        [("School table", "/tables"), ("Prize list", "/prizes"), ("Search", "?find=ab")]
    {
        let mut times = Vec::new();
        for tap in taps.drain(..SAMPLES) {
            enter(&mut helper, vec![tap]).await?;
            organiser.waited = Duration::ZERO;
            organiser.get(&format!("{}{page}", event.desk), &[GZIP]).await?;
            times.push(organiser.waited);
        }
        println!(
            "{what}, after a result in the largest section: {:.1?}",
            quantile(&mut times, 0.5)
        );
    }
    println!("Peak memory: {:.1} MB", server.memory("VmHWM")?);
    Ok(())
}

/// Every school has a child, and a few have very many.
fn entry_sheet(luck: &mut Rng) -> String {
    let mut sections: Vec<_> =
        SECTIONS.iter().zip(1..).flat_map(|(&size, number)| vec![number; size]).collect();
    luck.shuffle(&mut sections);
    let schools: Vec<_> = (0..SCHOOLS).map(|_| format!("{} School", word(luck))).collect();
    let rows = sections.into_iter().enumerate().map(|(child, section)| {
        let school =
            if child < SCHOOLS { child } else { (luck.f64().powi(2) * SCHOOLS as f64) as usize };
        let (given, family, rating) = (word(luck), word(luck), luck.u16(600..2000));
        format!("{given},{family},{rating},{},Open {section}\n", schools[school])
    });
    ["First name,Surname,Rating,School,Section\n".to_owned()].into_iter().chain(rows).collect()
}

async fn set_up(organiser: &mut Client, server: SocketAddr, luck: &mut Rng) -> Result<Event> {
    let form = organiser.open("/events/new").await?.forms("button.primary").pop();
    organiser.waited = Duration::ZERO;
    let form = form.context("no form for an event")?.set("name", "Nationals");
    let form = form.set("names", &entry_sheet(luck));
    let preview = organiser.submit(&form).await?;
    let split = organiser.submit(&preview.form("Import")?).await?;
    let form = split.form("Create event")?.set("rounds", &ROUNDS.to_string());
    let desk = organiser.submit(&form.set("apart", "if_possible")).await?;
    println!("From the entry sheet to sections: {:.2?}", organiser.waited);

    let share = desk.links("a[href$='/share']").pop().context("no Share page")?;
    let form = organiser.open(&share).await?.form("Make a public link")?;
    let page = organiser.submit(&form).await?;
    let made = organiser.submit(&page.form("Make a helper link")?).await?;
    let [public, hall] =
        [page.links("#public-link"), made.links("#helper-link")].map(|it| it.concat());
    let event = Event {
        desk: share.trim_end_matches("/share").to_owned(),
        public: organiser.open(&public).await?.links("main a[href^='/t/']"),
        helper: helper(server, &hall)
            .await?
            .open(&hall)
            .await?
            .links(&format!("main a[href^='{hall}-']")),
    };
    ensure!(
        [event.public.len(), event.helper.len()] == [SECTIONS.len(); 2],
        "a section is missing"
    );
    Ok(event)
}

async fn helper(server: SocketAddr, link: &str) -> Result<Client> {
    let mut helper = Client::connect(server).await?;
    helper.post(&format!("{link}/name"), "name=Sam".into()).await?;
    Ok(helper)
}

async fn pair_all(organiser: &mut Client, event: &Event) -> Result<Duration> {
    let form = organiser.open(&event.desk).await?.form("Pair all")?;
    organiser.waited = Duration::ZERO;
    organiser.submit(&form).await?;
    Ok(organiser.waited)
}

/// A result for each game being played, in a random order. A seventh are draws.
async fn open_games(helper: &mut Client, event: &Event, luck: &mut Rng) -> Result<Vec<Tap>> {
    let mut taps = Vec::new();
    for (section, path) in event.helper.iter().enumerate() {
        let mut buttons = helper.open(path).await?.forms(".playing > form > button");
        while let Some(first) = buttons.len().checked_sub(3) {
            let choice = [0, 0, 0, 1, 2, 2, 2][luck.usize(..7)];
            taps.push((section, buttons.split_off(first).swap_remove(choice)));
        }
    }
    ensure!(
        2 * taps.len() == SECTIONS.iter().sum::<usize>(),
        "only {} boards were paired",
        taps.len()
    );
    luck.shuffle(&mut taps);
    Ok(taps)
}

async fn enter(helper: &mut Client, taps: Vec<Tap>) -> Result<()> {
    for (_, form) in taps {
        helper.post(&form.action, form.body()).await?;
    }
    Ok(())
}

/// A phone for each child follows the round's last results, and then the next round's pairing.
async fn fill_the_hall(server: &Server, event: &Event, mut taps: Vec<Tap>) -> Result<()> {
    let mut visitor = Client::connect(server.address).await?;
    let (mut sections, mut pages, mut revisions) = (Vec::new(), Vec::new(), Vec::new());
    for (section, public) in event.public.iter().enumerate() {
        for player in visitor.open(&format!("{public}/players")).await?.links(".name-grid a") {
            pages.push(phones::page(pages.len(), public, &player));
            sections.push(section);
        }
        revisions.push(phones::revision_of(&mut visitor, public).await?);
    }
    let (phones, start) = (Phones::open(server.address, pages)?, Instant::now() + MARGIN);
    let helpers = (0..HELPERS).map(|number| {
        let first = start + Duration::from_secs(1) * number as u32 / HELPERS as u32;
        let own = taps.split_off(taps.len() - SECONDS_OF_RESULTS);
        tokio::spawn(help(server.address, event.helper.clone(), own, first))
    });
    let mut saves = Vec::new();
    for helper in Vec::from_iter(helpers) {
        saves.extend(helper.await??);
    }
    let mut organiser = Client::signed_in(server.address).await?;
    let form = organiser.open(&event.desk).await?.form("Pair all")?;
    organiser.waited = Duration::ZERO;
    organiser.post(&form.action, form.body()).await?;
    let published = Instant::now();
    println!("Pair all, round {ROUNDS}, with the hall full: {:.2?}", organiser.waited);
    sleep(MARGIN).await;

    let seen = phones.close().await?;
    let (mut result_lags, mut round_lags) = (Vec::new(), Vec::new());
    saves.sort_by_key(|&(_, due, took)| due + took);
    for &(section, due, _) in &saves {
        revisions[section] += 1;
        for (phone, _) in seen.iter().zip(&sections).filter(|(_, own)| **own == section) {
            result_lags.push(phone.lag(revisions[section], due)?);
        }
    }
    for (phone, &section) in seen.iter().zip(&sections) {
        round_lags.push(phone.lag(revisions[section] + 1, published)?);
    }
    let requests: usize = seen.iter().map(|phone| phone.requests).sum();
    println!("{} phones, {} results, {requests} requests, none failed", seen.len(), saves.len());
    print_spread("Saving a result", &mut Vec::from_iter(saves.iter().map(|&(.., took)| took)));
    print_spread("From tap to phone", &mut result_lags);
    print_spread("From publishing to phone", &mut round_lags);
    Ok(())
}

/// Enters a result each second and loads the boards again. Each save is timed from when it was due.
async fn help(
    server: SocketAddr,
    sections: Vec<String>,
    taps: Vec<Tap>,
    first: Instant,
) -> Result<Vec<(usize, Instant, Duration)>> {
    let (mut helper, mut saves) = (helper(server, &sections[0]).await?, Vec::new());
    for ((section, form), second) in taps.into_iter().zip(0..) {
        let due = first + Duration::from_secs(second);
        sleep_until(due).await;
        helper.post(&form.action, form.body()).await?;
        saves.push((section, due, due.elapsed()));
        helper.get(&sections[section], &[GZIP]).await?;
    }
    Ok(saves)
}
