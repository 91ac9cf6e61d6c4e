//! `nextboard ratings`: club ratings from a list of games, as CSV.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    files::{game_list, spreadsheet},
    group::club_rating::Ratings,
};

/// The arguments of `nextboard ratings`.
#[derive(clap::Args)]
pub struct Options {
    /// The games, as CSV with the heading date,white,black,result,white_rating,black_rating.
    file: PathBuf,
}

/// Prints the rating list.
pub fn run(Options { file }: Options) -> Result<(), Failure> {
    let bytes = input::bytes_up_to(&file, game_list::MAX_BYTES)?;
    let games = game_list::read(&bytes).map_err(|error| input::unusable(&file, error))?;
    let ratings = Ratings::new(&games);
    let rows = ratings.list(String::clone).into_iter().map(|history| {
        [
            history.player.clone(),
            history.rating().to_string(),
            history.changes().len().to_string(),
            history.is_provisional().to_string(),
        ]
    });
    let header = ["name", "rating", "games", "provisional"].map(String::from);
    Ok(io::stdout().write_all(&spreadsheet::to_csv([header].into_iter().chain(rows)))?)
}
