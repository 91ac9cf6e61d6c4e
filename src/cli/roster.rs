//! `nextboard roster`: how a class list would be read.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    english::list,
    files::{
        class_list,
        class_list::{Note, Person, Problem, Reading},
        spreadsheet,
    },
};

#[derive(clap::Args)]
pub struct Options {
    /// The class list: text, CSV, TSV, xlsx, xls or ods.
    file: PathBuf,
    /// The sheet of a workbook [default: the one most like a class list].
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

pub fn run(options: Options) -> Result<(), Failure> {
    let path = &options.file;
    let unusable = |error| input::unusable(path, error);
    let table =
        class_list::from_sheet(&input::bytes(path)?, options.sheet.as_deref()).map_err(unusable)?;
    if let Some(wanted) = &options.sheet {
        require_sheet(wanted, &table.notes)?;
    }
    let reading = class_list::people(&table.grid, &table.layout).map_err(unusable)?;
    for note in &table.notes {
        eprintln!("nextboard: {note}");
    }
    report(&reading);
    if reading.people.is_empty() {
        return Err(input::unusable(path, "No names were found."));
    }

    let row = |person: &Person| {
        [
            person.name.to_string(),
            person.rating.map(|rating| rating.to_string()).unwrap_or_default(),
        ]
    };
    let rows =
        [["name", "rating"].map(String::from)].into_iter().chain(reading.people.iter().map(row));
    io::stdout().write_all(&spreadsheet::to_csv(rows))?;

    let lacks_rating = |person: &&Person| {
        person.problems.iter().any(|problem| matches!(problem, Problem::Rating(_)))
    };
    match reading.people.iter().find(lacks_rating) {
        Some(Person { row, .. }) => {
            Err(input::unusable(path, format!("line {row}: the grade or rating cannot be read")))
        }
        None => Ok(()),
    }
}

/// The reader falls back on the likeliest sheet, which after a slip in the name is another class.
fn require_sheet(wanted: &str, notes: &[Note]) -> Result<(), Failure> {
    for note in notes {
        if let Note::Sheet { chosen, others } = note
            && chosen != wanted
        {
            let sheets = list([chosen].into_iter().chain(others).map(|name| format!("“{name}”")));
            return Err(Failure::WrongCall(format!(
                "--sheet: there is no “{wanted}”, only {sheets}"
            )));
        }
    }
    Ok(())
}

fn report(reading: &Reading) {
    for skipped in &reading.skipped {
        eprintln!(
            "nextboard: line {}: “{}” was skipped. {}",
            skipped.row, skipped.text, skipped.reason
        );
    }
    for Person { row, name, repeat_of, problems, .. } in &reading.people {
        if let Some(first) = repeat_of {
            eprintln!("nextboard: line {row}: {name} is also on line {first}.");
        }
        for problem in problems {
            eprintln!("nextboard: line {row}: {problem}");
        }
    }
}
