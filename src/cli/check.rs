//! `nextboard check`: whether each round of a TRF was paired as the rules require.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use super::{
    failure::Failure,
    input::{self, Event, SystemName},
};
use crate::{
    chess::{ByeKind, Cell, Color, Seed},
    pairing::{Board, NoLegalPairing, Pairings, keizer, swiss},
};

/// The arguments of `nextboard check`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournaments, as TRFs.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The pairing system. The default is the one that the file names, or else Dutch.
    #[arg(long, value_enum, env = "NEXTBOARD_SYSTEM")]
    system: Option<SystemName>,
}

/// White and Black, or a player and no one for the bye. A TRF does not hold the board order.
type Pairs = BTreeSet<(Seed, Option<Seed>)>;

/// Prints each round that differs, and fails if any does.
pub fn run(Options { files, system }: Options) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let mut differing = 0;
    for file in &files {
        let event = input::event(file, system)?;
        let (columns, games) = match &event {
            Event::Swiss(document) | Event::Keizer(document) => {
                (document.table.rounds(), document.headers.pairing_system().games_per_round())
            }
            Event::Teams(document) => (document.table.rounds(), 1),
        };
        let rounds = columns.div_ceil(games);
        let mut agreeing = rounds;
        for round in 1..=rounds {
            if let Some(difference) = difference(&event, (round - 1) * games + 1) {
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

/// `round` is the file's, which in a Double Swiss is that of game 1.
fn difference(event: &Event, round: usize) -> Option<String> {
    let expected = match by_the_rules(event, round) {
        Ok(pairs) => pairs,
        Err(cause) => return Some(cause.to_string()),
    };
    let (numbers, cells): (Vec<u32>, Vec<Cell>) = match event {
        Event::Swiss(document) | Event::Keizer(document) => {
            document.table.rows.iter().map(|row| (row.id.0, row.cells[round - 1])).unzip()
        }
        Event::Teams(document) => {
            let table = &document.table;
            table.seeds().map(|team| (table[team].id.0, table.cell(team, round))).unzip()
        }
    };
    let found = pairs_in(&cells);
    (found != expected).then(|| {
        let [found, expected] =
            [&found - &expected, &expected - &found].map(|it| list(&numbers, it));
        format!("the file has {found}; the rules give {expected}")
    })
}

fn by_the_rules(event: &Event, round: usize) -> Result<Pairs, NoLegalPairing> {
    let Pairings { boards, bye } = match event {
        Event::Swiss(document) => swiss::pair(&document.position_before(round))?,
        Event::Teams(document) => document.pairings(round)?,
        Event::Keizer(document) => {
            let keizer::Proposal { boards, byes, .. } =
                keizer::pair(&document.keizer_request(round));
            return Ok(pairs_of(boards.iter().map(|it| it.0), byes.iter().map(|it| it.0)));
        }
    };
    Ok(pairs_of(boards, bye))
}

fn pairs_of(
    boards: impl IntoIterator<Item = Board>,
    byes: impl IntoIterator<Item = Seed>,
) -> Pairs {
    let boards = boards.into_iter().map(|board| (board.white, Some(board.black)));
    boards.chain(byes.into_iter().map(|player| (player, None))).collect()
}

/// The pairs in one round's cells, which are by seed.
fn pairs_in(cells: &[Cell]) -> Pairs {
    let pair = |(seed, &cell): (usize, &Cell)| match cell {
        Cell::Bye(ByeKind::Pairing) => Some((Seed(seed), None)),
        cell => match cell.scheduled()? {
            (opponent, Color::White) => Some((Seed(seed), Some(opponent))),
            (_, Color::Black) => None,
        },
    };
    cells.iter().enumerate().filter_map(pair).collect()
}

fn list(numbers: &[u32], pairs: Pairs) -> String {
    let written = pairs.into_iter().map(|(white, black)| {
        format!("{}-{}", numbers[white.0], black.map_or(0, |black| numbers[black.0]))
    });
    written.collect::<Vec<_>>().join(" ")
}
