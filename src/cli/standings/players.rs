//! The tables of an individual event: its players', its schools', or a Keizer season's.

use super::{Options, Rows, ScaleName, announced, cells};
use crate::{
    chess::{Points, Scale, Seed},
    cli::{
        failure::Failure,
        input::{self, Event},
    },
    files::trf::Document,
    pairing::keizer::Settings,
    standings::{Line, Standings, TieBreak, keizer, schools},
};

const FIRST_HEADINGS: [&str; 5] = ["rank", "start", "name", "rating", "points"];

/// The table that the call asks for.
pub fn table(options: &Options) -> Result<Rows, Failure> {
    let asked_for = options.asked_for()?;
    match options.event()? {
        Event::Teams(_) => {
            Err(input::unusable(&options.file, "this is a team event, so add --teams"))
        }
        Event::Keizer(_) if options.schools => {
            Err(Failure::WrongCall("--schools: a Keizer season has no school table".into()))
        }
        Event::Keizer(document) => {
            if !asked_for.is_empty() {
                eprintln!("nextboard: A Keizer season has no tie-breaks, so they are not used.");
            }
            Ok(season(&document))
        }
        Event::Swiss(document) => ranked(&document, asked_for, options),
    }
}

fn ranked(
    document: &Document,
    mut columns: Vec<TieBreak>,
    options: &Options,
) -> Result<Rows, Failure> {
    if columns.is_empty() {
        columns = announced(&document.tie_breaks, &TieBreak::DEFAULT);
    }
    let scale = match options.scale {
        Some(ScaleName::Grade) => Scale::Grade,
        Some(ScaleName::Rating) => Scale::Rating,
        None => Scale::proposed_for(document.table.rows.iter().filter_map(|row| row.rating))
            .unwrap_or(Scale::Rating),
    };
    let standings = Standings::new(&document.table, &columns, scale, document.headers.system());
    for dropped in standings.dropped() {
        eprintln!("nextboard: {dropped}");
    }
    if options.schools {
        return by_school(document, &standings, &columns, options);
    }
    let row = |line: &Line| {
        let mut row = first_cells(document, line.player, line.rank, line.points);
        row.extend(cells(&columns, standings.tie_breaks(), line.values.iter().copied()));
        row.extend([line.whites.to_string(), line.blacks.to_string()]);
        row.push(line.performance.map(|it| it.value.decimal()).unwrap_or_default());
        row
    };
    let heading = heading(&FIRST_HEADINGS, &columns, &["white", "black", "performance"]);
    Ok([heading].into_iter().chain(standings.lines().iter().map(row)).collect())
}

fn by_school(
    document: &Document,
    standings: &Standings,
    columns: &[TieBreak],
    options: &Options,
) -> Result<Rows, Failure> {
    let (schools, names) = document.schools();
    if names.is_empty() {
        return Err(input::unusable(&options.file, "no 013 line gives a player's school"));
    }
    let usual = schools::Counting::default();
    let counting = schools::Counting { best: options.best.unwrap_or(usual.best), ..usual };
    let table = schools::Table::new(standings, &schools, counting);
    let row = |line: &schools::Line| {
        let (name, points) = (names[line.school.0].to_owned(), line.points.decimal());
        let values = cells(columns, &table.tie_breaks, line.values.iter().copied());
        [vec![line.rank.to_string(), name, line.players.to_string(), points], values].concat()
    };
    let heading = heading(&["rank", "name", "players", "points"], columns, &[]);
    Ok([heading].into_iter().chain(table.lines.iter().map(row)).collect())
}

fn season(document: &Document) -> Rows {
    let standings = keizer::Standings::new(&document.keizer_table(), Settings::default());
    let row = |line: &keizer::Line| {
        let mut row = first_cells(document, line.player, line.rank, line.points);
        row.extend([line.score.to_string(), line.games.to_string(), line.wins.to_string()]);
        row.push(line.percentage().map(|percent| percent.to_string()).unwrap_or_default());
        row
    };
    let heading = heading(&FIRST_HEADINGS, &[], &["keizer", "games", "wins", "percentage"]);
    [heading].into_iter().chain(standings.lines().iter().map(row)).collect()
}

fn heading(before: &[&str], tie_breaks: &[TieBreak], after: &[&str]) -> Vec<String> {
    let codes: Vec<&str> = tie_breaks.iter().map(|tie_break| tie_break.code()).collect();
    [before, &codes, after].concat().into_iter().map(String::from).collect()
}

/// The cells under [`FIRST_HEADINGS`].
fn first_cells(document: &Document, seed: Seed, rank: usize, points: Points) -> Vec<String> {
    let player = &document.players[seed.0];
    let rating = document.table[seed].rating.map(|rating| rating.to_string()).unwrap_or_default();
    vec![
        rank.to_string(),
        player.start.to_string(),
        player.name().to_string(),
        rating,
        points.decimal(),
    ]
}
