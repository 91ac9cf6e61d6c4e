//! `nextboard pair`: the next round of a TRF, in the form that pairing engines print.

use std::{
    collections::{BTreeSet, HashMap},
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    chess::{Crosstable, EntryId},
    files::trf::{Document, Player},
    pairing::{
        NoLegalPairing, Pairings, swiss,
        swiss::{
            System, club,
            club::{AvoidEntry, Proposal, Request, Strength},
        },
    },
    wording::Sentence,
};

/// The arguments of `nextboard pair`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournament so far, as a TRF.
    file: PathBuf,
    /// The pairing system. The default is the one that the file names, or else Dutch.
    #[arg(long, value_enum, env = "NEXTBOARD_SYSTEM")]
    system: Option<System>,
    /// Keep these players apart if possible, by start number. Earlier entries come first.
    #[arg(long, value_name = "A,B", value_parser = start_numbers)]
    avoid: Vec<StartNumbers>,
    /// Give the reasons for each board on standard error.
    #[arg(long)]
    explain: bool,
}

#[derive(Clone)]
struct StartNumbers(Vec<EntryId>);

fn start_numbers(text: &str) -> Result<StartNumbers, &'static str> {
    let numbers: Result<Vec<_>, _> =
        text.split(',').map(|n| n.trim().parse().map(EntryId)).collect();
    let names_two = |numbers: &Vec<EntryId>| numbers.iter().any(|&number| number != numbers[0]);
    let numbers = numbers.ok().filter(names_two);
    numbers.map(StartNumbers).ok_or("give two or more different start numbers, such as 3,14")
}

/// Prints the next round's boards.
pub fn run(Options { file, system, avoid, explain }: Options) -> Result<(), Failure> {
    let document = input::trf_as(&file, system)?;
    let position = document.next_position().map_err(|cause| input::unusable(&file, cause))?;
    if !position.table.rounds().is_multiple_of(position.system.games_per_round()) {
        return Err(input::unusable(&file, "the last matches have only their first game"));
    }
    if position.sitting_out.len() == position.table.rows.len() {
        let round = position.table.rounds() + 1;
        eprintln!(
            "nextboard: Everyone is marked absent for round {round}, so there is nobody to pair. \
             Leave that round blank on the lines of those who are to play."
        );
    }
    let no_pairing = || Failure::Negative(NoLegalPairing.to_string());
    let pairings = if avoid.is_empty() && !explain {
        swiss::pair(&position).map_err(|_| no_pairing())?
    } else {
        let entry = |numbers| avoid_entry(&document.table, numbers);
        let avoid = avoid.iter().map(entry).collect::<Result<_, _>>()?;
        let pair = if explain { club::pair } else { club::pair_unexplained };
        let proposal =
            pair(&Request { position, avoid, owing: BTreeSet::new() }).map_err(|_| no_pairing())?;
        report(&document, &proposal, explain)?;
        let boards = proposal.boards.iter().map(|&(board, _)| board).collect();
        Pairings { boards, bye: proposal.byes.first().map(|&(player, ..)| player) }
    };
    Ok(print(&document.table, &pairings)?)
}

fn avoid_entry(table: &Crosstable, numbers: &StartNumbers) -> Result<AvoidEntry, Failure> {
    let seed = |&id: &EntryId| {
        let unknown = || Failure::WrongCall(format!("--avoid: no player has start number {id}"));
        table.seed_of(id).ok_or_else(unknown)
    };
    let players = numbers.0.iter().map(seed).collect::<Result<_, _>>()?;
    Ok(AvoidEntry { players, strength: Strength::IfPossible })
}

/// Writes the notes, after the reasons if they are wanted.
fn report(document: &Document, proposal: &Proposal, explain: bool) -> io::Result<()> {
    let label = |player: &Player| (player.start, format!("{} ({})", player.name(), player.start));
    let labels: HashMap<EntryId, String> = document.players.iter().map(label).collect();
    let name = |id| labels[&id].clone();
    let named = |seed| name(document.table[seed].id);

    let mut sections = Vec::new();
    if explain {
        for (number, (board, why)) in (1..).zip(&proposal.boards) {
            let heading =
                format!("Board {number}: {} v {}", named(board.white), named(board.black));
            sections.push((heading, why.sentences(&name)));
        }
        for (player, _, why) in &proposal.byes {
            sections.push((format!("Bye: {}", named(*player)), why.sentences(&name)));
        }
    }
    sections.extend(proposal.notes.iter().map(|note| ("Note".to_owned(), note.sentences(&name))));

    let mut messages = BufWriter::new(io::stderr().lock());
    for (heading, sentences) in sections {
        writeln!(messages, "{heading}")?;
        for Sentence { text, rule } in sentences {
            let rule = rule.map(|rule| format!(" [{rule}]")).unwrap_or_default();
            writeln!(messages, "  {text}{rule}")?;
        }
    }
    messages.flush()
}

fn print(table: &Crosstable, Pairings { boards, bye }: &Pairings) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "{}", boards.len() + usize::from(bye.is_some()))?;
    for board in boards {
        writeln!(output, "{} {}", table[board.white].id, table[board.black].id)?;
    }
    if let Some(player) = *bye {
        writeln!(output, "{} 0", table[player].id)?;
    }
    output.flush()
}
