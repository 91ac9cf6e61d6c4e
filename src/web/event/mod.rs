//! An event's pages, for its organisers and for the public.

mod context;
mod desk;
mod gather;
pub mod moving;
mod new;
mod prizes;
mod public;
mod register;
mod sections;
mod set_up;
mod share;
mod slips;
mod split;
mod tables;

use axum::Router;

pub use self::context::EventPage;
use super::Site;

/// The routes for making an event and for running one.
pub fn routes() -> Router<Site> {
    Router::new()
        .merge(new::routes())
        .merge(set_up::routes())
        .merge(gather::routes())
        .merge(context::routes())
        .merge(desk::routes())
        .merge(register::routes())
        .merge(slips::routes())
        .merge(moving::routes())
        .merge(sections::routes())
        .merge(tables::routes())
        .merge(prizes::routes())
        .merge(share::routes())
        .merge(public::routes())
}
