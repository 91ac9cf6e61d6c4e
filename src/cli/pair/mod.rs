//! `nextboard pair`: the next round of a TRF, in the form that pairing engines print.

mod players;
mod teams;

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use super::{
    failure::Failure,
    input::{self, Event, SystemName},
};
use crate::{
    chess::{EntryId, Seed},
    pairing::{Board, NoLegalPairing},
    wording::Sentence,
};

/// The arguments of `nextboard pair`.
#[derive(clap::Args)]
pub struct Options {
    /// The tournament so far, as a TRF.
    file: PathBuf,
    /// The pairing system. The default is the one that the file names, or else Dutch.
    #[arg(long, value_enum, env = "NEXTBOARD_SYSTEM")]
    system: Option<SystemName>,
    /// Keep these players apart if possible, by start number. Earlier entries come first.
    #[arg(long, value_name = "A,B", value_parser = start_numbers)]
    avoid: Vec<StartNumbers>,
    /// Keep schoolmates apart if possible. The file's 013 lines give the schools.
    #[arg(long)]
    schools_apart: bool,
    /// Give the reasons for each board on standard error.
    #[arg(long)]
    explain: bool,
}

#[derive(Clone)]
struct StartNumbers(Vec<EntryId>);

/// A paired round of players or of teams.
struct Answer {
    /// Counted from 1.
    round: usize,
    boards: Vec<Explained<Board>>,
    byes: Vec<Explained<Seed>>,
    notes: Vec<Vec<Sentence>>,
    /// What a pair sits at: "Board" or "Match".
    heading: &'static str,
    /// Each seed's start number or team number.
    numbers: Vec<u32>,
    /// Each seed's name, which only reasons need.
    names: Vec<String>,
}

/// Something with its reasons, which are left out unless they were asked for.
type Explained<T> = (T, Vec<Sentence>);

fn start_numbers(text: &str) -> Result<StartNumbers, &'static str> {
    let numbers: Result<Vec<_>, _> =
        text.split(',').map(|n| n.trim().parse().map(EntryId)).collect();
    let names_two = |numbers: &Vec<EntryId>| numbers.iter().any(|&number| number != numbers[0]);
    let numbers = numbers.ok().filter(names_two);
    numbers.map(StartNumbers).ok_or("give two or more different start numbers, such as 3,14")
}

/// Prints the next round's boards.
pub fn run(options: Options) -> Result<(), Failure> {
    let answer = match input::event(&options.file, options.system)? {
        Event::Swiss(document) => players::swiss(&document, &options)?,
        Event::Keizer(document) => players::keizer(&document, &options)?,
        Event::Teams(document) => teams::pair(&document, &options)?,
    };
    answer.report(options.explain)?;
    Ok(answer.print()?)
}

fn no_pairing() -> Failure {
    Failure::Negative(NoLegalPairing.to_string())
}

impl Answer {
    /// Writes the notes, after the reasons if they are wanted.
    fn report(&self, explain: bool) -> io::Result<()> {
        let named = |seed: Seed| &self.names[seed.0];
        let mut sections = Vec::new();
        if explain {
            for (number, (Board { white, black }, why)) in (1..).zip(&self.boards) {
                let (white, black) = (named(*white), named(*black));
                sections.push((format!("{} {number}: {white} v {black}", self.heading), why));
            }
            sections
                .extend(self.byes.iter().map(|(it, why)| (format!("Bye: {}", named(*it)), why)));
        }
        sections.extend(self.notes.iter().map(|note| ("Note".to_owned(), note)));

        let mut messages = BufWriter::new(io::stderr().lock());
        if self.boards.is_empty() && self.byes.is_empty() {
            writeln!(
                messages,
                "nextboard: Everyone is marked absent for round {}, so there is nobody to pair. \
                 Leave that round blank on the lines of those who are to play.",
                self.round
            )?;
        }
        for (heading, sentences) in sections {
            writeln!(messages, "{heading}")?;
            for Sentence { text, rule } in sentences {
                let rule = rule.map(|rule| format!(" [{rule}]")).unwrap_or_default();
                writeln!(messages, "  {text}{rule}")?;
            }
        }
        messages.flush()
    }

    fn print(&self) -> io::Result<()> {
        let number = |seed: Seed| self.numbers[seed.0];
        let mut output = BufWriter::new(io::stdout().lock());
        writeln!(output, "{}", self.boards.len() + self.byes.len())?;
        for (board, _) in &self.boards {
            writeln!(output, "{} {}", number(board.white), number(board.black))?;
        }
        for &(holder, _) in &self.byes {
            writeln!(output, "{} 0", number(holder))?;
        }
        output.flush()
    }
}
