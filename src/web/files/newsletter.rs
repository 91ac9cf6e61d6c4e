//! The standings and the latest results as plain text, which pastes well into anything.

use crate::{
    tournament::{Period, Report},
    web::views::{MatchView, View},
};

/// The text to copy, with the names of `view`.
pub fn text(view: &View) -> String {
    let (tournament, standings) = (view.tournament, view.standings());
    let mut lines = vec![tournament.settings().title(), String::new(), standings.heading.clone()];
    if let Some(round) = view.team_round(tournament.rounds_counted()) {
        for row in standings.team_rows() {
            let place = if row.is_shared { row.place() } else { format!("{}.", row.rank) };
            lines.push(format!("{place} {}, {}", row.team.name, row.total));
        }
        lines.extend(round.matches.iter().flat_map(match_lines));
        return lines.join("\n");
    }
    for row in &standings.rows {
        let place = if row.is_shared { row.place() } else { format!("{}.", row.rank) };
        let score = match standings.measure.as_ref().filter(|_| !standings.has_values) {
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

/// A match's score, and then each board's.
fn match_lines(found: &MatchView) -> Vec<String> {
    let between = |[first, second]: [&str; 2], score: &str| {
        format!("{first} {} {second}", if score.is_empty() { "v" } else { score })
    };
    let teams = between(found.sides.each_ref().map(|side| side.team.name.as_str()), &found.score);
    let boards = found.boards.iter().map(|board| {
        let players =
            board.seats.each_ref().map(|(it, _)| it.as_ref().map_or("Nobody", |it| &it.name));
        between(players, &board.score)
    });
    [String::new(), format!("Round {}: {teams}", found.round)].into_iter().chain(boards).collect()
}
