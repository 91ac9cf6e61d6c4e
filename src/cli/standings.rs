use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};

#[derive(clap::Args)]
pub struct Options {
    /// The tournament, as a TRF.
    file: PathBuf,
}

pub fn run(options: Options) -> Result<(), Failure> {
    let table = input::trf(&options.file)?.table;
    let mut output = io::stdout().lock();
    writeln!(output, "start,points")?;
    for player in table.seeds() {
        writeln!(output, "{},{}", table[player].id, table.points(player).decimal())?;
    }
    Ok(())
}
