//! `nextboard backup` and `nextboard restore`, for a whole installation. Both work while it runs.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::anyhow;

use super::{failure::Failure, input, serve::DataFolder};
use crate::{
    app::{
        App,
        files::{Caller, Choices, Outcome, Restored},
    },
    english::{count, list},
    files::backup::{Archive, container},
};

/// What `backup` and `restore` are given.
#[derive(clap::Args)]
pub struct Options {
    /// The backup, such as school.nextboard.
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

/// Saves every group and tournament in one file.
pub fn back_up(Options { file, data }: Options) -> Result<(), Failure> {
    let folder = data.path()?;
    super::block_on(async {
        let app = super::open_existing(&folder).await?;
        let archive = app.archive(Caller::Operator).await?;
        app.close().await;
        // As words alone, since a failure here is no fault of the data folder.
        save(&file, &archive.write()?).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => anyhow!("cannot write {}: no such folder", file.display()),
            kind => anyhow!("cannot write {}: {kind}", file.display()),
        })?;
        let (groups, tournaments) = (archive.groups.len(), archive.tournaments.len());
        println!("Saved {} and {}.", count(groups, "group"), count(tournaments, "tournament"));
        Ok(())
    })
}

/// By way of another name, so that a failure leaves the last backup whole. Only this user can read it.
fn save(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut partial =
        tempfile::NamedTempFile::new_in(std::path::absolute(file)?.with_file_name(""))?;
    partial.write_all(bytes)?;
    partial.as_file().sync_all()?;
    partial.persist(file)?;
    Ok(())
}

/// Adds what a backup holds, and keeps whatever is here already.
pub fn restore(Options { file, data }: Options) -> Result<(), Failure> {
    let folder = data.path()?;
    let archive = Archive::read(&input::bytes_up_to(&file, container::MAX_BYTES)?);
    let archive = archive.map_err(|cause| input::unusable(&file, cause))?;
    super::block_on(async {
        let app = App::open(&folder).await?;
        let report = app.restore(Caller::Operator, archive, &Choices::default()).await?;
        app.close().await;
        for Restored { name, outcome, is_group, conflict, new_members, .. } in report {
            if !new_members.is_empty() {
                let members = list(new_members.iter().map(|(_, name)| name));
                eprintln!("nextboard: {name} gained {members}.");
            }
            for difference in conflict.iter().flat_map(|conflict| &conflict.differences) {
                eprintln!("nextboard: {name}: {difference}");
            }
            match outcome {
                Outcome::AlreadyHere if conflict.is_some() && !is_group => {
                    println!("{name}: already here and different, so the one here was kept.")
                }
                Outcome::Added | Outcome::Replaced | Outcome::Copied => {
                    println!("{name}: restored.")
                }
                Outcome::AlreadyHere => println!("{name}: already here."),
                Outcome::OutOfTheBin => println!("{name}: taken out of the bin."),
                Outcome::Extended(gains) => println!("{name}: already here, and gained {gains}."),
            }
        }
        Ok(())
    })
}
