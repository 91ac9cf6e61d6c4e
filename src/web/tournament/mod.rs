//! The organiser's pages for one tournament.

mod avoid;
mod check_in;
pub mod desk;
mod draft;
mod drop_in_settings;
mod floor;
mod games;
mod history;
mod knockout;
mod new;
mod owed;
mod player;
mod players;
mod print;
mod register;
mod round;
mod screens;
mod settings;
pub mod share;
mod standings;
pub mod timing;
pub mod why;

use axum::Router;

use super::Site;

pub fn routes() -> Router<Site> {
    let pages = Router::new()
        .merge(avoid::routes())
        .merge(check_in::routes())
        .merge(desk::routes())
        .merge(draft::routes())
        .merge(floor::routes())
        .merge(games::routes())
        .merge(history::routes())
        .merge(knockout::routes())
        .merge(owed::routes())
        .merge(player::routes())
        .merge(players::routes())
        .merge(print::routes())
        .merge(register::routes())
        .merge(round::routes())
        .merge(screens::routes())
        .merge(settings::routes())
        .merge(share::routes())
        .merge(standings::routes())
        .merge(why::routes());
    new::routes().nest("/tournaments/{tournament}", pages)
}
