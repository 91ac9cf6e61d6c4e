//! `nextboard roster`: how a class list would be read.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{failure::Failure, input};
use crate::{
    chess::{Match, Person, match_list},
    english::list,
    files::{
        class_list,
        class_list::{Note, Problem, Reading, Row},
        spreadsheet,
    },
};

/// The list to read, and what to print of it.
#[derive(clap::Args)]
pub struct Options {
    /// The class list: text, CSV, TSV, xlsx, xls or ods.
    file: PathBuf,
    /// The sheet of a workbook [default: the one most like a class list].
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Add the columns school, year and labels.
    #[arg(long)]
    details: bool,
}

/// Prints the people as CSV, and says on standard error what was guessed or left out.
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
    for (column, heading) in table.unused_columns() {
        let heading =
            if heading.is_empty() { String::new() } else { format!(", “{heading}”,") };
        eprintln!("nextboard: Column {}{heading} was not used.", column + 1);
    }
    report(&reading);
    if reading.people.is_empty() {
        return Err(input::unusable(path, "No names were found."));
    }

    let row = |Person { name, rating, details, .. }: &Person| {
        [
            name.to_string(),
            rating.map(|rating| rating.to_string()).unwrap_or_default(),
            details.school.clone().unwrap_or_default(),
            details.year.clone().map(String::from).unwrap_or_default(),
            details.labels.join("; "),
        ]
    };
    let headings = ["name", "rating", "school", "year", "labels"].map(String::from);
    let width = if options.details { headings.len() } else { 2 };
    let rows = [headings].into_iter().chain(reading.people.iter().map(row));
    io::stdout().write_all(&spreadsheet::to_csv(rows.map(|row| row.into_iter().take(width))))?;

    let lacks_rating = |row: &&Row| {
        !row.is_skipped() && row.problems.iter().any(|it| matches!(it, Problem::Rating(_)))
    };
    match reading.rows.iter().find(lacks_rating) {
        Some(Row { number, .. }) => {
            Err(input::unusable(path, format!("line {number}: the grade or rating cannot be read")))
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

fn report(Reading { people, rows }: &Reading) {
    let (skipped, read): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_skipped());
    for Row { number, text, doubt, .. } in skipped {
        if let Some(reason) = doubt {
            eprintln!("nextboard: line {number}: “{text}” was skipped. {reason}");
        }
    }
    for (index, found) in match_list(&[], people).into_iter().enumerate() {
        let Row { number: row, problems, doubt, remarks, .. } = read[index];
        let name = &people[index].name;
        if let Match::Repeat(first) = found {
            eprintln!("nextboard: line {row}: {name} is also on line {}.", read[first].number);
        }
        if let Some(doubt) = doubt {
            eprintln!("nextboard: line {row}: check “{name}”. {doubt}");
        }
        for remark in remarks {
            eprintln!("nextboard: line {row}: “{remark}” was left out of the name of {name}.");
        }
        for problem in problems {
            eprintln!("nextboard: line {row}: {problem}");
        }
    }
}
