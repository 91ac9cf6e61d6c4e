//! The table of a team event.

use super::{Options, Rows, announced, cells};
use crate::{
    cli::{
        failure::Failure,
        input::{self, Event},
    },
    standings::teams::{Line, Standings, TieBreak},
};

/// The teams in order, with each tie-break's column headed as the call spelt it.
pub fn table(options: &Options) -> Result<Rows, Failure> {
    let mut columns: Vec<TieBreak> = options.asked_for()?;
    let mut codes = options.tiebreaks.clone();
    let Event::Teams(document) = options.event()? else {
        return Err(input::unusable(
            &options.file,
            "this is not a team event, which has 310 lines, or 013 lines and a type that says so; \
             --schools ranks the schools of an individual one",
        ));
    };
    if columns.is_empty() {
        columns = announced(&document.tie_breaks, &TieBreak::DEFAULT);
        codes = columns.iter().map(ToString::to_string).collect();
    }
    let standings = Standings::new(&document.table, &columns, document.format.schedule());
    for dropped in standings.dropped() {
        eprintln!("nextboard: {} is not used, as everyone has the same opponents.", dropped.name());
    }
    let row = |line: &Line| {
        let mut row = vec![
            line.rank.to_string(),
            document.table[line.team].id.to_string(),
            document.teams[line.team.0].name.clone(),
            line.match_points.decimal(),
            line.game_points.decimal(),
        ];
        row.extend(cells(&columns, standings.tie_breaks(), line.values.iter().copied().map(Some)));
        row
    };
    let first = ["rank", "start", "name", "match_points", "game_points"].map(String::from);
    let heading = first.into_iter().chain(codes).collect();
    Ok([heading].into_iter().chain(standings.lines().iter().map(row)).collect())
}
