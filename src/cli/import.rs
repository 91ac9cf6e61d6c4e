//! `nextboard import`: a TRF becomes a tournament that can be carried on here.

use std::path::PathBuf;

use super::{failure::Failure, input, serve::DataFolder};
use crate::{
    app::{App, Clock, files::Caller, new_id},
    english::count,
    files::trf::import::{Imported, import_file},
    web::paths,
};

/// What `import` is given.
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

/// Stores a TRF as a tournament, and reports what was guessed or left out.
pub fn run(options: Options) -> Result<(), Failure> {
    let folder = options.data.path()?;
    let Imported { tournament, notes } =
        import_file(&input::bytes(&options.file)?, Clock::from_env().now().date())
            .map_err(|cause| input::unusable(&options.file, cause))?;
    notes.iter().for_each(|note| eprintln!("nextboard: {note}"));
    super::block_on(async {
        let app = App::open(&folder).await?;
        let token = app.import_tournament(Caller::Operator, new_id(), &tournament, options.share);
        let token = token.await?;
        app.close().await;
        println!(
            "Imported {}: {} and {}.",
            tournament.settings().name,
            count(tournament.entries().len(), "player"),
            count(tournament.rounds_counted(), "round")
        );
        token.iter().for_each(|token| println!("{}", paths::public(token)));
        Ok(())
    })
}
