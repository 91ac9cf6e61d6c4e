//! `nextboard check`: whether each round of a TRF was paired as the rules require.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    chess::{ByeKind, Cell, Color, Crosstable, Seed},
    files::trf::Document,
    pairing::{Pairings, swiss, swiss::System},
};

/// The arguments of `nextboard check`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournaments, as TRFs.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The pairing system. The default is the one that the file names, or else Dutch.
    #[arg(long, value_enum, env = "NEXTBOARD_SYSTEM")]
    system: Option<System>,
}

/// White and Black, or a player and no one for the bye. A TRF does not hold the board order.
type Pairs = BTreeSet<(Seed, Option<Seed>)>;

/// Prints each round that differs, and fails if any does.
pub fn run(Options { files, system }: Options) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let mut differing = 0;
    for file in &files {
        let document = input::trf_as(file, system)?;
        let games = document.headers.pairing_system().games_per_round();
        let rounds = document.table.rounds().div_ceil(games);
        let mut agreeing = rounds;
        for round in 1..=rounds {
            if let Some(difference) = difference(&document, (round - 1) * games + 1) {
                writeln!(output, "{}: round {round}: {difference}", file.display())?;
                agreeing -= 1;
            }
        }
        writeln!(output, "{}: {agreeing} of {rounds} rounds agree", file.display())?;
        differing += rounds - agreeing;
    }
    match differing {
        0 => Ok(()),
        1 => Err(Failure::Negative("1 round differs".into())),
        _ => Err(Failure::Negative(format!("{differing} rounds differ"))),
    }
}

/// `round` is the file's, which for a match is that of game 1.
fn difference(document: &Document, round: usize) -> Option<String> {
    let table = &document.table;
    let expected = match swiss::pair(&document.position_before(round)) {
        Ok(pairings) => pairs_of(&pairings),
        Err(cause) => return Some(cause.to_string()),
    };
    let found = pairs_in(table, round);
    (found != expected).then(|| {
        let (found, expected) = (list(table, &found - &expected), list(table, &expected - &found));
        format!("the file has {found}; the rules give {expected}")
    })
}

fn pairs_of(pairings: &Pairings) -> Pairs {
    let boards = pairings.boards.iter().map(|board| (board.white, Some(board.black)));
    boards.chain(pairings.bye.map(|player| (player, None))).collect()
}

fn pairs_in(table: &Crosstable, round: usize) -> Pairs {
    let pair = |player: Seed| match table[player].cells[round - 1] {
        Cell::Bye(ByeKind::Pairing) => Some((player, None)),
        cell => match cell.scheduled()? {
            (opponent, Color::White) => Some((player, Some(opponent))),
            (_, Color::Black) => None,
        },
    };
    table.seeds().filter_map(pair).collect()
}

fn list(table: &Crosstable, pairs: Pairs) -> String {
    let written = pairs.into_iter().map(|(white, black)| {
        format!("{}-{}", table[white].id, black.map_or(0, |black| table[black].id.0))
    });
    written.collect::<Vec<_>>().join(" ")
}
