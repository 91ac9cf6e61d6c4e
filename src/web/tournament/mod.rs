//! The organiser's pages for one tournament.

mod avoid;
mod check_in;
pub mod context;
pub mod dates;
mod draft;
mod drop_in;
mod drop_in_settings;
mod games;
mod history;
mod knockout;
pub mod new;
pub mod occasion;
mod owed;
mod player;
pub mod players;
pub mod print;
mod prizes;
mod register;
mod round;
pub mod schools;
mod screens;
mod settings;
pub mod share;
mod standings;
mod teams;
pub mod timing;
pub mod why;

use axum::Router;

use super::Site;

/// The routes for all of a tournament's pages.
pub fn routes() -> Router<Site> {
    Router::new()
        .merge(new::routes())
        .merge(avoid::routes())
        .merge(check_in::routes())
        .merge(context::routes())
        .merge(dates::routes())
        .merge(draft::routes())
        .merge(drop_in::routes())
        .merge(games::routes())
        .merge(history::routes())
        .merge(knockout::routes())
        .merge(owed::routes())
        .merge(player::routes())
        .merge(players::routes())
        .merge(print::routes())
        .merge(prizes::routes())
        .merge(register::routes())
        .merge(round::routes())
        .merge(schools::routes())
        .merge(screens::routes())
        .merge(settings::routes())
        .merge(share::routes())
        .merge(standings::routes())
        .merge(teams::routes())
        .merge(why::routes())
}
