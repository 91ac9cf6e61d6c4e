//! The formats side by side.

use super::{playable, question::Question};
use crate::{
    chess::limits,
    english::count,
    planner,
    planner::{Plan, PlannedFormat, TimeOfDay, Timing},
    tournament::Format,
    web::{
        form::{self},
        paths,
        tournament::new::NewTournamentForm,
    },
};

/// One format's length and trade-off, with the link that sets it up.
pub struct Row {
    pub name: &'static str,
    pub rounds: Option<usize>,
    pub games: String,
    pub games_each: String,
    pub minutes: usize,
    pub finish: TimeOfDay,
    pub trade_off: String,
    /// Whether it fits into the time available, and what would.
    pub fit: Option<(bool, String)>,
    /// `None` if it is too long to be run.
    pub link: Option<String>,
}

/// A row for each format that the field can play.
pub fn rows(question: &Question) -> Vec<Row> {
    let formats =
        PlannedFormat::ALL.into_iter().filter(|&format| !question.plan.games(format).is_empty());
    formats.map(|format| row(question, format)).chain([drop_in(question)]).collect()
}

fn row(&Question { ref plan, available_minutes, .. }: &Question, format: PlannedFormat) -> Row {
    let timetable = plan.timetable(format);
    let (rounds, minutes) = (timetable.rounds(), timetable.minutes());
    Row {
        name: format.name(),
        rounds: Some(rounds),
        games: timetable.games().to_string(),
        games_each: games_each(format, plan.players, rounds),
        minutes,
        finish: timetable.finish(),
        trade_off: trade_off(format, plan.players),
        fit: available_minutes.map(|limit| (minutes <= limit, plan.fit_in_words(format, limit))),
        link: link(plan, format, rounds),
    }
}

/// Over the time available, or else as long as the Swiss.
fn drop_in(&Question { ref plan, available_minutes, .. }: &Question) -> Row {
    let swiss = plan.timetable(playable(plan, PlannedFormat::Swiss));
    let minutes = available_minutes.unwrap_or_else(|| swiss.minutes());
    let games = plan.drop_in_games(minutes);
    let games_each = (2 * games + plan.players / 2) / plan.players;
    Row {
        name: "Drop-in",
        rounds: None,
        games: format!("about {games}"),
        games_each: format!("about {games_each}"),
        minutes,
        finish: plan.timing.after(minutes),
        trade_off: "Nobody waits for the slowest game and you stop when you like, but the ranking \
                    is rougher. The estimate takes a game as two thirds of a round."
            .into(),
        fit: None,
        link: Some(drop_in_link(plan, plan.timing.after(minutes))),
    }
}

fn games_each(format: PlannedFormat, players: usize, rounds: usize) -> String {
    let (fewest, most) = match format {
        PlannedFormat::Swiss => (rounds - players % 2, rounds),
        PlannedFormat::Knockout => (1, rounds),
        PlannedFormat::DoubleElimination => (2, rounds),
        PlannedFormat::RoundRobin => (players - 1, players - 1),
    };
    if fewest == most { most.to_string() } else { format!("{fewest}–{most}") }
}

fn trade_off(format: PlannedFormat, players: usize) -> String {
    let (text, byes) = match format {
        PlannedFormat::Swiss => ("Everyone plays to the end, against others on the same score.", 0),
        PlannedFormat::Knockout => {
            ("The fewest games, but one loss and you are out.", planner::knockout_byes(players))
        }
        PlannedFormat::DoubleElimination => (
            "A second chance for everyone. Allow one more round if the final has to be replayed.",
            planner::knockout_byes(players),
        ),
        PlannedFormat::RoundRobin => {
            ("Everyone meets everyone: the fairest, and long in a big field.", 0)
        }
    };
    if byes == 0 { text.into() } else { format!("{text} Round 1 has {}.", count(byes, "bye")) }
}

/// The page that sets up a tournament from this plan, unless it has more rounds than one can hold.
fn link(plan: &Plan, format: PlannedFormat, rounds: usize) -> Option<String> {
    let mut form = NewTournamentForm::default();
    form.set_up.format.fill_text(<&str>::from(format));
    form.set_up.rounds.fill_optional((format == PlannedFormat::Swiss).then_some(rounds));
    form.set_up.drop_in.boards.fill_optional(plan.timing.boards);
    form.set_up.timing.fill(Some(Timing { boards: None, ..plan.timing }));
    (rounds <= limits::SCHEDULED_ROUNDS).then(|| form::link(paths::NEW_TOURNAMENT, &form))
}

fn drop_in_link(plan: &Plan, finish: TimeOfDay) -> String {
    let mut form = NewTournamentForm::default();
    form.set_up.format.fill(Format::DropIn);
    form.set_up.drop_in.boards.fill_optional(plan.timing.boards.map(|n| n.min(limits::BOARDS)));
    form.set_up.drop_in.day_ends.fill_optional(finish.on_first_day().map(|_| finish.to_string()));
    form::link(paths::NEW_TOURNAMENT, &form)
}
