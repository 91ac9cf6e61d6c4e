//! The fields for drop-in play, at set-up and under Settings.

use crate::{
    chess::limits,
    planner::time_of_day,
    standings::Measure,
    tournament::DropInSettings,
    web::{form::Form, views::or_blank},
};

const MAX_GAMES_EACH: usize = 999;
const MAX_MINUTES: usize = 120;
const USUAL_GAMES_TO_COUNT: usize = 5;

pub fn filled(form: Form, settings: DropInSettings) -> Form {
    let (measure, games) = match settings.measure {
        Measure::Points => ("points", USUAL_GAMES_TO_COUNT),
        Measure::Percentage { fewest_games } => ("percentage", fewest_games),
        Measure::Best(games) => ("best", games),
    };
    form.with("boards", or_blank(settings.boards))
        .with("games-each", or_blank(settings.games_each))
        .with("day-ends", or_blank(settings.day_ends_at.map(|time| time.strftime("%H:%M"))))
        .with("last-game", settings.last_game_minutes)
        .with("patience", settings.patience_minutes)
        .with("match", if settings.wants_close_match { "closer" } else { "first" })
        .with("measure", measure)
        .with("measure-games", games)
}

/// A field that the form did not have keeps its value from `old`.
pub fn read(form: &mut Form, old: DropInSettings) -> Option<DropInSettings> {
    *form = std::mem::take(form).over(filled(Form::default(), old));
    let boards = form.optional_number("boards", 1..=limits::BOARDS);
    let games_each = form.optional_number("games-each", 1..=MAX_GAMES_EACH);
    let day_ends_at = form.optional("day-ends", time_of_day);
    let last_game_minutes = form.number("last-game", 0..=MAX_MINUTES);
    let patience_minutes = form.number("patience", 0..=MAX_MINUTES);
    let measure = match form.text("measure") {
        "percentage" => {
            Measure::Percentage { fewest_games: form.number("measure-games", 1..=MAX_GAMES_EACH)? }
        }
        "best" => Measure::Best(form.number("measure-games", 1..=MAX_GAMES_EACH)?),
        _ => Measure::Points,
    };
    Some(DropInSettings {
        boards: boards?,
        games_each: games_each?,
        day_ends_at: day_ends_at?,
        last_game_minutes: last_game_minutes?,
        patience_minutes: patience_minutes?,
        wants_close_match: form.is("match", "closer"),
        measure,
    })
}
