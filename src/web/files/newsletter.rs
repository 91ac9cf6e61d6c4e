//! The standings and the latest results as plain text, which pastes well into anything.

use crate::{
    tournament::{Period, Report},
    web::views::View,
};

/// The text to copy, with the names of `view`.
pub fn text(view: &View) -> String {
    let (tournament, standings) = (view.tournament, view.standings());
    let mut lines = vec![tournament.settings().title(), String::new(), standings.heading];
    for row in &standings.rows {
        let place = if row.is_shared { row.place() } else { format!("{}.", row.rank) };
        let score = match standings.measure.as_ref().filter(|_| !standings.is_keizer) {
            Some(measure) => format!("{}: {}", measure.to_lowercase(), row.score),
            None => row.total.clone(),
        };
        lines.push(format!("{place} {}, {score}", row.name));
    }
    let round = tournament.rounds_counted();
    let mut games = tournament.boards(round);
    games.retain(|game| game.state() != Report::Playing);
    if !games.is_empty() && tournament.rules().period == Period::Round {
        lines.extend([String::new(), format!("Round {round}")]);
        lines.extend(games.iter().map(|game| game.state().words(game.players(), view.names)));
    }
    lines.join("\n")
}
