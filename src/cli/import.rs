//! `nextboard import`: a TRF becomes a tournament that can be carried on here.

use std::path::PathBuf;

use uuid::Uuid;

use super::{failure::Failure, input, serve::DataFolder};
use crate::{
    app,
    app::{App, files::Caller},
    english::count,
    files::trf::import::{Imported, import},
};

#[derive(clap::Args)]
pub struct Options {
    /// The tournament, as a TRF.
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
    /// Make a public link, and print its path last.
    #[arg(long, env = "NEXTBOARD_SHARE")]
    share: bool,
}

pub fn run(options: Options) -> Result<(), Failure> {
    let folder = options.data.path()?;
    let Imported { tournament, notes } = import(&input::trf(&options.file)?, app::today());
    notes.iter().for_each(|note| eprintln!("nextboard: {note}"));
    super::block_on(async {
        let app = App::open(&folder).await?;
        let token =
            app.import_tournament(Caller::Operator, Uuid::new_v4(), &tournament, options.share);
        let token = token.await?;
        app.close().await;
        println!(
            "Imported {}: {} and {}.",
            tournament.settings.name,
            count(tournament.entries.len(), "player"),
            count(tournament.rounds_counted(), "round")
        );
        token.iter().for_each(|token| println!("/t/{token}"));
        Ok(())
    })
}
