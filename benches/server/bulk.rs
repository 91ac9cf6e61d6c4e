//! The largest writes, each while a colleague enters results, and the longest history.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nextboard::files::trf::{Version, export};

use crate::{
    client::Client,
    events::{School, paths},
    process::Server,
};

const ROUNDS: usize = 59;

pub async fn time() -> Result<()> {
    let mut school = School::new();
    let (swiss, long) = (school.swiss(30)?, school.by_lot(200, ROUNDS)?);
    let server = Server::start(&school)?;
    let mut organiser = Client::signed_in(server.address).await?;
    for page in ["history", "history?all=yes"] {
        let bytes = organiser.get(&format!("{}/{page}", paths(&long).0), &[]).await?.body().len();
        println!("200 players by {ROUNDS} rounds, {page}: {} kB", bytes / 1000);
    }

    let mut years = School::new();
    years.years_of_play(500)?;
    let options = export::Options {
        version: Version::Trf2026,
        open_games_as_draws: false,
        with_avoid_list: false,
    };
    let trf = export::export(&School::new().by_lot(2000, ROUNDS)?.tournament, options).text;
    let game = swiss.tournament.unfinished_games().next().context("no game is being played")?;
    let mut seen = game.state();
    for (what, command, file) in [
        ("Restoring 500 tournaments", "restore", years.archive.write()?),
        ("Importing 2,000 players by 59 rounds", "import", trf.into_bytes()),
    ] {
        let (mut process, start) = (server.run(command, &file)?, Instant::now());
        let mut longest = Duration::ZERO;
        let status = loop {
            organiser.waited = Duration::ZERO;
            organiser.report(&paths(&swiss).0, game, &mut seen).await?;
            longest = longest.max(organiser.waited);
            if let Some(status) = process.try_wait()? {
                break status;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        };
        ensure!(status.success(), "`{command}` failed");
        println!("{what}: {:.2?}. No result failed, and one waited {longest:.2?}", start.elapsed());
    }
    Ok(())
}
